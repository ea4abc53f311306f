"""The views of /lab that train on a text, and "Your model" on every other page."""

import re
from dataclasses import replace

import numpy as np
import pytest

from explorer import InputError, bundled, classroom
from explorer.figures.packing import pack
from explorer.jobs.requests import Request
from explorer.models.decoder_files import read_zip
from explorer.text.reading import read_files
from explorer.text.words import split_words
from explorer.training import own_plan
from explorer.training.own_run import RoundProgress, TextSnapshot
from explorer.views import spec
from explorer.views.common import text_training
from explorer.views.headless import HeadlessPage, ImpatientPage
from explorer.views.lab.own_text import against_baselines, describe
from explorer.views.layout import (
    Button,
    Control,
    Download,
    KeepModel,
    Link,
    Message,
    NotReady,
    ProgressBar,
)
from explorer.views.own_model import OwnModel
from tests.small_decoders import FRENCH, RUSSIAN, corpus_of, decoder_of
from tests.views.harness import claim, page_after, says, view, words_of

QUICK = {"view": "text", "own_width": 32, "own_steps": 3}
BASELINES = {"bigram": 2.3, "trigram": 1.8}
# Each view that the visitor's decoder must serve.
TAKING_A_DECODER = [
    *(("", {}), ("masks", {}), ("map", {"method": "pca"}), ("attention", {})),
    *(("attention", {"tab": "finder"}), ("attention", {"tab": "off"})),
    *(("transformer", {"view": name}) for name in ("inside", "layers", "generate")),
    ("transformer", {"zoom": "in"}),
]


def parts_of(page, kind):
    return [part for part in page.layout.parts if isinstance(part, kind)]


def curves_of(figure):
    return {curve.name: curve.points for curve in figure.panels[0].curves}


def own(seed=0, origin="file"):
    return OwnModel(f"key-{seed}", decoder_of(RUSSIAN, seed), origin, "from a.zip")


def run_with(own_model, path, host=HeadlessPage, upload=None, **parameters):
    values = {name: str(value) for name, value in parameters.items()}
    page = host(values, upload=upload, own_model=own_model)
    return page, spec.load(path).run(page)


@claim("lab", "From noise to words")
def test_a_short_run_spells_words_and_beats_the_bigram(figure):
    known = bundled.sample("stories").counts
    rows = figure.panels[1].rows
    first, last = (np.mean([w in known for w in split_words(rows[at][1])]) for at in (0, -1))
    assert last > max(first + 0.2, 0.8)
    assert "beats the bigram" in figure.notice


@claim("lab", "Too little text")
def test_a_few_pages_are_memorised_and_the_best_step_is_kept(figure):
    training, held_out = curves_of(figure).values()
    best = held_out[:, 1].argmin()
    assert 0 < best < len(held_out) - 1
    assert training[-1, 1] < training[best, 1] - 0.2
    assert held_out[-1, 1] > held_out[best, 1] + 0.1
    assert figure.notice.startswith("It is memorising.")
    assert f"step {held_out[best, 0]:.0f} are kept" in figure.notice
    assert figure.panels[1].rows[1][0] == f"{held_out[best, 0]:.0f}"
    heads = view("lab", **figure.settings | {"view": "text-heads"})
    assert f"has the heads of step {held_out[best, 0]:.0f}," in words_of(heads)
    page = page_after("lab", **figure.settings)
    model = read_zip("a.zip", parts_of(page, Download)[0].content())
    assert model.card.training["kept_step"] == held_out[best, 0]
    held_out_text = model.spell(page.coming_model.request.outcome.result.split.held_out.tolist())
    assert model.bits_per_byte(held_out_text) == pytest.approx(held_out[best, 1])


@claim("lab", "Watch a head form")
def test_a_head_turns_to_the_previous_token(figure):
    previous = curves_of(figure)["previous"][:, 1]
    assert previous[-1] > 3 * previous[0]
    grids = [figure.frames[at].panels[1] for at in (0, -1)]
    before, after = (np.diagonal(each.weights[grids[1].lit], offset=-1).sum() for each in grids)
    assert after > before
    assert ("has formed" in figure.notice) == (previous[-1] >= 0.395)


