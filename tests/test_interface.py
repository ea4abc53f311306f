"""What programs may rely on from one release to the next."""

import inspect
import subprocess
import sys

import pytest

import explorer

ARGUMENTS = {
    "read_corpus": "path, *more_paths, encoding=None, column=None",
    "NgramModel": (
        "sentences, order=3, smoothing='kneser-ney', discount=0.75, *, k=1.0, min_count=1"
    ),
    "load_vectors": "name, *, metadata=None",
    "load_model": "name",
    "project": (
        "matrix, method='umap', seed=0, *, metric='cosine', perplexity=30, neighbours=15, "
        "min_dist=0.1"
    ),
    "sinusoidal": "length, d_model, *, base=10000.0",
    "train_word2vec": "corpus, architecture='cbow', objective='negative', dim=100, window=5, "
    "negatives=5, min_count=None, subsample=None, epochs=None, seed=0, threads=1, *, rate=None",
}


def test_the_exported_names_are_exactly_these():
    assert set(explorer.__all__) == {*ARGUMENTS, "InputError"}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_the_arguments_are_unchanged(name):
    parameters = inspect.signature(getattr(explorer, name)).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert str(bare) == f"({ARGUMENTS[name]})"


@pytest.mark.parametrize("module", ["explorer", "explorer.cli", "explorer.ui.jobs.tasks"])
def test_importing_loads_nothing_heavy(module):
    heavy = "{'torch', 'umap', 'streamlit', 'numba'}"
    code = f"import sys, {module}; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
