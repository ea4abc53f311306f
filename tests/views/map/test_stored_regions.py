from dataclasses import replace

import numpy as np

from explorer import bundled
from explorer.views.map.stored_regions import load_regions
from scripts.store_regions import find_all


def test_the_stored_regions_are_those_that_the_code_finds():
    """If this fails, run `python -m scripts.store_regions`. Rounding may move a few words."""
    for name, found in find_all().items():
        stored = load_regions(bundled.embedding(name).vectors)
        assert np.mean(stored.wide.labels == found.wide.labels) > 0.95
        assert len(set(stored.narrow.titles) & set(found.narrow.titles)) > 0.8 * len(
            found.narrow.titles
        )
        assert len(stored.colours) == len(stored.wide.names)


def test_other_vectors_of_the_same_words_have_no_stored_regions():
    vectors = bundled.embedding("skipgram").vectors
    assert load_regions(replace(vectors, matrix=vectors.matrix[::-1])) is None
