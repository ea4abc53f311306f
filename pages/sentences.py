"""Which passages mean the same?"""

from explorer.views.sentences.cases import cases
from explorer.views.sentences.experiments import EXPERIMENTS
from explorer.views.sentences.passage_map import passage_map
from explorer.views.sentences.pooling import pooling
from explorer.views.sentences.retrieval import retrieval
from explorer.views.sentences.search import search
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Sentences and search",
    lede="A whole sentence can be a vector too. A search can then go by meaning, and not by words.",
    views=[
        View("map", "Map", passage_map),
        View("search", "Search", search),
        View("cases", "Hard cases", cases),
        View("pooling", "Pooling", pooling),
        View("retrieval", "What a chatbot is handed", retrieval),
    ],
    experiments=EXPERIMENTS,
    beside_heading="text popover",
)
