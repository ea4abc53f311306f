"""From ids to embeddings, from text to examples, and a network that predicts the next word."""

from itertools import pairwise

import numpy as np
import streamlit as st
import torch

from explorer.counts.ngram_counts import UNKNOWN
from explorer.embeddings import step
from explorer.embeddings.step import Example
from explorer.embeddings.vectors import unit_rows
from explorer.errors import InputError
from explorer.models.feedforward import Body, Feedforward
from explorer.models.generation import Generating
from explorer.models.word_models import WordModel, tokenize
from explorer.training.next_word import piecewise_accuracy, windows
from explorer.ui import address, bundled, cache, controls, parts, passages, safe
from explorer.ui.figures import board
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Axis, Click, Heat, Strip, Strips, Table, Text, guess_bars
from explorer.ui.parts import Folds
from explorer.ui.views import player

SENTENCE = "Lily was hungry, so she ate a red"


def choose_tokens(example: str, most: int, *, unfinished: bool = False) -> tuple[str, list[str]]:
    """The text, and its last `most` tokens."""
    text = passages.choose_text(example, unfinished=unfinished)[-2000:]
    if not (tokens := tokenize(text)):
        raise InputError("There is nothing to read yet. Type a sentence.")
    return text, [safe.shorten(token, 24) for token in tokens[-most:]]


def explain_unknown(model: WordModel, tokens: list[str]) -> None:
    if unknown := list(dict.fromkeys(token for token in tokens if token not in model.index)):
        parts.caption(
            "The model knows {:,} tokens from English children's stories. It reads {} as "
            "&lt;UNK&gt;.",
            len(model.words),
            safe.words(unknown[:8]),
        )


def show_one_hot() -> Folds:
    model = bundled.neural()
    with controls.row():
        typed = tokenize(passages.choose_text("dog puppy happy glad red blue", label="A few words"))
    words = [word for word in dict.fromkeys(typed) if word in model.index and word.isalpha()][:8]
    if len(words) < 3:
        raise InputError(
            "Give at least three words that the model knows: common, simple English ones."
        )
    ids, axis = np.array([model.index[word] for word in words]), Axis(words)
    learned = unit_rows(model.network.body.token_table.weight.detach().numpy()[ids])
    one_hot = (ids[:, None] == np.arange(len(model.words))).astype(float)
    gaps = [
        np.linalg.norm(each[:, None] - each, axis=-1) for each in (ids[:, None], one_hot, learned)
    ]
    numbered = Axis([f"{word} {number}" for word, number in zip(words, ids, strict=True)])
    board.show(
        Heat(
            gaps[0],
            numbered,
            axis,
            "distance",
            limit=float(gaps[0].max()),
            digits=0,
            title="Distance between ids",
        ),
        Heat(gaps[1], axis, axis, "distance", limit=1.5, title="Between one-hot vectors"),
        Heat(
            gaps[2],
            axis,
            axis,
            "distance",
            limit=1.5,
            title="Between learned embeddings, at length 1",
        ),
        taken=22,
    )
    closest = [
        np.unravel_index((each + np.diag([np.inf] * len(words))).argmin(), each.shape)
        for each in (gaps[0], gaps[2])
    ]
    parts.notice(
        "As numbers, {} and {} are closest, but an id is only a place in a list. One-hot vectors "
        "mislead nobody and say nothing: every pair is √2 apart. Training puts {} and {} closest.",
        *(safe.word(words[at]) for pair in closest for at in pair),
    )  # fmt: skip
    explain_unknown(model, typed)
    formula = (
        r"\lVert (1, 0, 0, \dots) - (0, 1, 0, \dots) \rVert = \sqrt{1^2 + 1^2} = "
        + f"{gaps[1][0, 1]:.4f}"
    )
    return Folds(lambda: st.latex(formula), [Body.forward])


def show_pairs() -> Folds:
    model = bundled.neural()
    with controls.row():
        _, tokens = choose_tokens(f"{SENTENCE} apple.", 30)
        size = controls.number("Context", address.whole("size", 4, 1, model.context), width=8)
    rows, param, frames = (
        windows([tokens], model.words, size)[:-1].tolist(),
        address.step(len(tokens), 4),
        [],
    )
    lines = [
        [
            " ".join(model.labels(row[:-1])),
            model.label(row[-1]),
            f"{' '.join(map(str, row[:-1]))} → {row[-1]}",
        ]
        for row in rows
    ]
    for at, token in enumerate(tokens):
        colours = [
            "query" if n == at else "key" * (at - size <= n < at) for n in range(len(tokens))
        ]
        banner = Text(
            [f"·{each}" for each in tokens],
            colours=colours,
            chosen=at,
            faded=at + 1,
            height=3,
            clicks=[Click(param)],
        )
        table = Table(
            ["Context", "Next token", "As ids"], lines[max(at - 7, 0) : at + 1], [min(at, 7)]
        )
        sentence = safe.fill(
            "From the {} before it, predict {}. Every token of a text is one such example, so {} "
            "tokens give {}.",
            safe.count(size, "token"),
            safe.word(token),
            len(tokens),
            len(rows),
        )
        frames.append(Frame([table], sentence, f"Example {at + 1}", banner))
    board.play(frames, param, taken=23.2)
    explain_unknown(model, tokens)
    return Folds(lambda: st.latex(rf"(w_{{t-{size}}}, \dots, w_{{t-1}}) \to w_t"), [windows])


