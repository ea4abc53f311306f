"""Which heads link two tokens: all of them, ranked by the weight that one gives the other."""

from collections.abc import Collection
from dataclasses import dataclass

from explorer.attention.head_scores import Scores, ranked
from explorer.attention.trace import AttentionMap


@dataclass(frozen=True)
class HeadLink:
    query: int
    key: int
    weights: Scores
    ranking: list[tuple[int, int]]  # Every (layer, head), the highest weight first.
    is_masked: bool
    even_share: float  # What the key would get from a head that treated all keys alike.


def rank_by_link(attention: AttentionMap, query: int, key: int) -> HeadLink:
    weights = attention.weights[:, :, query, key]
    is_visible = attention.mask[query] == 0
    return HeadLink(
        query=query,
        key=key,
        weights=weights,
        ranking=ranked(weights),
        is_masked=not is_visible[key],
        even_share=1 / int(is_visible.sum()),
    )


def most_linked_key(attention: AttentionMap, query: int, specials: Collection[str]) -> int:
    """The key that some head gives most, preferring a word that is not next to the query.

    The first token is passed over even where it is a word, as in GPT-2, since it is the sink.
    """
    strongest = attention.weights[:, :, query].max(axis=(0, 1))

    def interest(key: int) -> tuple[bool, bool, bool, float]:
        token = attention.key_tokens[key]
        is_word = key > 0 and token not in specials and any(map(str.isalnum, token))
        is_near = attention.key_tokens == attention.query_tokens and abs(key - query) <= 1
        return bool(strongest[key] > 0), is_word, not is_near, strongest[key]

    return max(range(len(strongest)), key=interest)
