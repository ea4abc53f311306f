"""Files on a slow line, and boxes in another site's frame."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from scripts import browser

TEXT = b"A ferry left the harbour at dawn. " * 6_000
VECTORS = b"".join(b"word%d %d 1 0.5\n" % (n, n) for n in range(10_000))


def throttle(page, bytes_a_second):
    """Returns a function that frees the line."""
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")

    def limit(speed):
        free = {"offline": False, "latency": 0, "downloadThroughput": -1}
        line.send("Network.emulateNetworkConditions", {**free, "uploadThroughput": speed})

    limit(bytes_a_second)
    return partial(limit, -1)


def start_sending(page, content, box=0):
    free_the_line = throttle(page, 2_000)
    file = {"name": "<slow>.txt", "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").nth(box).set_input_files(file)
    expect(page.locator(".transfer")).to_contain_text("<slow>.txt")
    return free_the_line


def finish_sending(page, free_the_line):
    expect(page.locator(".transfer progress")).to_be_in_viewport()
    free_the_line()
    expect(page.locator(".transfer")).to_have_count(0)


def test_a_file_arrives_on_whichever_page_is_open_by_then(tab):
    page = tab.open("text?source=topics")
    line = start_sending(page, TEXT)
    page.get_by_role("link", name="Attention on it").click()
    tab.expect_heading("Attention heads")
    finish_sending(page, line)
    expect(page.get_by_label("Sentence, of 6,000")).to_be_visible()


@pytest.mark.thorough
def test_a_file_arrives_after_its_popover_has_closed(tab):
    page = tab.open("two-texts")
    page.get_by_role("button", name="Upload").first.click()
    line = start_sending(page, TEXT, box=1)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Choose files")).to_have_count(0)
    finish_sending(page, line)
    tab.expect_address(source_b="second")


@pytest.mark.thorough
def test_vectors_arrive_after_a_change_of_tab(tab):
    page = tab.open("map?view=files")
    line = start_sending(page, VECTORS)
    page.get_by_role("tab").first.click()
    expect(page.locator("input[type=file]")).to_have_count(0)
    finish_sending(page, line)
    tab.expect_address(model="file")


def test_forgetting_in_another_tab_stops_a_file_that_is_travelling(tab, new_tab):
    page = tab.open("text?source=topics")
    start_sending(page, TEXT)
    other = new_tab(tab.url).open("text?source=topics")
    other.get_by_role("button", name="Forget my text").click()
    other.get_by_role("button", name="Forget everything").click()
    expect(page.locator(".transfer")).to_have_count(0)


def test_a_file_over_the_limit_is_refused_before_it_travels(tab, tmp_path):
    page = tab.open("text?source=topics")
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(60_000_000)
    page.locator("input[type=file]").set_input_files(file.name)
    expect(page.locator(".transfer[role=alert]")).to_contain_text("50 MB")
    assert not any("/figures/upload/" in url for url in tab.requests)


@pytest.fixture
def course_site(tmp_path, server):
    """Its port. It shows the app in a frame."""
    frame = f'<iframe src="{server.url}/text?source=topics&embed=true" width=1200 height=680>'
    (tmp_path / "index.html").write_text(frame)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site.server_port
        site.shutdown()


@pytest.mark.thorough
def test_another_sites_frame_offers_a_new_tab_and_the_same_sites_has_the_box(chromium, course_site):
    file = {"name": "ferry.txt", "mimeType": "text/plain", "buffer": TEXT[:340]}
    with chromium.browser.new_context() as context:
        page = context.new_page()
        frame = page.frame_locator("iframe")
        page.goto(f"http://localhost:{course_site}")
        with context.expect_page(timeout=60_000) as opened:
            frame.get_by_role("link", name="Open a new tab").click(timeout=60_000)
        expect(frame.locator("input[type=file], textarea")).to_have_count(0)
        browser.settle(opened.value)
        assert opened.value.url.endswith("/text?source=topics")
        opened.value.locator("input[type=file]").set_input_files(file)
        expect(opened.value.locator("table.facts")).to_contain_text("ferry.txt")

        page.goto(f"http://127.0.0.1:{course_site}")
        frame.locator("input[type=file]").set_input_files(file | {"name": "framed.txt"})
        expect(frame.locator("table.facts")).to_contain_text("framed.txt")
