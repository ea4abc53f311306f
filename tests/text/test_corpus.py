import textwrap
import unicodedata

import numpy as np
import pytest
from fpdf import FPDF

from explorer import InputError, read_corpus
from explorer.text.decoding import ENCODINGS, decode
from explorer.text.formats import Choices, budget
from explorer.text.reading import read_files
from explorer.text.words import mark_word, split_words

PROSE = (
    "Mr. Dupré opened the café at seven, as he had done on every morning of the past twenty "
    "years, and he didn’t look up when the first customer came in out of the rain. The naïve "
    "waiter brought coffee to a table by the window, where nobody ever sat before noon. "
) * 3
RUSSIAN = "Маленькая собака бежала по улице и искала своего хозяина. Было уже совсем темно. " * 5


def read(data):
    return read_files([("a.txt", data.encode() if isinstance(data, str) else data)])


def test_sentences_are_lower_cased_words_without_punctuation():
    assert read("Mr. Bennet isn’t _very_ well. Is he?").sentences == [
        ["mr", "bennet", "isn't", "very", "well"],
        ["is", "he"],
    ]


WRAPPED = textwrap.fill(PROSE, 70)
SAME_TEXT = {
    "byte-order mark": PROSE.encode("utf-8-sig"),
    "UTF-16": PROSE.encode("utf-16"),
    "UTF-16 without a mark": PROSE.encode("utf-16-be"),
    "UTF-32": PROSE.encode("utf-32"),
    "Windows-1252": PROSE.encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", PROSE),
    "straight apostrophes": PROSE.replace("’", "'"),
    "wrapped": WRAPPED,
    "wrapped, CRLF": WRAPPED.replace("\n", "\r\n"),
    "wrapped, CR": WRAPPED.replace("\n", "\r"),
    "ligatures": PROSE.replace("fi", "ﬁ").replace("ff", "ﬀ"),
    "soft hyphens": PROSE.replace("customer", "cus\u00adtomer"),
    "no-break spaces": PROSE.replace(" ", "\u00a0"),
    "terminal colours": f"\x1b[1;32m{PROSE}\x1b[0m",
    "DOS end-of-file mark": PROSE + "\x1a",
}


@pytest.mark.parametrize("variant", SAME_TEXT)
def test_the_same_text_gives_the_same_sentences_however_it_was_saved(variant):
    assert read(SAME_TEXT[variant]).sentences == read(PROSE).sentences


def test_a_guessed_encoding_is_named():
    result = read(RUSSIAN.encode("cp1251"))
    assert result.sentences == read(RUSSIAN).sentences
    assert result.origins[0].encoding == "Windows-1251"
    assert "guessed as Windows-1251" in result.notes[0]


def test_a_cut_off_last_character_does_not_change_the_encoding():
    result = read(RUSSIAN.encode() + "я".encode()[:1])
    assert result.sentences == read(RUSSIAN).sentences
    assert result.notes[0].endswith("do not fit UTF-8 were left out: 1.")


@pytest.mark.parametrize("stray", [b"\x92", b"\x81", b"\xe2\x80", b"\xff\xfe"])
def test_utf8_with_a_stray_byte_is_still_utf8(stray):
    line = "Le café est fermé. Les élèves préfèrent étudier à la bibliothèque. ".encode()
    result = read(line * 2 + stray + b" " + line)
    assert (result.counts["élèves"], result.origins[0].encoding) == (3, "UTF-8")
    assert len(result.notes) == 1


def test_a_letter_from_windows_amid_utf8_is_kept():
    result = read(RUSSIAN.encode() + "It isn’t a café here.".encode("cp1252"))
    assert result.documents == [RUSSIAN + "It isn’t a café here."]


@pytest.mark.parametrize("level", ["\x1b[32mINFO\x1b[0m", "\x1b[2K\x1b[1;31mINFO\x1b(B\x1b[m"])
def test_a_log_with_colour_codes_is_text(level):
    result = read_files([("run.log", f"{level} the model was saved\n".encode() * 6)])
    assert result.sentences == [["info", "the", "model", "was", "saved"]] * 6


@pytest.mark.parametrize("end", ["", "."])
def test_one_sentence_to_a_line_is_not_unwrapped(end):
    lines = [f"the {animal} runs across the wide green field{end}" for animal in ("dog", "cat") * 3]
    assert len(read("\n".join(lines)).sentences) == 6


def test_gutenberg_header_and_licence_are_left_out():
    marker = "*** {} OF THE PROJECT GUTENBERG EBOOK TALE ***"
    result = read(f"Header\n{marker.format('START')}\nThe tale.\n{marker.format('END')}\nLicence")
    assert result.documents == ["The tale."]
    assert "Gutenberg" in result.notes[0]