def test_the_sentence_follows_the_numbers():
    def after(*losses):
        blank = TextSnapshot(0, 0, 0, "", np.zeros(0), {})
        steps = [replace(blank, step=n, training=a, held_out=b) for n, (a, b) in enumerate(losses)]
        return describe(steps, BASELINES, is_asked_for=True)

    assert says(after((4, 4), (1.5, 1.7)), "beats", "bigram", "2.30", "and", "trigram")
    assert "no better than" in after((4, 4), (2.2, 2.299))
    assert "memorising" in after((4, 4), (2, 2.5), (1, 2.6))
    assert "memorising" not in after((4, 4), (2, 2.5), (2.1, 2.6))
    assert "memorising" not in after((4, 4), (2, 2.5), (1.9, 2.505))
    odd = against_baselines(2, {"bigram": 1.9, "trigram": 2.1})
    assert says(odd, "beats", "trigram", "2.10", "not", "bigram", "1.90")


def test_nothing_trains_until_train_is_pressed_and_train_longer_goes_on():
    corpus = corpus_of(RUSSIAN)
    steps = []
    address = dict(QUICK)
    for label in ("Train", "Train longer", "Train longer"):
        page, figure = run_with(None, "lab", upload=corpus, **address)
        steps.append(curves_of(figure)["held out"][:, 0].tolist())
        (button,) = (each for each in parts_of(page, Button) if each.label == label)
        address["rounds"] = button.changes["rounds"]
    assert steps == [[0], [0, 1, 2, 3], [0, 1, 2, 3, 4, 5, 6]]
    assert figure.frame is figure.frames[-1]


def test_the_picture_follows_a_round_that_is_under_way():
    corpus = corpus_of(RUSSIAN)
    whole = page_after("lab", corpus, **QUICK, rounds=1).coming_model.request

    class UnderWay(Request):
        progress = (*whole.progress[:2], RoundProgress(0.7))

    class Watching(HeadlessPage):
        def start(self, slot, lane, key, make_task):
            return (
                UnderWay(slot, key)
                if key == whole.key
                else super().start(slot, lane, key, make_task)
            )

    page, figure = run_with(None, "lab", Watching, corpus, **QUICK, rounds=1)
    assert [frame.label for frame in figure.frames] == [f"Step {n} of 3" for n in range(3)]
    assert parts_of(page, ProgressBar)[0].live
    assert not parts_of(page, Download)


def test_cancelling_a_longer_run_leaves_the_way_back_to_the_earlier_one():
    class Cancelling(HeadlessPage):
        def start(self, slot, lane, key, make_task):
            if slot == "text-round-2":
                return Request(slot, key, stopped="You cancelled this.")
            return super().start(slot, lane, key, make_task)

    page, figure = run_with(None, "lab", Cancelling, corpus_of(RUSSIAN), **QUICK, rounds=2)
    assert figure.frames[-1].label == "Step 3 of 6"
    assert parts_of(page, Button)[0].changes["rounds"] == "1"


def test_another_model_is_not_taken_for_the_visitors():
    page, figure = run_with(own(), "lab", upload=corpus_of(RUSSIAN), **QUICK, rounds=1)
    assert parts_of(page, KeepModel)
    assert "is the one from a.zip" in words_of(figure)


def test_a_zip_that_came_back_is_named_and_led_to_even_while_there_is_no_picture():
    page = ImpatientPage({"view": "text"}, own_model=own())
    with pytest.raises(NotReady):
        spec.load("lab").run(page)
    assert "is the one from a.zip" in spec.notes_in(page.layout)[0].text
    assert {link.parameters["model"] for link in parts_of(page, Link)} == {"own"}


