import os
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from scripts import browser

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def chromium(running_chromium, tmp_path_factory):
    # One context, with a profile on disk, so that Streamlit's scripts are compiled only once.
    with running_chromium.browser_type.launch_persistent_context(
        tmp_path_factory.mktemp("profile"),
        executable_path=browser.find_chromium(),
        args=browser.QUIET,
        viewport={"width": 1280, "height": 720},
    ) as context:
        if os.environ.get("SLOW_LINE"):
            context.add_init_script(path=Path(__file__).with_name("slow_line.js"))
        yield context


@pytest.fixture(scope="package")
def server(chromium):
    with browser.serve() as running:
        yield running


class Tab:
    """A browser tab that remembers each request, each error and each message to the server.

    Until a run ends, the last run's elements are still on the page, where a test could read or
    click them, and where Playwright fails at once on finding two. So each `expect_` method waits
    for its sign of the new run, and then for that run to end.
    """

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.requests, self.errors, self.sent = [], [], []
        page.set_default_timeout(60_000)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", self.errors.append)
        page.on("console", self._read_console)
        page.on("websocket", self._listen)

    def _read_console(self, message):
        # On a deep link, Streamlit also looks for its server under the page's own path.
        is_probe = "/_stcore/" in message.location["url"]
        if message.type == "error" and not is_probe:
            self.errors.append(message.text)

    def _listen(self, socket):
        self.requests.append(socket.url.replace("ws:", "http:"))
        socket.on("framesent", self.sent.append)

    def open(self, path):
        self.page.goto(f"{self.url}/{path}")
        browser.settle(self.page)
        return self.page

    def reload(self):
        self.page.reload()
        browser.settle(self.page)

    def open_view(self, label):
        """By its tab, or from the menu after the tabs."""
        tab = self.page.locator(".st-key-title-row").get_by_role("tab", name=label, exact=True)
        if tab.count():
            tab.click()
        else:
            self.page.get_by_role("button", name="Other views").click()
            self.page.get_by_role("menuitem", name=label, exact=True).click()

    def move_drawer(self):
        self.page.get_by_role("button", name="Controls", exact=True).click()

    @contextmanager
    def drawer_open(self):
        self.move_drawer()
        yield
        self.move_drawer()

    def eventually(self, check):
        """Repeat `check` until it passes, since redrawing and the address trail the last event."""
        deadline = time.monotonic() + 30
        while True:
            try:
                return check()
            except AssertionError:
                if time.monotonic() > deadline:
                    raise
                self.page.wait_for_timeout(100)

    def expect_text(self, selector, text, timeout=None):
        found = self.page.locator(selector)
        expect(found).to_contain_text([text], timeout=timeout)  # In a list, any match will do.
        browser.settle(self.page)
        expect(found).to_contain_text(text)

    def expect_heading(self, name):
        found = self.page.get_by_role("heading", name=name)
        expect(found.first).to_be_visible()
        browser.settle(self.page)
        expect(found).to_be_visible()

    def expect_address(self, **expected):
        check = "want => want.every(([k, v]) => new URLSearchParams(location.search).get(k) === v)"
        self.page.wait_for_function(check, arg=list(map(list, expected.items())))
        browser.settle(self.page)
        return dict(parse_qsl(urlsplit(self.page.url).query))


@pytest.fixture
def new_tab(chromium):
    """Whatever a test does, no request may leave the server's address and no script may fail."""
    tabs = []

    chromium.clear_cookies()  # Or this test would find the last one's upload.

    def make(url):
        tabs.append(Tab(chromium.new_page(), url))
        return tabs[-1]

    yield make
    for tab in tabs:
        exceptions = tab.page.get_by_test_id("stException").count()
        tab.page.close()
        own = (f"{tab.url}/", f"blob:http://{urlsplit(tab.url).netloc}/", "data:")
        assert [url for url in tab.requests if not url.startswith(own)] == []
        assert (tab.errors, exceptions) == ([], 0)


@pytest.fixture
def tab(new_tab, server):
    return new_tab(server.url)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes all of these, so that one server and one browser do."""
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.xdist_group("browser"))
