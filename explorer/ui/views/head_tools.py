"""The attention page's instruments: find heads, switch them off, compare, and watch them form."""

from dataclasses import replace
from functools import partial

import numpy as np
import regex
import streamlit as st

from explorer.attention import geometry, head_scores
from explorer.attention.head_scores import KINDS
from explorer.cards import find_folder
from explorer.models import probes
from explorer.training.timelapse import load_timelapse
from explorer.ui import address, bundled, cache, controls, formulas, parts, passages, safe
from explorer.ui.figures import board
from explorer.ui.figures.attention import labels, weight_map
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import (
    Arrows,
    Axis,
    Bars,
    Click,
    Dots,
    Heat,
    Plane,
    Table,
    bounds_of,
)
from explorer.ui.parts import Folds
from explorer.ui.views.heads import TAB, Focus

MEASURED_AT_ONCE = 16  # Each head takes a pass of its own.


def head_grid(values: np.ndarray, quantity: str, **options: object) -> Heat:
    rows, columns = Axis.numbered(len(values), "layer"), Axis.numbered(values.shape[1], "head")
    return replace(Heat(values, rows, columns, quantity), **options)  # type: ignore[arg-type]


def show_finder(focus: Focus) -> Folds:
    with focus.row:
        kind = controls.buttons(
            "Sort by", address.choice("sort", {k: name.capitalize() for k, name in KINDS.items()})
        )
    model = focus.chosen.model
    with st.spinner("Scoring every head"):
        scores = cache.shared.compute(
            ("profile", focus.chosen.name), partial(probes.profile, model)
        )
    order = np.argsort(-scores[kind], axis=None, kind="stable")[:9]
    best = list(zip(*np.unravel_index(order, scores[kind].shape), strict=True))
    named = [head_scores.label({k: each[head] for k, each in scores.items()}) for head in best]
    rows = [
        [f"{head[0]}, {head[1]}", name, *(f"{each[head]:.2f}" for each in scores.values())]
        for head, name in zip(best, named, strict=True)
    ]
    opening = [Click(TAB, ["heads"])]
    if model.family == "translator":
        opening.append(Click(address.text("map", ""), ["encoder"]))
    picks = [Click(focus.layer, [h[0] for h in best]), Click(focus.head, [h[1] for h in best])]
    cells = [Click(focus.layer), Click(focus.head, by="column")]
    board.show(
        head_grid(
            scores[kind], "score", title=f"Score for “{KINDS[kind]}”", clicks=cells + opening
        ),
        Table(
            ["Layer, head", "Label", *KINDS],
            rows,
            [0],
            title="Click a head to open it",
            width=34,
            clicks=picks + opening,
        ),
        taken=21.6,
    )
    parts.notice(
        "Layer {}, head {} scores highest for “{}”, at {:.2f}. The threshold of {} is reached "
        "by {} of the {} heads. A label says where a head looks, not what it is for.",
        *map(int, best[0]),
        KINDS[kind],
        float(scores[kind].max()),
        head_scores.THRESHOLDS[kind],
        int((scores[kind] >= head_scores.THRESHOLDS[kind]).sum()),
        scores[kind].size,
    )
    parts.caption(
        "Scores are mean weights on a fixed paragraph, and for duplicate and induction on "
        "shuffled words said twice. Diffuse is the share of the visible tokens that the weight is "
        "spread over.{}",
        " These are the encoder's heads." * (model.family == "translator"),
    )
    return Folds(focus.maths, [probes.profile, head_scores.induction, head_scores.diffuseness])


