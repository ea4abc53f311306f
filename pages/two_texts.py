"""How do two texts use a word differently?"""

from explorer.views.spec import PageSpec, View
from explorer.views.two_texts.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Two texts",
    lede="A word is known by the company it keeps, and two texts can give it different company.",
    views=[
        View("word", "One word", "two_texts.word:word"),
        View("marks", "Used more", "two_texts.marks:marks"),
        View("shifts", "Used differently", "two_texts.shifts:shifts"),
        View("map", "One map", "two_texts.both_maps:both_maps"),
    ],
    experiments=EXPERIMENTS,
)
