"""Heads forming, in snapshots that were recorded while the model was trained."""

from dataclasses import replace
from functools import partial

from explorer import bundled
from explorer.attention import head_scores
from explorer.attention.trace import AttentionMap
from explorer.cards import find_folder
from explorer.figures.attention import weight_map
from explorer.figures.figure import Figure, Frame, ran_earlier
from explorer.training.timelapse import Timelapse, load_timelapse
from explorer.views.attention.controls import Head, name_of, read_head
from explorer.views.attention.experiments import STUDIED_MODEL
from explorer.views.attention.head_grid import CHOOSING_A_HEAD, head_grid
from explorer.views.common.formulas import attention_row
from explorer.views.page import Page


def timelapse(page: Page) -> Figure:
    record = page.compute("timelapse", partial(load_timelapse, find_folder(STUDIED_MODEL)))
    sentences = {str(number): text.strip() for number, text in enumerate(record.probes)}
    probe = int(page.menu("probe", "Sentence", sentences, "3", width=38))
    head = read_head(
        page, record.induction[0].shape, bundled.known_head(STUDIED_MODEL, "induction")
    )
    page.step(len(record.steps), default=len(record.steps) - 1)

    trained = page.model(STUDIED_MODEL).trace(record.probes[probe]).maps["self"]

    frames = [
        snapshot_frame(record, snapshot, replace(trained, weights=weights), head)
        for snapshot, weights in enumerate(record.weights[probe])
    ]
    return Figure(
        frames,
        pace=700,
        needs=["layer", "head"],
        maths=attention_row(trained, head, len(trained.query_tokens) - 1),
        code=[ran_earlier(head_scores.previous_token), ran_earlier(head_scores.induction)],
    )


def snapshot_frame(record: Timelapse, snapshot: int, attention: AttentionMap, head: Head) -> Frame:
    grid = partial(head_grid, quantity="score", clicks=CHOOSING_A_HEAD, width=13)
    panels = [
        weight_map(attention, head, title=f"{STUDIED_MODEL}, {name_of(head)}", width=28),
        grid(record.previous_token[snapshot], title="Previous-token score"),
        grid(record.induction[snapshot], title="Induction score"),
    ]
    label = f"Training step {record.steps[snapshot]:,}"
    return Frame(panels, describe(record, snapshot), label)


def describe(record: Timelapse, snapshot: int) -> str:
    return (
        f"After {record.steps[snapshot]:,} steps of training, the best previous-token score is "
        f"{record.previous_token[snapshot].max():.2f} and the best induction score "
        f"{record.induction[snapshot].max():.2f}. Press play to watch them form, and click a "
        "score to follow that head."
    )
