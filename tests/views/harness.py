"""Opening views through the headless host."""

import re
from urllib.parse import urlencode

import explorer
from explorer.figures import safe
from explorer.figures.figure import Latex
from explorer.views import spec
from explorer.views.headless import HeadlessPage

CHECKED = set()  # The (path, label) of each experiment whose claim has a test.


def address(path, **parameters):
    return f"/{path}?{urlencode(parameters)}"


def view(path, corpus=None, **parameters):
    return explorer.figure(address(path, **parameters), corpus)


def page_after(path, corpus=None, **parameters):
    """The page once its view has run, for a test of the controls and buttons in its layout."""
    page = HeadlessPage({name: str(value) for name, value in parameters.items()}, upload=corpus)
    spec.load(path).run(page)
    return page


def words_of(figure):
    """All the prose: messages, every frame's sentence, notes, and the words of "The maths"."""
    maths = [part for part in figure.maths if not isinstance(part, Latex)]
    parts = [*figure.messages, *(frame.notice for frame in figure.frames), *figure.notes, *maths]
    return safe.sentences(*parts).text


def says(text, *parts):
    """Whether these come in this order. Give the numbers, and a word that tells the conclusion."""
    whole = (rf"(?<!\w){re.escape(part)}(?!\w)" for part in parts)
    return re.search(".*".join(whole), text) is not None


def claim(path, label):
    """Turn `check(figure)` into the test of one "Try this" button's claim."""
    CHECKED.add((path, label))

    def make_test(check):
        def test():
            (experiment,) = (each for each in spec.load(path).experiments if each.label == label)
            check(view(path, **experiment.settings))

        return test

    return make_test
