"""Which passages mean the same?"""

from explorer.views.sentences.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Sentences and search",
    lede="A whole sentence can be a vector too. A search can then go by meaning, and not by words.",
    views=[
        View("map", "Map", "sentences.passage_map:passage_map"),
        View("search", "Search", "sentences.search:search"),
        View("cases", "Hard cases", "sentences.cases:cases"),
        View("pooling", "Pooling", "sentences.pooling:pooling"),
        View("retrieval", "What a chatbot is handed", "sentences.retrieval:retrieval"),
    ],
    experiments=EXPERIMENTS,
    beside_heading="text popover",
)
