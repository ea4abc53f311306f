"""The views of /transformer and /masks on other models than the bundled ones."""

import pytest

import explorer
from explorer import InputError
from explorer.models.hub import files
from explorer.text.reading import read_files
from explorer.views import spec
from explorer.views.headless import HeadlessPage
from explorer.views.own_model import OwnModel
from tests.views.harness import view, words_of

TEXT = "the cat sat on the mat"
SENSES = {"word": "saw", "a": "she saw the dog", "b": "a big red saw"}


@pytest.fixture
def offer(hub_folder, monkeypatch):
    def offer(kind, **settings):
        folder = hub_folder(kind, **settings)
        monkeypatch.setenv(files.MORE_MODELS, str(folder))
        return folder.name

    return offer


@pytest.mark.parametrize("kind", ["roberta", "gemma2", "bart"])
def test_layer_by_layer_works_in_each_family(kind, offer):
    figure = view("transformer", view="layers", model=offer(kind), text=TEXT)
    assert len(figure.frames) == 3
    assert "French" not in words_of(figure)


def test_with_no_prediction_head_guesses_are_withheld_and_vectors_are_shown(offer):
    model = offer("llama", head=False)
    for name in ("layers", "generate"):
        with pytest.raises(InputError, match="no prediction head"):
            view("transformer", view=name, model=model, text=TEXT)
    assert len(view("transformer", view="senses", model=model, **SENSES).frames) == 3


@pytest.mark.parametrize("name", ["layers", "generate", "senses"])
def test_with_weights_alone_each_view_gives_the_reason(name, offer):
    with pytest.raises(InputError, match="bloom, the app can read only attention weights"):
        view("transformer", view=name, model=offer("bloom"), text=TEXT, **SENSES)


@pytest.mark.parametrize(
    ("kind", "settings"), [("gpt2", {}), ("llama", {}), ("gemma2", {"sliding_window": 4})]
)
def test_an_open_models_cache_holds_what_a_fresh_pass_computes(kind, settings, offer):
    figure = view("transformer", view="generate", model=offer(kind, **settings), text=TEXT)
    cache = figure.panels[2]
    assert cache.keys.shape == (2, len(cache.tokens))
    assert "same keys and values" in words_of(figure)
    assert ("emptied" in words_of(figure)) == ("sliding_window" in settings)


@pytest.mark.parametrize("positions", ["rotary", "learned", "none"])
def test_a_visitors_own_model_is_followed_truly_whatever_its_positions(positions):
    corpus = read_files([("a.txt", " ".join(f"The {n} cats sat." for n in range(900)).encode())])
    decoder = explorer.train_transformer(corpus, positions=positions, steps=1, progress=False)

    def run(path, **address):
        own = OwnModel(positions, decoder, "file", "from a.zip")
        return spec.load(path).run(HeadlessPage({"model": "own", **address}, own_model=own))

    position = run("transformer", view="inside", step="1")
    added = [row[1] for row in position.panels[1].rows[:-1]]
    assert (
        ("adds nothing" in position.notice) == (set(added) == {"0.00"}) == (positions != "learned")
    )

    zoomed = run("transformer", zoom="in")
    frames = zoomed.frames
    to_mlp = zoomed.panels[0].branches[-1].opens[0]["step"]
    assert frames[to_mlp].panels[0].kind == "mlp"
    assert any(frame.label.endswith("turn") for frame in frames) == (positions == "rotary")
    assert frames[frames[to_mlp].panels[0].next_step].label == "One neuron"
    assert frames[0].panels[0].columns[-2].opens["step"] == to_mlp

    for each in spec.load("masks").views:
        assert "your model" in run("masks", **{spec.load("masks").tab_name: each.id}).caption
