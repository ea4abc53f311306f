"""Without positions, an encoder gives each word the same output in any order."""

from itertools import chain

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.safe import Sentence
from explorer.models.transformer import transformer
from explorer.views.common.formulas import Maths
from explorer.views.common.passages import choose_text, tell_if_not_english
from explorer.views.page import Page
from explorer.views.positions.analysis.word_order import (
    MOST_PIECES,
    Outputs,
    WordOrder,
    compare_orders,
    swap_words,
    token_positions,
)
from explorer.views.positions.experiments import ORDER_SENTENCE
from explorer.views.positions.panels.position_panels import Ordering, TwoOrders

MODEL = "tiny-bert"
NO_SWAP = (
    "The first and last words are read as the same tokens, so the two sentences are one. "
    "Make one of those words different."
)


def order(page: Page) -> Figure:
    model = page.model(MODEL)
    words = choose_text(page, ORDER_SENTENCE).split()
    page.index("positions", "Whether positions are on", count=2)
    tell_if_not_english(page, " ".join(words))

    result = swap_words(model, words)
    if len(words) > len(result.words):
        page.remark(f"This view reads the first {len(result.words)} of the {len(words):,} words.")

    off = two_orders(result, result.without_positions, has_positions=False)
    on = two_orders(result, result.with_positions, has_positions=True)
    frames = [
        Frame([off], notice=describe_off(result), label="Positions off"),
        Frame([on], notice=describe_on(result), label="Positions on"),
    ]
    return Figure(
        frames,
        stepper="positions",
        pace=3000,
        notes=what_was_changed(result, model.specials),
        maths=work_out(result),
        code=[compare_orders, transformer],
    )


def two_orders(result: WordOrder, outputs: Outputs, *, has_positions: bool) -> TwoOrders:
    counts = [len(tokens) for tokens in result.tokens]

    def tags(places: list[int]) -> list[str]:
        if not has_positions:
            return ["no position"] * len(places)
        return [position_tag(each) for each in token_positions(counts, places)]

    as_typed = list(range(len(result.words)))
    return TwoOrders(
        result.words,
        first=Ordering(as_typed, outputs.first, tags(as_typed)),
        second=Ordering(result.order, outputs.second, tags(result.order)),
        are_same=outputs.are_same,
    )


def position_tag(positions: list[int]) -> str:
    if len(positions) == 1:
        return f"+ position {positions[0]}"
    return f"+ positions {positions[0]}–{positions[-1]}"


def describe_off(result: WordOrder) -> Sentence:
    if result.reads_the_same:
        return NO_SWAP
    return safe.fill(
        "{model} reads the same words in two orders, and puts out a vector for each. With "
        "positions off, {word} gets the very same numbers first or last, so the model cannot tell "
        "the sentences apart. {advice}",
        advice=safe.on_screen("Step on to add positions."),
        model=MODEL,
        word=safe.word(result.words[0]),
    )


def describe_on(result: WordOrder) -> Sentence:
    if result.reads_the_same:
        return NO_SWAP
    return safe.fill(
        "Now each word has its position's vector added before the model reads it. {word} coming "
        "first is no longer {word} coming last: {changed} of the {count} words come out different, "
        "so order can matter.",
        word=safe.word(result.words[0]),
        changed=result.with_positions.are_same.count(False),
        count=len(result.words),
    )


def what_was_changed(result: WordOrder, specials: set[str]) -> list[Sentence]:
    notes: list[Sentence] = []
    if result.shortened:
        notes.append(
            safe.fill(
                "It reads at most {most} tokens of a word, which cuts short {words}.",
                most=MOST_PIECES,
                words=safe.words(dict.fromkeys(result.shortened)),
            )
        )
    if any(len(tokens) > 1 for tokens in result.tokens):
        notes.append("A word of several tokens shows the mean of their outputs.")
    if blanks := specials.intersection(chain.from_iterable(result.tokens)):
        notes.append(safe.fill("A blank is read as {token}.", token=safe.words(sorted(blanks))))
    return notes


def work_out(result: WordOrder) -> Maths:
    return [
        Latex(r"\text{without positions: } f(PX) = P f(X) \text{ for any reordering } P"),
        "Scaled to length 1, a word's two outputs are on average "
        f"{result.without_positions.gaps.mean():.4f} apart with positions off, and "
        f"{result.with_positions.gaps.mean():.4f} with them on.",
    ]
