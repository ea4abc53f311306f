"""One head on two sentences that begin alike. It opens where the two differ most."""

from functools import partial

import numpy as np

from explorer.analysis.head_readings import most_telling_query
from explorer.attention.head_scores import ranked
from explorer.attention.trace import AttentionMap
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.attention import (
    Arcs,
    AttendedText,
    describe_row,
    masked_weights,
    weight_map,
)
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Heat
from explorer.figures.safe import Html
from explorer.models.interface import Model
from explorer.text.words import split_words
from explorer.views.attention.analysis.two_sentences import (
    ROUNDING,
    SharedOpening,
    compare_openings,
    weight_moved,
    with_another_ending,
)
from explorer.views.attention.controls import SHORT, choose_head, usual_head
from explorer.views.attention.experiments import OTHER_SENTENCES, TIRED, TWO_SENTENCES, WIDE
from explorer.views.common.formulas import attention_row
from explorer.views.common.heads import Head, name_of
from explorer.views.common.model_picker import PickedModel, pick_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.common.subject import Subject, choose_map, choose_second, map_of, read_attention
from explorer.views.page import Page

WORTH_OPENING = 0.02  # The least weight that must move, for a token to be the one that is shown.
ABOUT_THE_STREET = (
    "To a reader, “it” is the dog in the first sentence and the street in the second. Only the "
    "last word tells them apart."
)


def two_sentences(page: Page) -> Figure:
    subject = choose_first(page)
    known_word = word_known_to(subject.picked.model)
    usual_other = OTHER_SENTENCES.get(subject.text) or with_another_ending(subject.text, known_word)
    other_text = page.text("other", "Other", usual_other, live=True)
    first = read_attention(page, subject, limit=SHORT)
    usual = opening_head(page, subject.picked, first)
    head = choose_head(page, first, usual)
    second = read_other(page, subject, other_text)
    count = max(len(first.query_tokens), len(second.query_tokens))
    telling = opening_token(first, second, usual)
    token = page.index("token", "The pinned token", count=count, default=telling)

    opening = compare_openings(first, second, head)

    if subject.picked.model.family == "translator":
        maps = [boxed_map(first, head, opening), boxed_map(second, head, opening)]
        frame = Frame(maps, describe_maps(opening, head, subject))
    else:
        panel = arcs_of(first, second, head, opening)
        frame = Frame([panel], panel.notices[token])
    worked = first if token < len(first.query_tokens) else second
    return Figure(
        [frame],
        needs=["layer", "head"],
        notes=[
            ABOUT_THE_STREET if (subject.text, other_text) == (TIRED, WIDE) else "",
            safe.sentences(
                f"This is {name_of(head)} of {subject.picked.name}.",
                safe.in_app("More has the other heads."),
            ),
        ],
        maths=attention_row(worked, head, token),
        code=[compare_openings, type(subject.picked.model).trace_ids],
    )


def choose_first(page: Page) -> Subject:
    """The model goes under More, since two sentences fill the row."""
    with page.popover():
        picked = pick_model(page)
    text = choose_text(page, picked.example_or(TWO_SENTENCES[picked.model.family]), short=True)
    return Subject(picked, text, choose_second(page, picked), choose_map(page, picked))


