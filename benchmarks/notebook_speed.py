"""show_attention against BertViz, from tensors to paint: python -m benchmarks.notebook_speed

It needs npm, distilgpt2, and `pip install -e ".[benchmarks]"`. BertViz's scripts are served from a
local folder. Each side is timed from the call, through writing its file and opening it in a tab
that is already there, to the frame after its picture is drawn.
"""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import torch
from playwright.sync_api import Page

import explorer
from benchmarks.app_speed import WINDOW
from explorer import bundled
from scripts import browser

SCRIPTS = {
    "require.min.js": ("requirejs@2.3.6", "requirejs/require.js"),
    "d3.min.js": ("d3@5.7.0", "d3/dist/d3.min.js"),
    "jquery.min.js": ("jquery@2.1.4", "jquery/dist/jquery.min.js"),  # npm has no 2.0.
}
# The page notes the time itself, which leaves out how long Playwright takes to look.
NOTE_THE_PAINT = """new MutationObserver((_, observer) => {
  if (!document.querySelector("#attention line, [data-drawings]")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => { window.paintedAt = Date.now(); }));
}).observe(document, { childList: true, attributes: true, subtree: true });"""
TOKENS = 128

Attention = tuple[torch.Tensor, ...]
Writer = Callable[[Attention, list[str], Path], None]


def real_attention(count: int) -> list[tuple[Attention, list[str]]]:
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained("distilbert/distilgpt2")
    model = AutoModel.from_pretrained("distilbert/distilgpt2", attn_implementation="eager")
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


def write_bertviz(attention: Attention, tokens: list[str], path: Path) -> None:
    from bertviz import head_view

    path.write_text(head_view(attention, tokens, html_action="return").data, encoding="utf-8")


def serve_scripts(page: Page, folder: Path) -> None:
    files = {name: folder / "node_modules" / file for name, (_, file) in SCRIPTS.items()}
    page.route(
        lambda url: url.startswith("https://"),
        lambda route: route.fulfill(path=files[route.request.url.rpartition("/")[2]]),
    )


def measure(
    write: Writer, examples: list[tuple[Attention, list[str]]], folder: Path
) -> tuple[float, float, float]:
    """The medians of the seconds in Python, the seconds in all, and the megabytes."""
    runs = []
    with browser.chromium() as chromium:
        for number, example in enumerate(examples):
            page = chromium.new_page(viewport=WINDOW)  # type: ignore[arg-type]
            page.set_default_timeout(300_000)
            page.add_init_script(NOTE_THE_PAINT)
            if write is write_bertviz:
                serve_scripts(page, folder)
            page.goto(folder.joinpath("blank.html").as_uri())
            page.wait_for_timeout(1000)

            path = folder / f"{write.__name__}-{number}.html"
            began = time.time()
            write(*example, path)
            written = time.time()
            page.goto(path.as_uri(), wait_until="commit")
            painted = page.wait_for_function("window.paintedAt", polling=200).json_value() / 1000
            runs.append((written - began, painted - began, path.stat().st_size / 1e6))
            page.close()
    in_python, in_all, megabytes = map(statistics.median, zip(*runs, strict=True))
    return in_python, in_all, megabytes


def main() -> None:
    examples = real_attention(7)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        packages = [package for package, _ in SCRIPTS.values()]
        subprocess.run(["npm", "install", "--silent", "--prefix", name, *packages], check=True)
        folder.joinpath("blank.html").write_text("<p>Ready.</p>", encoding="utf-8")
        ours = measure(write_ours, examples, folder)
        theirs = measure(write_bertviz, examples[:3], folder)
    print("| | In Python, s | To the paint, s | File, MB |\n|---|---|---|---|")
    for label, figures in (("BertViz", theirs), ("`show_attention`", ours)):
        print(f"| {label} | {figures[0]:.3f} | {figures[1]:.3f} | {figures[2]:.2f} |")
    print(f"{theirs[1] / ours[1]:.0f} times faster, {theirs[2] / ours[2]:.1f} times smaller.")


if __name__ == "__main__":
    main()
