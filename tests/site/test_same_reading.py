"""The stand-ins at work in Pyodide: reading files, cutting tokens and laying out maps."""

import inspect
import json
from base64 import b64encode

import numpy as np
import pytest

from explorer import locations
from explorer.projection.distortion import judge
from explorer.projection.methods import project
from tests.site.asking import call_in_site
from tests.text import writers

SCRIPTS = {
    "English": "Mr. Bennet didn't know it's 3.14, e.g. at example.com.  She'll see\n\n\tsoon!",
    "French": "L’été, où l’œuf coûte 2 €, nai\u0308ve Zoë s'en va. «Très bien», dit-elle.",
    "Russian": "Все люди рождаются свободными. Они наделены разумом и совестью.",
    "Hindi": "सभी मनुष्यों को गौरव और अधिकारों के मामले में स्वतन्त्रता प्राप्त है। १२३",
    "Arabic": "يُولَدُ جميع الناس أحرارًا متساوين في الكرامة والحقوق. ١٢٣",
    "Chinese": "我们去北京。他们也去北京。東京タワーに行きました。",
    "Thai": "เราทุกคนเกิดมาอย่างอิสระ",
    "emoji": "So 👩‍👩‍👧 and 🇫🇷 met 𝐀𝐁 ½ ²\u00a0times\u200b.",
}
PROSE = "\n".join(
    path.read_text(encoding="utf-8") for path in sorted((locations.SAMPLES / "topics").iterdir())
).encode("ascii", errors="ignore")
PARAGRAPHS = [line for line in PROSE.decode().splitlines() if len(line) > 80][:20]
TABLE = [f'{number};Ann;"{each.replace(chr(34), "")}"' for number, each in enumerate(PARAGRAPHS)]
FILES = {
    "wrapped.txt": writers.txt(PARAGRAPHS),
    "scripts.txt": "\n\n".join(SCRIPTS.values()).encode(),
    "windows.txt": (SCRIPTS["Russian"] * 9).encode("cp1251"),
    "notes.md": f"# Notes\n\n- *One* [link](a.html)\n\n```\ncode\n```\n\n{PARAGRAPHS[0]}".encode(),
    "reviews.csv": "\n".join(["id;author;review", *TABLE]).encode(),
    "paper.pdf": writers.pdf(PARAGRAPHS),
}
TOKENIZERS = sorted(
    file.relative_to(locations.PRETRAINED).as_posix()
    for file in locations.PRETRAINED.glob("*/*tokenizer.json")
)


# These three run in both places, so each imports what it needs.


def read(name, content):
    from base64 import b64decode

    from explorer.text.reading import read_files

    corpus = read_files([(name, b64decode(content))])
    columns = {heading: corpus.column(heading) for heading in corpus.column_names}
    texts = [list(each) for each in (corpus.documents, corpus.lines, corpus.sentences)]
    return [*texts, columns, corpus.notes, corpus.digest]


def tokenize(file, texts):
    from explorer import locations
    from explorer.text.bpe import Tokenizer

    tokenizer = Tokenizer.load(locations.PRETRAINED / file)
    return [[ids, tokenizer.labels(ids)] for ids in map(tokenizer.encode, texts)]


def lay_out(points, seed):
    from explorer.projection.methods import project

    return project(points, "umap", seed).tolist()


@pytest.fixture(scope="module")
def points(skipgram):
    return skipgram.unit[:400]


@pytest.fixture(scope="module")
def in_pyodide(built_site, points):
    """Each call's result, from one start of Pyodide."""
    calls = {name: ["read", name, b64encode(each).decode()] for name, each in FILES.items()}
    calls |= {file: ["tokenize", file, list(SCRIPTS.values())] for file in TOKENIZERS}
    calls |= {("map", n): ["lay_out", points.tolist(), seed] for n, seed in enumerate([0, 0, 1])}
    source = "\n".join(map(inspect.getsource, [read, tokenize, lay_out]))
    source += "import json\ndef run(name, *values): return json.dumps(globals()[name](*values))"
    results = call_in_site(built_site, source, list(calls.values()))
    return dict(zip(calls, map(json.loads, results), strict=True))


@pytest.mark.parametrize("name", FILES)
def test_a_file_gives_the_same_corpus(in_pyodide, name):
    assert in_pyodide[name] == read(name, b64encode(FILES[name]))


@pytest.mark.parametrize("file", TOKENIZERS)
def test_a_bundled_tokenizer_gives_the_same_tokens_in_every_script(in_pyodide, file):
    assert in_pyodide[file] == tokenize(file, SCRIPTS.values())


def test_the_stand_in_for_umap_keeps_neighbours_far_better_than_pca(in_pyodide, points):
    by_umap = judge(points, np.array(in_pyodide["map", 0]))
    by_pca = judge(points, project(points, "pca"))
    assert by_umap.kept > 1.5 * by_pca.kept
    assert by_umap.trustworthiness > 0.85


def test_a_seed_decides_the_map(in_pyodide):
    assert in_pyodide["map", 0] == in_pyodide["map", 1] != in_pyodide["map", 2]
