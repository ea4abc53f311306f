"""A figure that is light enough for a notebook, which stores every cell's picture in its file.

A long text loses its smallest weights: at 512 tokens, nine in ten are too faint to see. A heavy
figure of several frames keeps the one that is open. Either says so above its picture.
"""

from bisect import bisect_left
from dataclasses import replace

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Figure
from explorer.figures.heads import Heads
from explorer.figures.packing import pack
from explorer.figures.small_weights import EXACT, LONGEST_GAP, STEPS, narrow
from explorer.shapes import Int

MOST_BYTES = 7_200_000  # In base 64, and with the script, they make a cell of under 10 MB.
CUTS = (0.001, 0.002, 0.003, 0.004, 0.005, 0.006, 0.008, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.5)
KEEPS_ALL = 'The file that .save("figure.html") writes has them all.'


def lighten(figure: Figure) -> Figure:
    """The figure itself, if it is light enough."""
    if len(figure.frames) > 1:
        return _with_open_frame(figure)
    match figure.panels:
        case [Heads() as panel] if len(panel.sent) > 1:
            return _with_large_weights(figure, panel)
    return figure


def _with_open_frame(figure: Figure) -> Figure:
    if len(pack(figure, round_small_weights=True).envelope) <= MOST_BYTES:
        return figure
    told = safe.fill(
        "To keep the notebook small, only this one of {} is here. {}",
        safe.count(len(figure.frames), "picture"),
        KEEPS_ALL,
    )
    return replace(figure, frames=[figure.frame], messages=[*figure.messages, told])


def _with_large_weights(figure: Figure, panel: Heads) -> Figure:
    weights, opened = panel.unmasked, panel.sent.index(panel.opened)
    if 5 * (weights.size + panel.mask.size + panel.thumbnails.size) <= MOST_BYTES:
        return figure  # No weight takes more than five bytes.
    room = MOST_BYTES - narrow(panel.mask).nbytes - narrow(panel.thumbnails).nbytes
    if _bytes_from(0.5 / STEPS, weights) <= room:
        return figure

    named = _named_in_sentences(panel)
    named_weights = np.take_along_axis(weights, named, axis=1)

    def fits(cut: float) -> bool:
        spared = np.count_nonzero(named_weights < cut) + np.count_nonzero(weights[opened] < cut)
        return bool(_bytes_from(cut, weights) + 2 * spared <= room)

    least = CUTS[bisect_left(CUTS, True, hi=len(CUTS) - 1, key=fits)]
    kept = weights * (weights >= least)
    np.put_along_axis(kept, named, named_weights, axis=1)
    kept[opened] = weights[opened]

    lost = 1 - kept.sum(axis=1).sum(dtype=float) / weights.sum(axis=1).sum(dtype=float)
    told = safe.fill(
        "To keep the notebook small, weights under {least} are left out and drawn as 0, except in "
        "the head that is open at first ({name}). Together they are {lost} of all attention. Other "
        "small weights are rounded to four decimals. {advice}",
        least=f"{least:g}",
        name=panel.names[panel.opened].lower(),
        lost=safe.percent(lost),
        advice=KEEPS_ALL,
    )
    return replace(
        figure,
        frames=[replace(figure.frame, columns=[replace(panel, unmasked=kept, least=least)])],
        messages=[*figure.messages, told],
        caption=f"{figure.caption} Weights under {least:g} may be left out.",
    )


def _bytes_from(cut: float, weights: np.ndarray) -> int:
    """The most that `narrow` makes of the weights from `cut` up."""
    written = np.count_nonzero(weights >= cut) + weights.size // LONGEST_GAP + 1
    exact = np.count_nonzero(weights >= max(cut, (EXACT - 0.5) / STEPS))
    return min(weights.size, 2 * int(written)) + 4 * int(exact)


def _named_in_sentences(panel: Heads) -> Int[np.ndarray, "sent cell"]:
    """Each row's first weight and the largest of its others, which `describe_row` speaks of."""
    stops = np.cumsum((panel.mask == 0).sum(axis=1))
    places = []
    for start, stop in zip([0, *stops], stops, strict=False):
        if stop > start:
            places.append(np.full(len(panel.sent), start))
        if stop > start + 1:
            places.append(start + 1 + panel.unmasked[:, start + 1 : stop].argmax(axis=1))
    return np.stack(places, axis=1)
