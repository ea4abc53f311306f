"""Which words lie close together?"""

from explorer.views.map.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Embedding map",
    lede=(
        "An <i>embedding</i> gives each word a list of numbers, learned from the words around it. "
        "Words that are used alike lie close together."
    ),
    views=[
        View("map", "Map", "map.word_map:word_map"),
        View(
            "replay", "Watch the map form", "map.replay:replay", needs="scikit-learn for its t-SNE"
        ),
        View("analogy", "Analogies", "map.analogy:analogy"),
        View("axes", "Your own axes", "map.axes:axes"),
        View("cosines", "Cosine table", "map.cosines:cosines"),
        View("trust", "Can the map be trusted?", "map.trust:trust"),
        View("files", "Files", "map.files:files"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["words"],
)