def show_off(focus: Focus) -> Folds:
    model, trace = focus.chosen.model, focus.trace
    position = probes.asking_position(model, trace)
    weights = (trace.maps.get("self") or trace.maps["decoder"]).weights[:, :, position]
    heads = list(np.ndindex(*weights.shape[:2]))
    param = address.numbers("off")
    off = sorted({int(index) for index in param.get() if index in range(len(heads))})
    measured = heads
    if len(heads) > MEASURED_AT_ONCE:
        with focus.row:
            layer = controls.number("Measure layer", focus.layer)
        measured = [head for head in heads if head[0] == layer]
    key = ("effects", focus.chosen.name, tuple(focus.ids), measured[0])
    effects = np.full(weights.shape[:2], np.nan)
    with st.spinner("Switching off each head in turn"):
        effects[tuple(np.transpose(measured))] = cache.shared.compute(
            key, partial(probes.effects, model, focus.ids, position, measured)
        )

    before = model.log_probabilities(trace, position).exp()
    after = (
        probes.prediction_without(model, focus.ids, position, [heads[i] for i in off])
        if off
        else before
    )
    tokens = list(
        dict.fromkeys([*before.topk(4).indices.tolist(), *after.topk(5).indices.tolist()])
    )[:8]
    names = labels([model.label(token) for token in tokens])
    strongest = weights[..., 1:].max(axis=-1, initial=0)
    toggles = [",".join(map(str, sorted({*off} ^ {index}))) for index in range(len(heads))]
    switches = {"clicks": [Click(param, toggles, "cell")], "crossed": off}
    asked = safe.visible(trace.tokens[position])
    board.show(
        head_grid(strongest, "weight", title="Largest weight, the first token aside", **switches),
        head_grid(
            effects,
            "effect",
            title="Measured effect of switching it off",
            blank="not measured",
            **switches,
        ),
        Bars(
            names,
            after[tokens].numpy(),
            before[tokens].numpy(),
            title=f"Guesses {'at' if model.family == 'encoder' else 'after'} {asked}",
            caption="Outlines: with every head on",
        ),
        taken=21.6,
        needs=[focus.layer],
    )
    idle = max(measured, key=lambda head: strongest[head] - effects[head])
    busy = max(measured, key=lambda head: effects[head] - strongest[head])
    parts.notice(
        "{} Weight is not effect: layer {}, head {} puts {:.0%} on one token, and moves {:.0%} of "
        "the probability when it is off. Layer {}, head {} puts at most {:.0%}, and moves {:.0%}.",
        safe.fill(
            "With {} off, {} goes from {:.0%} to {:.0%}.",
            safe.count(len(off), "head"),
            safe.word(names[0]),
            before[tokens[0]].item(),
            after[tokens[0]].item(),
        )
        if off
        else safe.Html("<b>Click heads to switch them off.</b>"),
        *idle,
        float(strongest[idle]),
        float(effects[idle]),
        *busy,
        float(strongest[busy]),
        float(effects[busy]),
    )
    if off:
        st.button("Switch all on", on_click=param.clear)

    def maths() -> None:
        st.latex(
            rf"\text{{effect}} = \tfrac12 \sum_w \left| P(w) - P_\text{{off}}(w) \right| = "
            rf"{(after - before).abs().sum() / 2:.3f}"
        )

    return Folds(maths, [probes.effects, probes.prediction_without])


def with_another_ending(text: str) -> str:
    """
    >>> with_another_ending("He waved to Lily."), with_another_ending("I saw a cat")
    ('He waved to Ben.', 'I saw a dog')
    """
    opening = " ".join(text[:200].split()[:12])
    if not (last := regex.search(r"(?r)\w+", opening)):
        return opening
    choices = ["Ben", "Lily"] if last[0].istitle() else ["dog", "cat"]
    other = next(word for word in choices if word != last[0])
    return opening[: last.start()] + other + opening[last.end() :]


def show_two(focus: Focus) -> Folds:
    with controls.row():
        text = controls.text(
            "Other sentence",
            address.text("other", with_another_ending(focus.text)),
            live=True,
        )
    focus.choose_head()
    model = focus.chosen.model
    other = passages.read(model, text, 32, slides=False)
    maps = focus.attention, Focus.on(focus.chosen, other, focus.row).attention
    first, second = (each.weights[focus.place] for each in maps)
    same = [a == b for a, b in zip(*(each.query_tokens for each in maps), strict=False)]
    shared = int(np.append(same, False).argmin())
    width = min(first.shape[1], second.shape[1])
    moved = np.abs(first[:shared, :width] - second[:shared, :width]).max(initial=0)
    pictures = [
        weight_map(each, focus.place, lit=[shared][: len(each.query_tokens) - shared])
        for each in maps
    ]
    board.show(*pictures, taken=25.4, needs=focus.params)
    parts.notice(
        "The sentences have {} in common before the boxed row. In those rows of {}, {}",
        safe.count(shared, "token"), focus.name,
        "no weight differs: under a causal mask, what comes later cannot matter."
        if moved < 1e-5 else f"weights differ by up to {moved:.3f}, because they see the rest too.",
    )  # fmt: skip
    if other.total > other.limit:
        parts.caption("Only the first {} tokens of the other sentence are read.", other.limit)
    return Folds(focus.maths, [type(model).trace_ids])


