"""The passages to take away: a selection as a table, and the vectors in other tools' formats."""

from functools import partial

import numpy as np

from explorer.analysis.sentence_embedding import Matrix
from explorer.embeddings.exports import export, export_metadata
from explorer.figures import safe
from explorer.figures.csv_files import as_csv
from explorer.text.passages import Passages
from explorer.views.layout import Download
from explorer.views.page import Page

LONGEST_LABEL = 60


def offer_vectors(page: Page, passages: Passages, vectors: Matrix, regions: list[str]) -> None:
    """`regions` has a name for each passage."""

    def vector_file(kind: str) -> bytes:
        return export(labels_of(passages), vectors, kind)[0]

    def metadata() -> bytes:
        return export_metadata(columns_of(passages, regions))

    with page.foot():
        page.add(Download("word2vec text", "passages.txt", partial(vector_file, "text")))
        page.add(Download("word2vec binary", "passages.bin", partial(vector_file, "binary")))
        page.add(Download("Projector vectors", "vectors.tsv", partial(vector_file, "projector")))
        page.add(Download("Projector metadata", "metadata.tsv", metadata))


def offer_selection(page: Page, passages: Passages, regions: list[str], dots: np.ndarray) -> None:
    def table() -> bytes:
        columns = columns_of(passages.some(dots), [regions[dot] for dot in dots])
        return as_csv([[list(columns), *map(list, zip(*columns.values(), strict=True))]]).encode()

    page.add(Download("Selection", "selection.csv", table))


def labels_of(passages: Passages) -> list[str]:
    """Each begins with its number, since word2vec's formats want no two alike."""
    return [
        f"{number + 1}:{safe.shorten(passages.text(number, LONGEST_LABEL + 1), LONGEST_LABEL)}"
        for number in range(len(passages))
    ]


def columns_of(passages: Passages, regions: list[str]) -> dict[str, list[str]]:
    """The whole text of each passage, where it is from, and the other cells of its row."""
    corpus = passages.corpus
    numbers = range(len(passages))
    columns = {
        "text": [passages.text(number) for number in numbers],
        "source": [passages.source(number) for number in numbers],
        "region": regions,
    }
    documents = passages.documents.tolist()
    for heading in corpus.column_names:
        cells = corpus.column(heading)
        while heading in columns:
            heading += " (table)"
        columns[heading] = [cells[document] for document in documents]
    return columns
