"""What must hold for every view of every page. `-k subwords` runs one page's share."""

import inspect
import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pytest

from explorer import InputError, bundled, locations
from explorer.figures import safe
from explorer.figures.figure import Latex
from explorer.figures.packing import pack
from explorer.figures.script import every_script
from explorer.models.hub import files
from explorer.text.reading import read_files
from explorer.views import spec
from explorer.views.headless import ImpatientPage
from explorer.views.layout import NotReady
from explorer.views.params import TextParam
from scripts.parameters import section, variants_of
from tests.views.harness import CHECKED, page_after, view, words_of

HOSTILE = "<script>alert(1)</script> a<b<c **bold** $x$ :red[x] ![](x) {0} =SUM(A1)"
TYPED = ["a", " ", "?! 北海道 🙂", "a" * 3000, HOSTILE]
UPLOADS = {
    "one word": "word",
    "repeated": "word " * 500,
    "endless words": f"{'x' * 200} " * 60 + "y" * 500_000,
    "markup": HOSTILE * 4,
    "Chinese": "我们去北京。他们也去北京。" * 9,
}
UNFIT_FOR_PEOPLE = (
    r"\bnan\b|\binf\b|\d[eE][-+]\d|(?<![\d.,])\b1 (token|word|row|head|prediction)s\b"
)

TRAINS = {("text", "text"), ("counts", "svd"), ("compare", "retrain"), ("map", "replay")}

pytestmark = pytest.mark.usefixtures("tiny_chat_model")
every_page = pytest.mark.parametrize("path", spec.paths(), ids=lambda path: path or "home")


def openings(path):
    """The parameters that open each view of a page. Where it trains, a small text is quicker."""
    page = spec.load(path)
    for each in page.views:
        opening = {page.tab_name: each.id}
        if (path, each.id) in TRAINS:
            opening["source"] = "topics"
        yield opening


def formulas_of(figure):
    return [part.source for part in [*figure.maths, figure.formula] if isinstance(part, Latex)]


def assert_sound(path, corpus=None, **parameters):
    """A picture that can be sent, with sentences fit to read, or else a clear refusal."""
    try:
        figure = view(path, corpus, **parameters)
    except InputError as error:
        refusal = str(error)
    else:
        markup = safe.sentences(*figure.messages, *figure.notes, *(f.notice for f in figure.frames))
        assert figure.panels or "<table" in markup.markup, parameters
        packed = pack(figure)
        assert packed.envelope
        for script in packed.scripts:
            assert script in every_script(), f"A panel needs explorer/{script}, which is missing."
        assert "<script" not in markup.markup, parameters
        assert not re.search(UNFIT_FOR_PEOPLE, words_of(figure)), parameters
        formulas = " ".join(formulas_of(figure))
        assert not re.search(r"bold\*|\bnan\b|\d[eE][-+]\d", formulas), parameters
        return figure
    assert len(refusal.split()) > 3, f"{refusal!r} is too short to help with {parameters}."
    return None


@every_page
def test_every_view_opens_on_a_picture_with_its_sentence_maths_and_code(path):
    for opening in openings(path):
        figure = assert_sound(path, **opening)
        assert figure, f"{opening} refuses its own defaults."
        assert figure.notice, f"{opening} needs a sentence, as its frame's `notice`."
        assert not figure.panels or any(rows for _headings, *rows in figure.tables), opening
        for headings, *rows in figure.tables:
            assert not rows or max(map(len, rows)) == len(headings), (opening, headings)
        assert formulas_of(figure), f"{opening} needs a `Latex` in `maths` or `formula`."
        assert figure.listings, f"{opening} needs a function in `code`."
        assert all(code.source.startswith(("def ", "@")) for code in figure.listings)
        parts = page_after(path, **opening).layout.parts
        assert not any(getattr(part, "is_problem", False) for part in parts), opening
        assert_no_advice_needs_python(figure)
        assert_no_advice_reaches_a_still_picture(figure)
        # A figure may only set parameters that some view of its page declares.
        assert set(pack(figure).params) - set(figure.settings) <= declared_on(path), opening


def assert_no_advice_needs_python(figure):
    """In a saved file, a click can only step. Other advice must be a `hint`, or `safe.in_app`."""
    for frame in figure.frames:
        needing = [
            panel
            for panel in frame.panels
            if any(click.param != figure.stepper for click in panel.clicks)
        ]
        said = safe.sentences(frame.notice, *figure.notes).markup if needing else ""
        said = re.sub(r'<span class="in-app">.*?</span>', "", said)
        written = " ".join(f"{panel.title} {panel.caption}" for panel in needing)
        assert not re.search(r"\bclick", f"{said} {written}", re.IGNORECASE)


