"""An n-gram model of the chosen text: its counts, its surprise, its perplexity and its babble."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.counts.ngram_counts import END, START, UNKNOWN, NgramCounts, count_ngrams
from explorer.counts.ngram_model import SMOOTHINGS, NgramModel
from explorer.embeddings.vectors import top_k
from explorer.errors import InputError
from explorer.text.corpus import Corpus
from explorer.text.words import mark_word, split_words
from explorer.ui import address, cache, controls, counting, parts, passages, safe, sheet, texts
from explorer.ui.figures import board
from explorer.ui.figures.panels import Bars, Click, Table, Text
from explorer.ui.parts import Folds

ORDER, SMOOTHING = (
    address.whole("order", 3, 1, 5),
    address.choice("smoothing", SMOOTHINGS, "kneser-ney"),
)
K, DISCOUNT = address.real("k", 1, 0.01, 2, 0.01), address.real("discount", 0.75, 0.05, 1, 0.05)

SYMBOLS = {
    "mle": "",
    "add-k": "V is the size of the vocabulary.",
    "kneser-ney": "D is the discount, N₁₊ the number of different words that followed h, and h' "
    "the context without its first word.",
}


@dataclass(frozen=True)
class Bench:
    source: texts.Source
    found: counting.Ngrams
    slot: DeltaGenerator  # For the view's own control.

    @classmethod
    def open(cls, *, order: bool = True) -> "Bench":
        with controls.row():
            source, slot = texts.require(), st.container()
            if order:
                controls.number("Order, n", ORDER, width=8)
            controls.menu("Smoothing", SMOOTHING, width=12)
            with controls.more():
                controls.dial("Add-k's k", K)
                controls.dial("Kneser-Ney's discount", DISCOUNT)
        sheet.current().credit("an n-gram model of the text")
        return cls(source, counting.ngrams(source.corpus), slot)

    @property
    def corpus(self) -> Corpus:
        return self.source.corpus

    def model(self, order: int = 0, smoothing: str = "") -> NgramModel:
        counts = self.found.counts[(order or ORDER.get()) - 1]
        return NgramModel(
            counts, smoothing=smoothing or SMOOTHING.get(), discount=DISCOUNT.get(), k=K.get()
        )

    def typed(self, label: str, name: str, for_stories: str, length: int) -> list[str]:
        sentence = self.corpus.sentences[passages.first_full(self.corpus)]
        example = for_stories if self.source.id == "stories" else " ".join(sentence[:length])[:200]
        with self.slot:
            return split_words(controls.text(label, address.text(name, example), live=True))

    def explain(self) -> None:
        parts.caption(
            "Every tenth sentence is held out, and rare words count as &lt;UNK&gt;. &lt;s&gt; and "
            "&lt;/s&gt; mark where a sentence starts and ends."
        )
        counting.explain(self.corpus)

    def lines_with(self, words: Sequence[str]) -> list[str]:
        """The first few training sentences that hold these words in a row."""
        return [self.corpus.lines[n] for n in islice(self.found.sentences_with(words), 4)]


def show_next() -> Folds:
    bench = Bench.open()
    typed, model = bench.typed("Context", "context", "a little", 2), bench.model()
    context = ([START] * model.order + typed)[len(typed) + 1 :]
    ids, every = model.counts.ids(context)[None], np.arange(len(model.words))
    counts, totals, _ = model.look_up(model.counts.levels[model.order - 1], ids, every)
    total, chances = int(totals[0]), model.distribution(context)
    named = safe.word(" ".join(context)) if context else safe.Html("any context")
    if np.isnan(chances).any():
        parts.message(
            safe.fill(
                "{} never occurs, so every probability after it is 0 ÷ 0: undefined. Choose a "
                "smoothing, or a lower order.",
                named,
            ),
            "problem",
        )
        return Folds(
            lambda: st.latex(r"P(w \mid h) = \frac{c(hw)}{c(h)} = \frac{0}{0}"),
            [NgramModel.probabilities],
        )

    best = top_k(chances + counts * 1e-12, min(8, len(chances)))
    words, unseen = [model.words[row] for row in best], float(chances[counts == 0].sum())
    raw = counts[best] / max(total, 1)
    grow = [
        Click(
            address.text("context", ""),
            [
                " ".join([*typed, word]) if word not in (START, END, UNKNOWN) else ""
                for word in words
            ],
        )
    ]
    rows = [
        [word, f"{count:,.0f}", f"{count:,.0f} / {total:,}", f"{share:.1%}" if total else ""]
        for word, count, share in zip(words, counts[best], raw, strict=True)
    ]
    board.show(
        Table(
            ["Next word", "Count", "Fraction", "="],
            rows,
            title="What followed in the text. Click a word to go on",
            clicks=grow,
            width=22,
        ),
        Bars(
            [*words, "all unseen words"],
            np.append(chances[best], unseen),
            np.append(raw, 0),
            title=f"{SMOOTHINGS[model.smoothing]}. Outlines: the plain fractions",
            width=26,
        ),
        taken=22,
    )
    parts.notice(
        "{} {}, followed by {}. {}",
        named,
        f"occurs {safe.times(total)}" if total else "never occurs",
        safe.count(int((counts > 0).sum()), "different word"),
        f"Smoothing moves {unseen:.1%} of the probability to the {int((counts == 0).sum()):,} "
        "words that never followed it."
        if unseen
        else "Any other word gets exactly 0.",
    )
    if real := [word for word in context if word != START]:
        parts.excerpts([mark_word(line, *real) for line in bench.lines_with(real)])
    bench.explain()
    count, chance = int(counts[best[0]]), chances[best[0]]
    formula = {
        "mle": (
            rf"P(w \mid h) = \frac{{c(hw)}}{{c(h)}} = \frac{{{count}}}{{{total}}} = {chance:.4f}"
        ),
        "add-k": (
            rf"P(w \mid h) = \frac{{c(hw) + k}}{{c(h) + kV}} = "
            rf"\frac{{{count} + {model.k:g}}}{{{total} + {model.k:g} \times {len(chances)}}} = "
            rf"{chance:.4f}"
        ),
        "kneser-ney": (
            r"P(w \mid h) = \frac{\max(c(hw) - D, 0) + D\, N_{1+}(h\,\bullet)\, P(w \mid "
            r"h')}{c(h)} = "
        )
        + (
            rf"\frac{{{max(count - model.discount, 0):g} + {model.discount:g} \times "
            rf"{(counts > 0).sum()} \times "
            rf"{model.probability(words[0], context[1:]):.4f}}}{{{total}}} = "
            if total and context
            else ""
        )
        + f"{chance:.4f}",
    }[model.smoothing]

    def maths() -> None:
        st.latex(formula)
        parts.caption(
            "Here w is {}, h is the context, and c is a count. {}",
            safe.word(words[0]),
            SYMBOLS[model.smoothing],
        )

    return Folds(maths, [NgramModel.probabilities, count_ngrams])


def show_surprise() -> Folds:
    bench = Bench.open()
    every = bench.typed("Sentence", "text", "once upon a time there was a little purple dog", 12)
    if not (words := every[:24]):
        raise InputError("There is nothing to score yet. Type a sentence.")
    panels, totals = [], {}
    for smoothing in dict.fromkeys(
        ["mle", SMOOTHING.get(), "kneser-ney" if SMOOTHING.get() == "mle" else "mle"]
    ):
        chances = bench.model(smoothing=smoothing).score([words], ends=False)
        with np.errstate(divide="ignore"):
            surprise = -np.log(chances)
        under = ["0 ÷ 0" if math.isnan(each) else safe.number(each, 1) for each in surprise]
        totals[smoothing] = total = (
            "−∞"
            if np.isinf(surprise).any()
            else "undefined"
            if np.isnan(surprise).any()
            else safe.number(-surprise.sum(), 1)
        )
        panels.append(
            Text(
                [f"·{word}" for word in words],
                surprise,
                "surprise",
                limit=10,
                under=under,
                title=f"{SMOOTHINGS[smoothing]}: the log-likelihood is {total}",
            )
        )
    board.show(panels, taken=22)
    plain, smoothed = (panel.values for panel in panels)
    assert plain is not None
    assert smoothed is not None
    unseen, unknown = np.flatnonzero(np.isinf(plain)), np.flatnonzero(np.isnan(plain))
    sentence = safe.Html("Under each word is its surprise, −ln P. ")
    if unseen.size:
        sentence += safe.fill(
            "The text never has {} in that context, and one such zero makes the whole sentence "
            "impossible. ",
            safe.word(words[unseen[0]]),
        )
    if unknown.size:
        sentence += safe.fill(
            "Before {}, even the context is new: hatched means undefined. ",
            safe.word(words[unknown[0]]),
        )
    parts.notice(
        "{}With smoothing, the most surprising word is {}.",
        sentence,
        safe.word(words[int(smoothed.argmax())]),
    )
    if every[24:]:
        parts.caption("Only the first 24 words are scored.")
    bench.explain()
    formula = (
        r"\ln P(w_1 \dots w_n) = \sum_i \ln P(w_i \mid h_i) = "
        + f"{-smoothed.sum():.2f}".replace("inf", r"\infty")
    )
    return Folds(lambda: st.latex(formula), [NgramModel.score])


def show_perplexity() -> Folds:
    from explorer.charts import lines

    bench = Bench.open(order=False)
    found, sentences = bench.found, bench.corpus.sentences
    if not found.held_out:
        raise InputError(
            "This text has under ten sentences, so none is held out. Choose a longer one."
        )
    samples = {"Training text": found.training, "Held-out text": found.held_out}
    models = [bench.model(order) for order in range(1, 6)]
    key = ("perplexity", bench.corpus.digest, SMOOTHING.get(), K.get(), DISCOUNT.get())
    scores = cache.shared.compute(
        key,
        lambda: {
            name: [
                model.perplexity(
                    [sentences[n] for n in numbers[:: len(numbers) // 500 + 1]], ends=False
                )
                for model in models
            ]
            for name, numbers in samples.items()
        },
    )
    vocab, seen = len(models[-1].words), [len(level.keys) for level in found.counts[-1].levels]
    left, right = st.columns(2, gap="medium")
    with left:
        rows = [
            (name, order, value)
            for name, each in scores.items()
            for order, value in enumerate(each, start=1)
            if math.isfinite(value)
        ]
        parts.chart(
            lines.curves(
                rows, "order, n", "perplexity (lower is better)", log_y=True, ordinal=True
            ),
            "Perplexity by order",
        )
    with right:
        rows = [("Seen", n, float(count)) for n, count in enumerate(seen, start=1) if count] + [
            ("Possible: Vⁿ", n, float(vocab) ** n) for n in range(1, 6)
        ]
        parts.chart(
            lines.curves(rows, "order, n", "different n-grams", log_y=True, ordinal=True),
            "N-grams seen against those possible",
        )
    training, held = scores.values()
    best = int(np.argmin(held))
    parts.notice(
        "Perplexity is how many words the model is in effect choosing among. On its own training "
        "text it goes from {:,.0f} to {:,.1f}. On held-out text it is {}{} Only 1 in {} of the "
        "possible 5-grams occurs.",
        training[0],
        training[-1],
        (f"best at order {best + 1}, with {held[best]:,.0f}.")
        if math.isfinite(held[best])
        else "never finite.",
        " Missing points are infinite." * (not all(map(math.isfinite, held))),
        safe.number(vocab**5 / max(seen[-1], 1), 0),
    )
    bench.explain()
    formula = (
        rf"\text{{perplexity}} = \exp\Big(-\tfrac1N \sum_i \ln P(w_i \mid h_i)\Big) \qquad V^5 = "
        rf"{vocab}^5"
    )
    return Folds(lambda: st.latex(formula), [NgramModel.perplexity])


def found_run(counts: NgramCounts, words: list[str]) -> np.ndarray:
    """Which words lie in one of the longest n-grams that the text has."""
    seen = (
        NgramModel(counts, smoothing="mle").score([words], ends=False) > 0 if words else np.zeros(0)
    )
    seen[: counts.order - 1] = False  # Those runs would count start marks as words.
    return np.array([any(seen[at : at + counts.order]) for at in range(len(words))], dtype=bool)


def babble(model: NgramModel, opening: list[str], seed: int) -> list[list[str]]:
    """Sentences of ten to sixteen words in all, since one alone may end after a word or two."""
    sentences: list[list[str]] = []
    while (count := sum(map(len, sentences))) < 10 and len(sentences) < 6:
        context = [] if sentences else opening
        sentences.append(model.generate(context, 16 - count, seed + 10_000 * len(sentences)))
    return sentences


def show_generated() -> Folds:
    bench = Bench.open(order=False)
    with bench.slot, controls.row():
        typed = split_words(controls.text("Begin with", address.text("context", "")))[:20]
        seed = controls.number("Seed", address.whole("seed", 0, 0, 9999), width=8)
    key = ("babble", bench.corpus.digest, SMOOTHING.get(), K.get(), DISCOUNT.get(), seed, *typed)
    written = cache.shared.compute(
        key, lambda: [babble(bench.model(order), typed, seed) for order in range(1, 6)]
    )
    panels, tallies = [], []
    for order, sentences in enumerate(written, start=1):
        words, copied = list(typed), [False] * len(typed)
        for sentence in sentences:
            words += [*sentence, END]
            copied += [*found_run(bench.found.counts[-1], sentence).tolist(), False]
        tokens = [f"·{word}" for word in words[:-1]] or ["(nothing)"]
        colours = ["accent" * each for each in copied]
        panels.append(Text(tokens, colours=colours, title=f"Order {order}"))
        tallies.append((sum(copied), sum(map(len, sentences))))
    board.show(panels, taken=22)
    (low, of_low), (high, of_high) = tallies[1], tallies[4]
    if high * of_low > low * of_high:
        verdict = "A higher order copies more."
    elif SMOOTHING.get() == "mle":
        verdict = "Try another seed."
    else:
        verdict = "Smoothing lets it stray from the text; with maximum likelihood, order 5 cannot."
    parts.notice(
        "Each word is drawn from the counts after the n − 1 before it. Tinted words are in a run "
        "of five that the text has word for word: {} of {} at order 2, and {} of {} at order 5. {}",
        low, of_low, high, of_high, verdict,
    )  # fmt: skip
    bench.explain()
    return Folds(
        lambda: st.latex(r"w_i \sim P(\,\cdot \mid w_{i-n+1} \dots w_{i-1})"), [NgramModel.generate]
    )
