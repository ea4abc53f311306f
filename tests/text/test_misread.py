"""Ordinary files that are easy to misread. Each stands for a kind of fault."""

from pathlib import Path

import pytest

from explorer import InputError, load_vectors, read_corpus

FOLDER = Path(__file__).with_name("misread")
BRIDGE = ["the bridge opened in spring"]
FERRY = ["the ferry left at dawn"]
RIVER = ["the river rises in the hills and runs down to the sea past three small towns"]
CROATIAN = [
    "jučer smo šetali uz rijeku i pričali o kući koju ćemo graditi",
    "djeca su trčala ispred nas a večer je bila topla",
    "između dva mosta sjeli smo na klupu i gledali čamce",
]
SURVEY = [
    "the seminars were lively and well run",
    "too much reading in the first weeks",
    "i liked the field trip most of all",
    "more feedback on drafts would help",
]
SENTENCES = {
    "italian-1252.txt": [
        "la città è piccola ma d'estate arriva così tanta gente che non si trova più un letto",
        "lunedì andrò al mercato perché lì il pesce è più fresco",
        "sì però costa di più",
    ],
    "croatian-1250.txt": CROATIAN,
    "html-declared-charset.html": CROATIAN[:2],
    "polish-8859-2.txt": [
        "wczoraj poszliśmy nad rzekę żeby zobaczyć łabędzie",
        "słońce świeciło a dzieci zbierały kamienie",
        "później usiedliśmy pod dębem i jedliśmy ciasto które upiekła sąsiadka",
    ],
    "japanese-2022.txt": [
        "昨日 は 川 の そば を 散歩 しま した",
        "天気 が よく て 子ども たち は 元気 に 走 って いま した",
    ],
    "messenger.json": [
        "on se retrouve au café à midi",
        "très bonne idée à bientôt",
        "привет как дела",
    ],
    "scraped-entities.csv": [
        "fish chips by the pier it's lovely",
        "the best view in town by far",
        "she said come again and we will",
    ],
    "turkish-capital-i.txt": ["insan her yerde insan kalır", "ışık söndü ışık yandı"],
    "pdf-hyphenated-column.pdf": [
        "the village stands where two rivers meet and for most of its history the people there "
        "made their living from the water",
        "some of them kept eel traps in the shallows while others carried timber and grain down "
        "to the market towns on the coast",
        "when the railway arrived the boats were pulled up and abandoned and within a generation "
        "hardly anyone could say how they had been built",
        "a retired teacher has spent ten years collecting old drawings and last summer a new "
        "boat was launched",
    ],
    "pdf-hyphen-at-page-end.pdf": [
        "the village stands where two rivers meet and for most of its history the people who "
        "lived there made a living by carrying timber and provisions down to the coast until the "
        "railway came and the boats were all left to rot"
    ],
    "arabic.pdf": ["ذهب الولد مع صديقه في الصباح", "شربت البنت الحليب في البيت"],
    "arabic-ligatures.pdf": ["السلام على الطلاب", "لا كلام في الامتحان"],
    "arabic-digits.pdf": ["السلام على الطلاب لا كلام في الامتحان عام ٢٠٢٤ مع python 3 والله أعلم"],
    "arabic-vowels.pdf": ["ذَهَبَ الوَلَدُ إلى المَدْرَسَةِ"],
    "arabic-in-english.pdf": ["he said السلام عليكم to all of us today"],
    "hindi.pdf": ["मेरे घर के पास एक तालाब है", "राम सुबह दूध पीता है"],
    "hindi-conjuncts.pdf": ["वे किताबें पढ़ते हैं और विद्यार्थी हिन्दी की कक्षा में स्कूल जाते हैं"],
    "hyphen-wrapped.txt": [
        "the committee met on a wet morning to discuss the harbour wall which had been damaged "
        "by storms in the previous winter",
        "nobody could agree about who should pay for the repairs and so the matter was put off "
        "until the spring",
    ],
    "lecture.vtt": RIVER,
    "rolling-captions.srt": RIVER,
    "essay.odt": BRIDGE,
    "poem-tei.xml": ["the lamps come on along the quay", "and boats lean over in the mud"],
    "docx-document2.docx": BRIDGE,
    "docx-strict.docx": BRIDGE,
    "docx-moved-text.docx": ["we rowed home", "the tide turned"],
    "docx-ruby.docx": ["東京 へ 行き ます"],
    "epub-picture-in-spine.epub": FERRY,
    "html-footnote-mark.html": ["the harbour froze that winter", "nobody sailed"],
    "front-matter-trailing-space.md": FERRY,
    "front-matter-toml.md": FERRY,
    "xlsx-x000d.xlsx": [
        "the room was cold",
        "the talk was good",
        "bring more chairs",
        "and a kettle please",
    ],
    "qualtrics.csv": SURVEY,
    "forms-question-mark.csv": SURVEY,
    "forms-likert-wins.csv": SURVEY,
    "tsv-quotes.tsv": [
        "stay here she said",
        "the dog did not move",
        "then he called it a day",
        "we all went home",
    ],
}
FOUR_WORDS = ["cat", "dog", "boat", "ship"]
FOUR = [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9], [0.2, 0.1, 0.5]]
EIGHTHS = [[0.125, 0.25, 0.375], [0.5, 0.625, 0.75], [0.875, 1.0, 1.125]]
QUOTED = [[0.125, -0.5, 0.75], [0.25, -0.375, 0.625], [-0.875, 0.5, 0.125], [-0.75, 0.625, 0.25]]
VECTORS = [
    ("four-with-header.tsv", "labels-one-header.tsv", FOUR_WORDS, FOUR),
    ("four.tsv", "labels-index-first.tsv", FOUR_WORDS, FOUR),
    ("four.tsv", "labels-commas.tsv", FOUR_WORDS, FOUR),
    ("four.tsv", "labels-classes.tsv", ["spam", "ham", "spam", "ham"], FOUR),
    ("pandas-word-header.tsv", None, FOUR_WORDS[:2], FOUR[:2]),
    ("pandas.csv", None, FOUR_WORDS[:2], FOUR[:2]),
    ("tensor-quoted.tsv", None, ["0", "1", "2", "3"], QUOTED),
    ("latin1.vec", None, ["thé", "café", "thè"], [[0.1, 0.2], [0.3, 0.4], [0.5, 0.6]]),
    ("space-token.vec", None, ["cat", " ", "dog"], EIGHTHS),
    ("phrase-number.vec", None, ["cat", "route 66", "dog"], EIGHTHS),
    ("phrase.bin", None, ["cat", "ice cream", "dog"], EIGHTHS),
]


