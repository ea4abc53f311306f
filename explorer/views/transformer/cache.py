"""What Generate and Chat both say of the key-value cache."""

from collections.abc import Sequence

from explorer.figures import safe
from explorer.figures.figure import Latex
from explorer.figures.safe import Html
from explorer.views.common.formulas import Maths

ABOUT_THE_CACHE = Html(
    "The <i>cache</i> keeps each token's keys and values, which later tokens cannot change, so "
    "a step need read only the newest token. It has a row for each layer, and a stronger colour is "
    "a longer vector."
)


def size_of_a_column(layers: int, heads: int, d_head: int) -> Maths:
    return [
        "Each column of the cache holds a key and a value, for each layer and each head that has "
        "keys of its own:",
        Latex(
            rf"2 \times {layers} \text{{ layers}} \times {heads} \text{{ heads}} \times {d_head} "
            rf"= {2 * layers * heads * d_head} \text{{ numbers for each token}}"
        ),
    ]


def work_saved(newly_read: Sequence[int], in_view: Sequence[int]) -> Maths:
    """Each has a count of tokens for every step."""
    return [
        f"To write all of this, {safe.count(sum(newly_read), 'token')} went through the layers. "
        f"Without the cache, every step would read all that is in view, which makes "
        f"{sum(in_view):,}. Either way, each new query still meets every key.",
        Latex(rf"{as_a_sum(newly_read)} \qquad \text{{against}} \qquad {as_a_sum(in_view)}"),
    ]


def as_a_sum(counts: Sequence[int]) -> str:
    r"""Terms are left out where they go on in the same way.

    >>> as_a_sum([8, 9, 10, 11, 12]), as_a_sum([8, 1, 5])
    ('8 + 9 + \\cdots + 12 = 50', '8 + 1 + 5 = 14')
    """
    terms = [str(count) for count in counts[:2]]
    for at in range(2, len(counts)):
        rise = counts[at - 1] - counts[at - 2]
        goes_on = list(counts[at : at + 2]) == [counts[at - 1] + rise, counts[at - 1] + 2 * rise]
        if not goes_on:
            terms.append(str(counts[at]))
        elif terms[-1] != r"\cdots":
            terms.append(r"\cdots")
    return f"{' + '.join(terms)} = {sum(counts)}"
