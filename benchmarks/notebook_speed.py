"""show_attention against BertViz, from tensors to paint: python -m benchmarks.notebook_speed

It needs npm, distilgpt2, and `pip install -e ".[benchmarks]"`. BertViz's scripts are served from a
local folder. Each side is timed from the call, through writing its file and opening it in a tab
that is already there, to the frame after its picture is drawn. Each is timed as a tab's first
figure, and as a later one in the same tab, where the browser has its fonts and its compiled code at
hand. A tiny figure and a page of one line are timed too, to show what any figure or page costs.
"""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path

import torch
from playwright.sync_api import Page

import explorer
from benchmarks.app_speed import WINDOW
from explorer import bundled
from explorer.models.hub.files import PINNED
from scripts import browser

SCRIPTS = {
    "require.min.js": ("requirejs@2.3.6", "requirejs/require.js"),
    "d3.min.js": ("d3@5.7.0", "d3/dist/d3.min.js"),
    "jquery.min.js": ("jquery@2.1.4", "jquery/dist/jquery.min.js"),  # npm has no 2.0.
}
# The page reports the time itself. Asking it would load Playwright's own script, and delay it.
NOTE_THE_PAINT = """new MutationObserver((_, observer) => {
  if (!document.querySelector("#attention line, [data-drawings]")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => console.log(`painted at ${performance.now()}`)));
}).observe(document, { childList: true, attributes: true, subtree: true });"""
MODEL = "distilbert/distilgpt2"
TOKENS = 128

Attention = tuple[torch.Tensor, ...]
Example = tuple[Attention, list[str]]
Writer = Callable[[Attention, list[str], Path], None]


def real_attention(count: int) -> list[Example]:
    from transformers import AutoModel, AutoTokenizer

    revision, _ = PINNED[MODEL]
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=revision)
    model = AutoModel.from_pretrained(MODEL, revision=revision, attn_implementation="eager")
    ids = tokenizer(" ".join(bundled.sample("topics").lines))["input_ids"]
    passages = [ids[first : first + TOKENS] for first in range(0, 20 * count, 20)]
    return [
        (
            model(torch.tensor([passage]), output_attentions=True).attentions,
            list(tokenizer.convert_ids_to_tokens(passage)),
        )
        for passage in passages
    ]


def write_ours(attention: Attention, tokens: list[str], path: Path) -> None:
    explorer.show_attention(attention, tokens, view="lines").save(path)


def write_four_tokens(attention: Attention, tokens: list[str], path: Path) -> None:
    write_ours((attention[0][:, :1, :4, :4],), tokens[:4], path)


def write_bertviz(attention: Attention, tokens: list[str], path: Path) -> None:
    from bertviz import head_view

    path.write_text(head_view(attention, tokens, html_action="return").data, encoding="utf-8")


def write_one_line(_attention: Attention, _tokens: list[str], path: Path) -> None:
    path.write_text("<!doctype html><p data-drawings>Nothing is drawn.</p>", encoding="utf-8")


def serve_scripts(page: Page, folder: Path) -> None:
    files = {name: folder / "node_modules" / file for name, (_, file) in SCRIPTS.items()}
    page.route(
        lambda url: url.startswith("https://"),
        lambda route: route.fulfill(path=files[route.request.url.rpartition("/")[2]]),
    )


@dataclass(frozen=True)
class Timing:
    in_python: float  # Seconds.
    to_paint: float
    megabytes: float


def time_one(page: Page, write: Writer, example: Example, path: Path) -> Timing:
    page.goto(path.with_name("blank.html").as_uri())
    page.wait_for_timeout(1000)  # For the last page to be cleared away.
    with page.expect_console_message(lambda said: said.text.startswith("painted at")) as report:
        began = time.perf_counter()
        write(*example, path)
        in_python = time.perf_counter() - began
        page.goto(path.as_uri(), wait_until="commit")
    in_the_browser = float(report.value.text.split()[-1]) / 1000  # Since it began to navigate.
    return Timing(in_python, in_python + in_the_browser, path.stat().st_size / 1e6)


def median_of(timings: list[Timing]) -> Timing:
    return Timing(*map(statistics.median, zip(*map(astuple, timings), strict=True)))


def measure(write: Writer, examples: list[Example], folder: Path) -> dict[str, Timing]:
    """The examples go in pairs, each pair to a new tab."""
    firsts, laters = [], []
    with browser.chromium() as chromium:
        for first, later in zip(examples[::2], examples[1::2], strict=True):
            page = chromium.new_page(viewport=WINDOW)  # type: ignore[arg-type]
            page.set_default_timeout(300_000)
            page.add_init_script(NOTE_THE_PAINT)
            if write is write_bertviz:
                serve_scripts(page, folder)
            firsts.append(time_one(page, write, first, folder / "first.html"))
            laters.append(time_one(page, write, later, folder / "later.html"))
            page.close()
    return {"A tab's first figure": median_of(firsts), "A later one": median_of(laters)}


def main() -> None:
    examples = real_attention(14)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        packages = [package for package, _ in SCRIPTS.values()]
        subprocess.run(["npm", "install", "--silent", "--prefix", name, *packages], check=True)
        folder.joinpath("blank.html").write_text("<p>Ready.</p>", encoding="utf-8")
        ours = measure(write_ours, examples, folder)
        tiny = measure(write_four_tokens, examples, folder)
        least = measure(write_one_line, examples[:6], folder)
        theirs = measure(write_bertviz, examples[:6], folder)
    for case in ours:
        print(f"| {case} | In Python, s | To the paint, s | File, MB |\n|---|---|---|---|")
        for label, timings in (
            ("BertViz", theirs),
            ("`show_attention`", ours),
            ("Ours, of one head and four tokens", tiny),
            ("One line", least),
        ):
            print("| {} | {:.3f} | {:.3f} | {:.2f} |".format(label, *astuple(timings[case])))
        faster = theirs[case].to_paint / ours[case].to_paint
        smaller = theirs[case].megabytes / ours[case].megabytes
        print(f"{faster:.0f} times faster, {smaller:.1f} times smaller.\n")


if __name__ == "__main__":
    main()
