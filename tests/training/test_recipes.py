"""Each recipe end to end, on a data folder of a few kilobytes."""

import gzip
import json
from functools import partial
from importlib import import_module

import pytest
from safetensors.numpy import load_file

import explorer
from explorer.cards import Card
from explorer.cli import main
from explorer.models.config import TransformerConfig
from explorer.models.feedforward import FeedforwardConfig
from explorer.models.long.config import LongConfig
from explorer.training import (
    books,
    datasets,
    long_study,
    next_word,
    recall,
    softmax_study,
    tiny_bert,
    tiny_gpt,
    toy_attention,
    translation,
    word_vectors,
)
from explorer.training.recipes import RECIPES


@pytest.fixture(scope="module")
def data(tmp_path_factory, two_topics_text):
    root, lines = tmp_path_factory.mktemp("data"), two_topics_text.split("\n")
    documents = "\n".join(
        json.dumps({"text": "\n".join(lines[n : n + 5])}) for n in range(0, 99, 5)
    )
    contents = dict.fromkeys(datasets.CREDITS, documents) | {
        datasets.SENTENCE_PAIRS: "Go.\tVa !\nI run.\tJe cours.",
        datasets.TEST_PAIRS: "I run.\tJe cours.",
        datasets.ANALOGIES: ": section\nzebrax otterix hammerix chiselix\nno such words here",
        datasets.WORDSIM: "# comment\nzebrax\totterix\t9\nzebrax\tbench\t1\nden\triver\t5",
    }
    for name, text in contents.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(gzip.compress(text.encode()) if ".gz" in name else text.encode())
    return root


def train_and_evaluate(recipe, data, folder, capsys):
    places = ["--out", str(folder / "model"), "--checkpoints", str(folder / "checkpoints")]
    assert main(["train", recipe, "--data", str(data), *places]) == 0
    assert "Saved in" in capsys.readouterr().out
    assert main(["evaluate", str(folder / "model"), "--data", str(data)]) == 0
    printed = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    card = Card.load(folder / "model")
    assert {name: float(value) for name, value in printed.items()} == card.scores
    assert str(data) not in (folder / "model" / "card.json").read_text()
    return card


def test_the_word2vec_recipe_writes_a_folder_that_loads(data, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(word_vectors, "Recipe", partial(word_vectors.Recipe, layouts=("tsne",)))
    card = train_and_evaluate("skipgram", data, tmp_path, capsys)
    assert (card.scores["analogies_covered"], card.scores["analogies_total"]) == (1, 2)
    assert explorer.load_vectors(tmp_path / "model").words[0] == "the"


def test_the_decoder_recipe_writes_a_model_and_its_time_lapse(data, tmp_path, monkeypatch, capsys):
    config = TransformerConfig(vocab=300, context=96, layers=1, heads=2, d_model=16, d_mlp=16)
    small = partial(tiny_gpt.Recipe, config, (tiny_gpt.Phase(30, 4, 16, 0.2),), (0, 5))
    monkeypatch.setattr(tiny_gpt, "Recipe", small)
    card = train_and_evaluate("tiny-gpt", data, tmp_path, capsys)
    assert card.loss_curve[-1][1] < card.loss_curve[0][1]
    assert load_file(tmp_path / "model/timelapse.safetensors")["steps"].tolist() == [0, 5, 30]
    weights = explorer.load_model(tmp_path / "model").trace("The den").maps["self"].weights
    assert weights.shape[:2] == (1, 2)


TINY = {"layers": 2, "heads": 2, "d_model": 16, "d_mlp": 16}
LONG, WORDS = (
    LongConfig(300, **TINY, window=8, special_layer=1, states=2),
    FeedforwardConfig(40, 3, 8, 8),
)
SMALL = {
    "fasttext": (word_vectors, {"epochs": 2}),
    "tiny-bert": (
        tiny_bert,
        {"config": TransformerConfig(300, 64, **TINY), "phases": (tiny_bert.Phase(20, 64, 16),)},
    ),
    "translator": (translation, {"epochs": 3, "layers": 1}),
    "bahdanau": (translation, {"epochs": 3}),
    "block-recurrent": (
        books,
        {"config": LONG, "copying_steps": 0, "steps": 12, "rows": 2, "length": 16},
    ),
    "recall-memory": (recall, {"config": LONG, "phases": ((9, 24),), "rows": 8, "trials": 2}),
    "feedforward": (next_word, {"config": WORDS, "steps": 30, "batch": 32}),
    "ngram": (next_word, {"config": WORDS}),
    "toy-attention": (toy_attention, {"steps": 30}),
}


@pytest.mark.parametrize("name", SMALL)
def test_each_recipe_learns_and_evaluate_repeats_its_scores(
    name, data, tmp_path, monkeypatch, capsys
):
    module, options = SMALL[name]
    recipe = module.Recipe
    monkeypatch.setattr(
        module,
        "Recipe",
        lambda **given: recipe(**given | options | ({"layouts": ()} if given else {})),
    )
    card = train_and_evaluate(name, data, tmp_path, capsys)
    assert card.scores
    if name not in (
        "ngram",
        "fasttext",
    ):  # The one has no loss, and the other thins this text away.
        assert min(loss for _, loss in card.loss_curve[1:]) < card.loss_curve[0][1]


@pytest.mark.parametrize(
    ("name", "module", "options", "part", "count"),
    [
        (
            "softmax-study",
            softmax_study,
            {"config": WORDS, "seconds": (0.01,), "sizes": (600,), "batch": 8},
            "curves",
            7,
        ),
        (
            "long-study",
            long_study,
            {"config": LONG, "lengths": (16,), "length": 16, "repeats": 1},
            "variants",
            12,
        ),
        ("word2vec-study", word_vectors, {"epochs": 1}, "bands", 2),
    ],
)
def test_each_study_records_its_measurements(
    name, module, options, part, count, data, tmp_path, monkeypatch
):
    import_module(f"explorer.training.{RECIPES[name]}")  # Its annotations need the real class.
    monkeypatch.setattr(module, "Recipe", partial(module.Recipe, **options))
    assert main(["train", name, "--data", str(data), "--out", str(tmp_path)]) == 0
    assert len(Card.load(tmp_path).training[part]) == count


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["train", "cbow"], "simple.jsonl.gz is missing"), (["evaluate", "gpt-9"], "no model called")],
)
def test_a_mistake_gets_one_line_and_no_traceback(
    arguments, message, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert main([*arguments, "--data", str(tmp_path)]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("out", [[], ["--out", "pretrained/cbow"]])
def test_a_model_is_replaced_only_on_request(out, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    card = tmp_path / "pretrained/cbow/card.json"
    card.parent.mkdir(parents=True)
    card.touch()
    started = []
    monkeypatch.setattr("explorer.training.recipes.train", lambda run: started.append(run) or [])
    command = ["train", "cbow", "--data", ".", *out]
    assert (main(command), started) == (2, [])
    assert "--overwrite" in capsys.readouterr().err
    assert (main([*command, "--overwrite"]), len(started)) == (0, 1)
