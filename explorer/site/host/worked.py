"""Views that a browser cannot run. They show what the full app gave when the site was built."""

import pickle
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.site.host.jobs import file_name
from explorer.views.layout import Layout, Message
from explorer.views.spec import PageSpec
from explorer.visits.answer import Answer

HOW = "To {}, install Attention Explorer and run <code>attention-explorer</code>, as it needs {}."


def name_of(path: str, values: Mapping[str, str]) -> str:
    """Of the file that holds the answer for this address."""
    return file_name(("worked example", path, *sorted(values.items())))


def worked_example(folder: Path, path: str, page: PageSpec, values: Mapping[str, str]) -> Answer:
    """For this very address if there is one, as for an experiment, or else the view's opening."""
    view = page.view_at(values)
    files = (folder / name_of(path, each) for each in (values, {page.tab_name: view.id}))
    file = next((each for each in files if each.exists()), None)
    if file is None:
        return with_no_picture(safe.fill(HOW, "see this view", view.needs))
    answer: Answer = pickle.loads(file.read_bytes())
    how = safe.sentences("This is a worked example.", safe.fill(HOW, "change it", view.needs))
    layout = replace(answer.layout, above=[Message(how), *answer.layout.above])
    return replace(answer, layout=layout)


def with_no_picture(sentence: Html) -> Answer:
    return Answer(Layout(above=[Message(sentence)]), "", {}, {}, {}, {})
