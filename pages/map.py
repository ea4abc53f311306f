"""Which words lie close together?"""

from explorer.ui import parts
from explorer.ui.experiments.embeddings import MAP
from explorer.ui.views import word_map, word_sums

VIEWS = {
    "map": ("Map", word_map.show_map),
    "cosines": ("Cosine table", word_sums.show_cosines),
    "analogy": ("Analogies", word_sums.show_analogy),
    "axes": ("Your own axes", word_sums.show_axes),
    "trust": ("Can the map be trusted?", word_map.show_trust),
    "files": ("Files", word_sums.show_files),
}

parts.header(
    "Embedding map",
    "An <i>embedding</i> gives each word a list of numbers, learned from the words around it. Here "
    "they are flattened onto a map: scroll to zoom, drag to pan, and click a word.",
)
folds = parts.views(VIEWS, resets=["words"])
parts.try_this(MAP)
folds.show()
