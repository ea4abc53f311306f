"""Figures as files. `tests/browser/test_saved_files.py` opens them."""

import csv
import json
import re
import tomllib

import numpy as np
import pytest
from lxml import html

import explorer
from explorer import InputError, locations
from explorer.figures import saved, script, small_weights
from explorer.figures.chart import vega_library
from explorer.figures.palette import THEMES
from explorer.views import spec

HOSTILE = '</script><!--<script>"&amp;'


def test_a_short_sentences_attention_is_a_small_file(tmp_path):
    explorer.figure("/attention").save(tmp_path / "heads.html")
    assert (tmp_path / "heads.html").stat().st_size < 400_000


def test_a_title_that_is_a_question_takes_no_second_mark():
    page = spec.load("why")
    assert page.title_of(page.views[0]) == f"Why that word? {page.views[0].label}"


def test_a_visitors_text_stays_text_in_a_file_and_in_a_notebook():
    figure = explorer.show_attention(np.eye(2), [HOSTILE, "b"])
    object.__setattr__(figure, "caption", HOSTILE)
    frame = html.fromstring(figure._repr_html_())
    assert frame.get("srcdoc") == saved.figure_page(figure)
    page = html.fromstring(frame.get("srcdoc"))
    assert len(page.findall(".//script")) == 4
    assert json.loads(page.get_element_by_id("contents").text)["caption"] == HOSTILE


def test_the_numbers_are_saved_as_csv_that_no_spreadsheet_runs(tmp_path):
    explorer.show_attention([[1, 0], [0.25, 0.75]], ["=A1", "é"]).save(tmp_path / "w.csv")
    rows = list(csv.reader((tmp_path / "w.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1:] == [["weight", "'=A1", "é"], ["'=A1", "1", ""], ["é", "0.25", "0.75"]]


@pytest.mark.parametrize(("name", "message"), [("a.png", "SVG and PNG"), ("no/a.html", "path")])
def test_a_path_that_cannot_be_saved_to_is_refused(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        explorer.show_attention(np.eye(2)).save(tmp_path / name)


def test_small_weights_keep_four_decimals_and_all_others_stay_exact():
    weights = np.random.default_rng(0).dirichlet(np.ones(200) / 5, 200).astype(np.float32).ravel()
    small = small_weights.narrow(weights)
    is_exact = small.codes == small_weights.EXACT
    assert np.array_equal(small.exact, weights[is_exact])
    assert small.codes[~is_exact] / 10_000 == pytest.approx(weights[~is_exact], abs=0.000051)
    assert small.codes.nbytes + small.exact.nbytes < weights.nbytes / 3


def test_every_module_is_written_so_that_it_can_be_joined():
    joined = script.join_modules(saved.FIGURE_PAGE, script.every_script())
    assert re.findall(r"^(?:import|export) .*", joined, re.MULTILINE) == []
    for code in (joined, vega_library().decode()):
        assert re.findall(r"</script|<!--", code, re.IGNORECASE) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_file_has_the_apps_colours(theme):
    app = tomllib.loads(locations.SETTINGS.read_text("utf-8"))["theme"][theme]
    for name, colour in THEMES[theme]["page"].items():
        assert app[f"{name}Color".replace("-b", "B")] == colour