@pytest.mark.parametrize("name", SENTENCES)
def test_a_text_gives_its_own_sentences(name):
    assert [" ".join(words) for words in read_corpus(FOLDER / name).sentences] == SENTENCES[name]


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("qualtrics.csv", "Q1"),
        ("forms-question-mark.csv", "What did you think of the course this term?"),
        ("forms-likert-wins.csv", "comment"),
        ("tsv-quotes.tsv", "text"),
    ],
)
def test_a_survey_gives_a_document_for_each_answer(name, column):
    for corpus in (read_corpus(FOLDER / name), read_corpus(FOLDER / name, column=column)):
        assert len(corpus.documents) == 4
        assert corpus.origins[0].columns[0] == column


def test_a_line_that_a_browser_drew_on_two_pages_is_read_once():
    counts = read_corpus(FOLDER / "hindi-two-pages.pdf").counts
    assert counts == dict.fromkeys(SENTENCES["hindi-conjuncts.pdf"][0].split(), 6) | {"हैं": 12}


def test_headings_alone_are_refused():
    with pytest.raises(InputError, match="no rows"):
        read_corpus(FOLDER / "header-only.csv")


@pytest.mark.parametrize(("name", "metadata", "words", "matrix"), VECTORS)
def test_a_vector_file_gives_its_own_words_and_numbers(name, metadata, words, matrix):
    vectors = load_vectors(FOLDER / name, metadata=metadata and FOLDER / metadata)
    assert vectors.words == words
    assert vectors.matrix.astype(float).round(5).tolist() == matrix


def test_labels_that_are_one_short_are_refused():
    with pytest.raises(InputError, match="a header and 3 labels for 4 vectors"):
        load_vectors(FOLDER / "four.tsv", metadata=FOLDER / "labels-short-by-one.tsv")


def test_every_file_is_tested():
    others = {"hindi-two-pages.pdf", "header-only.csv", "labels-short-by-one.tsv"}
    tested = {*SENTENCES, *others, *(name for case in VECTORS for name in case[:2] if name)}
    assert {path.name for path in FOLDER.glob("[!.]*")} == tested
