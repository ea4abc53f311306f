import functools
import gc
import os
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import settings

import explorer
from explorer import cache
from explorer.jobs.requests import Outcome
from explorer.models.hub import files
from explorer.text.reading import read_files
from scripts import browser

torch.set_num_threads(1)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

TOPICS = {
    "animal": ["zebrax", "otterix", "lemurix", "badgerix", "heronix"],
    "tool": ["hammerix", "chiselix", "wrenchix", "pliersix", "spannerix"],
}
FRAMES = {
    "animal": ["The wild {} sleeps in its den.", "A hungry {} hunts beside the river."],
    "tool": ["She grips the steel {} at her bench.", "A rusty {} mends the broken engine."],
}


def write_two_topics(sentences=3200):
    """Invented words that can be told apart only by the company that they keep."""
    rng = np.random.default_rng(0)
    topics = rng.choice(list(TOPICS), sentences)
    return "\n".join(rng.choice(FRAMES[t]).format(rng.choice(TOPICS[t])) for t in topics)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes all the tests of a page's views, so that they share what it has cached."""
    views = Path(__file__).with_name("views")
    for item in items:
        if item.path == views / "test_every_view.py":
            folder = item.callspec.params["path"].replace("-", "_") or "home"
            item.add_marker(pytest.mark.xdist_group(folder))
        elif item.path.parent.parent == views:
            item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


def pytest_collection_finish():
    """All the libraries are imported by now, and no search for garbage need go through them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def empty_cache(monkeypatch):
    """A cache for this test alone, which it may clear without costing other tests their runs."""
    monkeypatch.setattr(cache, "shared", cache.Cache(cache.BUDGET))
    return cache.shared


@pytest.fixture(scope="session")
def running_chromium():
    """All tests share it, since Playwright cannot be started twice in one thread."""
    if browser.find_chromium() is None:
        if os.environ.get("CI") == "true":
            pytest.fail("Chromium is not on PATH, and CI must run the browser tests.")
        pytest.skip("Chromium is not on PATH. On Debian: apt-get install chromium")
    with browser.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def topics():
    return TOPICS


@pytest.fixture(scope="session")
def two_topics_text():
    return write_two_topics()


@pytest.fixture(scope="session")
def two_topics(two_topics_text):
    return read_files([("topics.txt", two_topics_text.encode())])


@pytest.fixture(scope="session")
def gpt():
    return explorer.load_model("tiny-gpt")


@pytest.fixture(scope="session")
def skipgram():
    return explorer.load_vectors("skipgram")


@pytest.fixture(scope="session")
def hub_folder(tmp_path_factory):
    """Makes the folder of a tiny, random Hugging Face model of one architecture."""
    from tests.tiny_models import save_tiny_model  # It imports transformers.

    @functools.cache
    def make(kind, **settings):
        return save_tiny_model(kind, tmp_path_factory.mktemp(kind), **settings)

    return make


@pytest.fixture
def tiny_chat_model(request, monkeypatch):
    """In this process a tiny, random model stands for the usual chat model, which is large."""
    find = files.find

    def find_tiny(name):
        if name == files.CHAT_MODEL:
            return request.getfixturevalue("hub_folder")("chat")
        return find(name)

    monkeypatch.setattr(files, "find", find_tiny)


@pytest.fixture(scope="session")
def real_chat_model():
    """Its folder, downloaded if need be. Where it cannot be had, the test is skipped."""
    try:
        return Outcome.on_the_spot(functools.partial(files.fetch, files.CHAT_MODEL)).result
    except explorer.InputError as error:
        pytest.skip(str(error))
