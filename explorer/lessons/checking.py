"""Running a lesson's steps before the class does."""

from collections.abc import Iterator
from contextlib import suppress

from explorer import classroom, locations
from explorer.errors import InputError
from explorer.lessons import cells, prose, variants
from explorer.lessons.judging import ROUNDING, solve
from explorer.lessons.lesson import Lesson, RandomNumbers, Step
from explorer.views import spec
from explorer.views.common.texts import SECOND_UPLOAD, UPLOAD
from explorer.views.headless import ImpatientPage
from explorer.views.layout import NotReady
from explorer.views.params import ChoiceParam

DRAWS_TRIED = 8  # Of a step's random numbers. Every entry of its lists is tried.
OTHER_SIZES = (
    "The answer's table is not of one size for all students, so the cell in that place may mean "
    "something else for some. Give every sentence as many tokens, or list the right answers."
)
ZERO_WILL_DO = (
    "For some students the answer is so small that 0 would be marked right. Narrow the tolerance, "
    "or the numbers that vary."
)
SAME_FOR_ALL = (
    "The computed answer is the same for every student who was tried, so what varies may have no "
    "part in it."
)


def check_lesson(lesson: Lesson, file_name: str, *, is_strict: bool = False) -> list[str]:
    """Raises an `InputError` for a step that cannot be shown, and returns lesser warnings.

    A view or a value that falls back is such a step. Only in a file of version 1 or 2, which must
    still open, is it a warning, unless the check `is_strict`. A view's refusal is always a
    warning, since a step may mean to show one.
    """
    warnings = []
    for number, step in enumerate(lesson.steps, start=1):
        try:
            found = check_step(step, is_strict=is_strict or not step.is_plain)
        except InputError as error:
            raise InputError(f"The lesson {file_name} fails in step {number}. {error}") from error
        warnings += [f"{file_name}, step {number}: {each}" for each in found]
    return warnings


def check_step(step: Step, *, is_strict: bool = True) -> list[str]:
    _check_variables(step)
    warnings: list[str] = []
    for variant in variants_of(step):
        _check_words(variant)
        if not variant.recap:
            warnings += _check_view(variant, is_strict, varying=list(step.vary))
        if variant.ask:
            _check_answer(variant, varying=list(step.vary))
    return list(dict.fromkeys([*warnings, *_check_cell(step)]))


def _check_cell(step: Step) -> Iterator[str]:
    """A cell is named by its place, which need not mean the same in every student's picture."""
    if not (step.answer == "cell" and step.given and step.vary):
        return
    views = {repr(own.parameters): own for own in variants_of(step)}
    sizes, values = set(), set()
    for own in views.values():
        assert own.given
        figure = cells.figure_at_once(own)
        rows = figure.numbers[own.given["table"]].rows()
        is_from_the_end = own.given["row"] < 0
        sizes.add((0 if is_from_the_end else len(rows), len(rows[0])))
        values.add(cells.cell_of(figure, **own.given).value)
    if len(sizes) > 1:
        yield OTHER_SIZES
    if len(values) == 1 < len(views):
        yield SAME_FOR_ALL
    numbers = [abs(each) for each in values if not isinstance(each, str)]
    if step.kind == "number" and any(ROUNDING < each <= step.tolerance for each in numbers):
        yield ZERO_WILL_DO


def variants_of(step: Step) -> Iterator[Step]:
    lists = {name: each for name, each in step.vary.items() if not isinstance(each, RandomNumbers)}
    entries = max(map(len, lists.values()), default=1)
    draws = DRAWS_TRIED if len(lists) < len(step.vary) else 1
    for trial in range(max(entries, draws)):
        listed = {name: each[trial % entries] for name, each in lists.items()}
        yield variants.with_values(step, {**variants.values_for(step, [trial]), **listed})


def _check_variables(step: Step) -> None:
    if step.is_plain:
        return
    given = [each for each in (step.given or {}).values() if isinstance(each, str)]
    words = [prose.FORMULA.sub("", each) for each in (step.say, step.ask, step.explanation)]
    others = [*step.parameters.values(), *step.choices, *step.right, *given]
    named = set(variants.PLACEHOLDER.findall(" ".join([*words, *others])))
    if step.vary and (unknown := sorted(named - set(step.vary))):
        raise InputError(f"Nothing called {{{{{unknown[0]}}}}} varies in this step.")
    named |= set(variants.PLACEHOLDER.findall(f"{step.say} {step.ask}"))
    if unused := sorted(set(step.vary) - named - set(step.parameters)):
        raise InputError(f"“{unused[0]}” varies, but neither the link nor the words have it.")


def _check_words(step: Step) -> None:
    problems: list[str] = []
    for text in () if step.is_plain else (step.say, step.ask, step.explanation, *step.recap):
        prose.markdown(text, problems)
    if problems:
        raise InputError(problems[0])


def _check_view(step: Step, is_strict: bool, varying: list[str]) -> list[str]:
    page_spec = spec.load(step.page)
    _check_class_text(step.parameters.get("source", ""))
    page = ImpatientPage(step.parameters)
    refusals = []
    # A browser cannot run every view. The site's builder then checks the step.
    lacking = [ModuleNotFoundError] if locations.IN_BROWSER else []
    try:
        with suppress(NotReady, *lacking):
            page_spec.run(page)
    except InputError as error:
        refusals.append(f"the page will say “{error}”")
    for name in set(varying) & set(page.params) - set(step.parameters):
        raise InputError(
            f"“{name}” varies, but the view's setting of that name would not. Put {name}= into "
            "the link, or choose another name."
        )
    fallbacks = _fallbacks(page)
    if fallbacks and is_strict:
        raise InputError(fallbacks[0])
    return refusals + fallbacks


def _fallbacks(page: ImpatientPage) -> list[str]:
    found = []
    for name, text in page.rejected.items():
        param = page.params[name]
        if name == "model" and isinstance(param, ChoiceParam):
            raise InputError(
                f"This view cannot use {text}. Choose from {', '.join(param.options)}."
            )
        if text not in (UPLOAD, SECOND_UPLOAD):  # Those stand for each visitor's own texts.
            found.append(f"{name}={text} makes no sense, so it will be {page.settings[name]}.")
    return found


def _check_answer(step: Step, varying: list[str]) -> None:
    try:
        solution = solve(step)
    except InputError as error:
        own = [f"{name} = “{text}”" for name, text in step.parameters.items() if name in varying]
        whose = f" That is for a student with {' and '.join(own)}." if own else ""
        raise InputError(f"{error}{whose}") from error
    is_offered = set(map(str.strip, step.right)) <= set(map(str.strip, step.choices))
    if step.choices and not (solution.right_choices and is_offered):
        wanted = "”, “".join(each.strip() for each in solution.accepted)
        raise InputError(f"The answer is “{wanted}”, which is not among its choices.")


def _check_class_text(source: str) -> None:
    texts = classroom.texts()
    if source.startswith("class-") and source not in texts:
        offered = ", ".join(texts) or "none: give a folder with --texts"
        raise InputError(f"There is no class text {source}. The class texts are {offered}.")
