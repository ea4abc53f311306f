"""Without positions, an encoder gives each word the same output in any order."""

from explorer.analysis.word_order import (
    MOST_PIECES,
    Outputs,
    WordOrder,
    compare_orders,
    swap_ends,
    swap_words,
)
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Heat
from explorer.figures.safe import Sentence
from explorer.views.common.passages import choose_text, tell_if_not_english
from explorer.views.page import Page
from explorer.views.positions.experiments import ORDER_SENTENCE

MODEL = "tiny-bert"
LONGEST_WORD = 24  # Letters, in the title of an axis.


def order(page: Page) -> Figure:
    from explorer.models.transformer import Transformer  # The page's first tabs need no torch.

    model = page.model(MODEL)
    words = choose_text(page, ORDER_SENTENCE).split()
    tell_if_not_english(page, " ".join(words))

    result = swap_words(model, words)

    panels = [
        distance_map(result, result.without_positions, switch="off"),
        distance_map(result, result.with_positions, switch="on"),
    ]
    return Figure(
        [Frame(panels, notice=describe(result))],
        notes=what_was_changed(result, words, model.specials),
        maths=[reordering_formula(result)],
        code=[compare_orders, Transformer.forward],
    )


def distance_map(result: WordOrder, outputs: Outputs, switch: str) -> Heat:
    tokens = safe.visible_all(result.tokens)
    reordered = [tokens[place] for place in result.order]
    words = [safe.shorten(word, LONGEST_WORD) for word in result.words]
    return Heat(
        outputs.distances,
        rows=Axis(tokens, " ".join(words)),
        columns=Axis(reordered, " ".join(swap_ends(words))),
        quantity="distance",
        limit=float(outputs.distances.max()),
        title=f"Positions {switch}: how far apart two outputs are",
        boxed=[row * len(tokens) + column for column, row in enumerate(result.order)],
    )


def describe(result: WordOrder) -> str:
    if result.reads_the_same:
        return (
            "The first and last words are read as the same tokens, so swapping them changes "
            "nothing. Make one of them different."
        )
    return (
        f"The same token ids go through {MODEL} in two orders; a box marks a token against itself. "
        f"With positions off, a token's two outputs are {result.without_positions.gap:.2f} apart: "
        "they have merely changed places, and the model cannot tell who did what. With positions "
        f"on, they are {result.with_positions.gap:.2f} apart on average."
    )


def what_was_changed(result: WordOrder, words: list[str], specials: set[str]) -> list[Sentence]:
    notes: list[Sentence] = []
    if len(words) > len(result.words):
        notes.append(f"This view reads the first {len(result.words)} of the {len(words):,} words.")
    if result.shortened:
        notes.append(
            safe.fill(
                "It reads at most {most} tokens of a word, which cuts short {words}.",
                most=MOST_PIECES,
                words=safe.words(dict.fromkeys(result.shortened)),
            )
        )
    if blanks := specials.intersection(result.tokens):
        notes.append(safe.fill("A blank is read as {token}.", token=safe.words(sorted(blanks))))
    return notes


def reordering_formula(result: WordOrder) -> Latex:
    return Latex(
        r"\text{without positions: } f(PX) = P f(X) \text{ for any reordering } P, "
        rf"\text{{ here to within }} {result.without_positions.largest_gap:.5f}"
    )
