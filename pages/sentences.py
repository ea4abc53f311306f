"""Which passages mean the same?"""

from explorer.views.sentences.passage_map import passage_map
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Sentences and search",
    lede="A whole sentence can be a vector too. Then a search can go by meaning, and not by words.",
    views=[View("map", "Map", passage_map)],
    experiments=[],
)
