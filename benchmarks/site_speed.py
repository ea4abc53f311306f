"""The static site in Chromium: python -m benchmarks.site_speed --site DIR --novel FILE

DIR is what `attention-explorer site` wrote. A plain file server sends it on loopback.
"""

import argparse
import gzip
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page

from scripts import browser
from scripts.static_host import serve_folder, settle

SENTENCES = [
    "The old man gave his dog a bone because it was hungry",
    "Sara and Ben went to the lake and Ben threw a stone to",
    "When the rain stopped the children ran outside to play",
    "A little bird sat on the roof and sang all morning",
    "Nobody knew where the cat had hidden the red ball",
]
PAGES = ("attention", "masks", "tokens", "transformer", "translation")
WATCH_FOR_FREEZES = """window.longestTask = 0;
new PerformanceObserver((list) => {
  for (const task of list.getEntries()) longestTask = Math.max(longestTask, task.duration);
}).observe({ type: "longtask" });"""
# From the key press to the paint after Python's answer, without the driver's own delays.
TIME_A_CHANGE = """(box, sentence) => new Promise((done) => {
  const page = document.documentElement;
  const began = performance.now();
  new MutationObserver((_, observer) => {
    if (page.dataset.state !== "ready") return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done((performance.now() - began) / 1000)));
  }).observe(page, { attributeFilter: ["data-state"] });
  box.value = sentence;
  for (const kind of ["input", "change"]) box.dispatchEvent(new Event(kind, { bubbles: true }));
})"""


def tell(what: str, result: str) -> None:
    print(f"| {what} | {result} |", flush=True)


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def megabytes(files: list[Path]) -> str:
    """As they are, and as a host that compresses would send them."""
    contents = [file.read_bytes() for file in files]
    packed = sum(min(len(each), len(gzip.compress(each))) for each in contents)
    return f"{sum(map(len, contents)) / 1e6:.2f} MB ({packed / 1e6:.2f} compressed)"


def memory_of_tab() -> float:
    """The resident megabytes of the largest renderer, which holds the page and its worker."""
    children = psutil.Process().children(recursive=True)
    renderers = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
    return max(each.memory_info().rss for each in renderers) / 1e6


def visit(page: Page, url: str, sent: list[Path], name: str) -> None:
    sent.clear()
    began = time.perf_counter()
    page.goto(f"{url}/attention/", wait_until="commit")
    page.wait_for_selector("[data-figure=board] .panel")
    first, before_python = time.perf_counter() - began, list(sent)
    settle(page)
    live = time.perf_counter() - began
    before_python = [file for file in before_python if file.parent.name != "packs"]
    tell(f"{name}: the first picture of `/attention`", f"{first:.2f} s, {megabytes(before_python)}")
    tell(f"{name}: its first live result", f"{live:.2f} s, {megabytes(sent)}")


def change_sentences(page: Page, url: str) -> None:
    for path in PAGES:
        page.goto(f"{url}/{path}/")
        settle(page)
        box = page.locator("#controls input[type=text]").first
        times = [box.evaluate(TIME_A_CHANGE, sentence) for sentence in SENTENCES]
        result = f"{median(times):.2f} s, and at most {max(times):.2f} s"
        tell(f"A changed sentence on `/{path}`, median of {len(times)}", result)


def train(page: Page, url: str, novel: Path) -> None:
    page.goto(f"{url}/text/")
    settle(page)
    page.evaluate(WATCH_FOR_FREEZES)
    page.set_input_files("#files-text", novel)
    reading = seconds(lambda: page.wait_for_selector("#job-upload-cbow"))
    tell("The novel: read", f"{reading:.1f} s")
    tell("The novel: trained both ways", f"{seconds(lambda: settle(page)):.1f} s")
    tell("The longest that the page was busy meanwhile", f"{page.evaluate('longestTask')} ms")
    page.locator("nav a[href='map/']").dispatch_event("click")
    tell("The novel's map", f"{seconds(lambda: settle(page)):.1f} s")
    tell("The tab's resident memory after all of that", f"{memory_of_tab():.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, required=True)
    parser.add_argument("--novel", type=Path, required=True)
    options = parser.parse_args()
    print("| What | Result |\n|---|---|")
    with serve_folder(options.site.resolve()) as (url, sent), browser.chromium() as chromium:
        context = chromium.new_context(viewport={"width": 1280, "height": 720})
        context.set_default_timeout(300_000)
        for name in ("A first visit", "A second visit"):
            with context.new_page() as page:
                visit(page, url, sent, name)
        with context.new_page() as page:
            change_sentences(page, url)
        with context.new_page() as page:
            train(page, url, options.novel)


if __name__ == "__main__":
    main()
