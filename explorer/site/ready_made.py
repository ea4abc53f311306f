"""What the full app works out when a site is built, so that no browser has to.

That is each job that a view's example, a "Try this" button, a lesson or a class text asks for,
and the whole answer of each view, or of each experiment, that a browser cannot run.
"""

import pickle
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from explorer import classroom
from explorer.figures.blocks import Block
from explorer.figures.figure import Listing
from explorer.jobs import Task, tasks
from explorer.jobs.requests import Outcome, Request
from explorer.lessons import catalogue, variants
from explorer.models.hub import files
from explorer.site.host import worked
from explorer.site.host.jobs import file_name
from explorer.views import spec
from explorer.views.common.texts import UPLOAD
from explorer.views.headless import HeadlessPage
from explorer.views.layout import Layout
from explorer.views.params import EVERYWHERE
from explorer.visits import homework
from explorer.visits.answer import Answer, run_view

T = TypeVar("T")
Place = tuple[str, Mapping[str, str]]  # A page's path, and its values.


class RecordingPage(HeadlessPage):
    def __init__(self, address: Mapping[str, str]) -> None:
        super().__init__(address)
        self.requests: list[Request] = []

    def start(self, slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
        if lane == "download":  # Building a site does not fetch an open model unasked.
            return Request(slot, key)
        if lane == "umap":
            tasks.spare_umap_its_search()
        self.requests.append(super().start(slot, lane, key, make_task))
        return self.requests[-1]

    def compute_for_any_host(self, key: Hashable, make: Callable[[], T], doing: str = "") -> T:
        result = self.compute(key, make)
        self.requests.append(Request("", key, outcome=Outcome(result, progress=[], seconds=0)))
        return result


def places() -> Iterator[Place]:
    for path in spec.paths():
        page = spec.load(path)
        yield from ((path, {page.tab_name: view.id}) for view in page.views)
        yield from ((path, experiment.settings) for experiment in page.experiments)
    for lesson in [*catalogue.lessons().values(), *catalogue.sheets().values()]:
        for step in variants.steps_for(lesson):
            values = {
                name: text for name, text in step.parameters.items() if name not in EVERYWHERE
            }
            if not step.recap and step.page in spec.paths() and values.get("source") != UPLOAD:
                yield step.page, values
    for source in classroom.texts():
        yield from ((path, {"source": source}) for path in ("text", "map"))


def work_out(path: str, values: Mapping[str, str]) -> dict[str, bytes]:
    """The files that this place needs, by name."""
    page_spec = spec.load(path)
    open_model = values["model"] if values.get("model") in files.offered() else ""
    needs = page_spec.view_at(values).needs or (open_model and f"the open model {open_model}")
    if not needs:
        page = RecordingPage(values)
        run_view(page_spec, page)
        return {file_name(each.key): pickle.dumps(each.outcome) for each in page.requests}

    page = RecordingPage(worked.without_step(values))
    answer = run_view(page_spec, page)
    # Where an open model is not on this machine, a bundled one stands in for it.
    is_right = answer.picture and (not open_model or open_model in page.models_used)
    example = worked.Example(needs, _to_look_at(answer) if is_right else None)
    found = {worked.name_of(path, values): pickle.dumps(example)}
    for task in _tasks_at(path, values) if is_right else ():
        held = _to_look_at(run_view(page_spec, RecordingPage(values), task))
        found[worked.name_for_task(task)] = pickle.dumps(worked.Example(needs, held))
    return found


def _tasks_at(path: str, values: Mapping[str, str]) -> Iterator[homework.OpenTask]:
    for sheet in catalogue.sheets().values():
        for step in filter(homework.is_a_task, variants.steps_for(sheet)):
            if (step.page, homework.values_of(step)) == (path, values):
                yield homework.OpenTask(step)


def _to_look_at(answer: Answer) -> Answer:
    """With no controls, since nothing could answer them, and their classes may need torch."""
    below = [part for part in answer.layout.below if isinstance(part, Block)]
    code = [Listing(each.path, each.note, each.source) for each in answer.code]
    above = answer.layout.above if answer.is_fixed else []  # A task's settings, in words.
    return replace(answer, layout=Layout(above=above, below=list(below)), code=code, params={})
