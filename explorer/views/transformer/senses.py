"""One word in several sentences: a transformer gives each use a vector of its own."""

from collections.abc import Sequence

from explorer import bundled
from explorer.analysis.word_senses import (
    Neighbourhood,
    Stage,
    Use,
    compare_uses,
    find_use,
    static_neighbourhood,
)
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Dots, Plane, bounds_of
from explorer.figures.safe import Html
from explorer.projection.methods import pca
from explorer.views.common.model_picker import pick_model
from explorer.views.common.texts import choose_source_or
from explorer.views.page import Page
from explorer.views.transformer.experiments import SENSES
from explorer.views.transformer.stages import stage_label, stage_place

MOST_TYPED = 5  # Sentences for each sense.
MOST_FROM_A_TEXT = 8


def senses(page: Page) -> Figure:
    source = choose_source_or(page, "typed", "Typed sentences")
    word = page.text("word", "Word", "play").strip().lower()
    picked = pick_model(page, ["encoder", "decoder"])
    groups = [source.corpus.lines_with(word, MOST_FROM_A_TEXT)] if source else choose_typed(page)

    uses = [
        use
        for sense, sentences in enumerate(groups)
        for sentence in sentences
        if (use := find_use(picked.model, sentence, word, sense))
    ]
    if len(uses) < 2:
        raise InputError(
            "Fewer than two of the sentences have this word. Change the word, or the sentences."
        )
    stages = compare_uses(uses, [picked.trace(use.ids) for use in uses])
    static = static_neighbourhood(bundled.embedding("skipgram").vectors, word)

    page.step(len(stages), default=len(stages) - 1)
    beside = []
    if static:
        page.credit_model("skipgram")
        beside.append(static_plane(static))
    frames = [
        Frame(
            [plane, *beside],
            notice=describe(stages[stage], stage, word),
            label=stage_label(stage).capitalize(),
        )
        for stage, plane in enumerate(use_planes(uses, stages, picked.name))
    ]
    return Figure(frames, maths=[first_pair(stages)], code=[compare_uses, pca])


def choose_typed(page: Page) -> list[list[str]]:
    """The sentences of each sense."""
    page.new_row()
    groups = []
    for name, example in SENSES.items():
        typed = page.text(name, f"Sense {name.upper()}: sentences, with | between", example)
        groups.append(typed.split("|")[:MOST_TYPED])
    return groups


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


def static_plane(static: Neighbourhood) -> Plane:
    word = Dots(static.layout[:1], static.words[:1], colour="accent", strong=True)
    neighbours = Dots(static.layout[1:], static.words[1:], colour="muted")
    return Plane(
        [word, neighbours],
        title="word2vec: one vector for every use",
        caption="Learned from Wikipedia",
        width=18,
    )


def describe(stage: Stage, number: int, word: str) -> Html:
    cosines = safe.number(stage.overall, 2)
    if stage.within_senses is not None and stage.between_senses is not None:
        within = safe.number(stage.within_senses, 2)
        between = safe.number(stage.between_senses, 2)
        cosines = f"{within} within a sense and {between} between the senses"
    return safe.fill(
        "At {place}, these uses of {word} have a mean cosine of {cosines}. Step back to the "
        "input, where only their positions differ. word2vec stays one point.",
        place=stage_place(number),
        word=safe.word(word),
        cosines=cosines,
    )


def first_pair(stages: Sequence[Stage]) -> Latex:
    return Latex(
        rf"\cos(x_1, x_2) = {stages[0].cosines[0, 1]:.3f} \text{{ at the input, and }} "
        rf"{stages[-1].cosines[0, 1]:.3f} \text{{ at the end}}"
    )
