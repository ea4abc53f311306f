"""The sentence or passage that a language model reads: typed, or taken from a text."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from explorer.analysis import examples
from explorer.errors import InputError
from explorer.figures import safe
from explorer.models.hub import files
from explorer.text.corpus import Corpus
from explorer.views.common.english import write_out_for_translator
from explorer.views.common.texts import choose_source_or, from_file
from explorer.views.layout import Changes, Search
from explorer.views.page import Page
from explorer.views.params import LONGEST_TEXT, IntParam

if TYPE_CHECKING:
    from explorer.models.decoder import Decoder
    from explorer.models.interface import Model

# Parameters that point into one passage, and mean nothing in the next.
PLACES_IN_A_PASSAGE = ("token", "key", "start", "step")
LONGEST = 60_000  # Characters that are split into tokens on each rerun.
MOST_NAMED = 8  # Unknown characters.


@dataclass(frozen=True)
class Passage:
    ids: list[int]  # The window, with the model's special tokens.
    text: str  # All of it, inside the window or not.
    total: int  # Its tokens.
    limit: int  # How many of them the window holds.


def choose_text(
    page: Page,
    example: str,
    *,
    sentences: int = 1,
    menu: bool = True,
    label: str = "Sentence",
    short: bool = False,
    unfinished: bool = False,
) -> str:
    """A typed sentence, or one from the text that the menu has chosen.

    With `sentences` above 1, a passage of a text starts that long and the visitor can resize it.
    With `short`, a text opens on a sentence of few words. With `unfinished`, a text's sentence
    loses its last word, which leaves something to guess.
    """
    source = choose_source_or(page, "typed", "A typed sentence") if menu else None
    if source is None:
        typed = page.text("text", label, example, live=True)  # An edit keeps the pinned token.
        page.credit_text(f"“{safe.shorten(typed, 120)}”")
        if len(typed) > LONGEST_TEXT:
            page.note("The typed text is too long to travel in this page's link.")
        return typed
    text = choose_sentences(page, source.corpus, sentences, short=short)
    opening, _, last_word = text.rpartition(" ")
    if unfinished and opening:
        page.note(
            safe.fill("The last word, {}, is left for the model to guess.", safe.word(last_word))
        )
        return opening
    return text


def choose_sentences(page: Page, corpus: Corpus, count: int = 1, *, short: bool = False) -> str:
    find_usual = examples.first_short_sentence if short else examples.first_full_sentence
    usual = page.compute(("usual sentence", corpus.digest, short), partial(find_usual, corpus))
    total = len(corpus.lines)
    first = page.number(
        "sentence",
        f"Sentence, of {total:,}",
        usual + 1,
        least=1,
        most=total,
        resets=PLACES_IN_A_PASSAGE,
        width=9,
    )
    if count > 1:
        with page.popover():
            count = page.number("sentences", "How many", count, least=1, most=500, resets=["start"])
    find = partial(_find_sentence, corpus, first)
    page.add(Search("Go to a sentence with", find, "No sentence of this text has those words."))
    page.note(from_file(corpus, first - 1))
    return " ".join(corpus.lines[first - 1 : first - 1 + count])


def _find_sentence(corpus: Corpus, after: int, phrase: str) -> Changes | None:
    """The next sentence that holds the phrase, going round to the start if need be."""
    lines = corpus.lines
    wanted = phrase.casefold()
    for number in [*range(after, len(lines)), *range(after)]:
        if wanted in lines[number].casefold():
            return {**dict.fromkeys(PLACES_IN_A_PASSAGE), "sentence": str(number + 1)}
    return None


def read_passage(
    page: Page,
    model: "Model",
    text: str,
    *,
    limit: int,
    second: str = "",
    slides: bool = True,
    from_end: bool = False,
) -> Passage:
    """At most `limit` tokens of the text. An encoder can read a `second` text beside it.

    A longer text gets a slider that moves the window. With `slides=False` it is cut at the
    limit, and the view must say so. With `from_end`, the window opens on the end of the text.
    """
    task = model.encode(choose_task(page, model, text)[:LONGEST]) if model.task else []
    if model.family == "translator" and not model.takes_any_text:
        text = write_out_for_translator(page, text)
    if text != text.rstrip():
        text = text.rstrip()
        page.note("The space at the end is left out: to a model, a space begins the next word.")
    ids = model.encode(text[:LONGEST])
    other = model.encode(second[:LONGEST])
    if not (text.strip() and ids):
        raise InputError("There is nothing to read yet. Type a sentence.")
    if len(other) > model.window // 2:
        raise InputError(f"Shorten the second sentence to {model.window // 2} tokens.")
    if len(task) > model.window // 2:
        raise InputError(f"Shorten the task to {model.window // 2} tokens.")
    limit = min(limit, model.room_beside(other) - len(task))
    start = _choose_start(page, len(ids), limit, from_end=from_end) if slides else 0
    if len(text) > LONGEST:
        page.note(f"Only the first {LONGEST:,} characters of this passage are read.")
    tell_if_not_english(page, text)
    window = ids[start : start + limit]
    if model.family != "translator":  # Its labels are for the tokens that it writes.
        note_shared_characters(page, model.labels(window))
    framed = model.frame([*task, *window], other)
    # A translator's rows are the tokens that it writes, so its passage counts as one piece.
    page.passages.append([tuple(framed)] if model.family == "translator" else model.labels(framed))
    return Passage(framed, text, len(ids), limit)


def choose_task(page: Page, model: "Model", text: str) -> str:
    """T5 does what the words before a text tell it to. They have a box, which can be emptied."""
    if not model.task_for(text):
        return ""
    if "task" in page.params:  # A view that reads two texts has one box for both.
        return page.settings["task"]
    return page.text("task", "Task", model.task, resets=PLACES_IN_A_PASSAGE)


def _choose_start(page: Page, total: int, limit: int, *, from_end: bool) -> int:
    last = max(total - limit, 0)
    usual = last if from_end else 0
    start = page.read(IntParam("start", "The window's first token", usual, least=0, most=last))
    if last:
        shown = f"tokens {start + 1:,} to {start + limit:,} of {total:,}"
        if page.is_given("text"):
            page.remark(f"This view reads only {shown}. A slider under the picture moves them.")
        label = f"Slide the window: this view reads {shown}"
        with page.below():
            page.slider("start", label, usual, least=0, most=last, resets=["token"])
    return start


def note_shared_characters(page: Page, labels: list[str]) -> None:
    if shared := safe.FIRST_PART.search("".join(labels)):
        page.note(
            safe.fill(
                "The model has no token for {character}, so it reads that character's bytes. The "
                "character is drawn once, and {rest} or a thin box stands for the rest of it. "
                "A guess such as [byte:208] is only a part of a character.",
                character=safe.word(safe.visible(shared[1])),
                rest=safe.word(safe.REST),
            )
        )


def tell_if_not_english(page: Page, text: str) -> None:
    """A model that was trained here reads its own text's language, in that text's characters."""
    if page.trained:
        tell_of_unknown_characters(page, page.trained, text[:LONGEST])
    elif page.settings.get("source") in page.told_of_language:
        return
    elif not examples.looks_english(text) and all(map(files.reads_only_english, page.models_used)):
        page.tell(
            "This does not look like English, which is all that the model learned to read. "
            "The arithmetic is real, but its guesses mean little."
        )


def tell_of_unknown_characters(page: Page, model: "Decoder", text: str) -> None:
    counts = Counter(model.tokenizer.unknown_in(text))
    if counts:
        named = [safe.visible(character) for character, _ in counts.most_common(MOST_NAMED)]
        more = f" and {len(counts) - len(named):,} more" if len(counts) > len(named) else ""
        template = "The model has no token for {named}{more}, and reads {unknown} in their place."
        if len(counts) == 1:
            template = "The model has no token for {named}, and reads {unknown} in its place."
        page.tell(
            safe.fill(template, named=safe.words(named), more=more, unknown=safe.word("<unk>"))
        )
