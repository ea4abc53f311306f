"""One text as words, characters, n-grams and BPE; how BPE learns; and Zipf's law."""

from functools import partial

import numpy as np
import streamlit as st

from explorer.charts import lines
from explorer.counts.ngram_counts import UNKNOWN
from explorer.errors import InputError
from explorer.text import bpe
from explorer.text.corpus import Corpus
from explorer.text.subwords import ngrams
from explorer.text.token_study import MERGES_WITH_RIVALS, TokenStudy, study
from explorer.text.words import opening, split_words
from explorer.ui import address, bundled, cache, controls, parts, passages, safe, sheet, texts
from explorer.ui.figures import board
from explorer.ui.figures.attention import labels
from explorer.ui.figures.board import Frame
from explorer.ui.figures.panels import Bars, Text
from explorer.ui.jobs.tasks import read_aside
from explorer.ui.parts import Folds

SENTENCE = "The unluckiest kitten played happily."
LONGEST = 120


def dotted(tokenizer: bpe.Tokenizer, ids: list[int]) -> list[str]:
    """Running text draws a leading dot as a gap, so a token needs a second to show its space."""
    return ["·" * token.startswith("·") + token for token in labels(tokenizer.labels(ids))]


def studied(corpus: Corpus) -> TokenStudy:
    sheet.current().credit("vocabularies learned from the text")

    def learn() -> TokenStudy:
        text = "\n".join(each[:400_000] for each in corpus.documents)[:400_000]
        return read_aside(partial(study, text), len(text))

    with st.spinner("Learning the vocabularies"):
        return cache.shared.compute(("tokens", corpus.digest), learn)


def choose_sentence(source: texts.Source) -> str:
    example = (
        SENTENCE
        if source.id in bundled.SAMPLES
        else opening(source.corpus.lines[passages.first_full(source.corpus)], 50)
    )
    typed = controls.text("Sentence", address.text("text", example), live=True)
    if not typed.strip():
        raise InputError("There is nothing to split yet. Type a sentence.")
    return typed


def explain(found: TokenStudy, sentence: str = "") -> None:
    parts.caption(
        "The vocabularies are learned from the text's first {:,} characters.{}",
        found.learned_from,
        " Only the start of the sentence is shown." * (len(sentence) > LONGEST),
    )


def show_splits() -> Folds:
    with controls.row():
        source = texts.require()
        typed, slider = choose_sentence(source), st.container(width=controls.rem(14))
    found, sentence = studied(source.corpus), opening(typed, LONGEST)
    with slider:
        merges = controls.slider("BPE merges", address.whole("merges", 1000, 0, len(found.merges)))
    tokenizer, words = found.tokenizer(merges), split_words(sentence)
    ids = tokenizer.encode(sentence)

    def panel(
        name: str,
        tokens: list[str],
        shown: list[str],
        vocabulary: dict[str, int],
        height: float = 1,
    ) -> Text:
        under = [str(vocabulary.get(token, "?")) for token in tokens]
        colours = ["" if token in vocabulary else "7" for token in tokens]
        return Text(
            shown,
            under=under,
            colours=colours,
            quantity="id",
            title=f"{name}: {len(tokens)} tokens, from a vocabulary of {len(vocabulary):,}",
            width=30,
            height=height,
        )

    pieces = [piece for word in words for piece in ngrams(word, 3, 3)]
    board.show(
        [
            panel("Words", words, [f"·{word}" for word in words], found.words),
            panel("Characters", list(sentence), labels(sentence), found.characters, 2),
        ],
        [
            Text(
                dotted(tokenizer, ids),
                under=list(map(str, ids)),
                quantity="id",
                title=f"BPE: {len(ids)} tokens, from a vocabulary of {bpe.BYTES + merges:,}",
                width=30,
            ),
            panel(
                "Character trigrams", pieces, [f"·{piece}" for piece in pieces], found.trigrams, 2
            ),
        ],
        taken=22,
    )
    unknown = [word for word in words if word not in found.words]
    parts.notice(
        "Under each token is its id. {} Characters need {} tokens. BPE (byte-pair encoding) keeps "
        "common words whole and spells the rest in pieces: {} tokens, and nothing is ever unknown.",
        safe.fill("As a word, {} has none.", safe.word(unknown[0]))
        if unknown
        else "Every word here has one.",
        len(sentence),
        len(ids),
    )
    explain(found, typed)
    formula = (
        rf"\text{{vocabulary}} = 256 \text{{ bytes}} + {merges} \text{{ merges}} = "
        rf"{bpe.BYTES + merges}"
    )
    return Folds(lambda: st.latex(formula), [bpe.Tokenizer._encode_chunk, bpe.merge_pair, ngrams])


