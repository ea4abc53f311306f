"""What a visitor waits for: python -m benchmarks.app_speed PART...

The parts "cold" and "changes" time an earlier release too. "memory" and "kin" need --novel, and
"book" needs --book. Run it on an idle machine. Processor time is given too, which bears a busy one.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

import app
import explorer
from benchmarks import baseline
from benchmarks.baseline import RELEASE, TODAY, print_heading, print_row, processor_seconds
from benchmarks.map_speed import MainThread
from scripts import browser

WINDOW = {"width": 1280, "height": 720}
PICTURE = "[data-figure=board], table.facts"
EMPTY_APP = "import streamlit as st\nst.title('Empty')"
RUN_STREAMLIT = (sys.executable, "-m", "streamlit", "run", "empty.py", "--server.headless=true")
QUIETLY = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.port")
KIN = (
    "aunt brother brothers cousin cousins daughter daughters father husband mother nephew niece "
    "nieces parents sister sisters son uncle wife"
)

# Times, inside the browser, from the visitor's last key or click to the frame after the redrawing.
WATCH = """() => {
  const shadows = [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")];
  const figures = shadows
    .flatMap((host) => host.shadowRoot?.querySelector("[data-figure=board]") ?? []);
  let began;
  for (const type of ["keydown", "pointerup"]) {
    addEventListener(type, (event) => { began = event.timeStamp; }, { capture: true });
  }
  window.painted = new Promise((resolve) => {
    const stop = () => resolve(performance.now() - began);
    const done = () => requestAnimationFrame(() => setTimeout(stop));
    const observer = new MutationObserver(() => { observer.disconnect(); done(); });
    for (const figure of figures) observer.observe(figure, { attributeFilter: ["data-drawings"] });
  });
}"""

# Playwright's own wait for an element looks only every half second, once it has waited that long.
IS_THERE = """(selector) => [document, ...document.querySelectorAll("[data-testid*=Isolated]")]
  .some((part) => (part.shadowRoot ?? part).querySelector(selector))"""

Change = Callable[[Page, int], None]
Serve = Callable[[], AbstractContextManager[browser.Server]]


def enter(label: str, values: list[str]) -> Change:
    def change(page: Page, turn: int) -> None:
        page.get_by_label(label, exact=True).fill(values[turn])
        page.keyboard.press("Enter")

    return change


def choose(names: list[str]) -> Change:
    return lambda page, turn: page.get_by_role("radio", name=names[turn % len(names)]).click()


NAMES = ["Ben", "Sam", "Mia", "Max", "Sue", "Tim", "Amy", "Bob"]
WORDS = ["river", "king", "seven", "bread", "paris", "engine", "happy", "tiger"]
SENTENCES = [f"One day {name} saw a dog, and the dog saw {name}." for name in NAMES]
LONG = [f"{sentence} " * 22 for sentence in SENTENCES]
BASES = [str(100 * n) for n in range(1, 9)]
CHANGES: dict[str, tuple[str, Change]] = {
    "Home: the sentence": ("", enter("Sentence", SENTENCES)),
    "Map: the word": ("map", enter("Find a word", WORDS)),
    "Map: the projection": ("map", choose(["t-SNE", "UMAP", "PCA"])),
    "Map, all 30,000 words: the word": ("map?size=30000", enter("Find a word", WORDS)),
    "Compare: the word": ("compare", enter("Word", WORDS)),
    "Compare, by frequency: the word": ("compare?view=frequency", enter("Word", WORDS)),
    "Positions: the base": ("positions", enter("Base", BASES)),
    "Positions, waves: the base": ("positions?view=waves", enter("Base", BASES)),
    "Masks: the sentence": ("masks", enter("Sentence", SENTENCES)),
    "Masks, loss: the sentence": ("masks?view=loss", enter("Sentence", SENTENCES)),
    "Attention: the sentence": ("attention", enter("Sentence", SENTENCES)),
    "Tokens: the sentence": ("tokens", enter("Sentence", SENTENCES)),
    "Training, one update: the sentence": ("training?view=update", enter("Sentence", SENTENCES)),
    "Subwords: the word": ("subwords", enter("A word: misspell or invent one", WORDS)),
    "Transformer: the sentence": ("transformer", enter("Sentence", SENTENCES)),
    "Translation: the sentence": ("translation", enter("Sentence", SENTENCES)),
    "Attention, 256 tokens: the text": ("attention", enter("Sentence", LONG)),
}


def cold_start(
    chromium: Browser, serve: Serve, path: str, picture: str = PICTURE
) -> tuple[float, float]:
    """Seconds from the command to the first picture, and the server's processor time till then."""
    page = chromium.new_page(viewport=WINDOW)  # type: ignore[arg-type]
    page.set_default_timeout(120_000)
    began = time.perf_counter()
    with serve() as server:
        page.goto(f"{server.url}/{path}", wait_until="commit")
        page.wait_for_function(IS_THERE, arg=picture)
        found = time.perf_counter() - began, processor_seconds(server.process)
        page.close()
    return found


def time_changes(page: Page, change: Change, count: int) -> list[float]:
    browser.settle(page)
    seconds = []
    for turn in range(count):
        page.wait_for_timeout(300)
        page.evaluate(WATCH)
        change(page, turn)
        seconds.append(page.evaluate("painted") / 1000)
    return seconds


def usual_change(page: Page, change: Change) -> float:
    return statistics.median(time_changes(page, change, 6)[1:])


def train(page: Page, server: browser.Server, novel: Path) -> float:
    """Seconds from choosing the file to both models being trained."""
    page.goto(f"{server.url}/text")
    page.wait_for_selector(".notice", timeout=120_000)
    began = time.perf_counter()
    page.locator("input[type=file]").set_input_files(novel)
    page.wait_for_selector(f"table.facts:has-text('{novel.name}')")
    page.wait_for_selector("button:has-text('Cancel')")
    page.wait_for_selector(".notice", timeout=120_000)
    return time.perf_counter() - began


def navigate(page: Page, section: str, title: str) -> float:
    """Seconds to a page's first picture, within the session."""
    page.get_by_test_id("stTopNavSection").get_by_text(section).click()
    link = page.locator("a:visible", has_text=title).last
    link.wait_for(timeout=10_000)
    began = time.perf_counter()
    link.click()
    page.wait_for_selector(f"h1:has-text('{title}')")
    page.wait_for_selector("[data-test-script-state=notRunning]", state="attached")
    browser.settle(page)
    return time.perf_counter() - began


def on_a_long_book(page: Page, server: browser.Server, book: Path) -> None:
    """The book is uploaded and trained on first, as a visitor would."""
    train(page, server, book)
    print("\n| On the long book | First picture, s | Change, median of 5, s |\n|---|---|---|")
    finding = enter("Go to a sentence with", WORDS)
    for section, title, change in [
        ("Counting", "Tokens", enter("Sentence", SENTENCES)),
        ("Counting", "N-grams", enter("Context", [f"the {word}" for word in WORDS])),
        ("Counting", "Counts", enter("Words", [f"the {word}" for word in WORDS])),
        ("Counting", "Next word", finding),
        ("Further", "Softmax shortcuts", finding),
    ]:
        first = navigate(page, section, title)
        print_row(title, f"{first:.1f}", f"{usual_change(page, change):.2f}")
    navigate(page, "Further", "Long context")
    page.get_by_role("tab", name="The state").click()
    page.wait_for_url("**view=cell**")
    browser.settle(page)
    page.get_by_role("button", name="More").click()
    enter("How many", ["400"])(page, 0)
    page.wait_for_selector("text=4,096 tokens with the start token")
    print(f"\nLong context, 4,096 new tokens: {usual_change(page, finding):.1f} s\n")


def memory(server: browser.Server) -> str:
    """Each process's resident size includes the libraries that they share. Linux's PSS does not."""
    sizes = [each.memory_full_info() for each in [server.process, *server.process.children()]]
    own, *workers = (size.rss / 1e6 for size in sizes)
    together = sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6
    return f"{own:,.0f} | {sum(workers):,.0f} in {len(workers)} | {together:,.0f}"


def cold_starts(chromium: Browser, options: argparse.Namespace) -> None:
    with baseline.versions() as folders, tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "empty.py").write_text(EMPTY_APP, encoding="utf-8")
        empty = partial(browser.serve, (*RUN_STREAMLIT, *QUIETLY), Path(scratch))
        cases = {"An empty Streamlit app": partial(cold_start, chromium, empty, "", "h1")}
        for name, folder in folders.items():
            serve = partial(baseline.serve, folder)
            for path in ("", "map"):
                cases[f"`/{path}`, {name}"] = partial(cold_start, chromium, serve, path)
        rounds = [[case() for case in cases.values()] for _ in range(options.repeats)]
    medians = np.median(rounds, axis=0)
    print_heading(
        "To the first picture", "Median, s", "Times the empty app", "Server's processor, s"
    )
    for name, (seconds, used) in zip(cases, medians, strict=True):
        print_row(name, f"{seconds:.2f}", f"{seconds / medians[0, 0]:.2f}", f"{used:.2f}")


