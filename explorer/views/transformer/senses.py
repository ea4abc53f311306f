"""One word in several sentences: a transformer gives each use a vector of its own."""

from collections.abc import Sequence

from explorer import bundled
from explorer.analysis.word_senses import (
    REACH,
    Stage,
    Use,
    compare_uses,
    find_use,
    sentences_with,
    static_neighbourhood,
)
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Dots, Plane, bounds_of
from explorer.figures.safe import Html
from explorer.models.interface import Model
from explorer.projection.methods import pca
from explorer.text.corpus import Corpus
from explorer.text.words import split_words
from explorer.views.common.formulas import Maths
from explorer.views.common.model_picker import pick_model
from explorer.views.common.passages import tell_if_not_english
from explorer.views.common.texts import choose_source_or
from explorer.views.page import Page
from explorer.views.transformer.experiments import SENSES
from explorer.views.transformer.stages import stage_label, stage_place

MOST_TYPED = 5  # Sentences for each sense.
MOST_FROM_A_TEXT = 8
LONGEST_WORD = 40  # Characters.


def senses(page: Page) -> Figure:
    source = choose_source_or(page, "typed", "Typed sentences")
    typed_word = page.text("word", "Word", "play")
    picked = pick_model(page, ["encoder", "decoder"])
    typed = [] if source else choose_typed(page)
    word = read_word(typed_word)

    if source:
        uses = uses_in_text(page, picked.model, source.corpus, word)
    else:
        uses = uses_in_typed(page, picked.model, typed, word)
    check_uses(page, uses)
    stages = compare_uses(uses, [picked.trace(use.ids) for use in uses])

    page.step(len(stages), default=len(stages) - 1)
    beside = word2vec_panels(page, word)
    frames = [
        Frame(
            [plane, *beside],
            notice=safe.sentences(
                describe_cosines(stages[number], number, word),
                describe_input(uses, is_open=number == 0),
                "word2vec stays one point." if beside else "word2vec has no vector for it.",
            ),
            label=stage_label(number).capitalize(),
        )
        for number, plane in enumerate(use_planes(uses, stages, picked.name))
    ]
    return Figure(frames, maths=work_out(uses, stages), code=[compare_uses, pca])


def choose_typed(page: Page) -> list[list[str]]:
    """The sentences of each sense."""
    page.new_row()
    groups = []
    for name, example in SENSES.items():
        typed = page.text(name, f"Sense {name.upper()}: sentences, with | between", example)
        groups.append([sentence.strip() for sentence in typed.split("|") if sentence.strip()])
    return groups


def read_word(typed: str) -> str:
    if len(typed.strip()) > LONGEST_WORD or not split_words(typed):
        raise InputError(f"Type a word of up to {LONGEST_WORD} letters.")
    return " ".join(split_words(typed))


def uses_in_text(page: Page, model: Model, corpus: Corpus, word: str) -> list[Use]:
    sentences = sentences_with(corpus, word, MOST_FROM_A_TEXT + 1)
    if len(sentences) > MOST_FROM_A_TEXT:
        page.note(f"These are the first {MOST_FROM_A_TEXT} of the text's sentences with this word.")
    shown = sentences[:MOST_FROM_A_TEXT]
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


def use_planes(uses: Sequence[Use], stages: Sequence[Stage], model_name: str) -> list[Plane]:
    """One for each stage, all to the same scale."""
    bounds = bounds_of(*(stage.layout for stage in stages))
    title = f"{model_name}: a vector for each use, by PCA"
    return [
        Plane(
            [sense_dots(uses, stage, sense) for sense in range(len(SENSES))],
            bounds=bounds,
            title=title,
            width=38,
        )
        for stage in stages
    ]


def sense_dots(uses: Sequence[Use], stage: Stage, sense: int) -> Dots:
    rows = [row for row, use in enumerate(uses) if use.sense == sense]
    labels = [uses[row].excerpt for row in rows]
    return Dots(stage.layout[rows], labels, colour=str(sense), strong=True)


def word2vec_panels(page: Page, word: str) -> list[Plane]:
    """One, or none if word2vec does not know the word."""
    static = static_neighbourhood(bundled.embedding("skipgram").vectors, word)
    if static is None:
        return []
    page.credit_model("skipgram")
    own = Dots(static.layout[:1], static.words[:1], colour="accent", strong=True)
    neighbours = Dots(static.layout[1:], static.words[1:], colour="muted")
    title = "word2vec: one vector for every use"
    return [Plane([own, neighbours], title=title, caption="Learned from Wikipedia", width=18)]


def describe_cosines(stage: Stage, number: int, word: str) -> Html:
    cosines = safe.number(stage.overall, 2)
    if stage.within_senses is not None and stage.between_senses is not None:
        within = safe.number(stage.within_senses, 2)
        between = safe.number(stage.between_senses, 2)
        cosines = f"{within} within a sense and {between} between the senses"
    return safe.fill(
        "At {place}, these uses of {word} have a mean cosine of {cosines}.",
        place=stage_place(number),
        word=safe.word(word),
        cosines=cosines,
    )


def describe_input(uses: Sequence[Use], *, is_open: bool) -> str:
    """`is_open` says whether the input is the stage on show."""
    opening = "Here" if is_open else "Step back to the input, where"
    if len({use.own_ids for use in uses}) == 1:
        return f"{opening} only their positions can differ."
    return f"{opening} they already differ: a capital or a missing space makes other tokens."


def work_out(uses: Sequence[Use], stages: Sequence[Stage]) -> Maths:
    return [
        f"For the first two uses, “{uses[0].excerpt}” and “{uses[1].excerpt}”:",
        Latex(
            rf"\cos(x_1, x_2) = {stages[0].cosines[0, 1]:.3f} \text{{ at the input, and }} "
            rf"{stages[-1].cosines[0, 1]:.3f} \text{{ at the end}}"
        ),
    ]
