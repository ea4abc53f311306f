"""How do two texts use a word differently?"""

from explorer.views.spec import PageSpec, View
from explorer.views.two_texts.both_maps import both_maps
from explorer.views.two_texts.experiments import EXPERIMENTS
from explorer.views.two_texts.marks import marks
from explorer.views.two_texts.shifts import shifts
from explorer.views.two_texts.word import word

PAGE = PageSpec(
    title="Two texts",
    lede="A word is known by the company it keeps, and two texts can give it different company.",
    views=[
        View("word", "One word", word),
        View("marks", "Used more", marks),
        View("shifts", "Used differently", shifts),
        View("map", "One map", both_maps),
    ],
    experiments=EXPERIMENTS,
)
