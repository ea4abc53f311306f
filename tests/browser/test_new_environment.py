"""Installing as a lecturer would, into a new environment, and working in an empty folder."""

import csv
import shutil
import sys

import pytest
from playwright.sync_api import expect

from explorer import locations
from explorer.lessons.format import parse_lesson
from scripts import browser
from scripts.static_host import serve_folder, settle
from tests.lessons.small_sheets import hand_in
from tests.setups.environments import OUTSIDE, run

pytestmark = pytest.mark.thorough
SHEET = """format_version = 3
title = "Week 1"
use = "hand-in"
[[step]]
open = "/self-attention?view=softmax&scores=0,0,0,0"
say = ""
ask = "What share does the third key get?"
kind = "number"
answer = { what = "cell", table = 0, row = 2, column = 3 }
"""


@pytest.fixture(scope="module", params=["wheel", "git"])
def command(request, tmp_path_factory):
    """git gives the last commit, and not the files as they are now."""
    folder = tmp_path_factory.mktemp(request.param)
    source = f"git+{locations.ROOT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder)  # From the sdist.
        (source,) = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", folder / "environment")
    programs = folder / "environment" / "bin"
    # The pinned torch is the one that pip has fetched before.
    run(programs / "pip", "install", "--no-compile", "--constraint", "requirements.txt", source)
    yield programs / "attention-explorer"
    shutil.rmtree(folder)


def test_the_app_has_its_pages_and_the_pictures_of_its_index(command, new_tab):
    with browser.serve([command, "--no-browser", "--port"], environment=OUTSIDE) as server:
        tab = new_tab(server.url)
        for path in ("", "map", "translation?view=length", "?lesson=tour&stop=2"):
            expect(tab.open(path).locator(".notice")).to_be_visible(timeout=120_000)
        tab.page.goto(f"{server.url}/index")
        picture = tab.page.locator(".index img").first
        assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
        tab.page.goto("about:blank")  # Before the server goes.


def test_a_lesson_is_exported(command, chromium, tmp_path):
    run(command, "export", "tour", "--out", "tour.html", folder=tmp_path)
    with chromium.new_page() as page:
        page.goto((tmp_path / "tour.html").as_uri())
        expect(page.locator("h1").first).not_to_be_empty()
        page.get_by_role("button", name="Lily", exact=True).click()
        expect(page.locator("canvas").first).to_be_visible()


def test_homework_is_marked(command, tmp_path):
    (tmp_path / "week.toml").write_text(SHEET)
    (tmp_path / "in").mkdir()
    sheet = parse_lesson(SHEET.encode(), "week.toml")
    for student, answer in {"Ada": "0.25", "Bob": "0.5"}.items():
        (tmp_path / "in" / f"{student}.html").write_text(hand_in(sheet, student, {"1": answer}))
    run(command, "mark", "week.toml", "in", "--out", "marks.csv", folder=tmp_path)
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert {row["student"]: row["total"] for row in rows} == {"Ada": "1", "Bob": "0"}


def test_the_site_is_built_and_computes(command, chromium, tmp_path):
    run(command, "site", "--out", "course", folder=tmp_path)
    with serve_folder(tmp_path / "course") as (url, _), chromium.new_page() as page:
        page.set_default_timeout(120_000)
        page.goto(f"{url}/subwords/?word=elephantish")
        settle(page)
        expect(page.locator("#view .notice")).to_contain_text("elephantish")
