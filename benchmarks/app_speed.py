"""What a visitor waits for: python -m benchmarks.app_speed --novel FILE --book FILE

Run it on an idle machine. It prints the tables in docs/performance.md.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page

import app
import explorer
from scripts import browser

WINDOW = {"width": 1280, "height": 720}
PICTURE = "[data-figure=board], table.facts"
KIN = (
    "aunt brother brothers cousin cousins daughter daughters father husband mother nephew niece "
    "nieces parents sister sisters son uncle wife"
)

# Times, inside the browser, from the visitor's last key or click to the frame after the redrawing.
WATCH = """() => {
  const shadows = [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")];
  const figures = shadows.map((host) => host.shadowRoot?.querySelector(".figure"))
    .filter((figure) => figure && figure.dataset.figure !== "address");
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

Change = Callable[[Page, int], None]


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
    "Map: the projection": ("map", choose(["t-SNE", "PCA", "UMAP"])),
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


def cold_start(chromium: Browser, path: str) -> float:
    """Seconds from starting the command to the first picture, in a browser with an empty cache."""
    page = chromium.new_page(viewport=WINDOW)  # type: ignore[arg-type]
    began = time.perf_counter()
    with browser.serve() as server:
        page.goto(f"{server.url}/{path}", wait_until="commit")
        page.wait_for_selector(PICTURE)
        seconds = time.perf_counter() - began
        page.close()
    return seconds


def warm_changes(page: Page, url: str, change: Change) -> list[float]:
    if url:
        page.goto(url)
    browser.settle(page)
    seconds = []
    for turn in range(6):
        page.wait_for_timeout(400)
        page.evaluate(WATCH)
        change(page, turn)
        seconds.append(page.evaluate("painted") / 1000)
    return seconds[1:]  # The first may import a library.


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
        print(
            f"| {title} | {first:.1f} | {statistics.median(warm_changes(page, '', change)):.2f} |",
            flush=True,
        )
    navigate(page, "Further", "Long context")
    page.get_by_role("tab", name="The state").click()
    page.wait_for_url("**view=cell**")
    browser.settle(page)
    page.get_by_role("button", name="More").click()
    enter("How many", ["400"])(page, 0)
    page.wait_for_selector("text=4,096 tokens with the start token")
    print(
        "\nLong context, 4,096 new tokens: "
        f"{statistics.median(warm_changes(page, '', finding)):.1f} s\n"
    )


def memory(server: browser.Server) -> str:
    """Each process's resident size includes the libraries that they share. Linux's PSS does not."""
    sizes = [each.memory_full_info() for each in [server.process, *server.process.children()]]
    own, *workers = (size.rss / 1e6 for size in sizes)
    together = sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6
    return f"{own:,.0f} | {sum(workers):,.0f} in {len(workers)} | {together:,.0f}"


def cold_starts(chromium: Browser, _options: argparse.Namespace) -> None:
    print("| Cold start to first picture | Median of 5, s | Range, s |\n|---|---|---|")
    for path in ["", "map", "positions"]:
        least, _, median, _, most = sorted(cold_start(chromium, path) for _ in range(5))
        print(f"| `/{path}` | {median:.1f} | {least:.1f} to {most:.1f} |", flush=True)


def changes(chromium: Browser, options: argparse.Namespace) -> None:
    with browser.serve() as server:
        page = chromium.new_page(viewport=WINDOW)  # type: ignore[arg-type]
        print("\n| Control change to paint | Median of 5, s | Slowest, s |\n|---|---|---|")
        for name, (path, change) in CHANGES.items():
            seconds = warm_changes(page, f"{server.url}/{path}", change)
            print(f"| {name} | {statistics.median(seconds):.2f} | {max(seconds):.2f} |", flush=True)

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
    parts = {"cold": cold_starts, "changes": changes, "book": long_book, "kin": kin}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--novel", type=Path, required=True, help="pride_and_prejudice.txt")
    parser.add_argument("--book", type=Path, required=True, help="war_and_peace.txt")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    with browser.chromium() as chromium:
        for name in options.only:
            parts[name](chromium, options)


if __name__ == "__main__":
    main()
