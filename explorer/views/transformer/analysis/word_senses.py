"""One word in several sentences: how its vector comes to differ, layer by layer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from explorer.attention.trace import Trace
from explorer.errors import InputError
from explorer.models.interface import Model
from explorer.operations import unit_rows
from explorer.shapes import Float
from explorer.text.corpus import Corpus
from explorer.text.words import mark_word

REACH = 20  # Tokens that are read on each side of the word.
NEARBY = 1000  # Characters in which to look for them.
EXCERPT = 26  # Characters that are shown on each side.
SAME = 1e-4  # A distance that rounding can make.


@dataclass(frozen=True)
class Use:
    """The word in one sentence."""

    sense: int
    excerpt: tuple[str, str, str]  # What comes before it, the word, and what comes after.
    ids: list[int]  # What the model reads, with its special tokens.
    start: int  # The word's own tokens are ids[start:stop].
    stop: int
    is_cut: bool  # Whether some of the sentence is beyond reach.
    is_repeated: bool  # Whether the word comes again in it.

    @property
    def own_ids(self) -> tuple[int, ...]:
        return tuple(self.ids[self.start : self.stop])


@dataclass(frozen=True)
class Parting:
    """The uses at each stage: as they enter the first layer, and as they leave each layer."""

    pair: tuple[int, int]  # The two uses that the others are measured against.
    cosines: Float[np.ndarray, "stage use use"]
    # Along the line through the pair, from its middle. The pair's gap is their true distance.
    heights: Float[np.ndarray, "stage use"]

    @property
    def pair_cosines(self) -> Float[np.ndarray, " stage"]:
        return self.cosines[:, self.pair[0], self.pair[1]]


@dataclass(frozen=True)
class Sorting:
    """Whether the uses outside the pair go by their senses, at one stage."""

    others: int
    on_their_side: int  # Those that are nearer to the pair's use of their own sense.
    within: float  # The mean cosine of two uses of one sense.
    between: float


def sentences_with(corpus: Corpus, word: str, most: int) -> list[int]:
    """The numbers of the first sentences that hold it. `word` is as for `find_use`."""
    first = word.partition(" ")[0]
    holding = (
        number
        for number, words in enumerate(corpus.sentences)
        if first in words and f" {word} " in f" {' '.join(words)} "
    )
    return list(islice(holding, most))


def find_use(model: Model, sentence: str, word: str, sense: int = 0) -> Use | None:
    """The first use, if any. `word` is as `split_words` gives it, or several such with spaces."""
    if model.family == "translator":
        raise InputError("A translator's vectors are those of its French. Choose another model.")
    words = word.split()
    # A first word is given a space too, or it would be other tokens than in mid-sentence.
    pieces, marks = zip(*mark_word(" " + sentence.strip(), *words), strict=True)
    marked = [at for at, is_marked in enumerate(marks) if is_marked]
    if not marked:
        return None
    first, last = marked[0], marked[len(words) - 1]
    lead = "".join(pieces[:first])[-NEARBY:]
    spelling = "".join(pieces[first : last + 1])
    rest = "".join(pieces[last + 1 :])[:NEARBY]

    before = model.encode(lead.strip())
    own = model.encode(f" {spelling}" if lead.endswith(" ") else spelling)
    after = model.encode(rest)
    opening_specials = model.frame([-1]).index(-1)
    start = opening_specials + len(before[-REACH:])
    return Use(
        sense=sense,
        excerpt=_excerpt(lead, spelling, rest),
        ids=model.frame([*before[-REACH:], *own, *after[:REACH]]),
        start=start,
        stop=start + len(own),
        is_cut=max(len(before), len(after)) > REACH,
        is_repeated=len(marked) > len(words),
    )


def _excerpt(lead: str, spelling: str, rest: str) -> tuple[str, str, str]:
    before = lead.lstrip()
    after = rest.rstrip()
    if len(before) > EXCERPT:
        before = "…" + before[-EXCERPT:].split(" ", 1)[-1]
    if len(after) > EXCERPT:
        after = after[:EXCERPT].rsplit(" ", 1)[0] + "…"
    return before, spelling, after


def compare_uses(uses: Sequence[Use], traces: Sequence[Trace]) -> Parting:
    """Two uses or more, each with the trace of its ids. A word's vector is its tokens' mean."""
    vectors = [
        trace.residual[:, use.start : use.stop].mean(axis=1)
        for use, trace in zip(uses, traces, strict=True)
    ]
    directions = unit_rows(np.stack(vectors, axis=1))
    cosines = directions @ directions.transpose(0, 2, 1)
    first, second = _choose_pair(uses, cosines[-1])

    gap = directions[:, first] - directions[:, second]
    distance = np.linalg.norm(gap, axis=-1, keepdims=True)
    line = np.where(distance > SAME, gap / np.maximum(distance, SAME), 0)
    heights = np.einsum("sud,sd->su", directions, line)  # Two unit vectors' middle is at zero.
    return Parting((first, second), cosines, heights)


def _choose_pair(uses: Sequence[Use], cosines: Float[np.ndarray, "use use"]) -> tuple[int, int]:
    """The first use of each sense. Where there is only one sense, the two least alike."""
    senses = [use.sense for use in uses]
    if len(set(senses)) > 1:
        return senses.index(0), senses.index(1)
    return min(combinations(range(len(uses)), 2), key=lambda pair: cosines[pair])


def sort_by_sense(uses: Sequence[Use], parting: Parting, stage: int) -> Sorting | None:
    """None without two senses and a third use: two uses differ, whatever they mean."""
    senses = np.array([use.sense for use in uses])
    if len(uses) < 3 or len(set(senses)) < 2:
        return None
    is_on_its_side = parting.heights[stage] * np.where(senses == 0, 1, -1) > SAME
    same_sense = senses[:, None] == senses
    cosines = parting.cosines[stage]
    return Sorting(
        others=len(uses) - 2,
        on_their_side=int(np.delete(is_on_its_side, parting.pair).sum()),
        within=float(cosines[same_sense & ~np.eye(len(uses), dtype=bool)].mean()),
        between=float(cosines[~same_sense].mean()),
    )
