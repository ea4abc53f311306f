"""What the stand-ins need from the real packages, worked out when a site is built.

A browser lacks some compiled packages. The folder `stand_ins` is on `sys.path` there and nowhere
else, and holds a small module under the name of each.
"""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

import regex
from safetensors import deserialize

from explorer import locations
from explorer.cards import Card
from explorer.embeddings import store
from explorer.text.words import split_sentences

STAND_INS = Path(__file__).with_name("stand_ins")
LARGE_TENSOR = 2_000_000  # Bytes.
PROPERTY = regex.compile(r"\\p\{[\w=]+\}")


def data_files(packages: Mapping[str, Path]) -> dict[str, bytes]:
    """The files to put beside the stand-ins. `packages` has each npm package's folder."""
    listed = packages["cldr-segments-full"] / "segments" / "en" / "suppressions.json"
    return {
        "regex_ranges.json": json.dumps(character_ranges(), separators=(",", ":")).encode(),
        "icu4py/abbreviations.json": json.dumps(abbreviations(listed)).encode(),
        "umap/umap-js.min.js": (packages["umap-js"] / "lib" / "umap-js.min.js").read_bytes(),
        "umap/LICENSE": (packages["umap-js"] / "LICENSE").read_bytes(),
    }


def character_ranges() -> dict[str, list[tuple[int, int]]]:
    """For each class of characters that the source names, the first and last of each run."""
    escapes = {r"\s", r"\w", r"\d"}
    for path in locations.PACKAGE.rglob("*.py"):
        escapes.update(PROPERTY.findall(path.read_text(encoding="utf-8")))
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    return {
        escape: [(run.start(), run.end() - 1) for run in regex.finditer(f"{escape}+", everything)]
        for escape in sorted(escapes)
    }


def abbreviations(listed: Path) -> list[str]:
    """Those in CLDR's list after which ICU does keep a sentence going. It passes over some."""
    entries = json.loads(listed.read_bytes())["segments"]["segmentations"]["SentenceBreak"]
    candidates = sorted(entry["suppression"] for entry in entries["standard"])
    return [each for each in candidates if len(split_sentences(f"{each} Then")) == 1]


def split_tensors(path: Path) -> dict[str, bytes]:
    """The files that a site keeps for a bundled safetensors file, by name.

    Large tables of word vectors are kept apart, since a page seldom needs both. Any other file
    stays as it is.
    """
    content = path.read_bytes()
    tensors = {name: bytes(tensor["data"]) for name, tensor in deserialize(content)}
    is_large = max(map(len, tensors.values())) > LARGE_TENSOR
    if not is_large or Card.load(path.parent).kind != store.KIND:
        return {path.name: content}
    header = content[: len(content) - sum(map(len, tensors.values()))]
    return {path.name: header} | {f"{path.name}.{name}": data for name, data in tensors.items()}
