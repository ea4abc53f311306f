"""Uploads, on a real server."""

import os
import re
import sys

import pytest
import requests
from playwright.sync_api import expect
from websockets.sync.client import connect

from explorer import locations
from scripts import browser
from scripts.visitor import visit
from tests.browser.test_serving import run

# The command, with a line in its log for each file that it opens to write.
WATCHED = """
import os, sys
def tell(event, details):
    if event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR) and isinstance(details[0], str):
        print("WRITES", details[0], flush=True)
sys.addaudithook(tell)
from explorer.cli import main
main(["--no-browser", "--port", sys.argv[1]])
"""


def test_a_large_upload_writes_nothing_to_disk(tmp_path):
    environment = {**os.environ, "TMPDIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    text = b"A secret of some length is here. " * 100_000

    async def upload(server):
        async with visit(server.url) as visitor:
            await visitor.open("text", "source=topics")
            await visitor.wait_until(lambda: not visitor.polls)
            before = len(server.log.read_text())
            await visitor.upload("diary.txt", text)
            await visitor.wait_until(lambda: "diary.txt</td>" in visitor.markup)
            return server.log.read_text()[before:]

    with browser.serve([sys.executable, "-c", WATCHED], environment=environment) as server:
        log = run(upload(server))
    assert len(text) > 3 * 2**20
    assert [line for line in log.splitlines() if "WRITES" in line and os.devnull not in line] == []
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == []


def test_a_click_during_reading_and_a_reload_keep_the_text_for_this_browser_only(tab, chromium):
    page = tab.open("text?source=topics")
    text = "The ferry left at dawn with number {} on board. " * 400_000
    file = {"name": "long.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("Reading 1 file")).to_be_visible()
    page.get_by_role("link", name="Attention on it").click()
    expect(page.get_by_label("Sentence, of 400,000")).to_be_visible(timeout=240_000)
    tab.expect_address(source="upload")
    tab.reload()
    expect(page.get_by_label("Sentence, of 400,000")).to_be_visible()

    with chromium.browser.new_context() as elsewhere:
        stranger = elsewhere.new_page()
        stranger.goto(page.url)
        expect(stranger.get_by_text("uploads do not travel with links")).to_be_visible()

    chromium.clear_cookies(name="explorer_visitor")  # To the server, as if it had restarted.
    tab.open("masks")
    tab.expect_text(".message", "Your text is no longer on the server")
    page.get_by_role("button", name="Go on without it").click()
    expect(page.locator(".message")).to_have_count(0)


def test_only_a_visitors_own_page_can_post_into_their_belongings(server):
    async def post_in_every_way():
        async with visit(server.url) as visitor:
            await visitor.open("positions")
            own = {"X-Upload-Key": visitor.upload_key}

            def post(headers, kind="text", content=b"A ferry left."):
                url = f"{server.url}/figures/upload/{kind}"
                return visitor.http.post(url, files={"files": ("a", content)}, headers=headers)

            with_the_cookie_alone = post({})
            guessed = post({"X-Upload-Key": "0" * 64})
            too_large = post(own, content=bytes(52_000_000))
            return [with_the_cookie_alone, guessed, post(own, "poem"), too_large, post(own)]

    assert [each.status_code for each in run(post_in_every_way())] == [403, 403, 403, 413, 204]


def status_under(name, url):
    with requests.Session() as http:
        http.trust_env = False
        return http.get(f"{url}/_stcore/health", headers={"Host": name}).status_code


def test_a_loopback_server_answers_only_to_its_own_names(server):
    names = ("localhost:8501", "127.0.0.1", "[::1]:80", "other.example", "localhost.other.example")
    assert [status_under(name, server.url) for name in names] == [200, 200, 200, 400, 400]


@pytest.mark.thorough
def test_the_app_works_under_a_path_and_a_public_name(new_tab, chromium):
    environment = {**os.environ, "STREAMLIT_SERVER_BASE_URL_PATH": "course/nlp"}
    environment["ATTENTION_EXPLORER_URL"] = "https://class.example/course/nlp"
    command = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true"]
    with browser.serve([*command, "--server.port"], locations.ROOT, environment) as server:
        tab = new_tab(f"{server.url}/course/nlp")
        for path in ("", "positions?view=similarity"):
            page = tab.open(path)
            expect(page.locator(".notice")).to_be_visible()
            expect(page.locator(".stage canvas").first).to_be_visible()
        expect(page.locator(".plot svg")).to_be_visible()
        page.get_by_role("tab", name="The table").click()
        page.wait_for_url(re.compile("/course/nlp/positions.view=table"))
        tab.open("text?source=topics")
        file = {"name": "ferry.txt", "mimeType": "text/plain", "buffer": b"A ferry left."}
        page.locator("input[type=file]").set_input_files(file)
        tab.expect_text("table.facts", "ferry.txt")
        tab.reload()
        tab.expect_text("table.facts", "ferry.txt")
        tab.page.goto("about:blank")  # Before the server goes.

        paths = [each["path"] for each in chromium.cookies() if each["name"] == "explorer_visitor"]
        assert paths == ["/course/nlp"]
        names = ("class.example", "other.example")
        assert [status_under(name, tab.url) for name in names] == [200, 400]
        # As from a proxy that puts the server's own address in Host.
        stream = f"{tab.url.replace('http', 'ws', 1)}/_stcore/stream"
        with connect(stream, origin="https://class.example", proxy=None) as socket:
            assert socket.response.status_code == 101


def test_an_upload_is_trained_on_and_its_word_is_found_on_the_map(tab, two_topics_text):
    """This comes late, so that a new install has compiled UMAP while the other tests ran."""
    page = tab.open("text")  # The sample starts training, which must not get in the way.
    file = {"name": "<b>.txt", "mimeType": "text/plain", "buffer": two_topics_text.encode()}
    page.locator("input[type=file]").set_input_files(file)
    tab.expect_text("table.facts", "<b>.txt")
    tab.expect_text(".notice", "lower loss", timeout=120_000)

    page.get_by_role("link", name="See it on the map").click()
    tab.expect_heading("Embedding map")
    page.get_by_label("Find a word").fill("zebrax")
    page.keyboard.press("Enter")
    tab.expect_heading("Nearest to zebrax")
    expect(page.get_by_role("button", name=re.compile(r"^otterix (0\.9|1\.0)"))).to_be_visible()
    expect(page.locator(".excerpt mark").first).to_have_text("zebrax")
    expect(page.get_by_text("This is PCA while")).to_have_count(0, timeout=600_000)
    browser.settle(page)
    expect(page.locator(".message.problem")).to_have_count(0)

    page.get_by_role("button", name=re.compile("^otterix")).click()
    tab.expect_address(word="otterix", source="upload")
    canvas = page.locator(".map canvas")
    expect(canvas).to_have_attribute("aria-label", re.compile("otterix is marked"))
