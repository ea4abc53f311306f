"""From a plain average to several heads, one idea in each frame."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.attention.dot_product import attend
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Html
from explorer.views.common.model_picker import small_model, tell_if_model_is_unsuited
from explorer.views.common.passages import read_passage
from explorer.views.page import Page
from explorer.views.self_attention.analysis.ladder import Ladder, build_ladder
from explorer.views.self_attention.controls import (
    choose_layer_and_head,
    choose_model,
    choose_sentence,
    example_for,
    keenest_head,
)
from explorer.views.self_attention.panels.rungs import Rungs

ENCODER = "tiny-bert"
SENTENCE = "The cat sat on the mat."
LONGEST = 12  # Tokens.
SATURATED = 0.85  # A softmax is called so when its largest weight is this large.
NAMES = (
    "1. Average",
    "2. Weigh by likeness",
    "3. Queries and keys",
    "4. Scale",
    "5. Several heads",
)


@dataclass(frozen=True)
class Focus:
    """The token and the head that the frames follow."""

    tokens: list[str]
    token: int
    head: int

    @property
    def word(self) -> Html:
        return safe.word(self.tokens[self.token])

    def frame(self, rung: int, weights: np.ndarray, notice: Html, **details: Any) -> Frame:
        rows = weights.reshape(-1, len(self.tokens))
        panel = Rungs(NAMES, rung, self.tokens, self.token, weights=rows, **details)
        return Frame([panel], notice, label=NAMES[rung])


def ladder(page: Page) -> Figure:
    name = choose_model(page, {ENCODER: ENCODER}, ENCODER)
    tell_if_model_is_unsuited(page, shown=ENCODER)
    picked = small_model(page, name, stand_in=ENCODER)
    model = picked.model
    text = choose_sentence(page, example_for(picked, SENTENCE))
    usual = (0, 1) if picked.is_bundled else keenest_head(picked)
    layer, head = choose_layer_and_head(page, picked, usual)
    ids = read_passage(page, model, text, limit=LONGEST).ids
    usual_token = 3 if picked.is_bundled else len(ids) - 1  # Only a decoder's last token sees all.
    token = page.index("token", "The chosen token", count=len(ids), default=usual_token)
    if picked.config.get("positions") == "rotary":
        page.note("This model turns its queries and keys by their positions before it scores them.")

    result = build_ladder(model, ids, layer)

    focus = Focus(safe.visible_all(model.labels(ids)), token, head)
    frames = [
        mean_frame(result, focus),
        similarity_frame(result, focus),
        unscaled_frame(result, focus),
        scaled_frame(result, focus),
        heads_frame(result, focus),
    ]
    page.step(len(frames))
    return Figure(frames, pace=4000, maths=[formula(result)], code=[build_ladder, attend])


def mean_frame(result: Ladder, focus: Focus) -> Frame:
    weights = result.mean.weights[focus.token]
    if result.mean.weights.all():
        way = "average all {count} tokens' vectors. But then every token gets the same result"
    else:
        way = (
            "average the vectors that it may see, {count} here, since this model hides later "
            "tokens. But then all of those count alike"
        )
    notice = safe.fill(
        "How can {word} take in its context? The simplest way is to "
        + way
        + ", whatever it needs.",
        count=int(np.count_nonzero(weights)),
        word=focus.word,
    )
    return focus.frame(0, weights, notice)


def similarity_frame(result: Ladder, focus: Focus) -> Frame:
    weights = result.similarity.weights[focus.token]
    notice = safe.fill(
        "Give more weight to the vectors that are like its own. Each token now gets its own mix, "
        "but {word} is most like itself ({share}), and can only find more of the same.",
        word=focus.word,
        share=safe.percent(weights[focus.token].item()),
    )
    scores = result.similarity.masked[focus.token]
    return focus.frame(1, weights, notice, scores=scores, score_name="cosine")


def unscaled_frame(result: Ladder, focus: Focus) -> Frame:
    weights = result.unscaled.weights[focus.head, focus.token]
    peak = weights.max().item()
    if peak >= SATURATED:
        outcome = "But the scores lie so far apart that one token takes {peak}."
    else:
        outcome = "The largest share is {peak}."
    notice = safe.fill(
        "Learned matrices give each token a <i>query</i> and a <i>key</i>, so {word} can look for "
        "something unlike itself{found}. " + outcome,
        word=focus.word,
        found=describe_favourite(focus, favourite=int(weights.argmax())),
        peak=share(peak),
    )
    scores = result.unscaled.masked[focus.head, focus.token]
    return focus.frame(2, weights, notice, scores=scores, score_name="query · key")


def describe_favourite(focus: Focus, favourite: int) -> Html:
    """The end of a sentence that says that the token can look for something unlike itself."""
    word = safe.word(focus.tokens[favourite])
    if favourite == focus.token:
        return Html(", though in this head it looks most at itself")
    if focus.tokens[favourite] == focus.tokens[focus.token]:
        return safe.fill(", though in this head it looks most at another {}", word)
    if favourite == 0:
        return safe.fill(": here {}, a “sink” for weight that the head has no use for", word)
    return safe.fill(": here {}", word)


def scaled_frame(result: Ladder, focus: Focus) -> Frame:
    place = (focus.head, focus.token)
    return focus.frame(
        3,
        result.scaled.weights[place],
        describe_scaling(result, focus),
        scores=result.scaled.masked[place],
        score_name=f"÷ √{result.queries.shape[-1]}",
        outlines=result.unscaled.weights[place],
    )


def describe_scaling(result: Ladder, focus: Focus) -> Html:
    before = result.unscaled.weights[focus.head, focus.token].max().item()
    peaks = result.scaled.weights[:, focus.token].max(axis=-1).tolist()
    after = peaks[focus.head]
    change = (
        f"With the scores divided by √{result.queries.shape[-1]}, the largest share "
        f"{safe.change(share, before, after)}. The outline is from before."
    )
    purpose = "A softmax that gives one token nearly all is “saturated”, and can hardly learn."
    if before < SATURATED:
        return safe.sentences(change, purpose, "This one was not saturated even before.")
    if after < SATURATED:
        return safe.sentences(change, purpose, "Here scaling undoes the saturation.")
    outcome = "This one stays nearly saturated"
    if min(peaks) < SATURATED:
        outcome += f"; head {peaks.index(min(peaks))} has only {safe.percent(min(peaks))}"
    return safe.sentences(change, purpose, f"{outcome}.")


def heads_frame(result: Ladder, focus: Focus) -> Frame:
    weights = result.scaled.weights[:, focus.token]
    if len(weights) == 1:
        alone = "Most models have several <i>heads</i> do this side by side. This one has only one."
        return focus.frame(4, weights, Html(alone))
    places = len(set(weights.argmax(axis=-1).tolist()))
    notice = safe.fill(
        "Now {heads} <i>heads</i> do this side by side, each with its own matrices, and their "
        "results are joined. For {word}, {outcome}.",
        heads=len(weights),
        word=focus.word,
        outcome=(
            f"their largest shares go to {places} different tokens"
            if places > 1
            else "they all look most at the same token"
        ),
    )
    return focus.frame(4, weights, notice)


def formula(result: Ladder) -> Latex:
    d_head = result.queries.shape[-1]
    rungs = [
        r"\tfrac1n \sum_j x_j",
        r"\sum_j \text{softmax}_j(\cos(x_i, x_j))\, x_j",
        rf"\text{{softmax}}\!\left(\frac{{QK^\top}}{{\sqrt{{{d_head}}}}}\right) V",
        r"[\text{head}_0, \dots]\, W_O",
    ]
    return Latex(r" \;\to\; ".join(rungs))


def share(weight: float, digits: int = 0) -> str:
    """No weight of a softmax is quite 1, though a float may round to it."""
    return safe.percent(min(weight, 1 - 1e-9), digits)
