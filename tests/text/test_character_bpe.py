import json

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.text import character_bpe
from explorer.text.bpe import Tokenizer
from explorer.text.character_bpe import UNKNOWN_ID, CharacterTokenizer

TEXTS = {
    "Russian": "Молодая рыжая собака бегала взад и вперёд по тротуару. ",
    "Hindi": "प्रत्येक व्यक्ति को जीवन, स्वाधीनता और वैयक्तिक सुरक्षा का अधिकार है। ",
    "Chinese": "那猴在山中，卻會行走跳躍，食草木，飲澗泉。",
    "Thai": "เราทุกคนเกิดมาอย่างอิสระ ",
    "emoji": "A family 👨‍👩‍👧, a flag 🇫🇷🇩🇪, a key 1️⃣, cafe\u0301.\r\n",
}
AWKWARD = "ab 1.\n\r\u0301\u200d\ufe0fक्षि我👩🇫🇷\u0600ᄀ\u1161"


def characters(text):
    return regex.findall(r"\X", text)


def test_a_worked_example():
    tokenizer = CharacterTokenizer.learn("да да дар", merges=9)
    assert list(tokenizer.alphabet) == ["д", "а", " ", "р"]
    assert list(tokenizer.merges) == [(1, 2), (3, 5)]  # да three times, then " да" twice.
    assert tokenizer.encode("рад дар") == [4, 2, 1, 6, 4]
    assert len(tokenizer) == 1 + 4 + 2 + 1


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
@pytest.mark.parametrize("merges", [0, 7, 500])
def test_no_token_is_part_of_a_character(text, merges):
    tokenizer = CharacterTokenizer.learn(text * 3, merges)
    labels = tokenizer.labels(tokenizer.encode(text))
    assert [each for label in labels for each in characters(label)] == characters(text)
    assert (len(labels) < len(characters(text))) == (merges > 0)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(AWKWARD, min_size=1, max_size=15))
def test_any_text_is_spelled_back_in_whole_characters(text):
    tokenizer = CharacterTokenizer.learn(text, merges=5)
    ids = tokenizer.encode(text)
    assert tokenizer.decode(ids) == text
    assert [each for label in tokenizer.labels(ids) for each in characters(label)] == characters(
        text
    )


def test_on_ascii_it_learns_what_bytes_learn():
    text = " ".join(["low"] * 17 + ["newest"] * 7 + ["xyz"] * 3)
    ours, bytewise = CharacterTokenizer.learn(text, 99), Tokenizer.train([text], 999)
    assert len(ours.merges) == len(bytewise.merges)
    assert ours.labels(ours.encode(text)) == bytewise.labels(bytewise.encode(text))


def test_a_character_that_the_text_never_used_is_one_unknown_token():
    tokenizer = CharacterTokenizer.learn("कक कक", merges=1)
    assert tokenizer.labels(tokenizer.encode("कि👩‍👧क")) == ["<unk>", "<unk>", "क"]
    assert tokenizer.unknown_in("कि👩‍👧क") == ["कि", "👩‍👧"]
    assert tokenizer.decode([UNKNOWN_ID]) == "□"


def test_held_out_text_lends_its_characters_and_no_pairs():
    tokenizer = CharacterTokenizer.learn("ab ab", merges=9, also_spell=" zz zz zz zz")
    assert tokenizer.labels(tokenizer.encode("abzz")) == ["ab", "z", "z"]


def test_the_rarest_characters_beyond_the_limit_are_unknown_and_never_merged(monkeypatch):
    monkeypatch.setattr(character_bpe, "MOST_CHARACTERS", 2)
    tokenizer = CharacterTokenizer.learn("aaaa aaaa ax ax a", merges=9)
    assert tokenizer.unknown_in("a x") == ["x"]
    assert all(UNKNOWN_ID not in pair for pair in tokenizer.merges)


def test_it_is_saved_and_loaded(tmp_path):
    tokenizer = CharacterTokenizer.learn(TEXTS["Hindi"] * 2, merges=9)
    tokenizer.save(tmp_path / "tokenizer.json")
    loaded = CharacterTokenizer.load(tmp_path / "tokenizer.json")
    assert (loaded.pieces, loaded.merges) == (tokenizer.pieces, tokenizer.merges)


def test_merges_that_double_for_ever_are_refused():
    doubling = json.dumps({"alphabet": ["a"], "merges": [[n, n] for n in range(1, 99)]})
    with pytest.raises(ValueError, match="no text gives"):
        CharacterTokenizer.from_fields(json.loads(doubling))
