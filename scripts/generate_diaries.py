"""Write the two sample diaries and their map: python -m scripts.generate_diaries"""

import json
import random
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from explorer import bundled, locations
from explorer.jobs.requests import Outcome
from explorer.projection.methods import project
from explorer.text.portions import Portion
from explorer.views.two_texts.analysis.text_pair import pair_up
from explorer.views.two_texts.analysis.twin_map import align_vocabularies
from explorer.views.two_texts.analysis.word_shifts import compare_usage

GRAMMAR = tomllib.loads(Path(__file__).with_name("diaries.toml").read_text(encoding="utf-8"))
WORDS = 40_000  # In each diary.

WordLists = Mapping[str, list[str]]


def word_lists(diary: str) -> WordLists:
    own = GRAMMAR["diaries"][diary]["words"]
    return {name: words + own.get(name, []) for name, words in GRAMMAR["words"].items()}


def fill(pattern: str, lists: WordLists, chance: random.Random) -> str:
    return re.sub(
        r"\{(\w+)\}", lambda slot: fill(chance.choice(lists[slot[1]]), lists, chance), pattern
    )


def write_sentence(pattern: str, lists: WordLists, chance: random.Random) -> str:
    sentence = re.sub(r"\b([Aa]) (?=[aeiou])", r"\1n ", fill(pattern, lists, chance))
    return sentence[0].upper() + sentence[1:]


def write_diary(diary: str, lists: WordLists, words: int = WORDS, seed: int = 0) -> str:
    """Paragraphs of a few sentences, each on one topic."""
    chance = random.Random(f"{diary} {seed}")
    weights = GRAMMAR["diaries"][diary]["topics"]
    paragraphs = []
    written = 0
    while written < words:
        (topic,) = chance.choices(list(weights), list(weights.values()))
        patterns = chance.sample(GRAMMAR["topics"][topic], chance.randint(3, 6))
        paragraphs.append(" ".join(write_sentence(each, lists, chance) for each in patterns))
        written += len(paragraphs[-1].split())
    return "\n\n".join(paragraphs) + "\n"


def lay_out_diaries() -> list[dict[str, list[float]]]:
    pair = pair_up(*(Portion.whole(bundled.sample(name)).encode() for name in bundled.DIARIES))
    points = align_vocabularies(pair, Outcome.on_the_spot(lambda: compare_usage(pair)).result)
    layout = project(points.unit, "tsne").astype(float).round(2).tolist()
    places: list[dict[str, list[float]]] = [{}, {}]
    for row, text, xy in zip(points.rows, points.texts, layout, strict=True):
        places[text][pair.words[row]] = xy
    return places


def main() -> None:
    for diary in GRAMMAR["diaries"]:
        path = locations.SAMPLES / diary / f"{diary}.txt"
        path.write_bytes(write_diary(diary, word_lists(diary)).encode())
        print(f"Wrote {path}")
    bundled.DIARIES_MAP.write_text(json.dumps(lay_out_diaries()) + "\n", encoding="utf-8")
    print(f"Wrote {bundled.DIARIES_MAP}")


if __name__ == "__main__":
    main()
