"""What a browser cannot run. It shows what the full app gave when the site was built."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.figures import safe
from explorer.site.host.jobs import file_name
from explorer.views import spec
from explorer.views.layout import Button, Layout, Message
from explorer.views.spec import PageSpec
from explorer.visits.answer import Answer
from explorer.visits.homework import OpenTask

HOW = "To {}, install Attention Explorer and run <code>attention-explorer</code>, as it needs {}."
STEP = "step"  # A picture comes with all its frames, so one example serves for every step.


@dataclass(frozen=True)
class Example:
    needs: str  # What a browser lacks for it.
    answer: Answer | None  # None if the machine that built the site lacked that too.


def without_step(values: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in values.items() if name != STEP}


def name_of(path: str, values: Mapping[str, str]) -> str:
    """Of the file that holds the example for this address."""
    page = spec.load(path)
    address = without_step(values) | {page.tab_name: page.view_at(values).id}
    return file_name(("worked example", path, *sorted(address.items())))


def name_for_task(task: OpenTask) -> str:
    """Of the file that holds a homework's view, with its answer held back."""
    step = task.step
    return file_name(("worked task", step.page, step.ask, *sorted(step.parameters.items())))


def find(
    folder: Path, path: str, page: PageSpec, values: Mapping[str, str], task: OpenTask | None = None
) -> Example | None:
    """The one for this very address, as for an experiment, or else for the view's opening.

    It is None where the browser can run the view.
    """
    view = page.view_at(values)
    for address in (values, {page.tab_name: view.id}):
        if (file := folder / name_of(path, address)).exists():
            example = pickle.loads(file.read_bytes())
            if task is None:
                return example
            held = folder / name_for_task(task)
            return (
                pickle.loads(held.read_bytes()) if held.exists() else Example(example.needs, None)
            )
    return Example(view.needs, None) if view.needs else None


def shown(example: Example, page: PageSpec, values: Mapping[str, str]) -> Answer:
    """With a sentence on how to get the full app, and a way back if the view itself is live."""
    others = dict.fromkeys(values.keys() - {page.tab_name})
    back = [] if page.view_at(values).needs else [Button("Back to the bundled model", others)]
    answer = example.answer
    if answer is None:
        how = Message(safe.fill(HOW, "see this", example.needs), buttons=back)
        return Answer(Layout(above=[how]), "", {}, {}, {}, {})
    words = safe.sentences("This is a worked example.", safe.fill(HOW, "change it", example.needs))
    layout = replace(answer.layout, above=[Message(words, buttons=back)])
    step = {STEP: values[STEP]} if values.get(STEP, "").isdecimal() else {}
    if answer.is_fixed:  # Its frames are not the view's own.
        return replace(answer, layout=replace(layout, above=[*layout.above, *answer.layout.above]))
    return replace(answer, layout=layout, settings={**answer.settings, **step})