def show_toy() -> Folds:
    with controls.row():
        key, text = player.choose_text()
        player.options()

    def examples() -> list[Example[int]]:
        sentences = (text.ids[start:stop].tolist() for start, stop in pairwise(text.bounds))
        return [
            Example([word], following) for ids in sentences for word, following in pairwise(ids)
        ]

    moment = player.play((key, "next word"), text, "softmax", examples)
    return Folds(lambda: st.latex(player.formula(moment)), [step.softmax_step, step.descend])


def show_network() -> Folds:
    model = bundled.neural()
    with controls.row():
        _, tokens = choose_tokens(SENTENCE, model.context, unfinished=True)
    ids = model.frame([model.index.get(token, model.index[UNKNOWN]) for token in tokens])[
        -model.context :
    ]
    with torch.no_grad():
        done = model.network.body(torch.tensor([ids]))
    logits, config = model.scores(ids), model.network.config
    guesses = model.guesses(logits.log_softmax(dim=-1), 8)
    layers = [
        Strip(f"joined: {config.context * config.d_model:,}", done.embedded.flatten().numpy()),
        Strip(f"hidden: {config.d_hidden}", done.hidden[0].numpy(), "value"),
        Strip(f"scores: {config.vocab:,}", logits.numpy(), "accent"),
    ]
    board.show(
        Strips(
            [
                Strip(word, row.numpy())
                for word, row in zip(model.labels(ids), done.embedded[0], strict=True)
            ],
            title=f"1. Look up {config.context} embeddings of {config.d_model} numbers",
            width=20,
        ),
        Strips(layers, shared=False, title="2. Join them, and pass two layers", width=22),
        guess_bars(guesses, title="3. Softmax", width=12),
        taken=22,
    )
    parts.notice(
        "The network expects {}, at {:.0%}. Joining keeps the words' order, which averaging would "
        "lose. But it can never see more than {} tokens back: that limit is what attention "
        "removes.",
        safe.word(guesses[0][0]), guesses[0][1], config.context,
    )  # fmt: skip
    explain_unknown(model, tokens)
    formula = (
        rf"P = \text{{softmax}}\big(W_2 \tanh(W_1 [e_1, \dots, e_{config.context}] + b_1) + "
        rf"b_2\big) \qquad P_\text{{best}} = e^{{{logits.max():.2f}}} / {logits.exp().sum():.0f} "
        rf"= {guesses[0][1]:.3f}"
    )
    return Folds(lambda: st.latex(formula), [Body.forward, Feedforward.forward])


def show_rivals() -> Folds:
    counted, neural, gpt = bundled.counted(), bundled.neural(), bundled.decoder("tiny-gpt")
    with controls.row():
        text, tokens = choose_tokens("They all lived happy ever", 60, unfinished=True)
        seed = controls.number("Seed", address.whole("seed", 0, 0, 9999), width=8)
    ids, scores = (
        counted.encode(text),
        {name: bundled.card(name).scores for name in ("ngram", "feedforward")},
    )
    models: dict[str, tuple[Generating, torch.Tensor]] = {
        "ngram": (counted, counted.next_word(ids)),
        "feedforward": (neural, neural.next_word(ids)),
        "tiny-gpt": (
            gpt,
            gpt.log_probabilities(gpt.trace_ids(gpt.frame(gpt.encode(text.rstrip())[-60:])), -1),
        ),
    }
    written = cache.shared.compute(
        ("rivals", text, seed),
        lambda: [model.generate(text.rstrip()[-300:], 22, seed) for model, _ in models.values()],
    )
    right = [scores[name]["word_accuracy"] for name in scores] + [
        scores["feedforward"]["tiny_gpt_word_accuracy"]
    ]
    reaches = ["2 tokens", "8 tokens", "all of it"]
    columns = [
        [
            guess_bars(
                model.guesses(log_p, 5),
                title=f"{name}, from {reach}",
                caption=f"Guesses {share:.0%} of unseen stories' words",
                height=1.5,
            ),
            Text([f"·{word}" for word in story.split()] or ["(the end)"], title="It goes on"),
        ]
        for (name, (model, log_p)), story, reach, share in zip(
            models.items(), written, reaches, right, strict=True
        )
    ]
    board.show(*columns, taken=23.4)
    context = counted.frame(ids)[-2:]
    seen = int(
        counted.ngrams.look_up(counted.ngrams.level(2), np.array([context]), np.zeros(1, int))[1][0]
    )
    parts.notice(
        "The trigram model {} Over the same tokens, the network's perplexity is {:.1f}, and an "
        "unpruned trigram's {:.1f}. tiny-gpt has other tokens, so only the share of whole words "
        "guessed is fair to all three.",
        safe.fill(
            "has seen {} {}."
            if seen
            else ("has never seen {}, and falls back on the last word alone."),
            safe.word(" ".join(counted.labels(context))),
            safe.times(seen),
        ),
        scores["feedforward"]["perplexity"],
        scores["ngram"]["unpruned_perplexity"],
    )
    parts.caption("All three go on from “{}”.", "…" * (len(text) > 90) + text[-90:])
    explain_unknown(counted, tokens)
    formula = (
        r"\text{perplexity} = \exp\Big(-\tfrac1N \sum_t \ln P(w_t \mid \text{context})\Big) \quad "
        r"\text{where } N \text{ depends on the tokenizer}"
    )
    return Folds(lambda: st.latex(formula), [piecewise_accuracy])
