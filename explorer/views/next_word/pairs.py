"""Every token of a text is an example: predict it from the few before it."""

from explorer.analysis.word_reading import WordsRead, context_size, read_ending
from explorer.counts.ngram_counts import START
from explorer.embeddings.step import Example
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Click, Table
from explorer.figures.safe import Html
from explorer.figures.window_arrows import WindowArrows
from explorer.models.interface import Model
from explorer.models.word_models import windows
from explorer.views.common.passages import choose_text
from explorer.views.common.word_tokens import UNFINISHED_SENTENCE, explain_unknown, shortened
from explorer.views.next_word.analysis.word_network import NextWordExample, make_examples
from explorer.views.page import Page

MOST_TOKENS = 30
LISTED = 4


def pairs(page: Page) -> Figure:
    model = page.model("feedforward")
    text = choose_text(page, f"{UNFINISHED_SENTENCE} apple.")
    size = page.number("size", "Context", 4, least=1, most=context_size(model))

    reading = read_ending(model, text, most=MOST_TOKENS)
    examples = make_examples(model, reading.tokens, size)
    page.step(len(examples))

    tokens = shortened(reading.tokens)
    lines = [written_out(model, example) for example in examples]
    frames = [
        Frame(
            [[context_arrows(tokens, at, size), nearby_examples(lines, at)]],
            notice=describe(reading, at, size),
            label=f"Example {at + 1}",
        )
        for at in range(len(examples))
    ]
    return Figure(
        frames,
        notes=[explain_cut(reading), explain_unknown(reading)],
        maths=[example_formula(size)],
        code=[make_examples, windows],
    )


def written_out(model: Model, example: NextWordExample) -> list[str]:
    context = " ".join(model.labels(example.context))
    ids = " ".join(str(number) for number in example.context)
    return [context, model.label(example.target), f"{ids} → {example.target}"]


def nearby_examples(lines: list[list[str]], at: int) -> Table:
    first = max(at + 1 - LISTED, 0)
    headings = ["Given", "Guess", "As the network gets them: ids"]
    return Table(headings, lines[first : first + LISTED], lit=[at - first])


def context_arrows(tokens: list[str], target: int, size: int) -> WindowArrows:
    """Start marks stand before the text, as many as the first example needs."""
    step_of_each = [0] * size + list(range(len(tokens)))
    return WindowArrows(
        [*[START] * size, *tokens],
        [Example(list(range(target, target + size)), target + size)],
        height=1.25,
        clicks=[Click("step", step_of_each)],
    )


def describe(reading: WordsRead, target: int, size: int) -> Html:
    token = reading.tokens[target]
    return safe.fill(
        "From {context}, guess {token}{as_read}. Every token of a text is one such example, so "
        "here we get {examples}.",
        context=describe_context(before=min(target, size), size=size),
        token=safe.word(token),
        as_read=", which is read as <UNK>" if token in reading.unknown else "",
        examples=safe.count(len(reading.tokens), "example"),
    )


def describe_context(before: int, size: int) -> str:
    tokens = "the token before it" if before == 1 else f"the {before} tokens before it"
    marks = f"{safe.count(size - before, 'start mark')} <s>"
    if before == size:
        return tokens
    return f"{marks} and {tokens}" if before else marks


def explain_cut(reading: WordsRead) -> str:
    if len(reading.tokens) == reading.total:
        return ""
    return (
        f"This view reads the last {len(reading.tokens)} of the text's {reading.total:,} tokens, "
        "as if it began there."
    )


def example_formula(size: int) -> Latex:
    context = [f"w_{{t-{back}}}" for back in range(size, 0, -1)]
    return Latex(rf"({', '.join(context)}) \to w_t")
