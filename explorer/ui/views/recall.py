"""The synthetic recall task: live on one example, and measured on many."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from explorer.attention.reach import KINDS
from explorer.models.long.decoder import LongDecoder
from explorer.text import recall
from explorer.training.recall import encode, score
from explorer.ui import address, bundled, controls, parts, safe, sheet
from explorer.ui.figures import board
from explorer.ui.figures.panels import Axis, Bars, Heat, Text
from explorer.ui.parts import Folds

MODELS = {f"recall-{kind}": name for kind, name in KINDS.items() if kind != "full"}
BEFORE, SEED = address.whole("before", 6, 0, 60), address.whole("seed", 1, 0, 9999)
DISTANCE = address.whole("distance", 60, recall.SHORTEST, 240)
PLACE = address.choice("place", {each: each for each in recall.PLACES})


def looks(model: LongDecoder, ids: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """The answer's probabilities, and the question mark's largest weight on each earlier token."""
    trace = model.trace_ids(ids)
    maps = [each for name, each in trace.maps.items() if name != "state"]
    rows = [
        np.where(np.isfinite(each.mask[-1]), each.weights[-1, :, -1].max(axis=0), np.nan)
        for each in maps
    ]
    return model.log_probabilities(trace, -1).exp().numpy(), np.fmax.reduce(rows)


@dataclass(frozen=True)
class Trial:
    example: recall.Example
    ids: list[int]
    answers: list[str]  # One for each model, as are the rest.
    chances: list[float]  # Of the right answer.
    looks: list[np.ndarray]

    @classmethod
    def of(cls, before: int, distance: int, place: str, seed: int) -> "Trial":
        example = recall.example(before, distance, np.random.default_rng(seed), place=place)
        models = [bundled.long(name) for name in MODELS]
        ids = encode(models[0].tokenizer, [example])[0].tolist()
        chances, rows = zip(*(looks(model, ids) for model in models), strict=True)
        answers = [models[0].label(int(each.argmax())).strip() for each in chances]
        return cls(
            example, ids, answers, [each[ids[1 + example.fact]] for each in chances], list(rows)
        )

    @property
    def sure(self) -> list[str]:
        return [
            name for name, chance in zip(MODELS.values(), self.chances, strict=True) if chance > 0.5
        ]


def show_live() -> Folds:
    with controls.row():
        before = controls.slider("Words before the fact", BEFORE)
        distance = controls.slider("Distance to the question", DISTANCE)
        place = controls.menu("The key is in the", PLACE, width=9)
        trial = Trial.of(before, distance, place, controls.number("Seed", SEED, width=8))
    example, ids, right, recurrent = (
        trial.example,
        trial.ids,
        trial.sure,
        bundled.long("recall-recurrent"),
    )
    taken_in = [
        step.state_to_tokens.weights[0].amax(dim=(0, 1)) for step in recurrent.read(ids).steps
    ]
    written = np.concatenate(taken_in)[: len(ids)]
    written[(len(taken_in) - 1) * recurrent.network.config.window :] = np.nan  # Not yet read.
    backs = [str(back) for back in range(len(example.words))][::-1]

    fact = range(example.fact - 5, example.fact + 1)
    colours = [
        "value" if at in fact else "query" * (at >= len(example.words) - 5)
        for at in range(len(example.words))
    ]
    kept = [
        at
        for at in range(len(colours))
        if fact[0] - 3 <= at < fact[-1] + 9 or at >= len(colours) - 12
    ]
    story = [
        ("…" if at + 1 not in kept and at + 1 < len(colours) else example.words[at]) for at in kept
    ]
    banner = Text([f"·{word}" for word in story], colours=[colours[at] for at in kept], height=3)
    names = list(MODELS.values())
    board.show(
        Heat(
            np.array([*trial.looks, written])[:, 1:],
            Axis([*names, "its state took in"]),
            Axis(
                backs, "tokens before the question; the answer is in green", "value", example.fact
            ),
            digits=9,
            blank="not attended to",
            title="Where the top layer looks from the question mark (the strongest head)",
            width=42,
        ),
        Bars(
            names,
            np.array(trial.chances),
            notes=[
                f"“{answer}”" if name in right else f"guesses “{answer}”"
                for name, answer in zip(names, trial.answers, strict=True)
            ],
            most=1,
            title=f"The chance given to “{place}”, and the answer",
            width=21,
        ),
        banner=banner,
        taken=22.4,
    )
    subject = ", ".join([*right[:-2], " and ".join(right[-2:])]) or "no model"
    subject += " are" if right[1:] else " is"
    parts.notice(
        "From {} tokens away, {} sure of {}. A model that cannot reach the fact can only guess "
        "among {} places. The block-recurrent model never looks back: its state took the fact in "
        "as it passed.",
        distance, subject, safe.word(place), len(recall.PLACES),
    )  # fmt: skip
    parts.caption(
        "The top layer may look just after the fact: the layer below has copied it there."
    )
    return explain(recurrent)


def explain(model: LongDecoder) -> Folds:
    config = model.network.config
    parts.caption(
        "This is a synthetic task, and these four tiny models learned nothing else. Each has {} "
        "layers and a window of {}; the memory holds {} tokens.",
        config.layers, config.window, config.memory,
    )  # fmt: skip
    formula = (
        rf"\text{{window: }} {config.layers} \times ({config.window} - 1) = "
        rf"{config.layers * (config.window - 1)} \qquad \text{{XL: up to }} ({config.layers} + 1) "
        rf"\times {config.window} - 1 = {(config.layers + 1) * config.window - 1}"
    )
    return Folds(lambda: st.latex(formula), [recall.example, score])


def show_accuracy() -> Folds:
    from explorer.charts import lines

    sheet.current().credit("the four recall models")
    curves = {
        label: {
            int(key.rpartition("_")[2]): value for key, value in bundled.card(name).scores.items()
        }
        for name, label in MODELS.items()
    }
    rows = [
        (label, distance, value)
        for label, each in curves.items()
        for distance, value in each.items()
    ]
    parts.chart(
        lines.curves(
            rows,
            "tokens from the fact to the question",
            "answers right",
            log_x=True,
            y_format=".0%",
            colours=lines.COLOURS[1:],
        ),
        "Recall against distance",
        height=26,
    )
    lost = [
        min(d for d, value in each.items() if value < 0.15) for each in list(curves.values())[:3]
    ]
    furthest, accuracy = list(curves[KINDS["recurrent"]].items())[-1]
    parts.notice(
        "The window model falls to chance (1 in {}) at {} tokens, and the memory by {}. XL fades "
        "by {}: its reach depends on where the question stands in its segment. At {} tokens, the "
        "block-recurrent model is still right {:.0%} of the time. Each point is {} fresh examples.",
        len(recall.PLACES), lost[0], lost[2], lost[1], furthest, accuracy,
        bundled.card("recall-window").training["trials"],
    )  # fmt: skip
    return explain(bundled.long("recall-window"))
