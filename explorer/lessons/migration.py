"""Lesson files are stored, and outlive views. A step whose view has gone opens its successor.

Nothing else in the app knows an old address.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from explorer import bundled, classroom
from explorer.classroom import name_of, slug, unused_id
from explorer.errors import InputError
from explorer.views.attention.experiments import HEADS_SENTENCES
from explorer.views.common import text_training
from explorer.views.common.texts import UPLOAD
from explorer.views.common.trained_models import OWN
from explorer.views.headless import ImpatientPage
from explorer.views.params import NumbersParam

Parameters = dict[str, str]
NAMING_A_CLASS_TEXT = ("source", "source_b", "model")
HAND: dict[str, list[float]] = {
    "query": [1, 0.5],
    "keys": [2, 0, 0, 2, -2, -1],
    "values": [4, 1, -1, 4, -3, -3],
}
IN_THE_PLANE = 5  # The frame of /self-attention?view=own that draws Q, K and V as points.


@dataclass(frozen=True)
class Opening:
    """What a step opens."""

    page: str
    parameters: Parameters
    frames: Sequence[int] | None


def migrate(written: Opening, version: int) -> Opening:
    """
    >>> migrate(Opening("transformer", {"view": "hand"}, None), version=1).page
    'self-attention'
    """
    parameters = {
        name: _class_text_today(value, version) if name in NAMING_A_CLASS_TEXT else value
        for name, value in written.parameters.items()
    }
    opening = replace(written, parameters=parameters)
    view = parameters.get("tab" if written.page == "attention" else "view", "")
    successor = SUCCESSORS.get((written.page, view))
    return successor(opening) if successor else opening


def _without(parameters: Parameters, *names: str) -> Parameters:
    return {name: value for name, value in parameters.items() if name not in names}


def _hand(old: Opening) -> Opening:
    """Its three keys and values are now matrices, and its planes are one frame of their working."""
    q, k, v = (_as_points(old.parameters.get(name, ""), usual) for name, usual in HAND.items())
    matrices = {"view": "own", "q": q, "k": k, "v": v, "tokens": "A,B,C", "step": str(IN_THE_PLANE)}
    return Opening("self-attention", _without(old.parameters, *HAND, "mask") | matrices, [])


def _as_points(written: str, usual: list[float]) -> str:
    """
    >>> _as_points("1,2,3,4", usual=[0, 0, 0, 0]), _as_points("1", usual=[0, 0.5])
    ('1,2;3,4', '0,0.5')
    """
    numbers: Sequence[float] = usual
    with suppress(ValueError):
        numbers = NumbersParam("", "", usual, limit=5).parse(written)
    return ";".join(f"{x:g},{y:g}" for x, y in zip(numbers[::2], numbers[1::2], strict=True))


def _ladder(old: Opening) -> Opening:
    usual = {"text": "The cat sat on the mat and slept."}
    return Opening("self-attention", usual | old.parameters, old.frames)


def _toy(old: Opening) -> Opening:
    return Opening("training", old.parameters | {"view": "play", "model": "next"}, old.frames)


def _one_hot(old: Opening) -> Opening:
    """Its three tables stood side by side, and are now three frames."""
    if old.parameters.get("source", "typed") == "typed":
        chosen = {"words": old.parameters.get("text", "dog puppy happy glad red blue")}
    else:
        chosen = {"source": old.parameters["source"]}
    others = _without(old.parameters, "text", "source", "sentence")
    return Opening("vectors", others | chosen, [0, 2])


def _documents(old: Opening) -> Opening:
    """A class's text may be a single document, so it is searched by the sentence."""
    source = old.parameters.get("source", "topics")
    usual = {"query": "stars and planets"} if source == "topics" else {}
    unit = {"unit": "document"} if source in bundled.SAMPLES else {}
    parameters = usual | _without(old.parameters, "rank") | unit | {"view": "search"}
    return Opening("sentences", parameters, old.frames)


