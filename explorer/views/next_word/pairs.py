"""Every token of a text is an example: predict it from the few before it."""

from explorer.analysis.word_network import NextWordExample, make_examples
from explorer.analysis.word_reading import Reading, context_size, read_ending
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Click, Table, Text
from explorer.figures.safe import Html
from explorer.models.interface import Model
from explorer.training.next_word import windows
from explorer.views.common.passages import choose_text
from explorer.views.common.word_tokens import UNFINISHED_SENTENCE, explain_unknown, shortened
from explorer.views.page import Page

MOST_TOKENS = 30
LISTED = 8


def pairs(page: Page) -> Figure:
    model = page.model("feedforward")
    text = choose_text(page, f"{UNFINISHED_SENTENCE} apple.")
    size = page.number("size", "Context", 4, least=1, most=context_size(model))

    reading = read_ending(model, text, most=MOST_TOKENS)
    examples = make_examples(model, reading.tokens, size)
    page.step(len(examples), default=4)

    tokens = shortened(reading.tokens)
    lines = [written_out(model, example) for example in examples]
    frames = [
        Frame(
            [latest_examples(lines[: at + 1])],
            banner=context_banner(tokens, at, size),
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


def latest_examples(lines: list[list[str]]) -> Table:
    latest = lines[-LISTED:]
    return Table(["Context", "Next token", "As ids"], latest, lit=[len(latest) - 1])


def context_banner(tokens: list[str], target: int, size: int) -> Text:
    colours = ["key" if target - size <= at < target else "" for at in range(len(tokens))]
    colours[target] = "query"
    return Text(
        [f"·{token}" for token in tokens],
        colours=colours,
        chosen=target,
        faded=target + 1,
        height=3,
        clicks=[Click("step")],
    )


def describe(reading: Reading, target: int, size: int) -> Html:
    token = reading.tokens[target]
    return safe.fill(
        "From {context}, predict {token}{as_read}. Every token of a text is one such example, so "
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


def explain_cut(reading: Reading) -> str:
    if len(reading.tokens) == reading.total:
        return ""
    return (
        f"This view reads the last {len(reading.tokens)} of the text's {reading.total:,} tokens, "
        "as if it began there."
    )


def example_formula(size: int) -> Latex:
    context = [f"w_{{t-{back}}}" for back in range(size, 0, -1)]
    return Latex(rf"({', '.join(context)}) \to w_t")
