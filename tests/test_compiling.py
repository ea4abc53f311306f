"""Compiled code runs where numba can keep nothing, as in a read-only container."""

import os
import subprocess
import sys

import pytest

WORD2VEC = """
import explorer
from tests.small_decoders import FRENCH, corpus_of
assert "gare" in explorer.train_word2vec(corpus_of(FRENCH)).words
"""
UMAP_IN_A_WORKER = """
import numpy as np
from explorer.jobs.tasks import spare_umap_its_search
from explorer.projection.methods import project
spare_umap_its_search()
assert project(np.random.default_rng(0).normal(size=(40, 5)), "umap").shape == (40, 2)
"""


@pytest.mark.parametrize(
    "program",
    [
        pytest.param("import explorer.embeddings.kernel", id="the kernel"),
        pytest.param(WORD2VEC, id="word2vec", marks=pytest.mark.thorough),
        pytest.param(UMAP_IN_A_WORKER, id="umap", marks=pytest.mark.thorough),
    ],
)
def test_no_cache_is_needed(program):
    # File permissions would not stop root, so numba is left one place, which cannot be made.
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": f"{__file__}/cache",
    }
    ended = subprocess.run([sys.executable, "-c", program], env=os.environ | nowhere)
    assert ended.returncode == 0
