"""Looking needs only NumPy, so that the views can run in a browser.

The test starts this file as a program, since a process cannot forget what it has imported.
"""

import json
import subprocess
import sys
import threading
from collections import defaultdict
from contextlib import suppress
from importlib.machinery import PathFinder

import pytest

from explorer import InputError, locations
from tests.sampling import sampled

ABSENT = """
    chardet clevercsv lxml numba pandas pdfminer psutil pypdfium2 python_calamine sacrebleu scipy
    sklearn streamlit threadpoolctl torch transformers umap"""
# The views that need more, with some option or with all, by the package that they miss.
EXCEPTED = {
    "sklearn": ["/map replay"],  # It runs t-SNE as the vectors train.
    "umap": ["/sentences map"],  # It is laid out afresh.
    "torch": [
        *(f"/lab {view}" for view in ("compare", "step", "test", "text", "text-heads", "train")),
        "/translation rnn",  # It takes a gradient.
    ],
}
FILES = [("a.txt", "It rained on the café.".encode()), ("b.md", b"# Rain\n\nWe *ran*.<br>It fell.")]


@pytest.mark.parametrize(
    "takes_all", sampled([False, True], False), ids=["as it opens", "every option"]
)
def test_every_view_opens_with_numpy_alone(takes_all):
    program = [sys.executable, "-m", "tests.test_numpy_only", *["--every-option"] * takes_all]
    output = subprocess.check_output(program, cwd=locations.ROOT)
    found = json.loads(output)
    if takes_all:
        assert found == EXCEPTED
    assert "torch" in found
    assert all(set(views) <= set(EXCEPTED[package]) for package, views in found.items())


class WithoutTheAbsent(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        return None if name in ABSENT.split() else super().find_spec(name, path, target)


def views_that_need_more(*, with_every_option):
    from explorer.text.reading import read_files
    from explorer.views import spec
    from explorer.views.headless import HeadlessPage
    from explorer.views.layout import NotReady
    from scripts.parameters import other_values

    upload = read_files(FILES)
    assert len(upload.documents) == len(FILES)
    needs = defaultdict(set)

    def params_of(path, address):
        page = HeadlessPage(address, upload=upload)
        try:
            with suppress(InputError, NotReady):
                spec.load(path).run(page)
        except ModuleNotFoundError as error:
            needs[error.name].add(f"/{path} {address[spec.load(path).tab_name]}")
        return page.params

    for path in spec.paths():
        tab = spec.load(path).tab_name
        for view in spec.load(path).views:
            params_of(path, {tab: view.id})
            untrained = {tab: view.id, "space": "bundled", "method": "pca"}
            params_of(path, untrained | {"source": "upload"})
            quick = untrained | {"source": "topics"}
            for name, param in params_of(path, quick).items() if with_every_option else []:
                for value in other_values(param) if name not in (tab, "space") else []:
                    params_of(path, quick | {name: value})
    return {package: sorted(views) for package, views in needs.items()}


if __name__ == "__main__":
    sys.meta_path[sys.meta_path.index(PathFinder)] = WithoutTheAbsent
    threading.Thread.start = subprocess.Popen.__init__ = None
    print(json.dumps(views_that_need_more(with_every_option="--every-option" in sys.argv)))
