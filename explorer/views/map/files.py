"""The vectors as files: the visitor's own to load, and ours to take away."""

from functools import partial

from explorer.embeddings.exports import export
from explorer.embeddings.vectors import Vectors
from explorer.figures import blocks, safe
from explorer.figures.figure import Code, Figure, Frame, Latex
from explorer.views.layout import Download, HostPart
from explorer.views.map.vector_choice import ChosenVectors, choose_vectors
from explorer.views.page import Page

# A button's label, the file's name, its format, and which of that format's files it is.
DOWNLOADS = [
    ("word2vec text", "vectors.txt", "text", 0),
    ("word2vec binary", "vectors.bin", "binary", 0),
    ("Projector vectors", "vectors.tsv", "projector", 0),
    ("Projector metadata", "metadata.tsv", "projector", 1),
]


def files(page: Page) -> Figure:
    page.add(HostPart("vector box"))
    chosen = choose_vectors(page)
    vectors = chosen.vectors
    with page.below():
        for label, file_name, kind, part in DOWNLOADS:
            page.add(Download(label, file_name, partial(content_of, vectors, kind, part)))

    notice = (
        f"The map, its analogies and its axes use the {safe.count(len(vectors), 'vector')} chosen "
        "here. The downloads open in gensim and in the Embedding Projector."
    )
    return Figure(
        [Frame([], notice=notice)],
        notes=[facts(chosen)],
        maths=[size_of(vectors)],
        code=[Code(export, note="This runs when you download a file.")],
    )


def content_of(vectors: Vectors, kind: str, part: int) -> bytes:
    return export(vectors.words, vectors.matrix, kind)[part]


def facts(chosen: ChosenVectors) -> blocks.Block:
    count, dimensions = chosen.vectors.matrix.shape
    return blocks.table(
        ["Vectors", "Words", "Dimensions", "The first words"],
        [[chosen.name, f"{count:,}", dimensions, safe.words(chosen.vectors.words[:6])]],
    )


def size_of(vectors: Vectors) -> Latex:
    count, dimensions = vectors.matrix.shape
    size = count * dimensions * 4
    in_megabytes = rf"{size / 1e6:.1f} \text{{ MB}}"
    total = in_megabytes if size >= 1e5 else rf"{size} \text{{ bytes}}"
    return Latex(rf"{count} \times {dimensions} \times 4 \text{{ bytes}} = {total}")
