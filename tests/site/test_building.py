"""`attention-explorer site`: from a wheel, with a class's files, and when something is wrong."""

import os
import subprocess
import sys

import pytest

from explorer import InputError, locations
from explorer.site import builder, downloads, ready_made
from explorer.site.builder import LISTING, build
from explorer.site.packs import Packs
from tests.site.asking import arrive, visit

# The command itself, but with the jobs of the class's text and of two openings alone.
COMMAND = """
from explorer import cli, locations
from explorer.site import ready_made
assert locations.ROOT.name == "_bundled"
kept = ((path, values) for path, values in ready_made.places() if "class-" in str(values))
ready_made.places = lambda: [*kept, ("text", {}), ("two-texts", {})]
raise SystemExit(cli.main())
"""
LESSON = """
format_version = 2
title = "Beasts and tools"

[[step]]
open = "/ngrams?source=class-week-1&context=the wild"
say = "Count."

[[step]]
open = "/text?source=class-week-1"
say = "Train."
"""


@pytest.fixture(scope="module")
def class_site(tmp_path_factory, two_topics_text):
    """Built by an installed wheel, in a folder of the lecturer's."""
    folder = tmp_path_factory.mktemp("lecturer")
    make = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder]
    subprocess.run(make, cwd=locations.ROOT, check=True, capture_output=True)
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-compile"]
    target = ["--target", folder / "installed", *folder.glob("*.whl")]
    subprocess.run([*install, *target], check=True, capture_output=True)

    for path, content in {"texts/Week 1.txt": two_topics_text, "lessons/own.toml": LESSON}.items():
        (folder / path).parent.mkdir()
        (folder / path).write_text(content, encoding="utf-8")
    arguments = ["site", "--out", "www", "--texts", "texts", "--lessons", "lessons"]
    environment = os.environ | {"PYTHONPATH": str(folder / "installed")}
    command = [sys.executable, "-c", COMMAND, *arguments]
    subprocess.run(command, cwd=folder, env=environment, check=True)
    return folder / "www"


@pytest.mark.thorough
def test_a_wheel_builds_the_whole_site_with_the_classs_text_and_lesson(class_site, built_site):
    def names(site):
        return {path.name for path in site.glob("code/**/*.*")}

    assert names(class_site) == names(built_site)
    start = [arrive("", {}), {"do": "start_lesson", "name": "own"}]
    visits = {
        "home": start[:1],
        "first step": start,
        "second step": [*start, {"do": "press", "button": "next"}],
        "map": [arrive("map", {"source": "class-week-1"})],
    }
    seen = visit(class_site, visits)
    assert "Beasts and tools" in seen["home"]["html"]
    assert "Week 1" in seen["home"]["html"]
    assert "zebrax" in str(seen["first step"]["figure"]["tables"])
    assert "Skip-gram" in str(seen["second step"]["figure"]["tables"])
    for each in seen.values():
        assert (each["is_live"], each["rejected"], each["jobs"]) == (True, [], [])


@pytest.mark.parametrize("name", ["index.html", "masks/index.html", "code/main.py"])
def test_somebody_elses_files_are_left_alone(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("Mine")
    with pytest.raises(InputError, match="--out"):
        list(build(tmp_path, []))
    assert (tmp_path / name).read_text() == "Mine"
    assert not (tmp_path / LISTING).exists()


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """Nothing has been downloaded, and the only programs are those put in this folder."""
    for name in ("cache", "programs"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(downloads, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path / "programs"))
    return tmp_path / "programs"


def test_a_missing_npm_is_named_with_where_to_get_it(bare_machine, tmp_path):
    with pytest.raises(InputError, match=r"pyodide.*no npm.*nodejs\.org"):
        list(build(tmp_path / "www", []))
    assert not (tmp_path / "www").exists()


def test_a_missing_node_is_named_with_where_to_get_it(bare_machine):
    with pytest.raises(InputError, match=r"no node.*nodejs\.org"):
        downloads.run_tool("node", "--version")


def test_a_failed_download_gives_its_reason_and_leaves_nothing(bare_machine, tmp_path):
    npm = bare_machine / "npm"
    npm.write_text("#!/bin/sh\necho 'the network is down' >&2\nexit 1\n")
    npm.chmod(0o755)
    with pytest.raises(InputError, match=r"pyodide.*the network is down"):
        list(build(tmp_path / "www", []))
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_build_tells_how_many_examples_are_done(monkeypatch):
    done = []
    monkeypatch.setattr(ready_made, "work_out", lambda path, values: done.append(path) or {})
    reports = builder._add_ready_made(Packs(), [("masks", {})] * 120)
    counted = [(f" {len(done)} of 120" in report) for report in reports]
    assert len(counted) > 1
    assert all(counted)
    assert len(done) == 120
