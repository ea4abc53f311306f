"""A table of 20,000 rows on /sentences: python -m benchmarks.sentence_speed

The rows are made up: each has 25 words, half of them from one of 40 topics. The first figures are
those of one process, from the file's bytes to the bytes that go to the browser. The others are
taken in Chromium, where a frame is the processor time of the page's main thread, with painting.
With --encoder it also times all-MiniLM-L6-v2, which it downloads if need be.
"""

import argparse
import multiprocessing
import resource
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Page

import explorer
from benchmarks.app_speed import IS_THERE
from benchmarks.baseline import wait_until_warm
from benchmarks.map_speed import milliseconds_a_frame
from explorer.figures.packing import pack
from explorer.text.corpus import Corpus
from explorer.text.reading import read_files
from scripts import browser

ROWS = 20_000
ENCODED_ROWS = 500
QUESTIONS = ["physician", "the music of the church", "war at sea", "how do plants grow", "money"]
CAMERAS = {
    "from afar": "",
    "coloured by a column": "colour=column:stars",
    # The middle of t-SNE's picture may be empty, but PCA's is crowded.
    "zoomed in 4 times": "method=pca&camera=0,0,4",
    "zoomed in 25 times": "method=pca&camera=0,0,25",
}


def make_table(rows: int) -> bytes:
    rng = np.random.default_rng(0)
    vectors = explorer.load_vectors("skipgram")
    assert vectors.counts is not None
    words = np.array(vectors.words)
    seeds = rng.choice(words[500:5000], 40)
    topics = np.array([[word for word, _ in vectors.neighbours(seed, 150)] for seed in seeds])
    telling = topics[rng.integers(40, size=(rows, 1)), rng.integers(150, size=(rows, 12))]
    common = rng.choice(words, (rows, 13), p=vectors.counts / vectors.counts.sum())
    texts = map(" ".join, rng.permuted(np.hstack([telling, common]), axis=1).tolist())
    lines = [f'"{text.capitalize()}.",{number % 5 + 1}' for number, text in enumerate(texts)]
    return "\n".join(["text,stars", *lines]).encode()


def report(name: str, figure: str) -> None:
    print(f"| {name} | {figure} |", flush=True)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def show(corpus: Corpus, parameters: str) -> None:
    pack(explorer.figure(f"/sentences?{parameters}", corpus))


def time_searches(corpus: Corpus, name: str, parameters: str = "") -> None:
    search = f"view=search&{parameters}&query="
    report(f"{name}: the first", f"{seconds(partial(show, corpus, search + 'first')):.1f} s")
    times = [1000 * seconds(partial(show, corpus, search + each)) for each in QUESTIONS]
    report(
        f"{name}: each later one", f"{statistics.median(times):.0f} ms, at most {max(times):.0f}"
    )


def peak_memory() -> str:
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB"


def in_one_process(table: bytes, *, with_encoder: bool) -> float:
    """Returns the seconds to the first map."""
    began = time.perf_counter()
    corpus = read_files([("rows.csv", table)])
    report("Reading the file", f"{time.perf_counter() - began:.1f} s")
    show(corpus, "method=pca")
    first_map = time.perf_counter() - began
    report("From the file to the first map, by PCA", f"{first_map:.1f} s")
    report("Then t-SNE", f"{seconds(partial(show, corpus, '')):.1f} s")
    report("Choosing another dot", f"{1000 * seconds(partial(show, corpus, 'passage=7')):.0f} ms")
    time_searches(corpus, "A search by keywords and word vectors")
    report("The process's peak memory", peak_memory())
    if with_encoder:
        part = corpus.part(range(ENCODED_ROWS))
        name = f"A search of {ENCODED_ROWS} rows, with the encoder too"
        time_searches(part, name, "encoder=all-MiniLM-L6-v2")
    return first_map


def in_the_browser(page: Page, server: browser.Server, file: Path, alone: float) -> None:
    """`alone` is what one process took. The visitor goes on by the menu as soon as they can.

    The table is a file on disk, since Playwright takes a second to hand a page so many bytes.
    """
    url = server.url
    page.goto(f"{url}/text")
    browser.settle(page, with_figure=False)
    wait_until_warm(server)  # A visitor takes a while to find their file.
    page.get_by_test_id("stTopNavSection").get_by_text("Embeddings").click()
    link = page.locator("a:visible", has_text="Sentences and search").last
    link.wait_for()
    began = time.perf_counter()
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_function("document.querySelector('table.facts')?.innerText.includes('rows.csv')")
    report("In the app: uploading and reading", f"{time.perf_counter() - began:.1f} s")
    link.dispatch_event("click")
    page.wait_for_function(IS_THERE, arg="[data-figure=board] .map")
    first_map = time.perf_counter() - began
    report("In the app: from the upload to the first map", f"{first_map:.1f} s")
    report("That is so many times one process", f"{first_map / alone:.2f}")
    page.wait_for_selector("text=20,000 rows, by t-SNE")
    report("In the app: from the upload to t-SNE", f"{time.perf_counter() - began:.1f} s")
    for name, parameters in CAMERAS.items():
        page.goto(f"{url}/sentences?source=upload&{parameters}")
        browser.settle(page)
        report(f"A frame, {name}", f"{milliseconds_a_frame(page)[1]:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", action="store_true")
    arguments = parser.parse_args()
    table = make_table(ROWS)
    print(f"| {ROWS:,} rows | Result |\n|---|---|", flush=True)
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as fresh:
        alone = fresh.submit(in_one_process, table, with_encoder=arguments.encoder).result()
    with browser.chromium() as chromium, browser.serve() as server, TemporaryDirectory() as folder:
        file = Path(folder, "rows.csv")
        file.write_bytes(table)
        page = chromium.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(300_000)
        in_the_browser(page, server, file, alone)


if __name__ == "__main__":
    main()
