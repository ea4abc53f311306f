"""Verse keeps its line ends, and prose that was wrapped at a margin is joined."""

import textwrap

import pytest

from explorer.text.reading import read_files
from tests.text.documents import pdf, table

VERSE = """The river keeps the colour of the sky
And carries it below the sleeping town
The herons watch the evening barges by
Until the lamps along the quay go down.
A miller counts the sacks beside his door
His daughter hums a tune she half forgot
The cat has found a sunbeam on the floor
And supper murmurs in the iron pot."""
SMALL_LETTERS = """El río lleva el color del cielo
y lo esconde bajo el puente viejo
las garzas miran pasar las barcas de la tarde
hasta que se apagan las luces.
El molinero cuenta los sacos
su hija canta una canción olvidada
el gato duerme junto al fuego
y la cena murmura en la olla de hierro."""
PAUSES = """the river keeps the colour of the sky,
and carries it below the sleeping town;
the herons watch the evening barges by,
until the lamps along the quay go down."""
PROSE = (
    "When the railway arrived the boats were pulled up and abandoned, and within a generation "
    "hardly anyone in Marlow could say how they had been built. A retired teacher, Ann Lee, has "
    "spent ten years collecting old drawings, and last summer a new boat was launched."
)
GERMAN = (
    "Als die Eisenbahn kam, zogen die Fischer ihre Boote ans Ufer, und nach einer Generation "
    "wusste kaum ein Mensch im Dorf, wie die Väter sie gebaut hatten. Eine Lehrerin sammelte zehn "
    "Jahre lang Zeichnungen, und im Sommer lief ein neues Boot vom Stapel."
)


def documents(name, data):
    return read_files([(name, data.encode() if isinstance(data, str) else data)]).documents


@pytest.mark.parametrize("poem", [VERSE, SMALL_LETTERS, PAUSES], ids=range(3))
def test_verse_keeps_its_line_ends(poem):
    assert documents("poem.txt", poem) == [poem]


def test_verse_in_a_pdf_keeps_its_line_ends():
    assert documents("poem.pdf", pdf(VERSE)) == [VERSE]


def test_verse_in_a_tables_cell_keeps_its_line_ends():
    lines = VERSE.splitlines()
    poems = ["\n".join(lines[:4]), "\n".join(lines[4:])]
    rows = [["title", "text"], ["River", poems[0]], ["Mill", poems[1]]]
    assert documents("poems.csv", table(rows)) == poems


@pytest.mark.parametrize("prose", [PROSE, GERMAN, PROSE.upper()], ids=range(3))
def test_prose_is_joined_at_any_width(prose):
    for width in range(30, 101):
        assert documents("a.txt", textwrap.fill(prose, width)) == [prose]


@pytest.mark.parametrize(("paragraphs", "poems"), [(1, 9), (3, 2), (9, 1)])
@pytest.mark.parametrize("poem", [VERSE, SMALL_LETTERS], ids=range(2))
def test_a_book_may_hold_both(poem, paragraphs, poems):
    book = [textwrap.fill(PROSE, 72)] * paragraphs + [poem] * poems
    expected = [PROSE] * paragraphs + [poem] * poems
    assert documents("a.txt", "\n\n".join(book)) == ["\n\n".join(expected)]
