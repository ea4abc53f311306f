"""How do two texts use a word differently?"""

from explorer.views.spec import PageSpec, View
from explorer.views.two_texts.word import word

PAGE = PageSpec(
    title="Two texts",
    lede="A word means what its company says. Two texts can give one word different company.",
    views=[View("word", "One word", word)],
    experiments=[],
)
