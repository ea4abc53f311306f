"""Which passages mean the same?"""

from explorer.views.sentences.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Sentences and search",
    lede="A whole sentence can be a vector too. A search can then go by meaning, and not by words.",
    views=[
        View(
            "map",
            "Map",
            "sentences.passage_map:passage_map",
            question="Which passages of a text mean the same?",
            words="sentence embeddings, sentence similarity, document embeddings, topics, "
            "clustering",
        ),
        View(
            "search",
            "Search",
            "sentences.search:search",
            question="How does a search by meaning differ from a search by words?",
            words="semantic search, keyword search, vector search, information retrieval, SBERT, "
            "BM25",
        ),
        View(
            "cases",
            "Hard cases",
            "sentences.cases:cases",
            question="Which questions trip up each way to search?",
            words="negation, paraphrase, bag of words",
        ),
        View(
            "pooling",
            "Pooling",
            "sentences.pooling:pooling",
            question="How do the vectors of a sentence's tokens become one?",
            words="mean pooling, averaging word vectors, sentence vector",
        ),
        View(
            "retrieval",
            "What a chatbot is handed",
            "sentences.retrieval:retrieval",
            question="Which passages would a chatbot be handed with my question?",
            words="RAG, retrieval-augmented generation, chunking, chunk size, vector database, "
            "grounding",
        ),
    ],
    experiments=EXPERIMENTS,
    beside_heading="text popover",
)
