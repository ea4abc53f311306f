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


RELEASE = """
from typing import NamedTuple
from numba import njit
from explorer.compiling import make_cache_optional
make_cache_optional()
class {name}(NamedTuple):
    value: int
@njit(cache=True)
def double(pair):
    return 2 * pair.value
assert double({name}(21)) == 42
"""


@pytest.mark.thorough
def test_what_an_earlier_release_compiled_is_no_obstacle(tmp_path):
    for name in ("Old", "Renamed"):
        (tmp_path / "kernel.py").write_text(RELEASE.format(name=name))
        subprocess.run([sys.executable, "-B", "-c", "import kernel"], cwd=tmp_path, check=True)
    assert list(tmp_path.glob("__pycache__/*.nbi"))
