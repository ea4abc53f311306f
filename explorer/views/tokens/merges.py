"""How BPE learns, one merge at a time."""

import re

import numpy as np

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex, plain_version
from explorer.figures.panels import Bars, Text
from explorer.figures.safe import Html
from explorer.text import bpe
from explorer.text.token_study import TokenStudy
from explorer.views.common.texts import choose_source
from explorer.views.page import Page
from explorer.views.tokens.analysis.tokenizing import MergeStep, replay_merges
from explorer.views.tokens.controls import (
    about_bytes,
    about_rests,
    bpe_labels,
    choose_sentence,
    id_labels,
    learned_from,
    read_sentence,
    study_of,
)

STRAY_BYTE = re.compile(r"\[\d+\]")  # As `spell` writes one.


def merges(page: Page) -> Figure:
    source = choose_source(page)
    sentence = read_sentence(page, choose_sentence(page, source))
    study = study_of(page, source.corpus)

    steps = replay_merges(study.vocabularies, sentence)
    page.step(len(steps))
    page.remark(explain_bytes(sentence, study, steps))

    byte_count = len(sentence.encode(errors="replace"))
    frames = [
        Frame(
            [rival_bars(step), merged_sentence(step)],
            notice=describe(step, byte_count),
            label=f"Merge {number}",
        )
        for number, step in enumerate(steps, start=1)
    ]
    formula = Latex(
        r"\text{next merge} = \arg\max_{(a, b)} \text{count}(a, b) \qquad "
        rf"\text{{the first: }} {steps[0].count}"
    )
    return Figure(
        frames,
        pace=500,
        notes=[safe.sentences(learned_from(study), describe_rest(study, steps))],
        maths=[formula],
        code=[plain_version(bpe.learn_merges_plainly), bpe.merge_pair],
    )


def explain_bytes(sentence: str, study: TokenStudy, steps: list[MergeStep]) -> Html:
    """The example is from the sentence, or from the text if only its pairs show stray bytes."""
    pairs = "".join(left + right for step in steps for left, right, _ in step.rivals)
    in_text = about_bytes(study.vocabularies.characters) if STRAY_BYTE.search(pairs) else ""
    return safe.sentences(about_bytes(sentence) or in_text, about_rests(steps[0].sentence))


def rival_bars(step: MergeStep) -> Bars:
    return Bars(
        [f"{safe.visible(left)} + {safe.visible(right)}" for left, right, _ in step.rivals],
        np.array([count for _, _, count in step.rivals]),
        lit=[0],
        digits=0,
        title="The commonest pairs in the text (· is a space)",
        width=22,
    )


def merged_sentence(step: MergeStep) -> Text:
    return Text(
        bpe_labels(step.sentence),
        colours=["query" if id_ == step.token_id else "" for id_ in step.sentence.ids],
        under=id_labels(step.sentence),
        quantity="id",
        title=f"Your sentence, now {safe.count(len(step.sentence.ids), 'token')}",
        width=30,
    )


def describe(step: MergeStep, byte_count: int) -> Html:
    return safe.fill(
        "{left} followed by {right} {standing} the commonest pair, at {count:,}. BPE merges the "
        "two into a new token, {token}, with the id {id}. {remark}",
        left=safe.word(safe.visible(step.pair[0])),
        right=safe.word(safe.visible(step.pair[1])),
        standing="now ties for" if step.is_tied else "is now",
        count=step.count,
        id=step.token_id,
        token=safe.word(safe.visible(step.token)),
        remark=describe_bytes(step) or f"Your sentence began as {safe.count(byte_count, 'byte')}.",
    )


def describe_bytes(step: MergeStep) -> str:
    if not step.is_whole:
        return "A number in brackets is a byte, which is only a part of a character."
    return "That puts the bytes of a character together." if step.joins_stray_bytes else ""


def describe_rest(study: TokenStudy, steps: list[MergeStep]) -> str:
    learned = len(study.vocabularies.merges)
    if learned > len(steps):
        return f"These are the first {len(steps)} of {learned:,} merges."
    return f"After {safe.count(learned, 'merge')}, no pair occurs twice."
