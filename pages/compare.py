"""How do CBOW and skip-gram differ?"""

import numpy as np
import streamlit as st

from explorer.embeddings import comparison, step
from explorer.embeddings.comparison import NEIGHBOURS
from explorer.ui import address, bundled, controls, formulas, parts, safe, spaces
from explorer.ui.experiments import embeddings as examples
from explorer.ui.figures import rankings

VIEWS = {
    "neighbours": "One word's neighbours",
    "frequency": "Overlap by frequency",
    "disagree": "Where they disagree most",
}
VIEW = address.choice("view", VIEWS)
AMONG = {"500": "500", "2000": "2,000", "10000": "10,000", "30000": "30,000"}


def show_neighbours(space: spaces.Space, word: str | None) -> None:
    if word is None:
        return
    cbow, skipgram = (model.vectors for model in space.models.values())
    lists = {
        "cbow": comparison.ranked_neighbours(cbow, skipgram, word, k),
        "skipgram": comparison.ranked_neighbours(skipgram, cbow, word, k),
    }
    rankings.show(lists, address.text("word", word), taken=22.8 + space.about_height)
    shown = len(lists["cbow"])
    shared = sum(each.other_rank <= shown for each in lists["cbow"])
    both = [(each, name) for name, ranked in lists.items() for each in ranked]
    widest, name = max(both, key=lambda pair: pair[0].other_rank - pair[0].rank)
    names = ("CBOW", "skip-gram") if name == "cbow" else ("skip-gram", "CBOW")
    parts.notice(
        "The models share {} of the {} nearest words to {}; lines join those, and the rest show "
        "their rank in the other list. The widest gap is {}: #{} for {}, #{:,} for {}.",
        shared, shown, safe.word(word), safe.word(widest.word),
        widest.rank, names[0], widest.other_rank, names[1],
    )  # fmt: skip


def show_frequency(space: spaces.Space, word: str | None) -> None:
    from explorer.charts.comparison import overlap_by_frequency

    vectors, overlaps = space.models["cbow"].vectors, overlaps_of(space)
    assert vectors.counts is not None
    bands = comparison.frequency_bands(vectors.counts[space.rows], overlaps[space.rows])
    marked = None
    if word:
        row = vectors.row(word)
        marked = safe.shorten(word), int(vectors.counts[row]), int(overlaps[row])
    parts.chart(overlap_by_frequency(bands, marked), "Shared neighbours against word frequency")
    parts.notice(
        "On average the models share {:.1f} of a word's {} neighbours: {:.1f} for the rarest "
        "words (seen up to {:,} times) and {:.1f} for the commonest (from {:,}). The line is the "
        "mean, and the band holds the middle half of the words.",
        float(overlaps[space.rows].mean()), min(NEIGHBOURS, len(vectors) - 1),
        bands[0].mean, bands[0].most, bands[-1].mean, bands[-1].least,
    )  # fmt: skip


def show_disagreements(space: spaces.Space, _word: str | None) -> None:
    among = controls.buttons("Among the commonest", address.choice("among", AMONG, "2000"))
    words, overlaps = space.models["cbow"].vectors.words, overlaps_of(space)
    rows = np.array([row for row in space.rows[: int(among)] if is_wordy(words[row])] or space.rows)
    worst = rows[np.argsort(overlaps[rows], kind="stable")[:7]]

    def nearest(row: int) -> list[str]:
        return [
            ", ".join(safe.shorten(words[n]) for n in m.neighbours[row, :4])
            for m in space.models.values()
        ]

    parts.table(
        ["Word", f"Shared, of {NEIGHBOURS}", "CBOW's nearest", "Skip-gram's nearest"],
        [[safe.word(words[row]), int(overlaps[row]), *nearest(row)] for row in worst],
    )
    parts.notice(
        "{:,} of these {:,} words share at most 2 neighbours; Some "
        "of any disagreement is chance: two runs of one model differ too.",
        int((overlaps[rows] <= 2).sum()),
        len(rows),
    )

    def open_word(word: str) -> None:
        address.text("word", "").set(word)
        VIEW.set("neighbours")

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Open", width="content")
        for row in worst:
            st.button(
                safe.label(words[row]), key=f"open-{row}", on_click=open_word, args=[words[row]]
            )


def is_wordy(word: str) -> bool:
    """Numbers and initials have no meaning to agree on, and would fill the table."""
    return not (word.isascii() and (len(word) < 3 or any(c.isdigit() for c in word)))


def overlaps_of(space: spaces.Space) -> np.ndarray:
    return comparison.overlap(*(model.neighbours for model in space.models.values()))


parts.header(
    "CBOW against skip-gram",
    "Two ways to learn word vectors. <b>CBOW</b> guesses a word from the average of those around "
    "it; <b>skip-gram</b> guesses each of those from the one word.",
)
with controls.row():
    open_space = spaces.choose()
    search = st.container()
    k = controls.number("Neighbours", address.whole("k", NEIGHBOURS, 3, 25))

if space := open_space():
    space.explain()
    param = address.text("word", space.example_word("coffee"))
    with search:
        controls.text("Word", param)
    word = spaces.find_word(space.models["cbow"].vectors, param, space)
    view, panel = controls.tabs(VIEW)
    with panel:
        views = {
            "neighbours": show_neighbours,
            "frequency": show_frequency,
            "disagree": show_disagreements,
        }
        views[view](space, word)
parts.try_this(examples.COMPARE)

negatives = bundled.card("cbow").config["negatives"]
if space and space.is_bundled:
    scores = [bundled.card(name).scores for name in space.models]
    parts.caption(
        "On {:,} analogies (king − man + woman = ?), CBOW gets {:.0%} right and skip-gram {:.0%}. "
        "Their rank correlations with people's ratings of similarity are {:.2f} and {:.2f}.",
        scores[0]["analogies_covered"],
        *(each[name] for name in ("analogy_accuracy", "wordsim_spearman") for each in scores),
    )
elif space and space.corpus:
    negatives = spaces.settings_for(space.corpus, "cbow").negatives
parts.folds(
    lambda: formulas.word2vec_loss(negatives),
    step.cbow_examples,
    step.skipgram_examples,
    comparison.ranked_neighbours,
    comparison.overlap,
)
