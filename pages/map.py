"""Which words lie close together?"""

from explorer.views.map.analogy import analogy
from explorer.views.map.axes import axes
from explorer.views.map.cosines import cosines
from explorer.views.map.experiments import EXPERIMENTS
from explorer.views.map.files import files
from explorer.views.map.replay import replay
from explorer.views.map.trust import trust
from explorer.views.map.word_map import word_map
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Embedding map",
    lede=(
        "An <i>embedding</i> gives each word a list of numbers, learned from the words around it. "
        "Words that are used alike lie close together."
    ),
    views=[
        View("map", "Map", word_map),
        View("replay", "Watch the map form", replay),
        View("analogy", "Analogies", analogy),
        View("axes", "Your own axes", axes),
        View("cosines", "Cosine table", cosines),
        View("trust", "Can the map be trusted?", trust),
        View("files", "Files", files),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["words"],
)
