"""The size of a vocabulary against the length of a text, and against what it cannot spell."""

from collections.abc import Mapping, Sequence

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Code, Figure, Frame, Latex
from explorer.figures.safe import Sentence
from explorer.text import token_study
from explorer.text.token_study import Cost, TokenStudy
from explorer.views.common.texts import choose_source
from explorer.views.page import Page
from explorer.views.tokens.controls import about_bytes, study_of

WORTH_EXPLAINING = 1.05  # Bytes for each character.


def size(page: Page) -> Figure:
    source = choose_source(page)

    study = study_of(page, source.corpus)
    if not study.costs:
        raise InputError(
            "This text is too short to hold any of it back for measuring. Choose a longer one."
        )
    largest = {cost.scheme: cost for cost in study.costs}
    page.remark(explain_long_start(study))

    return Figure(
        [Frame(cost_charts(study.costs), notice=describe(largest))],
        notes=[describe_parts(study)],
        maths=[work_formula(largest)],
        code=[Code(token_study.study, "For a long text, this runs in a worker process.")],
    )


def cost_charts(costs: Sequence[Cost]) -> list[Chart]:
    from explorer.figures.charts.lines import curves

    lengths = curves(
        [(cost.scheme, cost.vocabulary, cost.tokens_per_word) for cost in costs],
        x_title="vocabulary size",
        y_title="tokens for each word",
        log_x=True,
    )
    unknown = curves(
        [(cost.scheme, cost.vocabulary, cost.unknown) for cost in costs],
        x_title="vocabulary size",
        y_title="tokens that are unknown",
        log_x=True,
        y_format=".0%",
    )
    return [
        Chart.of(lengths, "Length against vocabulary size", title="How long a text becomes"),
        Chart.of(unknown, "Unknown tokens against vocabulary size", title="How much has no id"),
    ]


def describe(largest: Mapping[str, Cost]) -> str:
    words = largest["Words"]
    characters = largest["Characters"]
    pieces = largest["BPE"]
    return (
        f"On new text, a vocabulary of {safe.count(words.vocabulary, 'word')} "
        f"has no id for {safe.percent(words.unknown, digits=1)} of it. Characters take "
        f"{characters.tokens_per_word:,.1f} tokens a word. BPE with {pieces.vocabulary:,} tokens "
        f"takes {pieces.tokens_per_word:,.1f}, punctuation included, and can spell anything."
    )


def explain_long_start(study: TokenStudy) -> Sentence:
    """Why BPE's line begins above that of the characters, where it can be seen to."""
    longest = {cost.scheme: cost.tokens_per_word for cost in reversed(study.costs)}
    bytes_each = longest["BPE"] / longest["Characters"]
    example = about_bytes(study.vocabularies.characters)
    if bytes_each < WORTH_EXPLAINING or not example:
        return ""
    return safe.fill(
        "{} So with no merges it takes {:.1f} tokens a character.", example, bytes_each
    )


def describe_parts(study: TokenStudy) -> str:
    return (
        "These vocabularies are learned from the text's first "
        f"{safe.count(study.held_from, 'character')}, and measured on the "
        f"{safe.count(study.held_words, 'word')} after that."
    )


def work_formula(largest: Mapping[str, Cost]) -> Latex:
    characters = largest["Characters"].tokens_per_word
    pieces = largest["BPE"].tokens_per_word
    return Latex(
        r"\text{attention's work grows with length}^2: \; "
        rf"({characters:.2f} / {pieces:.2f})^2 = {(characters / pieces) ** 2:.1f}"
    )
