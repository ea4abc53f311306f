"""What programs may rely on from one release to the next."""

import inspect
import subprocess
import sys

import pytest

import explorer

ARGUMENTS = {
    "figure": "address, corpus=None, *, second_corpus=None",
    "read_corpus": "path, *more_paths, encoding=None, column=None",
    "NgramModel": (
        "sentences, order=3, smoothing='kneser-ney', discount=0.75, *, k=1.0, min_count=1"
    ),
    "load_vectors": "name, *, metadata=None, encoding=None",
    "load_model": "name",
    "project": (
        "matrix, method='umap', seed=0, *, metric='cosine', perplexity=30, neighbours=15, "
        "min_dist=0.1"
    ),
    "sinusoidal": "length, d_model, *, base=10000.0",
    "train_word2vec": "corpus, architecture='cbow', objective='negative', dim=100, window=5, "
    "negatives=5, min_count=None, subsample=None, epochs=None, seed=0, threads=1, *, rate=None",
    "show_attention": (
        "attention, tokens=None, *, key_tokens=None, layer=0, head=0, view=None, item=None, "
        "kind=None"
    ),
    "show_vectors": "vectors, words=None, *, word=None, method=None, limit=5000, seed=0",
    "check_attention": "function",
    "train_transformer": (
        "corpus, layers=2, heads=4, width=64, positions='rotary', steps=None, seed=0, *, "
        "progress=True"
    ),
    "explain": "model, text, target, against=None",
    "patch": "model, text, changed_text, target, against=None, *, stream=False",
    "embed_sentences": "sentences, model='skipgram', *, allow_unknown=False",
}
ADDED_KEYWORDS = {"load_vectors": ["limit"]}  # A call that leaves them out works as it did.


def test_the_exported_names_are_exactly_these():
    assert set(explorer.__all__) == {*ARGUMENTS, "InputError"}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_the_arguments_are_unchanged(name):
    every = inspect.signature(getattr(explorer, name)).parameters.values()
    parameters = [each for each in every if each.name not in ADDED_KEYWORDS.get(name, ())]
    added = [each for each in every if each not in parameters]
    assert all(each.kind == each.KEYWORD_ONLY and each.default is not each.empty for each in added)
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert str(bare) == f"({ARGUMENTS[name]})"


@pytest.mark.parametrize("module", ["explorer", "explorer.cli", "explorer.jobs.tasks"])
def test_importing_loads_nothing_heavy(module):
    heavy = "{'torch', 'umap', 'streamlit', 'numba'}"
    code = f"import sys, {module}; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_page_gives_its_figure_in_a_process_that_never_imports_streamlit():
    code = """
import sys, explorer
from explorer.views import spec
for path in spec.paths():
    figure = explorer.figure(f"/{path}?source=topics" if path == "text" else f"/{path}")
    assert figure.notice and figure.caption, path
    print(f"/{path}")
assert not {"streamlit", "starlette"} & set(sys.modules)
"""
    assert len(subprocess.check_output([sys.executable, "-c", code], text=True).split()) >= 23


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((3,), "as a string"),
        (("/nowhere",), "no page “/nowhere”. The pages are .*/masks"),
        (("/masks", "a text"), "read_corpus"),
        (("/masks?source=upload",), "corpus="),
        (("/masks?text=",), "nothing to read"),
        (("/compare?word=qwertyuiop",), "qwertyuiop is not among"),
    ],
)
def test_a_figure_that_cannot_be_drawn_is_an_input_error(arguments, message):
    with pytest.raises(explorer.InputError, match=message):
        explorer.figure(*arguments)


def test_a_figure_has_its_sentence_caption_and_numbers(two_topics):
    figure = explorer.figure("http://localhost:8501/?sentence=2", corpus=two_topics)
    assert figure.caption.endswith("Model: tiny-gpt. Text: topics.txt. Seed: 0.")
    headings, *rows = figure.tables[0]
    assert "".join(headings[2:]).replace("·", " ") == two_topics.lines[1]
    assert [sum(row[1:]) for row in rows] == pytest.approx([1] * len(rows))
    assert figure.notice.startswith(f"{headings[-1]} gives")
