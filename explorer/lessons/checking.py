"""Running a lesson's steps before the class does."""

from explorer import classroom
from explorer.errors import InputError
from explorer.lessons import answers
from explorer.lessons.format import Lesson, Step
from explorer.views import spec
from explorer.views.common.texts import UPLOAD
from explorer.views.headless import ImpatientPage
from explorer.views.layout import NotReady
from explorer.views.params import ChoiceParam


def check_lesson(lesson: Lesson, file_name: str) -> list[str]:
    """Raises an `InputError` for a step that cannot be shown, and returns lesser warnings."""
    warnings = []
    for number, step in enumerate(lesson.steps, start=1):
        try:
            warnings += [f"{file_name}, step {number}: {each}" for each in _check_step(step)]
        except InputError as error:
            raise InputError(f"The lesson {file_name} fails in step {number}. {error}") from error
    return warnings


def _check_step(step: Step) -> list[str]:
    """A view's refusal is only a warning, since a step may mean to show one."""
    if step.recap:
        return []
    page_spec = spec.load(step.page)
    _check_class_text(step.parameters.get("source", ""))
    if step.ask:
        _check_choices(step, answers.answer(step))

    page = ImpatientPage(step.parameters)
    warnings = []
    try:
        page_spec.run(page)
    except InputError as error:
        warnings.append(f"the page will say “{error}”")
    except NotReady:
        pass
    for name, text in page.rejected.items():
        param = page.params[name]
        if name == "model" and isinstance(param, ChoiceParam):
            raise InputError(
                f"This view cannot use {text}. Choose from {', '.join(param.options)}."
            )
        if (name, text) != ("source", UPLOAD):  # That stands for each visitor's own text.
            warnings.append(f"{name}={text} makes no sense, so it will be {page.settings[name]}.")
    return warnings


def _check_choices(step: Step, answer: answers.Answer) -> None:
    if step.choices and not any(map(answer.is_met_by, step.choices)):
        raise InputError(f"The answer is “{answer.best}”, which is not among its choices.")


def _check_class_text(source: str) -> None:
    texts = classroom.texts()
    if source.startswith("class-") and source not in texts:
        offered = ", ".join(texts) or "none: give a folder with --texts"
        raise InputError(f"There is no class text {source}. The class texts are {offered}.")
