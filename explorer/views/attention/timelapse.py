"""Heads forming, in snapshots that were recorded while the model was trained."""

from dataclasses import replace
from functools import partial

from explorer import bundled
from explorer.attention import head_scores
from explorer.attention.trace import AttentionMap
from explorer.cards import find_folder
from explorer.figures import safe
from explorer.figures.attention import weight_map
from explorer.figures.figure import Figure, Frame, Latex, ran_earlier
from explorer.training.timelapse import Timelapse, load_timelapse
from explorer.views.attention.controls import CHOOSING_A_HEAD
from explorer.views.attention.experiments import STUDIED_MODEL
from explorer.views.attention.score_formulas import ABOUT_WEIGHTS, SCORE_FORMULAS
from explorer.views.common.formulas import Maths
from explorer.views.common.heads import Head, head_grid, name_of, read_head
from explorer.views.page import Page

HOW_TO_USE = (
    "Press play to watch the heads form.",
    safe.in_app("Click a score to follow that head."),
)
ABOUT_THE_RECORD = (
    "These snapshots were recorded in training. Nobody set the heads' weights by hand, but spans "
    "of repeated tokens were mixed into the training text, so that an induction head would form "
    "in so small a model. The scores come from fixed texts, whichever sentence is drawn. "
    "Induction is scored on random tokens here, and on words in the head finder, so the two differ."
)


def timelapse(page: Page) -> Figure:
    record = page.compute("timelapse", partial(load_timelapse, find_folder(STUDIED_MODEL)))
    sentences = {str(number): text.strip() for number, text in enumerate(record.probes)}
    probe = int(page.menu("probe", "Sentence", sentences, "3", width=38))
    page.credit_text(f"“{sentences[str(probe)]}”")
    head = read_head(
        page, record.induction[0].shape, bundled.known_head(STUDIED_MODEL, "induction")
    )
    step = page.step(len(record.steps))

    trained = page.model(STUDIED_MODEL).trace(record.probes[probe]).maps["self"]

    frames = [
        snapshot_frame(record, snapshot, replace(trained, weights=weights), head)
        for snapshot, weights in enumerate(record.weights[probe])
    ]
    return Figure(
        frames,
        pace=700,
        needs=["layer", "head"],
        notes=[safe.sentences(*HOW_TO_USE, ABOUT_THE_RECORD)],
        maths=work_out(record, step, head),
        code=[ran_earlier(head_scores.previous_token), ran_earlier(head_scores.induction)],
    )


def snapshot_frame(record: Timelapse, snapshot: int, attention: AttentionMap, head: Head) -> Frame:
    grid = partial(head_grid, quantity="score", clicks=CHOOSING_A_HEAD, width=18)
    panels = [
        weight_map(attention, head, title=f"{STUDIED_MODEL}, {name_of(head)}", width=32),
        grid(record.previous_token[snapshot], title="Looks one token back"),
        grid(record.induction[snapshot], title="Looks at what followed last time"),
    ]
    label = f"Training step {record.steps[snapshot]:,}"
    return Frame(panels, describe(record, snapshot), label)


def work_out(record: Timelapse, snapshot: int, head: Head) -> Maths:
    return [
        f"{ABOUT_WEIGHTS} For {name_of(head)}, at training step {record.steps[snapshot]:,}:",
        Latex(f"{SCORE_FORMULAS['previous']} = {record.previous_token[snapshot][head]:.2f}"),
        Latex(f"{SCORE_FORMULAS['induction']} = {record.induction[snapshot][head]:.2f}"),
    ]


def describe(record: Timelapse, snapshot: int) -> str:
    when = f"After {record.steps[snapshot]:,} steps of training"
    if not record.steps[snapshot]:
        when = "Before any training"
    return (
        f"{when}, the best head scores {record.previous_token[snapshot].max():.2f} for looking one "
        f"token back, and the best for looking at what followed last time (induction) scores "
        f"{record.induction[snapshot].max():.2f}."
    )
