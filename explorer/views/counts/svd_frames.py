"""The pictures of the SVD view, from one long row to what is lost by shrinking it."""

import numpy as np

from explorer.counts.matrices import Svd
from explorer.embeddings.vectors import Vectors
from explorer.figures import safe
from explorer.figures.chart import Chart
from explorer.figures.figure import Frame
from explorer.figures.panels import Axis, Bars, Click, Dots, Heat, Plane
from explorer.figures.safe import Sentence
from explorer.views.counts.analysis.word_squeezing import SqueezedWord, WordGroups
from explorer.views.counts.panels.long_row import LongRow

Neighbours = dict[str, float]  # Cosines by word, the nearest first.
GROUP_COLOURS = ["0", "2", "3", "5"]
ALIKE = 0.5  # A cosine.


def long_row(result: SqueezedWord) -> Frame:
    size = len(result.long)
    title = f"The row of “{safe.shorten(result.word)}”: {size:,} numbers, one for each word"
    notice = safe.fill(
        "A spike marks a word that is near {word} more often than by chance, and its height is "
        "their PPMI. The row is long, and {empty} of its numbers are 0.",
        word=safe.word(result.word),
        empty=safe.percent(float(np.mean(result.long == 0))),
    )
    panel = LongRow(result.columns, result.long, "PPMI", named=result.telling, title=title)
    return Frame([panel], notice=notice, label="1. A long row")


def short_row(result: SqueezedWord) -> Frame:
    size = len(result.long)
    rank = len(result.short)
    panel = LongRow(
        result.columns,
        result.long,
        "PPMI",
        named=result.telling,
        short=result.short,
        method=f"SVD: {size:,} numbers → {rank}",
        title=f"The row of “{safe.shorten(result.word)}”, before and after",
    )
    ending = safe.fill("{} is now {}.", safe.word(result.word), safe.count(rank, "number"))
    if rank == size:
        ending = safe.as_html(f"Keeping all {rank} loses nothing, and saves nothing. Keep fewer.")
    notice = safe.sentences(
        safe.Html(
            "<i>SVD</i> (singular value decomposition) finds the strongest patterns in all the "
            "long rows, and keeps only how much of each pattern a word has."
        ),
        ending,
    )
    return Frame([panel], notice=notice, label="2. A short row")


def compared_rows(vectors: Vectors, found: WordGroups) -> Frame:
    """The word and its two nearest, above the same for an unlike word."""
    words = [word for group in found.groups[:2] for word in group[:3]]
    rows = np.array([vectors[word] for word in words])
    numbers = [str(place + 1) for place in range(rows.shape[1])]
    heat = Heat(
        rows,
        rows=Axis(words, colour="accent", chosen=0),
        columns=Axis(numbers, title="pattern"),
        quantity="amount",
        signed=True,
        limit=float(np.abs(rows).max()),
        digits=1,
        clicks=[Click("word", words)],
    )
    return Frame([heat], notice=describe_likeness(vectors, found), label="3. Rows side by side")


def describe_likeness(vectors: Vectors, found: WordGroups) -> Sentence:
    word, *near = found.groups[0]
    if not near:
        return safe.fill("Only {} has a short row that is not 0. Keep more.", safe.word(word))
    others = [near[0], *(group[0] for group in found.groups[1:2])]
    cosines = vectors.cosines([word, *others])[0, 1:]
    opening = "No other row is much like this one."
    if cosines[0] >= ALIKE:
        opening = "Compare the colours, column by column."
    scores = [
        safe.fill("{} with {}", safe.number(cosine, 2), safe.word(other))
        for other, cosine in zip(others, cosines, strict=True)
    ]
    return safe.fill(
        "{opening} The <i>cosine</i> says how alike two rows are, up to 1: {word} has {scores}.",
        opening=opening,
        word=safe.word(word),
        scores=safe.join(scores, ", and "),
    )


def word_map(found: WordGroups) -> Frame:
    coloured = list(zip(found.groups, found.places, GROUP_COLOURS, strict=False))
    leaders = [Dots(xy[:1], words[:1], colour, strong=True) for words, xy, colour in coloured]
    others = [Dots(xy[1:], words[1:], colour) for words, xy, colour in coloured]
    word, *near = found.groups[0]
    notice = safe.sentences(
        "Each short row is a point, flattened here to a map. A colour is one word, in bold, with "
        "words whose rows are like its own.",
        safe.fill("Nearest to {} are {}.", safe.word(word), safe.words(near[:3])) if near else "",
    )
    return Frame([Plane([*leaders, *others], equal=False)], notice=notice, label="4. A map")


def rival_lists(word: str, by_svd: Neighbours, by_word2vec: Neighbours, why_not: Sentence) -> Frame:
    shared = by_svd.keys() & by_word2vec.keys()
    lists = {"Nearest by SVD": by_svd, "Nearest by word2vec": by_word2vec}
    bars = [
        Bars(
            list(near),
            np.array(list(near.values())),
            lit=[row for row, each in enumerate(near) if each in shared],
            digits=2,
            most=1,
            title=f"{title}, with their cosines",
            clicks=[Click("word", list(near))],
            width=20,
        )
        for title, near in lists.items()
        if near or near is by_svd
    ]
    notice = why_not or safe.fill(
        "<i>word2vec</i> gets its short rows by guessing words instead of counting them. The two "
        "lists for {word} have {shared} in common.",
        word=safe.word(word),
        shared=safe.count(len(shared), "word"),
    )
    return Frame(bars, notice=notice, label="5. Against word2vec")


def spectrum(svd: Svd, rank: int) -> Frame:
    from explorer.figures.charts.lines import curves

    def by_rank(values: np.ndarray, name: str, title: str, y_format: str = "") -> Chart:
        rows = [(name, number, value) for number, value in enumerate(values.tolist(), start=1)]
        chart = curves(rows, x_title="numbers kept", y_title=name, rule=rank, y_format=y_format)
        return Chart.of(chart, f"The {name} by rank", title=title, width=20)

    charts = [
        by_rank(svd.sizes, "singular value", "How strong the last pattern kept is"),
        by_rank(svd.errors, "error", "How much is lost", y_format=".0%"),
    ]
    notice = (
        f"The strongest patterns come first. Long rows that are rebuilt from "
        f"{safe.count(rank, 'number')} each are off by {safe.percent(svd.errors[rank - 1])} of "
        "their size. How many numbers are kept is called the rank."
    )
    return Frame(charts, notice=notice, label="6. What is lost")
