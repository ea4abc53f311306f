"""The example notebooks run, and their figures are still there in nbconvert's HTML."""

import nbformat
import pytest
from lxml import html
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from explorer import locations


@pytest.mark.parametrize("name", ["attention", "embeddings"])
def test_an_example_notebook_runs_and_keeps_its_figures(name):
    notebook = nbformat.read(locations.ROOT / "examples" / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, startup_timeout=180).execute()
    page, _ = HTMLExporter().from_notebook_node(notebook)
    frames = html.fromstring(page).findall(".//iframe")
    assert len(frames) == 3
    assert all('id="contents"' in frame.get("srcdoc") for frame in frames)