@pytest.mark.parametrize(("path", "opening"), TAKING_A_DECODER, ids=str)
def test_your_model_is_in_the_menu_and_never_shows_anothers_numbers(path, opening):
    pictures = []
    for seed in (0, 1):
        page, figure = run_with(own(seed), path, **opening, model="own")
        menus = [each.param for each in parts_of(page, Control) if each.param.name == "model"]
        assert menus[0].options["own"].startswith("Your model")
        assert "Model: your model, from a.zip" in figure.caption
        shown = str(figure.tables) + words_of(figure)
        assert re.search("[а-я]", shown) or opening.get("tab") == "finder"  # It draws no tokens.
        assert not re.search(r"\(\d/\d\)|\[byte|⋯|<unk>|does not look like English", shown)
        pictures.append(pack(figure).envelope)
    assert pictures[0] != pictures[1]
    figure = view(path, **opening, model="own")
    assert "your model" not in figure.caption
    assert not re.search("[а-я]", str(figure.tables))


def test_the_home_page_leaves_your_model_a_word_to_guess():
    corpus = corpus_of(RUSSIAN)
    for source in ("typed", "upload"):
        _, figure = run_with(own(), "", upload=corpus, model="own", source=source)
        assert figure.panels[0].sentences[0].tokens[-1][-1].isalpha()


def test_characters_that_the_model_lacks_are_named():
    _, figure = run_with(own(), "", model="own", text="Собака <b>犬")
    assert figure.panels[0].sentences[0].tokens[-1] == "<unk>"
    assert says(words_of(figure), "no token", "<, b, >, 犬", "<unk>")


@pytest.mark.parametrize("path", ["", "masks", "attention", "transformer"])
def test_an_upload_that_is_not_english_is_offered_a_model_in_one_click(path, two_topics):
    corpus = corpus_of(FRENCH)
    page, _ = run_with(None, path, ImpatientPage, corpus, source="upload")
    (offer,) = (each for each in parts_of(page, Message) if "English" in each.sentence.text)
    (button,) = offer.buttons
    changes = {name: value for name, value in button.changes.items() if value}
    page, figure = run_with(None, path, ImpatientPage, corpus, **changes)
    assert parts_of(page, ProgressBar)[0].doing == "Training your model"
    assert "Until then, this is tiny-gpt" in words_of(figure)
    assert page.coming_model.text_digest == corpus.digest

    trained = replace(own(), text_digest=corpus.digest)
    page, _ = run_with(trained, path, ImpatientPage, corpus, **changes)
    assert (page.settings["model"], parts_of(page, ProgressBar)) == ("own", [])


def test_an_english_upload_gets_no_offer():
    corpus = read_files([("a.txt", bundled.sample("topics").opening(2000).encode())])
    page = page_after("attention", corpus, source="upload")
    assert not [part for part in parts_of(page, Message) if part.buttons]


def test_a_text_too_short_to_train_on_says_so_and_keeps_a_picture():
    corpus = read_files([("a.txt", "Собака бегала по улице.".encode())])
    assert "too short to train on" in words_of(view("", corpus, model="upload"))
    with pytest.raises(InputError, match="too short to train on"):
        view("lab", corpus, view="text")


def test_the_class_model_is_trained_once_and_offered_for_the_classs_text(monkeypatch, empty_cache):
    texts = classroom.ClassTexts({"class-dogs": ("dogs", corpus_of(RUSSIAN))}, {}, [])
    monkeypatch.setattr(classroom, "read_texts", lambda: texts)
    monkeypatch.setattr(text_training, "USUAL", own_plan.TextSettings(width=32, steps=2))
    text_training.train_class_models()

    page = page_after("attention", source="class-dogs")
    (offer,) = parts_of(page, Message)
    assert offer.buttons[0].changes["model"] == "class-dogs"
    monkeypatch.setattr(text_training, "_task", lambda *_: pytest.fail("It is trained again."))
    empty_cache.clear()
    assert "the class model, trained on notes.txt" in view("attention", model="class-dogs").caption