def changes(chromium: Browser, options: argparse.Namespace) -> None:
    """Processor time is the server's and the page's, with the motion after a change."""
    with baseline.versions() as folders, ExitStack() as running:
        servers = [running.enter_context(baseline.serve(each)) for each in folders.values()]
        for server in servers:
            with chromium.new_page() as page:
                page.goto(server.url)
                browser.settle(page)
        for server in servers:
            baseline.wait_until_warm(server)
        print(f"Each cell has {RELEASE}'s figure, and then {TODAY}'s.")
        print_heading("A change to its paint", "The first, s", "Median, s", "Its processor time, s")
        for name, (path, change) in CHANGES.items():
            if options.matching in name:
                found = [cost_of(chromium, each, path, change, options.repeats) for each in servers]
                print_row(name, *(f"{old:.2f}, {new:.2f}" for old, new in zip(*found, strict=True)))


def cost_of(
    chromium: Browser, server: browser.Server, path: str, change: Change, repeats: int
) -> tuple[float, float, float]:
    with chromium.new_page(viewport=WINDOW) as page:  # type: ignore[arg-type]
        page.set_default_timeout(120_000)
        page.goto(f"{server.url}/{path}")
        first = time_changes(page, lambda page, _turn: change(page, -1), 1)[0]
        main_thread = MainThread(page)
        before = processor_seconds(server.process) + main_thread.seconds()[1]
        seconds = time_changes(page, change, repeats)
        used = processor_seconds(server.process) + main_thread.seconds()[1] - before
    return first, statistics.median(seconds), used / repeats