def word_known_to(model: Model) -> str:
    """One from the text of a model that was trained here. Any other model gives none."""
    words = split_words(model.passage)
    return words[len(words) // 2] if words else ""


def opening_head(page: Page, picked: PickedModel, attention: AttentionMap) -> Head:
    """It is found on the page's own example, so that it stays as it is while the visitor types."""
    if picked.trained_key or picked.model.family == "translator":
        return usual_head(picked, len(attention.weights))
    return page.compute(("head that moves", picked.name), partial(head_that_moves_most, picked))


def head_that_moves_most(picked: PickedModel) -> Head:
    model = picked.model
    example = TWO_SENTENCES[model.family]
    first, second = (
        picked.trace(model.frame(model.encode(text))).maps["self"]
        for text in (example, OTHER_SENTENCES[example])
    )
    return ranked(weight_moved(first, second).max(axis=-1))[0]


def opening_token(first: AttentionMap, second: AttentionMap, head: Head) -> int:
    moved = weight_moved(first, second)[head]
    return int(moved.argmax()) if moved.max() >= WORTH_OPENING else most_telling_query(first, head)


def read_other(page: Page, subject: Subject, text: str) -> AttentionMap:
    if not text.strip():
        raise InputError("Type the other sentence, to compare with the first.")
    model = subject.picked.model
    passage = read_passage(page, model, text, limit=SHORT, second=subject.second, slides=False)
    if passage.total > passage.limit:
        page.remark(f"Only the first {passage.limit} tokens of the other sentence are read.")
    return map_of(subject, passage.ids)


def arcs_of(first: AttentionMap, second: AttentionMap, head: Head, opening: SharedOpening) -> Arcs:
    one, other = (
        AttendedText(safe.visible_all(each.query_tokens), masked_weights(each, head))
        for each in (first, second)
    )
    count = max(len(one.tokens), len(other.tokens))
    notices = [describe_token(one, other, token, opening) for token in range(count)]
    return Arcs([one, other], notices)


def describe_token(
    one: AttendedText, other: AttendedText, token: int, opening: SharedOpening
) -> Html:
    def row_of(text: AttendedText, *, sinks: bool) -> Html:
        query = min(token, len(text.tokens) - 1)  # A shorter sentence shows its last token.
        return describe_row(text.tokens, text.tokens, query, text.weights[query], sinks=sinks)

    if opening.are_same:
        return safe.sentences("The sentences are the same.", row_of(one, sinks=True))
    if token < opening.length and opening.is_causal and not row_changes(one, other, token):
        reason = "It does just the same in both sentences: the mask hides the words that differ."
        return safe.sentences(row_of(one, sinks=True), reason)
    above, below = row_of(one, sinks=False), row_of(other, sinks=False)
    reason = ""
    if token < opening.length and row_changes(one, other, token):
        reason = "With no mask, later words can change it."
    elif looks_elsewhere(one, other, token):
        reason = "The head is the same, but it works out its weights afresh for each text."
    return safe.sentences("Above,", above, "Below,", below, reason)


def looks_elsewhere(one: AttendedText, other: AttendedText, token: int) -> bool:
    if token >= min(len(one.tokens), len(other.tokens)):
        return False
    return bool(np.nanargmax(one.weights[token]) != np.nanargmax(other.weights[token]))


def row_changes(one: AttendedText, other: AttendedText, token: int) -> bool:
    width = min(len(one.tokens), len(other.tokens))
    change = one.weights[token, :width] - other.weights[token, :width]
    return bool(np.nanmax(np.abs(change)) >= ROUNDING)


def boxed_map(attention: AttentionMap, head: Head, opening: SharedOpening) -> Heat:
    """The first row that the sentences do not share is boxed, if this one has such a row."""
    goes_on = opening.length < len(attention.query_tokens)
    return weight_map(attention, head, lit=[opening.length] if goes_on else [])


def describe_maps(opening: SharedOpening, head: Head, subject: Subject) -> str:
    # A translator's decoder has its output as its queries.
    is_output = subject.map in ("cross", "decoder")
    texts = "sentences"
    if is_output:
        texts = "translations" if subject.picked.is_bundled else "outputs"
    if not opening.length:
        return f"The {texts} differ from their first token on. Begin them alike, to compare rows."
    shared = f"have {safe.count(opening.length, 'token')} in common before the boxed row"
    if opening.are_same:
        shared = "are the same, token for token"
    finding = describe_finding(opening, is_output)
    return f"The {texts} {shared}. In those rows of {name_of(head)}, {finding}."


def describe_finding(opening: SharedOpening, is_output: bool) -> str:
    if opening.has_changed:
        size = safe.number(opening.largest_change, 3 if opening.largest_change >= 0.001 else 5)
        reason = "the decoder reads all of the input" if is_output else "they see the rest too"
        return f"weights differ by up to {size}, because {reason}"
    if opening.are_same:
        return "no weight differs"
    if opening.is_causal and not is_output:
        return "no weight differs: under a causal mask, what comes later cannot matter"
    if opening.is_causal:
        return "no weight differs: the causal mask hides the later output"
    return "no weight differs by as much as 0.00001, though no mask hides the rest from them"