def show_geometry(focus: Focus) -> Folds:
    focus.choose_head()
    attention, head = focus.attention, focus.place
    flat = geometry.flatten(attention.queries[head], attention.keys[head])
    askers, keys = labels(attention.query_tokens), labels(attention.key_tokens)
    bounds, frames = bounds_of(flat.queries, flat.keys, np.zeros(2)), []
    others = Dots(flat.queries, colour="query", hollow=True)
    for query, point in enumerate(flat.queries):
        seen, weights = np.isfinite(attention.mask[query]), attention.weights[head][query]
        order = [key for key in np.argsort(-weights) if seen[key]]
        furthest = max(order, key=lambda key: flat.keys[key] @ point)
        dots = [
            Dots(point[None], [askers[query]], "query", strong=True),
            Dots(flat.keys[order], [keys[key] for key in order], "key"),
            Dots(flat.keys[~seen], colour="muted", hollow=True),
            others,
        ]
        plane = Plane(
            dots, [Arrows.between(np.zeros(2), point, colour="query")], bounds, axes=[""], width=40
        )
        bars = Bars(
            [keys[key] for key in order[:7]],
            weights[order[:7]],
            most=1,
            title="Its true weights",
            colour="key",
        )
        notice = safe.fill(
            "Orange are queries, blue are keys, and grey keys are masked. The key furthest along "
            "the arrow of {} is {}; in all {} dimensions the winner is {}. This plane keeps "
            "{:.0%} of the variation in the scores.",
            safe.word(askers[query]),
            safe.word(keys[furthest]),
            attention.keys.shape[-1],
            safe.word(keys[order[0]]),
            flat.kept,
        )
        frames.append(Frame([plane, bars], notice, f"Token {query}: {askers[query]}"))
    board.play(frames, focus.token, taken=24, needs=focus.params[:2])
    return Folds(focus.maths, [geometry.flatten])


def show_timelapse() -> Folds:
    lapse = cache.shared.compute("timelapse", lambda: load_timelapse(find_folder("tiny-gpt")))
    sentences = {str(number): text.strip() for number, text in enumerate(lapse.probes)}
    probe = int(controls.menu("Sentence", address.choice("probe", sentences, "3"), width=38))
    gpt = bundled.model("tiny-gpt")
    final, opening = (
        gpt.trace(lapse.probes[probe]).maps["self"],
        bundled.known_head("tiny-gpt", "induction"),
    )
    layer = address.whole("layer", opening[0], 0, final.weights.shape[0] - 1)
    head = address.whole("head", opening[1], 0, final.weights.shape[1] - 1)
    place, clicks = (layer.get(), head.get()), [Click(layer), Click(head, by="column")]
    frames = []
    for at, step in enumerate(lapse.steps):
        then = replace(final, weights=lapse.weights[probe][at])
        scores = lapse.previous_token[at], lapse.induction[at]
        grids = [
            head_grid(each, "score", title=title, clicks=clicks, width=13)
            for each, title in zip(scores, ["Previous-token score", "Induction score"], strict=True)
        ]
        notice = safe.fill(
            "After {:,} steps of training, the best previous-token score is {:.2f} and the best "
            "induction score {:.2f}. Press play to watch them form, and click a score to follow "
            "that head.",
            step, *(float(each.max()) for each in scores),
        )  # fmt: skip
        picture = weight_map(
            then, place, title="tiny-gpt, layer {}, head {}".format(*place), width=28
        )
        frames.append(Frame([picture, *grids], notice, f"Training step {step:,}"))
    board.play(
        frames,
        address.step(len(frames), len(frames) - 1),
        taken=23.6,
        pace=700,
        needs=[layer, head],
    )
    last = len(final.query_tokens) - 1
    return Folds(
        lambda: formulas.attention_row(final, place, last),
        [head_scores.previous_token, head_scores.induction],
    )
