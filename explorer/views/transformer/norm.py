"""Layer norm, on one token's numbers in a model or on typed ones, with RMSNorm beside it."""

from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Click, Text
from explorer.figures.safe import Sentence
from explorer.models.parts import Norm
from explorer.text.typed_cells import number_in
from explorer.text.typed_matrices import read_matrix
from explorer.views.page import Page
from explorer.views.transformer import norm_reasons, norm_steps
from explorer.views.transformer.analysis.journey import follow_tokens
from explorer.views.transformer.analysis.normalising import as_rms_norm, centre, normalise
from explorer.views.transformer.followed import choose_model_and_text, read_text

NUMBERS = {"token": "A token's", "typed": "Typed"}
MOST_NUMBERS = 1024
LARGEST = 1e18  # The square of a much larger number does not fit in a model's 32 bits.
LARGEST_SETTING = 1e6  # For the gain, the bias and ε.


def norm(page: Page) -> Figure:
    usual = "typed" if page.is_given("x") else "token"
    if page.buttons("numbers", "Numbers", NUMBERS, usual, resets=["step"]) == "typed":
        return of_typed_numbers(page)
    return of_a_token(page)


def of_a_token(page: Page) -> Figure:
    """The norm that stands before one layer's attention."""
    picked, text = choose_model_and_text(page)
    with page.popover():
        layer = page.number("layer", "Layer", 1, least=0, most=picked.config["layers"] - 1)
    followed = read_text(page, picked, text)
    journey = follow_tokens(followed.model, followed.ids)
    learned = followed.model.layer_parts(layer).attention_norm
    assert learned
    stream = journey.parts_of(layer)[0].before

    worked = norm_steps.Worked.out(stream[followed.token], learned, is_learned=True)

    frames = [
        *norm_steps.frames_of(worked),
        norm_reasons.growth_frame(followed, journey),
        norm_reasons.unscaled_frame(followed, layer, stream),
    ]
    tokens = Text(
        followed.tokens,
        chosen=followed.token,
        title=f"The token, as it enters layer {layer} of {followed.name}",
        hint="Click another.",
        clicks=[Click("token")],
        largest=1.2,
        height=4,
    )
    note = (
        "The gain and the bias are those of the norm before this layer's attention. The model has "
        "no RMSNorm, so that is worked out with the same gain."
    )
    return figure_of(page, worked, [replace(frame, banner=tokens) for frame in frames], note)


def of_typed_numbers(page: Page) -> Figure:
    typed = page.text("x", "x: one token's numbers", "2, 4, 4, 10")
    with page.popover():
        gain = page.text("gain", "Gain: one number, or one for each", "1")
        bias = page.text("bias", "Bias: one number, or one for each", "0")
        epsilon = page.text("epsilon", "ε, which is added to the variance", "0.00001")
    page.credit_text("typed numbers")
    x = choose_row(page, read_rows("x", typed))
    given = Norm(
        read_each("gain", gain, len(x)), read_each("bias", bias, len(x)), read_epsilon(epsilon)
    )

    worked = norm_steps.Worked.out(x, given, is_learned=False)

    frames = [*norm_steps.frames_of(worked), norm_reasons.other_inputs_frame(x, given)]
    note = safe.in_app("The gain, the bias and ε are under More.")
    return figure_of(page, worked, frames, note)


def figure_of(page: Page, worked: norm_steps.Worked, frames: list[Frame], note: Sentence) -> Figure:
    page.step(len(frames))
    page.note(safe.sentences(norm_steps.about_the_picture(worked), note))
    return Figure(
        frames,
        pace=5000,
        maths=norm_steps.work_out(worked),
        code=[normalise, centre, as_rms_norm],
    )


def read_rows(name: str, typed: str) -> np.ndarray:
    """A single column is read as a row."""
    try:
        cells = read_matrix(typed).cells
    except InputError as error:
        raise InputError(f"Check {name}. {error}") from error
    for cell in (cell for row in cells for cell in row):
        if number_in(cell) is None:
            what = f"“{safe.shorten(cell)}” is not a number" if cell else "a number is missing"
            raise InputError(f"In {name}, {what}. Type numbers such as 1, −2.5, 3/4.")
    rows = np.array([[number_in(cell) for cell in row] for row in cells])
    return rows.T if rows.shape[1] == 1 else rows


def choose_row(page: Page, rows: np.ndarray) -> np.ndarray:
    """A matrix has a row for each token."""
    x = rows[0]
    if len(rows) > 1:
        x = rows[page.number("row", "Row", 1, least=1, most=len(rows)) - 1]
        page.remark(
            f"This is read as {len(rows):,} rows of {len(x):,} numbers, one row for each token. "
            "The norm works on each row alone."
        )
    if len(x) > MOST_NUMBERS:
        raise InputError(f"That is {len(x):,} numbers. Type at most {MOST_NUMBERS:,}.")
    if np.abs(x).max() > LARGEST:
        raise InputError(
            "Type numbers up to 10¹⁸ in size: a model's 32 bits cannot hold the square of a much "
            "larger one. Dividing them all by a power of ten will not change the result."
        )
    return x


def read_each(name: str, typed: str, count: int) -> np.ndarray:
    """The gain or the bias. One number stands for all."""
    numbers = read_rows(f"the {name}", typed).ravel()
    if len(numbers) not in (1, count):
        raise InputError(
            f"The {name} has {len(numbers):,} numbers, and x has {count:,}. Under More, give one "
            "number, or one for each."
        )
    if np.abs(numbers).max() > LARGEST_SETTING:
        raise InputError(f"Under More, give the {name} as numbers up to a million in size.")
    return np.resize(numbers, count)


def read_epsilon(typed: str) -> float:
    epsilon = number_in(typed)
    if epsilon is None or not 0 <= epsilon <= LARGEST_SETTING:
        raise InputError("Under More, give ε as a number from 0 to a million, such as 0.00001.")
    return epsilon
