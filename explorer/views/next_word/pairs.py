"""Every token of a text is an example: predict it from the few before it."""

from explorer.analysis.word_network import NextWordExample, make_examples
from explorer.analysis.word_reading import context_size, read_ending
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
            notice=describe(tokens, at, size),
            label=f"Example {at + 1}",
        )
        for at in range(len(examples))
    ]
    return Figure(
        frames,
        notes=[explain_unknown(reading.unknown, reading.vocab)],
        maths=[Latex(rf"(w_{{t-{size}}}, \dots, w_{{t-1}}) \to w_t")],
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


def describe(tokens: list[str], target: int, size: int) -> Html:
    return safe.fill(
        "From the {context} before it, predict {target}. Every token of a text is one such "
        "example, so here we get {examples}.",
        context=safe.count(size, "token"),
        target=safe.word(tokens[target]),
        examples=safe.count(len(tokens), "example"),
    )
