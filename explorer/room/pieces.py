"""A picture in pieces, each compressed once and named by its hash.

A phone keeps the pieces that it has been sent. From one word on the map to the next, the list of
words and their places stay the same, so only a few kilobytes have to cross the hall's Wi-Fi.
"""

import gzip
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

SMALLEST = 4_000  # Bytes. A smaller part is not worth a name of its own.
MOST_PARTS = 12


@dataclass(frozen=True)
class Piece:
    name: str
    compressed: bytes


def cut(envelope: bytes, known: Iterable[Piece] = ()) -> list[Piece]:
    """End to end they are the envelope again. Those that are `known` are not compressed anew."""
    largest = sorted(_parts(envelope), key=len)[-MOST_PARTS:]
    cuts = {edge for part in largest if len(part) >= SMALLEST for edge in (part.start, part.stop)}
    made = {piece.name: piece for piece in known}
    pieces = []
    for start, stop in pairwise(sorted({0, *cuts, len(envelope)})):
        content = envelope[start:stop]
        name = hashlib.sha256(content).hexdigest()[:16]
        if name not in made:
            made[name] = Piece(name, gzip.compress(content, compresslevel=6, mtime=0))
        pieces.append(made[name])
    return pieces


def _parts(envelope: bytes) -> Iterable[range]:
    """Where its long lists and its arrays lie. See `figures/packing.py`."""
    end = 4 + int.from_bytes(envelope[:4], "little")
    header = json.loads(envelope[4:end])
    start = 0
    for each in header["shared"]:
        if isinstance(each, list):
            text = json.dumps(each, separators=(",", ":")).encode()
            start = envelope.index(text, start, end)
            yield range(start, start + len(text))
    for _, size, *_ in header["arrays"]:
        yield range(end, end + 4 * size)
        end += 4 * size
