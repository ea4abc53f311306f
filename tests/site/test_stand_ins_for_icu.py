"""The stand-in for `icu4py`, with its JavaScript run in Chromium, against the real package."""

import json
import runpy
import shutil
import sys
from types import SimpleNamespace

import pytest
from icu4py import breakers as real

from explorer import locations
from explorer.site.stand_in_data import STAND_INS, abbreviations
from explorer.text.words import LOCALE

# From CLDR's list. ICU passes over "A." and "Lt.", which also begin longer ones.
LISTED = ["Mr.", "Mrs.", "A.", "A.M.", "G.", "Lt.", "Lt.Cdr.", "U.S."]
AWKWARD = [
    "See e.g. example.com, a:b, 3.14, 1:2, ａ．ｂ and S:t Eriksgatan.",
    "Mr. Bennet came. Mrs.  Long sat. A. Smith and G. Smith met Lt. Hay in the U.S. Then Mr.\nX.",
    "👩‍👩‍👧 Mr. 𝐀𝐁 left.😀 So 🇫🇷🇩🇪 won.\r\n\0\n\ufeffNext\u2028line\rEnd",
    "孙悟空大闹天宫。东京タワーに行きました。ภาษาไทยไม่มีช่องว่าง सभी मनुष्य स्वतंत्र हैं। Да, צה״ל.",
    "",
]


@pytest.fixture(scope="module")
def ours(running_chromium, tmp_path_factory):
    folder = shutil.copytree(STAND_INS / "icu4py", tmp_path_factory.mktemp("icu") / "icu4py")
    entries = {"SentenceBreak": {"standard": [{"suppression": each} for each in LISTED]}}
    (folder / "cldr.json").write_text(json.dumps({"segments": {"segmentations": entries}}))
    (folder / "abbreviations.json").write_text(json.dumps(abbreviations(folder / "cldr.json")))
    with running_chromium.new_page() as page, pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "js", bridge_to(page))
        yield runpy.run_path(folder / "breakers.py")


def bridge_to(page):
    """As much of Pyodide's `js` as the stand-in uses."""

    def split(*arguments):
        script = "([source, kind, text]) => JSON.stringify(eval(source)(kind)(text))"
        return SimpleNamespace(to_py=lambda: json.loads(page.evaluate(script, arguments)))

    return SimpleNamespace(eval=lambda source: lambda kind: lambda text: split(source, kind, text))


@pytest.mark.parametrize("breaker", ["WordBreaker", "SentenceBreaker"])
@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_texts_split_alike(ours, breaker, text):
    assert ours[breaker](text, LOCALE) == list(getattr(real, breaker)(text, LOCALE))


def test_the_samples_split_into_the_same_words(ours):
    for path in locations.SAMPLES.rglob("*.txt"):
        text = path.read_text(encoding="utf-8")[:200_000]
        assert ours["WordBreaker"](text, LOCALE) == list(real.WordBreaker(text, LOCALE))
