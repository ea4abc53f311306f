"""A picture in pieces, each compressed once and named by its hash.

A phone keeps the pieces that it has been sent. From one word on the map to the next, the words
and their places differ only at their ends, so only a few kilobytes cross the hall's Wi-Fi.
"""

import gzip
import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

SMALLEST = 4_096  # Bytes. A smaller part is not worth a name of its own.
MOST_PARTS = 8
MOST_BLOCKS = 16  # Of one part.


@dataclass(frozen=True)
class Piece:
    name: str
    compressed: bytes


def cut(envelope: bytes, known: Iterable[Piece] = ()) -> list[Piece]:
    """End to end they are the envelope again. Those that are `known` are not compressed anew."""
    largest = sorted(_parts(envelope), key=len)[-MOST_PARTS:]
    cuts = {edge for part in largest if len(part) >= SMALLEST for edge in _edges(part)}
    made = {piece.name: piece for piece in known}
    pieces = []
    for start, stop in pairwise(sorted({0, *cuts, len(envelope)})):
        content = envelope[start:stop]
        name = hashlib.sha256(content).hexdigest()[:16]
        if name not in made:
            made[name] = Piece(name, gzip.compress(content, compresslevel=6, mtime=0))
        pieces.append(made[name])
    return pieces


def _edges(part: range) -> list[int]:
    """Blocks are measured from its start, so a part that has grown a little keeps most of them."""
    block = SMALLEST
    while len(part) > MOST_BLOCKS * block:
        block *= 2
    return [*part[::block], part.stop]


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
