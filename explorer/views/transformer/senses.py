"""One word in several sentences: a transformer gives each use a vector of its own."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Click
from explorer.figures.safe import Html
from explorer.models.interface import Model
from explorer.text.corpus import Corpus
from explorer.text.words import split_words
from explorer.views.common.formulas import Maths
from explorer.views.common.model_picker import pick_model
from explorer.views.common.passages import tell_if_not_english
from explorer.views.common.texts import choose_source_or, place_of
from explorer.views.page import Page
from explorer.views.params import TextParam
from explorer.views.transformer.analysis.word_senses import (
    REACH,
    SAME,
    Parting,
    Sorting,
    Use,
    compare_uses,
    find_use,
    sentences_with,
    sort_by_sense,
)
from explorer.views.transformer.experiments import SENSES, WORD
from explorer.views.transformer.panels.fork import Fork, Path
from explorer.views.transformer.stages import stage_label, stage_place

MOST_TYPED = 5  # Sentences for each sense.
MOST_FROM_A_TEXT = 8
LONGEST_WORD = 40  # Characters.
LEAST_HEIGHT = 0.55  # Two vectors with a cosine of 0.4 fill the picture.
CLEAR_GAP = 0.1  # Between the mean cosine within a sense, and that between the senses.
SENSE_COLOURS = ("0", "1")
HOW_TO_READ = safe.sentences(
    "The gap between the two large dots is the distance between the word's two vectors, at length "
    "1. Any two sentences move them somewhat apart.",
    safe.in_app(
        "To test whether it is by sense, add more sentences to each box, with | between them."
    ),
    "A small dot lies toward the large one that it is nearer to.",
)


def senses(page: Page) -> Figure:
    with page.popover():
        source = choose_source_or(page, "typed", "Typed sentences")
        picked = pick_model(page, ["encoder", "decoder"])
    typed_word = page.control("box", TextParam("word", "Word", usual_word(page)), width=9)
    typed = [] if source else choose_typed(page, typed_word)
    word = read_word(typed_word)
    picked.model.require("internals")

    if source:
        uses = uses_in_text(page, picked.model, source.corpus, word)
    else:
        uses = uses_in_typed(page, picked.model, typed, word)
    check_uses(page, uses)
    parting = compare_uses(uses, [picked.trace(use.ids) for use in uses])

    stages = len(parting.heights)
    page.step(stages, default=stages - 1)
    fork = draw_fork(uses, parting)
    frames = [
        Frame(
            [replace(fork, reached=stage)],
            notice=describe(uses, parting, stage, word),
            label=stage_label(stage).capitalize(),
        )
        for stage in range(stages)
    ]
    notes = [
        safe.sentences(f"This is {picked.name}.", HOW_TO_READ),
        safe.in_app(f"Words with examples: {', '.join(SENSES)}."),
    ]
    return Figure(frames, notes=notes, maths=work_out(parting), code=[compare_uses, sort_by_sense])


def usual_word(page: Page) -> str:
    """Until a word is typed, it is the first of the examples that the typed sentences have."""
    typed = [page.read(TextParam(name, "Sentences", "")) for name in "ab" if page.is_given(name)]
    words = split_words(" ".join(typed))
    return next((word for word in SENSES if word in words), WORD)


def choose_typed(page: Page, word: str) -> list[list[str]]:
    """The sentences of each sense. Until some are typed, a few words bring their own."""
    examples = SENSES.get(word.strip().lower(), SENSES[WORD])
    groups = []
    for name, example in zip("ab", examples, strict=True):
        typed = page.text(name, f"Sense {name.upper()}", example)
        groups.append([sentence.strip() for sentence in typed.split("|") if sentence.strip()])
    return groups


def read_word(typed: str) -> str:
    if len(typed.strip()) > LONGEST_WORD or not split_words(typed):
        raise InputError(f"Type a word of up to {LONGEST_WORD} letters.")
    return " ".join(split_words(typed))


def uses_in_text(page: Page, model: Model, corpus: Corpus, word: str) -> list[Use]:
    numbers = sentences_with(corpus, word, MOST_FROM_A_TEXT + 1)
    if len(numbers) > MOST_FROM_A_TEXT:
        page.note(f"These are the first {MOST_FROM_A_TEXT} of the text's sentences with this word.")
    shown = [corpus.lines[number] for number in numbers[:MOST_FROM_A_TEXT]]
    if places := dict.fromkeys(place_of(corpus, number) for number in numbers[:MOST_FROM_A_TEXT]):
        page.note(f"The sentences are from {'; '.join(places)}.")
    tell_if_not_english(page, " ".join(shown))
    return [use for sentence in shown if (use := find_use(model, sentence, word))]


def uses_in_typed(page: Page, model: Model, groups: list[list[str]], word: str) -> list[Use]:
    uses = []
    without_the_word = []
    for sense, sentences in enumerate(groups):
        for sentence in sentences[:MOST_TYPED]:
            if use := find_use(model, sentence, word, sense):
                uses.append(use)
            else:
                without_the_word.append(f"“{safe.shorten(sentence)}”")
    if without_the_word and uses:
        page.remark(f"Left out, for lack of the word “{word}”: {', '.join(without_the_word)}")
    if any(len(sentences) > MOST_TYPED for sentences in groups):
        page.remark(f"Only the first {MOST_TYPED} sentences of each sense are read.")
    tell_if_not_english(page, " ".join(sentence for group in groups for sentence in group))
    return uses


def check_uses(page: Page, uses: Sequence[Use]) -> None:
    """Refuse too few, and say what is not read of the others."""
    if len(uses) < 2:
        raise InputError(
            "Fewer than two of the sentences have this word. Change the word, or the sentences."
        )
    if any(use.is_cut for use in uses):
        page.note(f"Of a long sentence, the model reads {REACH} tokens on each side of the word.")
    if any(use.is_repeated for use in uses):
        page.note("Where a sentence has the word more than once, its first use is drawn.")


def draw_fork(uses: Sequence[Use], parting: Parting) -> Fork:
    has_senses = len({use.sense for use in uses}) > 1
    paths = []
    for at, use in enumerate(uses):
        if at in parting.pair:
            colour = SENSE_COLOURS[parting.pair.index(at)]
        else:
            colour = SENSE_COLOURS[use.sense] if has_senses else "muted"
        paths.append(Path(use.excerpt, parting.heights[:, at], colour, strong=at in parting.pair))
    stages = ["input", *(f"layer {layer}" for layer in range(len(parting.heights) - 1))]
    cosines = parting.pair_cosines
    return Fork(stages, paths, cosines, reached=0, least=LEAST_HEIGHT, clicks=[Click("step")])


def describe(uses: Sequence[Use], parting: Parting, stage: int, word: str) -> Html:
    if stage == 0:
        first, second = (uses[at] for at in parting.pair)
        return describe_input(first, second, word)
    if sorting := sort_by_sense(uses, parting, stage):
        return describe_sorting(sorting, stage)
    if parting.pair_cosines[stage] > 1 - SAME and uses_begin_alike(uses, parting):
        return safe.fill(
            "At {place}, {word} is still one dot. The sentences are the same up to this word, and "
            "nothing that comes after it has told the two uses apart.",
            place=stage_place(stage),
            word=safe.word(word),
        )
    opening = safe.fill(
        "Attention mixes each sentence's other words into {word}. The cosine of its two vectors, "
        "which is 1 when they point the same way, {change} between the input and {place}.",
        word=safe.word(word),
        change=safe.change(safe.number, parting.pair_cosines[0], parting.pair_cosines[stage], 2),
        place=stage_place(stage),
    )
    return safe.sentences(opening, "These two uses end furthest apart." if len(uses) > 2 else "")


def uses_begin_alike(uses: Sequence[Use], parting: Parting) -> bool:
    first, second = (uses[at] for at in parting.pair)
    return first.ids[: first.stop] == second.ids[: second.stop]


def describe_input(first: Use, second: Use, word: str) -> Html:
    if first.own_ids != second.own_ids:
        template = "The two uses of {} already differ: a capital or a space makes other tokens."
    elif first.start != second.start:
        template = "Both uses of {} start from one embedding. Only their positions can differ."
    else:
        template = (
            "At the input, {} is one dot: the same numbers in both sentences, whatever it means. "
            "A table of word vectors, such as word2vec's, goes no further."
        )
    return safe.fill(template, safe.word(word))


def describe_sorting(sorting: Sorting, stage: int) -> Html:
    is_sorted = sorting.on_their_side == sorting.others
    if is_sorted and sorting.within - sorting.between >= CLEAR_GAP:
        verdict = "the senses have separated"
    else:
        verdict = "the senses have not clearly separated"
    return safe.fill(
        "At {place}, {verdict}. Small dots on their own sense's side: {right} of {others}. The "
        "mean cosine is {within} within a sense, and {between} between the senses.",
        place=stage_place(stage),
        verdict=verdict,
        right=sorting.on_their_side,
        others=sorting.others,
        within=safe.number(sorting.within, 2),
        between=safe.number(sorting.between, 2),
    )


def work_out(parting: Parting) -> Maths:
    cosine = parting.pair_cosines[-1]
    gap = 2 * parting.heights[-1, parting.pair[0]]
    return [
        "For the two large dots, with the word's vectors a and b scaled to length 1:",
        Latex(
            r"\text{gap} = \lVert a - b \rVert = \sqrt{2 - 2 \cos(a, b)} "
            rf"= \sqrt{{2 - 2 \times {cosine:.3f}}} = {gap:.3f} \text{{ at the end}}"
        ),
    ]
