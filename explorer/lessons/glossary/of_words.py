"""The terms of tokens, counts and word vectors."""

from explorer.lessons.glossary.term import Term

TERMS = [
    Term(
        "Token",
        "A piece of text that a model reads as one unit: a word, part of one, or a mark.",
        shown_at="/tokens",
    ),
    Term(
        "Vocabulary",
        "All the tokens that a model knows.",
        shown_at="/tokens?view=size",
        words="vocab",
    ),
    Term(
        "BPE",
        "Byte-pair encoding. It makes tokens by joining the commonest pair, over and over.",
        shown_at="/tokens?view=merges",
        words="byte-pair encoding",
    ),
    Term(
        "Subword",
        "A part of a word, which a model can read even if it never saw the whole.",
        shown_at="/subwords",
        words="word piece",
    ),
    Term(
        "Zipf's law",
        "A word's count falls with its rank: the second is about half as common as the first.",
        shown_at="/tokens?view=zipf",
    ),
    Term("Corpus", "The text that a model learns from.", shown_at="/text", words="training data"),
    Term(
        "Vector",
        "A list of numbers. With two numbers, it can be drawn as a point or an arrow.",
        shown_at="/vectors",
    ),
    Term(
        "Embedding",
        "The vector that a model has learned for a word or token.",
        shown_at="/map",
        words="word embedding, word vector",
    ),
    Term(
        "Dimension",
        "One place in a vector. A vector of 100 numbers has 100 dimensions.",
        shown_at="/vectors",
        words="width",
    ),
    Term(
        "One-hot",
        "A vector that is 1 in one word's place, and 0 in every other word's.",
        shown_at="/vectors?view=onehot",
    ),
    Term(
        "Dot product",
        "Multiply two vectors place by place, and add up. It is large when they are long and point "
        "the same way.",
        shown_at="/vectors?view=arrows",
        words="inner product",
    ),
    Term(
        "Cosine",
        "How far two vectors point the same way: 1 for the same, 0 at right angles, −1 for "
        "opposite. It is their dot product divided by both lengths.",
        shown_at="/vectors?view=cosine",
        words="cosine similarity",
        pages=("vectors", "map", "compare", "training", "subwords", "counts", "transformer"),
    ),
    Term(
        "Neighbour",
        "A word whose vector has a high cosine with this word's.",
        shown_at="/map",
        words="nearest neighbour",
        pages=("vectors", "map", "compare", "subwords", "counts"),
    ),
    Term(
        "Analogy",
        "“a is to b as c is to what?”, answered by the word nearest b − a + c.",
        shown_at="/map?view=analogy",
    ),
    Term(
        "Projection",
        "A flat picture of vectors that have many dimensions, made by PCA, t-SNE or UMAP. It "
        "always loses something.",
        shown_at="/map?view=trust",
        words="dimensionality reduction",
        pages=("vectors", "map", "compare"),
    ),
    Term(
        "PCA",
        "A projection onto the directions in which the vectors spread most.",
        shown_at="/map?method=pca",
        words="principal component analysis",
    ),
    Term(
        "t-SNE",
        "A projection that tries to keep neighbours together. Its longer distances mean little.",
        shown_at="/map?method=tsne",
    ),
    Term(
        "UMAP",
        "A projection that links each point to its neighbours, and lays that web out flat.",
        shown_at="/map?method=umap",
    ),
    Term(
        "Context",
        "The words around a word or, for a language model, those before it.",
        shown_at="/training",
    ),
    Term(
        "Window", "How many nearby words or tokens are looked at.", shown_at="/counts?view=window"
    ),
    Term(
        "word2vec",
        "A way to learn embeddings by guessing which words stand near each other.",
        shown_at="/training",
        words="word to vec",
    ),
    Term(
        "CBOW",
        "The word2vec model that guesses a word from the words around it.",
        shown_at="/training",
        words="continuous bag of words",
    ),
    Term(
        "Skip-gram",
        "The word2vec model that guesses the words around a word.",
        shown_at="/training",
    ),
    Term(
        "fastText",
        "word2vec with a vector for each run of letters, of which a word's vector is the mean.",
        shown_at="/subwords",
    ),
    Term(
        "Negative sampling",
        "Training against a few random words, in place of scoring the whole vocabulary.",
        shown_at="/softmax",
    ),
    Term(
        "Hierarchical softmax",
        "Finding a word by a few choices of left or right in a tree, in place of scoring all.",
        shown_at="/softmax",
    ),
    Term("Co-occurrence", "Two words standing near each other.", shown_at="/counts?view=window"),
    Term(
        "TF-IDF",
        "A word's count in a document, weighed down if many documents have the word.",
        shown_at="/counts",
    ),
    Term(
        "PPMI",
        "How much more often than by chance two words stand together, on a log scale.",
        shown_at="/counts?view=ppmi&measure=ppmi",
        words="PMI, positive pointwise mutual information",
    ),
    Term(
        "SVD",
        "A way to shorten the rows of a table while losing as little as possible.",
        shown_at="/counts?view=svd",
        words="singular value decomposition",
    ),
    Term(
        "Pooling",
        "Making one vector of a sentence's many, as by taking their mean.",
        shown_at="/sentences?view=pooling",
    ),
    Term(
        "RAG",
        "Retrieval-augmented generation: passages are searched for, and handed to a chatbot with "
        "the question.",
        shown_at="/sentences?view=retrieval",
        words="retrieval-augmented generation",
    ),
]
