"""Two obvious ways to number positions, beside the sinusoids, and how each fails."""

from explorer.attention.positions import Cell, by_fraction, by_index, sinusoidal
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Axis, Heat
from explorer.figures.safe import Html
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.positions.analysis.position_vectors import SchemeTrial, try_scheme
from explorer.views.positions.controls import LONGEST
from explorer.views.positions.experiments import SENTENCE
from explorer.views.positions.formulas import work_out

COLUMNS_SHOWN = 4
TOO_LONG = 3  # A position vector that is this many times its word's length drowns the word.


def schemes(page: Page) -> Figure:
    model = page.model("tiny-gpt")
    text = choose_text(page, SENTENCE)
    before = page.number("before", "Tokens before it", 0, least=0, most=1000, width=9)
    after = page.number("after", "Tokens after it", 0, least=0, most=1000, width=9)
    ids = read_passage(page, model, text, limit=LONGEST).ids[1:]

    words = model.word_vectors(ids)
    index = try_scheme(by_index, words, before=before, after=after)
    fraction = try_scheme(by_fraction, words, before=before, after=after)
    waves = try_scheme(sinusoidal, words, before=before, after=after)

    tokens = safe.visible_all(model.labels(ids))
    panels = [
        first_columns(index, tokens, title="Index: p", digits=0),
        first_columns(fraction, tokens, title="Fraction: p / (N − 1)"),
        first_columns(waves, tokens, title="Sinusoidal"),
    ]
    return Figure(
        [Frame(panels, notice=describe(index, fraction, last_token=tokens[-1]))],
        maths=work_out(Cell(waves.position, column=0, d_model=words.shape[1])),
        code=[try_scheme, sinusoidal, by_index, by_fraction],
    )


def first_columns(trial: SchemeTrial, tokens: list[str], title: str, digits: int = 2) -> Heat:
    shown = trial.vectors[:, :COLUMNS_SHOWN]
    return Heat(
        shown,
        rows=Axis(tokens),
        columns=Axis.numbered(COLUMNS_SHOWN),
        quantity="value",
        signed=True,
        limit=max(float(shown.max()), 2.0),
        digits=digits,
        title=title,
        caption=verdicts(trial),
    )


def verdicts(trial: SchemeTrial) -> str:
    mark = "✓" if trial.size < TOO_LONG else "✗"
    steady = "✓ The same in a longer text" if trial.is_steady else "✗ Different in a longer text"
    return f"{mark} The last is {trial.size:,.1f} × its word's length\n{steady}"


def describe(index: SchemeTrial, fraction: SchemeTrial, last_token: str) -> Html:
    shown = (
        f"These are the first {COLUMNS_SHOWN} of each vector's {index.vectors.shape[1]} numbers."
    )
    if index.position == 0:
        return safe.sentences(
            shown, "At position 0 the index and the fraction are both 0. Add a token before it."
        )
    here = fraction.vectors[-1, 0]
    digits = 2 if here >= 0.1 else 4
    failures = safe.fill(
        "By index, the position vector of {token} is {size:,.1f} times as long as its word vector, "
        "and only grows. By fraction, position {position:,} is {here} here but {there} in a text "
        "twice as long.",
        token=safe.word(last_token),
        size=index.size,
        position=fraction.position,
        here=safe.number(here, digits),
        there=safe.number(fraction.in_longer_text[0], digits),
    )
    return safe.sentences(shown, failures)
