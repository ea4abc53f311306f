"""One head on two sentences that begin alike."""

from explorer.analysis.two_sentences import SharedOpening, compare_openings, with_another_ending
from explorer.attention.trace import AttentionMap
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.attention import weight_map
from explorer.figures.figure import Figure, Frame
from explorer.figures.panels import Heat
from explorer.views.attention.controls import (
    SHORT,
    Head,
    Subject,
    choose_head,
    choose_subject,
    name_of,
    read_attention,
    read_token,
)
from explorer.views.common.formulas import attention_row
from explorer.views.common.passages import read_passage
from explorer.views.page import Page


def two_sentences(page: Page) -> Figure:
    subject = choose_subject(page)
    page.new_row()
    other_text = page.text("other", "Other sentence", with_another_ending(subject.text), live=True)
    first = read_attention(page, subject, limit=SHORT)
    head = choose_head(page, subject.picked, first)
    token = read_token(page, subject.picked, first)

    second = read_other(page, subject, other_text)
    opening = compare_openings(first, second, head)

    panels = [boxed_map(first, head, opening), boxed_map(second, head, opening)]
    return Figure(
        [Frame(panels, describe(opening, head, subject))],
        needs=["layer", "head", "token"],
        maths=attention_row(first, head, token),
        code=[compare_openings, type(subject.picked.model).trace_ids],
    )


def read_other(page: Page, subject: Subject, text: str) -> AttentionMap:
    if not text.strip():
        raise InputError("Type the other sentence, to compare with the first.")
    model = subject.picked.model
    passage = read_passage(page, model, text, limit=SHORT, second=subject.second, slides=False)
    if passage.total > passage.limit:
        page.note(f"Only the first {passage.limit} tokens of the other sentence are read.")
    return subject.picked.trace(passage.ids).maps[subject.map]


def boxed_map(attention: AttentionMap, head: Head, opening: SharedOpening) -> Heat:
    """The first row that the sentences do not share is boxed, if this one has such a row."""
    goes_on = opening.length < len(attention.query_tokens)
    return weight_map(attention, head, lit=[opening.length] if goes_on else [])


def describe(opening: SharedOpening, head: Head, subject: Subject) -> str:
    # A translator's decoder has the French as its queries.
    is_french = subject.map in ("cross", "decoder")
    texts = "translations" if is_french else "sentences"
    if not opening.length:
        return f"The {texts} differ from their first token on. Begin them alike, to compare rows."
    shared = f"have {safe.count(opening.length, 'token')} in common before the boxed row"
    if opening.are_same:
        shared = "are the same, token for token"
    finding = describe_finding(opening, is_french)
    return f"The {texts} {shared}. In those rows of {name_of(head)}, {finding}."


def describe_finding(opening: SharedOpening, is_french: bool) -> str:
    if opening.has_changed:
        size = safe.number(opening.largest_change, 3 if opening.largest_change >= 0.001 else 5)
        reason = "the decoder reads all of the English" if is_french else "they see the rest too"
        return f"weights differ by up to {size}, because {reason}"
    if opening.are_same:
        return "no weight differs"
    if opening.is_causal and not is_french:
        return "no weight differs: under a causal mask, what comes later cannot matter"
    if opening.is_causal:
        return "no weight differs: the causal mask hides the later French"
    return "no weight differs by as much as 0.00001, though no mask hides the rest from them"