def _zoom(old: Opening) -> Opening:
    """Its first frame was the whole model, which is now the frame before the enlarged layer."""
    model = old.parameters.get("model", "tiny-gpt")
    family = bundled.transformers().get(model)
    layers = bundled.card(model).config["layers"] if family else text_training.USUAL.layers
    layer = _number(old.parameters, "layer", usual=layers - 1)
    first = 1 + layer * (3 if family == "translator" else 2)
    step = first + _number(old.parameters, "step", usual=0)
    place = {"zoom": "in", "layer": str(layer), "step": str(step)}
    frames = old.frames and [first + frame for frame in old.frames]
    return Opening("transformer", _without(old.parameters, "view", "residual") | place, frames)


def _number(parameters: Parameters, name: str, usual: int) -> int:
    text = parameters.get(name, "")
    return int(text) if text.isdecimal() else usual


def _link(old: Opening) -> Opening:
    """/why opens on another sentence and another token, so those of /attention are written out."""
    parameters = _without(old.parameters, "tab") | {"view": "link"}
    model = parameters.get("model", "tiny-gpt")
    is_trained_here = model in (OWN, UPLOAD) or model.startswith("class-")
    if model in bundled.transformers() and parameters.get("source") != UPLOAD:
        with suppress(InputError):  # The step then shows the same refusal.
            parameters = _with_text_and_token_of_attention(parameters)
    elif not is_trained_here:  # An open model is too slow to ask for its token.
        parameters.setdefault("text", HEADS_SENTENCES["translator" if "t5" in model else "decoder"])
    return Opening("why", parameters, old.frames)


def _with_text_and_token_of_attention(parameters: Parameters) -> Parameters:
    from explorer.views.attention.controls import choose_subject, usual_token
    from explorer.views.common.subject import read_attention
    from explorer.views.why.link import MOST_TOKENS

    page = ImpatientPage(parameters)
    subject = choose_subject(page)
    if "source" in page.rejected:  # Checking the lesson tells of that.
        return parameters
    token = usual_token(subject.picked, read_attention(page, subject, limit=MOST_TOKENS))
    others = _without(parameters, "source", "sentence")
    return {"token": str(token)} | others | {"text": subject.text}


SUCCESSORS: dict[tuple[str, str], Callable[[Opening], Opening]] = {
    ("attention", "link"): _link,
    ("counts", "documents"): _documents,
    ("next-word", "onehot"): _one_hot,
    ("next-word", "toy"): _toy,
    ("self-attention", "hand"): _hand,
    ("transformer", "hand"): _hand,
    ("transformer", "ladder"): _ladder,
    ("transformer", "zoom"): _zoom,
}


def _class_text_today(written: str, version: int) -> str:
    """From version 2 on, an id that a text has now keeps its meaning."""
    if not written.startswith("class-") or (version >= 2 and written in classroom.texts()):
        return written
    today = classroom.read_texts().ids
    first = _first_release_ids(list(today))
    path = (_second_release_ids(list(today), first) | first).get(written)
    return today[path] if path else written


def _first_release_ids(paths: list[Path]) -> dict[str, Path]:
    """A file was named by what comes before its first dot."""
    ids: dict[str, Path] = {}
    for path in paths:
        first_choice = "class-" + slug(path.name.partition(".")[0])
        ending = path.suffix.replace(".", "-") if first_choice in ids else ""
        ids[first_choice + ending] = path
    return ids


def _second_release_ids(paths: list[Path], first: dict[str, Path]) -> dict[str, Path]:
    """As today's, but a file gave way to any other that had its id in the first release."""
    namesakes = Counter(map(name_of, paths))
    ids: dict[str, Path] = {}
    for path in paths:
        name = name_of(path) if namesakes[name_of(path)] == 1 else path.name
        of_others = {each for each, owner in first.items() if owner != path}
        ids[unused_id(f"class-{slug(name)}", taken={*ids, *of_others})] = path
    return ids
