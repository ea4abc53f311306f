"""A trigram model, the feed-forward network and a transformer go on from the same text."""

from functools import partial

from explorer import bundled
from explorer.analysis.word_reading import context_size, read_ending
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex, ran_earlier
from explorer.figures.panels import Panel, Text, guess_bars
from explorer.figures.safe import Html
from explorer.training.word_accuracy import piecewise_accuracy
from explorer.views.common.passages import choose_text, tell_if_not_english
from explorer.views.common.word_tokens import explain_unknown
from explorer.views.next_word.analysis.rival_models import (
    Continuation,
    CountedContext,
    count_context,
    go_on,
)
from explorer.views.next_word.experiments import SENTENCE_TO_CONTINUE
from explorer.views.page import Page

COUNTED = "ngram"
NEURAL = "feedforward"
TRANSFORMER = "tiny-gpt"
TITLES = {COUNTED: "Counting trigrams", NEURAL: "The network", TRANSFORMER: TRANSFORMER}
QUOTED = 90  # Characters.
PERPLEXITY = Latex(
    r"\text{perplexity} = \exp\Big(-\tfrac1N \sum_t \ln P(w_t \mid \text{context})\Big) \quad "
    r"\text{where } N \text{ depends on the tokenizer}"
)


def rivals(page: Page) -> Figure:
    models = {name: page.model(name) for name in (COUNTED, NEURAL, TRANSFORMER)}
    text = choose_text(page, SENTENCE_TO_CONTINUE, unfinished=True)
    tell_if_not_english(page, text)
    with page.popover():
        seed = page.seed()

    reading = read_ending(models[NEURAL], text, most=context_size(models[NEURAL]))
    context = count_context(models[COUNTED], reading.ids)
    results = {
        name: page.compute(("rival", name, text, seed), partial(go_on, model, text, seed))
        for name, model in models.items()
    }

    likeliest = max(result.guesses[0][1] for result in results.values())
    columns = [model_column(name, result, likeliest) for name, result in results.items()]
    return Figure(
        [Frame(columns, notice=describe(context, results))],
        notes=[
            quote_ending(text.strip()),
            explain_unknown(reading, reader="The network, like the trigram model,"),
            compare_perplexities(),
        ],
        maths=[PERPLEXITY],
        code=[go_on, ran_earlier(piecewise_accuracy)],
    )


def model_column(name: str, result: Continuation, likeliest: float) -> list[Panel]:
    """The three columns' bars have one scale, on which `likeliest` is the longest."""
    bars = guess_bars(
        result.guesses,
        title=f"{TITLES[name]}, from {describe_reach(result)}",
        caption=f"Guesses {safe.percent(word_accuracy(name))} of unseen stories' words",
        most=likeliest,
        lit=[0],
        height=2.2,
    )
    words = [f"·{word}" for word in result.text.split()]
    return [bars, Text(words or ["(the end)"], title="It goes on, drawing by chance", largest=1.7)]


def describe_reach(result: Continuation) -> str:
    tokens = safe.count(result.tokens_read, "token")
    return f"all of it: {tokens}" if result.read_all else f"the last {tokens}"


def word_accuracy(name: str) -> float:
    """The transformer was scored on whole words when the network was, so that card has both."""
    if name == TRANSFORMER:
        return bundled.card(NEURAL).scores["tiny_gpt_word_accuracy"]
    return bundled.card(name).scores["word_accuracy"]


def describe(context: CountedContext, results: dict[str, Continuation]) -> Html:
    counted, neural, attending = (
        results[name].guesses[0][0].removeprefix(" ") or " "
        for name in (COUNTED, NEURAL, TRANSFORMER)
    )
    template = "It expects {0}, the network {1}, and tiny-gpt {2}."
    if counted == neural == attending:
        template = "All three expect {0}."
    elif neural == attending:
        template = "It expects {0}. Both neural models expect {1}."
    guesses = safe.fill(
        template, *(safe.word(safe.visible(each)) for each in (counted, neural, attending))
    )
    return safe.sentences(describe_context(context), guesses)


def compare_perplexities() -> Html:
    return safe.fill(
        "A trigram model counts which word followed each pair of words. Over the same tokens, the "
        "network's perplexity is {neural:.1f}, and an unpruned trigram's {counted:.1f}. tiny-gpt "
        "has other tokens, so only the share of whole words guessed is fair to all three.",
        neural=bundled.card(NEURAL).scores["perplexity"],
        counted=bundled.card(COUNTED).scores["unpruned_perplexity"],
    )


def describe_context(context: CountedContext) -> Html:
    if context.count == 0:
        template = (
            "The trigram model has never seen {phrase}, and falls back on the last token alone."
        )
    elif context.is_used:
        template = "The trigram model has seen {phrase} {times}."
    else:
        template = (
            "The trigram model has seen {phrase} {times}, but kept nothing that followed it, and "
            "falls back on the last token alone."
        )
    phrase = safe.word(" ".join(context.tokens))
    return safe.fill(template, phrase=phrase, times=safe.times(context.count))


def quote_ending(text: str) -> str:
    ending = text if len(text) <= QUOTED else f"…{text[-QUOTED:]}"
    return f"All three go on from “{ending}”, drawing at random among their likelier guesses."