def memory_in_use(chromium: Browser, options: argparse.Namespace) -> None:
    with browser.serve() as server:
        page = chromium.new_page(viewport=WINDOW)  # type: ignore[arg-type]
        for path in app.PATHS:
            page.goto(f"{server.url}/{path}")
            page.wait_for_selector(".notice", timeout=120_000)
        print("\n| Resident memory, MB | Server | Workers | Together, PSS |\n|---|---|---|---|")
        print(f"| After opening every page | {memory(server)} |")
        trained = train(page, server, options.novel)
        began = time.perf_counter()
        page.get_by_role("link", name="See it on the map").click()
        page.wait_for_selector("text=This is PCA while")
        page.wait_for_selector("text=This is PCA while", state="detached", timeout=600_000)
        print(f"| After an upload and its UMAP as well | {memory(server)} |")
        print(f"\nUpload to both models trained: {trained:.1f} s")
        print(f"Then the first UMAP: {time.perf_counter() - began:.0f} s\n")


def long_book(chromium: Browser, options: argparse.Namespace) -> None:
    with browser.serve() as server:
        page = chromium.new_page(viewport=WINDOW)  # type: ignore[arg-type]
        on_a_long_book(page, server, options.book)


def kin(_chromium: Browser, options: argparse.Namespace) -> None:
    corpus = explorer.read_corpus(options.novel)
    print("| Model | Word | Kin among its ten neighbours |\n|---|---|---|")
    for architecture in ("cbow", "skipgram"):
        vectors = explorer.train_word2vec(corpus, architecture)
        for word in ("sister", "father"):
            found = [near for near, _ in vectors.neighbours(word) if near in KIN.split()]
            print(f"| {architecture} | {word} | {', '.join(found) or 'none'} |")


def main() -> None:
    parts: dict[str, Callable[[Browser, argparse.Namespace], None]] = {"cold": cold_starts}
    parts |= {"changes": changes, "memory": memory_in_use, "book": long_book, "kin": kin}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--novel", type=Path, help="pride_and_prejudice.txt")
    parser.add_argument("--book", type=Path, help="war_and_peace.txt")
    parser.add_argument("--repeats", type=int, default=3, choices=range(1, 8))
    parser.add_argument("--matching", default="", help="only the changes with this in their name")
    options = parser.parse_args()
    with browser.chromium() as chromium:
        for name in options.parts:
            parts[name](chromium, options)


if __name__ == "__main__":
    main()
