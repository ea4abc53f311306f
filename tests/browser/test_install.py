"""The other ways to start the app."""

import os
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from explorer import locations
from scripts import browser
from tests.sampling import sampled


def test_streamlit_run_serves_a_deep_link_as_its_first_request(new_tab):
    command = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true"]
    with browser.serve([*command, "--server.port"], folder=locations.ROOT) as server:
        page = new_tab(server.url).open("positions")
        expect(page.get_by_test_id("stTopNavSection").first).to_be_visible()


# /text trains, and a new installation has first to compile word2vec.
@pytest.mark.parametrize("last_page", sampled(["map", "text?source=topics"], "map"))
def test_the_wheels_command_serves_the_whole_app_from_any_folder(new_tab, tmp_path, last_page):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=locations.ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    names = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in names if not name.endswith(".dist-info")} == {"explorer"}

    site = tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site]
    subprocess.run([*install, wheel], check=True, capture_output=True)
    environment = {**os.environ, "PYTHONPATH": str(site)}
    where = [sys.executable, "-c", "from explorer.locations import ROOT; print(ROOT)"]
    assert str(site) in subprocess.check_output(where, env=environment, cwd=tmp_path, text=True)

    command = [str(site / "bin" / "attention-explorer"), "--no-browser", "--port"]
    with browser.serve(command, environment=environment) as server:
        tab = new_tab(server.url)
        for path in ("", last_page):
            expect(tab.open(path).locator(".notice")).to_be_visible(timeout=120_000)
        expect(tab.page.get_by_test_id("stApp")).to_have_css("color", "rgb(29, 27, 43)")
        tab.page.goto("about:blank")  # Before the server goes.
