import pytest

from explorer.site.builder import build

# Working out every example takes over a minute, so only a thorough test does. Here are the jobs of
# the live views' examples, and three views that need the full app.
PLACES = [
    ("text", {}),
    ("text", {"source": "topics"}),
    ("compare", {"view": "retrain"}),
    ("sentences", {}),
    ("two-texts", {}),
    ("translation", {"view": "rnn"}),
    ("lab", {}),
    ("lab", {"view": "compare"}),
]


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """Its folder has a name, so that a server of the folder above has the site under a path."""
    site = tmp_path_factory.mktemp("www") / "course"
    list(build(site, PLACES))
    return site


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes all of these, so that the site is built once."""
    for item in items:
        if "built_site" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("site"))