def test_the_volunteers_credit_is_left_out_only_below_a_gutenberg_header():
    book = "Produced by Anonymous Volunteers and the\nProofreading Team\n\nThe tale."
    header = "*** START OF THIS PROJECT GUTENBERG EBOOK TALE ***\n\n\n"
    assert read(header + book).documents == ["The tale."]
    assert read(book).documents[0].startswith("Produced by")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("北海道に行く。", ["北海道", "に", "行く"]),
        ("सभी मनुष्यों को", ["सभी", "मनुष्यों", "को"]),
        ("I 💜 pi, 3.14!", ["i", "💜", "pi", "3.14"]),
    ],
)
def test_words_are_found_in_other_scripts(text, words):
    assert split_words(text) == words


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b" \n\xc2\xa0", "empty"),
        (b"?! ... --", "no words"),
        (b"%PDF-1.7 text", "PDF"),
        (b"PK\x03\x04", "archive"),
        (bytes(500), "binary"),
        (np.random.default_rng(0).bytes(5000), "binary"),
        (np.arange(2000, dtype=np.int32).tobytes(), "binary"),
    ],
    ids=range(8),
)
def test_a_file_that_is_not_text_is_refused_by_name(data, reason):
    with pytest.raises(InputError, match=f"a.txt was not read: .*{reason}"):
        read(data)


def test_one_bad_file_does_not_spoil_the_batch():
    result = read_files([("good.txt", b"Some words."), ("bad.bin", bytes(99))])
    assert result.documents == ["Some words."]
    assert result.notes == result.skipped
    assert result.skipped[0].startswith("bad.bin was not read")


def test_limits_are_named():
    with pytest.raises(InputError, match="limit is 1,000"):
        read_files([("a.txt", b"word")] * 1001)
    with pytest.raises(InputError, match="limit of 50 MB"):
        read(b"a" * (budget.MAX_BYTES + 1))


def test_paths_and_folders_are_read_in_order(tmp_path):
    (tmp_path / "more").mkdir()
    for name in ("one", "more/two", "more/.hidden"):
        (tmp_path / name).write_text(name[-3:])
    assert read_corpus(str(tmp_path / "one"), tmp_path / "more").documents == ["one", "two"]
    with pytest.raises(InputError, match="Check the path"):
        read_corpus(tmp_path / "absent.txt")


def test_lines_hold_the_whole_word_as_it_was_written():
    result = read("The Cat sat. A catalogue fell. No cat, no mat.")
    assert list(result.packed.sentences_with("cat")) == [0, 2]
    assert [piece for piece, marked in mark_word("Cat, catalogue", "cat") if marked] == ["Cat"]


def test_a_phrase_is_marked_only_where_its_words_come_in_a_row():
    pieces = mark_word("A time, a little girl, little by little", "a", "little")
    assert [at for at, (_, marked) in enumerate(pieces) if marked] == [5, 7]


def test_a_sign_that_is_made_an_emoji_is_a_word():
    assert split_words("I ❤️ tea ©") == ["i", "❤️", "tea"]


@pytest.mark.parametrize("mark", "\u200b\u200c\u200d\u200e\u200f\u202a\u2060\u2066\u034f\ufeff")
def test_no_invisible_mark_splits_a_words_count(mark):
    assert read(f"word {mark}word word{mark} wo{mark}rd").counts == {"word": 4}


def test_a_joiner_stays_where_it_is_part_of_the_spelling():
    words = ["می\u200cخواهم", "👩\u200d🔬"]
    assert split_words(" ".join(words)) == words


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("har-\nbour", "harbour"),
        ("har\u00ad\nbour", "harbour"),
        ("HAR-\nBOUR", "HARBOUR"),
        ("coffee-\ntable", "coffee-table"),  # The text has both words.
        ("no-\nbody", "nobody"),
        ("Anglo-\nSaxon", "Anglo-Saxon"),
    ],
)
def test_a_hyphen_at_the_margin_stays_only_if_it_belongs_to_the_word(broken, whole):
    text = (
        f"{WRAPPED}\n\nThen all of them went out together, to have a look at the old {broken} one."
    )
    assert read(text).lines[-1].endswith(f"old {whole} one.")


def test_a_wide_page_is_unwrapped():
    page = FPDF(orientation="landscape")
    page.add_page()
    page.set_font("Helvetica", size=7)
    page.multi_cell(0, text=PROSE.replace("’", "'").replace("Mr. ", "") * 2)
    assert len(read_files([("a.pdf", bytes(page.output()))]).sentences) == 12


@pytest.mark.parametrize("encoding", [*ENCODINGS, "latin2", "cp037", "MacGreek"])
def test_any_encoding_can_be_chosen(encoding):
    data = "Some words.".encode(ENCODINGS.get(encoding, encoding))
    result = read_files([("a.txt", data)], Choices(encoding))
    assert (result.documents, result.origins[0].encoding) == (["Some words."], encoding)


@pytest.mark.parametrize("name", ["base64", "rot13", "idna", "undefined", "a\0b"])
def test_a_codec_that_is_not_for_files_of_text_is_refused(name):
    with pytest.raises(InputError, match="no encoding"):
        decode(b"words", name)