def show_merges() -> Folds:
    with controls.row():
        source = texts.require()
        typed = choose_sentence(source)
    found, sentence = studied(source.corpus), opening(typed, LONGEST)
    if not (merges := found.merges[:MERGES_WITH_RIVALS]):
        raise InputError(
            "No pair occurs twice in this text, so there is nothing to merge. Choose a longer one."
        )
    tokenizer = found.tokenizer(len(merges))
    chunks = [list(chunk.encode(errors="replace")) for chunk in bpe.CHUNK.findall(sentence)]
    names, start, frames = (
        labels([tokenizer.label(token) for token in range(len(tokenizer))]),
        sum(map(len, chunks)),
        [],
    )
    for new, merge in enumerate(merges, start=bpe.BYTES):
        chunks = [bpe.merge_pair(chunk, merge.pair, new) for chunk in chunks]
        ids = [token for chunk in chunks for token in chunk]
        text = Text(
            dotted(tokenizer, ids),
            colours=["query" * (token == new) for token in ids],
            under=list(map(str, ids)),
            quantity="id",
            title=f"Your sentence, now {len(ids)} tokens",
            width=30,
        )
        pairs = [f"{names[a]} + {names[b]}" for (a, b), _ in merge.rivals]
        bars = Bars(
            pairs,
            np.array([count for _, count in merge.rivals]),
            lit=[0],
            digits=0,
            title="The commonest pairs in the text",
            width=20,
        )
        notice = safe.fill(
            "{} followed by {} is now the commonest pair, at {:,}. It becomes token {}, {}. Your "
            "sentence began as {} bytes. A dot stands for a space.",
            *(safe.word(names[token]) for token in merge.pair),
            merge.count,
            new,
            safe.word(names[new]),
            start,
        )
        frames.append(Frame([bars, text], notice, f"Merge {new - bpe.BYTES + 1}"))
    board.play(frames, address.step(len(frames)), taken=23.6, pace=500)
    explain(found, typed)
    formula = (
        rf"\text{{next merge}} = \arg\max_{{(a, b)}} \text{{count}}(a, b) \qquad "
        rf"\text{{the first: }} {merges[0].count}"
    )
    return Folds(lambda: st.latex(formula), [bpe.learn_merges, bpe.merge_pair])


def show_costs() -> Folds:
    with controls.row():
        found = studied(texts.require().corpus)
    if not found.costs:
        raise InputError(
            "This text is too short to hold any of it back for measuring. Choose a longer one."
        )
    left, right = st.columns(2, gap="medium")
    with left:
        rows = [(each.scheme, each.vocabulary, each.tokens_per_word) for each in found.costs]
        parts.chart(
            lines.curves(rows, "vocabulary size", "tokens for each word", log_x=True),
            "Sequence length against vocabulary size",
        )
    with right:
        rows = [(each.scheme, each.vocabulary, each.unknown) for each in found.costs]
        parts.chart(
            lines.curves(
                rows, "vocabulary size", "tokens that are unknown", log_x=True, y_format=".0%"
            ),
            "Unknown tokens against vocabulary size",
        )
    last = {each.scheme: each for each in found.costs}
    words = last.get("Words", last["Characters"])
    parts.notice(
        "On text that they have not seen, {:,} whole words leave {:.1%} unknown, and characters "
        "take {:.1f} tokens a word. BPE with {:,} tokens takes {:.1f}, punctuation included, and "
        "knows everything.",
        words.vocabulary,
        words.unknown,
        last["Characters"].tokens_per_word,
        last["BPE"].vocabulary,
        last["BPE"].tokens_per_word,
    )
    explain(found)
    formula = (
        rf"\text{{attention's work grows with length}}^2: \; "
        rf"({last['Characters'].tokens_per_word:.1f} / {last['BPE'].tokens_per_word:.1f})^2 = "
        rf"{(last['Characters'].tokens_per_word / last['BPE'].tokens_per_word) ** 2:.1f}"
    )
    return Folds(lambda: st.latex(formula), [study])


def show_zipf() -> Folds:
    with controls.row():
        corpus = texts.require().corpus
        ranked = cache.shared.compute(("ranked", corpus.digest), corpus.counts.most_common)
        top = controls.slider(
            "Keep the commonest", address.whole("top", 100, 1, min(len(ranked), 5000))
        )
    counts = np.array([count for _, count in ranked])
    covered = np.cumsum(counts) / corpus.size
    ranks = np.unique(np.geomspace(1, len(counts), 150).round().astype(int)).tolist()
    curves = partial(lines.curves, x_title="a word's rank, commonest first", log_x=True, rule=top)
    left, right = st.columns(2, gap="medium")
    with left:
        rows = [("This text", rank, float(counts[rank - 1])) for rank in ranks]
        rows += [("Zipf: the first count ÷ rank", rank, counts[0] / rank) for rank in ranks]
        parts.chart(curves(rows, y_title="times it occurs", log_y=True), "Count against rank")
    with right:
        rows = [("Covered", rank, covered[rank - 1]) for rank in ranks]
        parts.chart(
            curves(rows, y_title="share of the text covered", y_format=".0%"),
            "Coverage of the commonest words",
        )
    parts.notice(
        "{} alone is {:.1%} of the text. The commonest {:,} of its {:,} words, down to {}, cover "
        "{:.0%}; yet {:.0%} of the different words occur only once.",
        safe.word(ranked[0][0]),
        covered[0],
        top,
        len(ranked),
        safe.word(ranked[top - 1][0]),
        covered[top - 1],
        float((counts == 1).mean()),
    )
    stories = bundled.counted().ngrams.counts
    seen = stories.levels[0].counts[stories.index[UNKNOWN] :]
    parts.caption(
        "In the children's stories that the next-word models learned from, a vocabulary of {:,} "
        "covers {:.1%} of the tokens.",
        len(stories.words),
        float(1 - seen[0] / seen.sum()),
    )
    formula = (
        rf"\text{{count}}(r) \approx \frac{{\text{{count}}(1)}}{{r}} = "
        rf"\frac{{{counts[0]}}}{{{top}}} = {counts[0] / top:.0f} \qquad \text{{measured: }} "
        rf"{counts[top - 1]}"
    )
    return Folds(lambda: st.latex(formula), [split_words])
