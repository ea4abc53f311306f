"""Change a word, and put the original's activations back, a token or a head at a time."""

from functools import partial

import numpy as np

from explorer.analysis.head_finder import rank_heads
from explorer.analysis.patching import Patching, patch_heads, patch_in_steps, patch_vectors
from explorer.attention.head_scores import ranked
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Heat
from explorer.figures.safe import Html
from explorer.models import probes
from explorer.views.common.formulas import Maths
from explorer.views.common.heads import Head, head_grid, name_of
from explorer.views.page import Page
from explorer.views.why.analysis.swaps import route
from explorer.views.why.changed_text import SMALL_GAP, choose_changed
from explorer.views.why.controls import Asked, choose_question
from explorer.views.why.guesses import define_difference, guess_bars
from explorer.views.why.measuring import measure

WORTH_NAMING = 0.1  # The least that a head must restore.
MOST_COLUMNS = 16
FEW_HEADS = 8
WORTH_WRITING = 0.03
LONGEST_ROUTE = 4
HABITS = {
    "previous token": "a previous-token head",
    "duplicate token": "a duplicate-token head",
    "induction": "an induction head",
}
TOO_SMALL = (
    "That is so little that shares of it say next to nothing. “Which words” shows which word is "
    "worth changing."
)
HOW_TO_READ = (
    "Each cell is one run of the changed text, with one piece put back from the run of the "
    "original. At 100%, that piece alone undoes the whole change. An empty cell does next to "
    "nothing, and a blue one works the other way. Read the first grid downward to follow the news "
    "of the change."
)
CANNOT_SHOW = (
    "What this cannot show: work that is the same for both texts, however much the guess needs "
    "it. Another change can light up other heads. Heads can also stand in for each other, so the "
    "shares need not add up to 100%."
)


def swap_and_see(page: Page) -> Figure:
    asked = choose_question(page)
    changed = choose_changed(page, asked)
    layers, heads = asked.trace.maps["self"].weights.shape[:2]
    passes = layers * (heads + len(changed))
    result = measure(page, asked, patch_in_steps, changed, passes=passes, doing="Patching")
    habits = find_habits(page, asked)

    finding = safe.sentences(describe_route(asked, result), describe_heads(result, habits))
    if abs(result.original - result.changed) < SMALL_GAP:
        finding = safe.as_html(TOO_SMALL)
    notice = safe.sentences(describe_change(asked, result), finding)
    return Figure(
        [Frame([guess_bars(asked), by_token(result), by_head(result)], notice)],
        notes=[HOW_TO_READ, CANNOT_SHOW],
        maths=[*define_difference(asked, result.original), *work_out(result)],
        code=[patch_heads, patch_vectors, patch_in_steps],
    )


def find_habits(page: Page, asked: Asked) -> dict[Head, str]:
    """As the head finder on /attention labels them."""
    profile = page.compute(
        ("profile", asked.picked.name), partial(probes.profile, asked.model), "Scoring every head"
    )
    return {(each.layer, each.head): each.label for each in rank_heads(profile, "induction").heads}


def in_percent(shares: np.ndarray) -> list[str]:
    """A cell that restores next to nothing is left empty, so that the others stand out."""
    percents = (safe.number(100 * share, digits=0) + "%" for share in shares.flat)
    is_shown = np.abs(shares).ravel() >= WORTH_WRITING
    return [text if shown else "" for text, shown in zip(percents, is_shown, strict=True)]


def has_many_heads(result: Patching) -> bool:
    """Then their grid takes room from the tokens', so that its numbers stay upright."""
    return result.heads.shape[1] > FEW_HEADS


def by_token(result: Patching) -> Heat:
    pairs = zip(
        safe.visible_all(result.tokens), safe.visible_all(result.changed_tokens), strict=True
    )
    tokens = [was if was == now else name_change(was, now) for was, now in pairs]
    stages = ["embedding", *(f"after layer {layer}" for layer in range(len(result.heads)))]
    # A long text makes room by leaving out its opening, as far as that restores exactly nothing.
    most = MOST_COLUMNS // 2 if has_many_heads(result) else MOST_COLUMNS
    first = min(int(result.stream.any(axis=0).argmax()), max(len(tokens) - most, 0))
    shares = result.stream[:, first:]
    return Heat(
        shares,
        rows=Axis(stages),
        columns=Axis(tokens[first:]),
        quantity="restored",
        signed=True,
        key=True,
        percent=True,
        texts=in_percent(shares),
        caption="The earlier tokens, before the change, restore nothing." if first else "",
        title="What one token's original vector restores",
        width=30 if has_many_heads(result) else 39,
    )


def name_change(was: str, now: str) -> str:
    """Without the marks for spaces, since a long label is cut short."""
    return "→".join(token.lstrip("·") or token for token in (was, now))


def by_head(result: Patching) -> Heat:
    return head_grid(
        result.heads,
        "restored",
        signed=True,
        limit=max(float(np.abs(result.heads).max()), WORTH_NAMING),
        key=True,
        percent=True,
        texts=in_percent(result.heads),
        title="What one head's output restores",
        width=29 if has_many_heads(result) else 20,
    )


def describe_change(asked: Asked, result: Patching) -> Html:
    original, changed = safe.apart(safe.number, result.original, result.changed, digits=1)
    return safe.fill(
        "The change takes the lead of {comparison} from {original} to {changed}.",
        comparison=asked.comparison,
        original=original,
        changed=changed,
    )


def describe_route(asked: Asked, result: Patching) -> Html | str:
    positions = route(result.stream)
    if not 2 <= len(positions) <= LONGEST_ROUTE:
        return ""
    places = [name_token(asked, result, at) for at in positions]
    return safe.fill("The news travels from {}.", safe.join(places, " to "))


def name_token(asked: Asked, result: Patching, at: int) -> Html:
    if at == asked.position:
        return safe.as_html(asked.asker)
    if result.tokens[at] != result.changed_tokens[at]:
        return Html("the changed word")
    return safe.word(safe.visible(result.tokens[at]).removeprefix(safe.REST))


def describe_heads(result: Patching, habits: dict[Head, str]) -> str:
    best = [head for head in ranked(result.heads)[:2] if result.heads[head] >= WORTH_NAMING]
    if not best:
        return f"No one head restores as much as {WORTH_NAMING:.0%}."
    named = []
    for head in best:
        habit = f", {HABITS[habits[head]]}," if habits[head] in HABITS else ""
        named.append(f"{name_of(head)}{habit} restores {result.heads[head]:.0%}")
    sentence = "; ".join(named)
    return f"{sentence[0].upper()}{sentence[1:]}."


def work_out(result: Patching) -> Maths:
    best = ranked(result.heads)[0]
    share = result.heads[best]
    patched = result.changed + share * (result.original - result.changed)
    return [
        f"With the output of {name_of(best)} taken from the original run, at every position:",
        Latex(
            r"\text{restored} = \frac{\text{patched} - \text{changed}}"
            r"{\text{original} - \text{changed}} = "
            rf"\frac{{{patched:.3f} - ({result.changed:.3f})}}"
            rf"{{{result.original:.3f} - ({result.changed:.3f})}} = {share:.3f}"
        ),
    ]