def assert_no_advice_reaches_a_still_picture(figure):
    """A picture keeps its titles and captions, and a report the sentence under it."""
    for frame in figure.frames:
        said = re.sub(r'<span class="in-app.*?</span>', "", safe.as_html(frame.notice).markup)
        panels = filter(None, [frame.banner, *frame.panels])
        written = [f"{each.title} {each.caption} {getattr(each, 'x_title', '')}" for each in panels]
        advice = r"\b([Cc]lick|Drag|Hover|Press|Play|[Pp]oint at|[Zz]oom in|Step (on|forward))\b"
        assert not re.search(advice, " ".join([said, *written]))


def declared_on(path):
    return {name for variant in variants_of(path) for name in variant.params}


@every_page
def test_the_manual_lists_the_controls_that_the_views_declare(path):
    manual = (locations.ROOT / "docs" / "pages.md").read_text(encoding="utf-8")
    assert section(path) in manual, "Run `make docs`."


@every_page
def test_every_option_of_every_menu_gives_a_picture(path):
    for variant in variants_of(path):
        parameters = dict(variant.address)
        if variant.waits:  # For a job, which a small text and PCA make short.
            parameters |= {"source": "topics", "method": "pca"}
        figure = assert_sound(path, **parameters)
        assert figure or variant.refused or variant.waits, parameters


@every_page
def test_the_code_shows_functions_that_really_ran(path, empty_cache):
    for opening in openings(path):
        if path == "lab":  # It is slow to train while every call is watched.
            opening |= {"source": "topics"} if "text" in opening["view"] else {"steps": 20}
        empty_cache.clear()
        called = set()
        sys.setprofile(lambda frame, _event, _arg, called=called: called.add(frame.f_code))
        try:
            listings = view(path, **opening).listings
        finally:
            sys.setprofile(None)
        unqualified = [inspect.unwrap(code.function) for code in listings if not code.note]
        assert [each.__qualname__ for each in unqualified if each.__code__ not in called] == []


@every_page
def test_a_bad_parameter_falls_back_to_its_default_and_says_so(path):
    for opening in openings(path):
        usual = view(path, **opening)
        params = page_after(path, **opening).params
        names = {name for name in params if not isinstance(params[name], TextParam)} - set(opening)
        for junk in ["nan", "-" + "9" * 30]:
            figure = view(path, **opening, **dict.fromkeys(names, junk))
            assert (figure.settings, figure.notice) == (usual.settings, usual.notice)
            assert figure.notes == usual.notes
            assert not names or any(f"{name}={junk}" in words_of(figure) for name in names)


@every_page
def test_any_typed_text_gets_a_picture_or_a_message_and_stays_text(path):
    for opening in openings(path):
        params = page_after(path, **opening).params
        boxes = [name for name in params if isinstance(params[name], TextParam)]
        for text in TYPED if boxes else []:
            assert_sound(path, **opening, method="pca", **dict.fromkeys(boxes, text))


@every_page
@pytest.mark.parametrize("upload", UPLOADS)
def test_any_upload_gets_a_picture_or_a_message(path, upload):
    corpus = read_files([("a.txt", UPLOADS[upload].encode())])
    for opening in openings(path):
        for space in ["bundled", "own"] if path in ("map", "compare") else ["own"]:
            assert_sound(path, corpus, **opening | {"source": "upload"}, space=space, method="pca")


@every_page
def test_every_claim_has_a_test(path):
    folder = path.replace("-", "_") or "home"
    for file in Path(__file__).with_name(folder).glob("test_*.py"):
        import_module(f"tests.views.{folder}.{file.stem}")
    labels = {each.label for each in spec.load(path).experiments}
    assert labels == {label for checked, label in CHECKED if checked == path}
    assert len(labels) >= 2
    page = spec.load(path)
    assert all(len(page.experiments_of(each)) <= 4 for each in page.views)


@every_page
def test_views_know_models_only_through_the_interface(path):
    folder = Path(spec.__file__).with_name(path.replace("-", "_") or "home")
    source = "".join(file.read_text(encoding="utf-8") for file in folder.glob("*.py"))
    assert not re.findall(r"\.network\b|\.tokenizer\b|\bcast\(|isinstance\(\w*model", source)
    names = "|".join(bundled.transformers())
    assert not re.findall(rf'"({names})"(?:: [^,\n]+)?,\s+"({names})"', source)


@every_page
def test_an_experiment_shows_the_same_to_a_visitor_who_has_an_upload(path, two_topics, monkeypatch):
    find = files.find  # The other open models may be on this machine, and would then be run.
    monkeypatch.setattr(
        files, "find", lambda name: find(name) if name == files.CHAT_MODEL else None
    )
    typed = {"source": "typed"}  # The home page has this menu only once there is a choice.
    for experiment in spec.load(path).experiments:
        usual = settings_of(path, experiment, upload=None)
        with_upload = settings_of(path, experiment, upload=two_topics)
        assert typed | with_upload == typed | usual


def settings_of(path, experiment, upload):
    """What the controls come to, up to the first job."""
    page = ImpatientPage(experiment.settings, upload=upload)
    with suppress(NotReady):
        spec.load(path).run(page)
    assert not page.rejected, experiment.label
    return page.settings
