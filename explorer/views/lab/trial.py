"""The trained network on an input that the visitor types."""

from dataclasses import replace

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Bars
from explorer.figures.safe import Sentence
from explorer.training.puzzle_solver import Solver
from explorer.training.puzzles import ARROW, PUZZLES, Example, Puzzle
from explorer.views.lab import pictures, runs
from explorer.views.lab.analysis.puzzle_run import Trial, try_example
from explorer.views.lab.runs import PuzzleRun
from explorer.views.lab.settings import choose_puzzle, choose_settings
from explorer.views.page import Page

INPUTS = {"reverse": "902615", "sort": "902615", "repeat": "planet", "lookup": "b7 e1 k3 k b"}


def trial(page: Page) -> Figure:
    name = choose_puzzle(page)
    typed = page.text("input", "Input", INPUTS[name], live=True)
    with page.popover():
        settings = choose_settings(page, name)
    run = runs.find_run(page, settings, train=runs.is_asked_for(page, settings))
    if not run.request:
        runs.offer_train(page, [run])
    puzzle = PUZZLES[name]
    example = puzzle.solve(puzzle.read(typed))
    runs.wait_for(page, run)

    result = try_example(run.solver(), example)

    title = f"The puzzle: {puzzle.task}"
    answer = pictures.marked_answer(example, result.written, title=title, height=6, largest=2.2)
    certainty = Bars(
        list(result.written),
        result.confidence,
        notes=wrong_ones(result),
        most=1,
        title="How sure it was of each symbol",
        width=14,
    )
    heads = pictures.heads_on(replace(example, answer=result.written), result.attention, width=30)
    return Figure(
        [Frame([certainty, heads], banner=answer, notice=describe(run, puzzle, result))],
        notes=[
            "It fills the blanks in turn, each with its likeliest symbol, and reads what it has "
            "written so far. The heads are drawn on the finished row."
        ],
        maths=["The probability that it gives its whole answer:", chain_rule(result)],
        code=[Solver.write, try_example],
    )


def wrong_ones(result: Trial) -> list[str]:
    pairs = zip(result.written, result.example.answer, strict=True)
    return ["" if ours == right else f"should be {right}" for ours, right in pairs]


def describe(run: PuzzleRun, puzzle: Puzzle, result: Trial) -> Sentence:
    written, answer = safe.word(result.written), safe.word(result.example.answer)
    is_right = result.written == result.example.answer
    if is_right:
        verdict = safe.fill("It writes {}, which is right.", written)
    else:
        verdict = safe.fill("It writes {}, and the answer is {}.", written, answer)
    if not run.request:
        return safe.sentences(verdict, "It is not trained yet.", safe.in_app("Press Train."))
    if strange := strangeness(puzzle, result.example):
        return safe.sentences(verdict, strange)
    share = safe.percent(run.snapshots[-1].accuracy)
    return safe.sentences(verdict, f"Of fresh puzzles it gets {share} right.")


def strangeness(puzzle: Puzzle, example: Example) -> str:
    """How this input differs from all that it was trained on, if it does."""
    given = example.question.partition(ARROW)[0]
    if len(given) not in puzzle.lengths:
        shortest, longest = puzzle.lengths[0], puzzle.lengths[-1]
        seen = f"{shortest} to {longest}" if shortest < longest else f"always {longest}"
        return (
            f"Your input has {safe.count(len(given), 'symbol')} before the arrow, and in training "
            f"there were {seen}."
        )
    if puzzle is PUZZLES["repeat"] and len(set(given)) < len(given):
        return "Your span has a letter twice, which no span had in training."
    return ""


def chain_rule(result: Trial) -> Latex:
    factors = r" \times ".join(f"{each:.3f}" for each in result.confidence)
    return Latex(rf"p(\text{{answer}}) = {factors} = {result.confidence.prod():.3f}")
