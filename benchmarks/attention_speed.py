"""Our heads against BertViz's, and the longest passage: python -m benchmarks.attention_speed

It needs npm, the two models, and `pip install -e ".[benchmarks]"`. BertViz's scripts are served
from a local folder.
"""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import torch
from playwright.sync_api import Browser, Page

import explorer
from benchmarks.app_speed import WATCH, WINDOW, enter
from explorer import bundled
from scripts import browser

SCRIPTS = {
    "require.min.js": ("requirejs@2.3.6", "requirejs/require.js"),
    "d3.min.js": ("d3@5.7.0", "d3/dist/d3.min.js"),
    "jquery.min.js": ("jquery@2.1.4", "jquery/dist/jquery.min.js"),  # npm has no 2.0.
}
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
# Each event is timed until its canvas has been rasterised, which reading a pixel forces.
FRAMES = """async (canvas, kind) => {
  const box = canvas.getBoundingClientRect(), times = [];
  const pictures = new Set();
  for (let i = 0; i < 60; i++) {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const began = performance.now();
    const [clientX, clientY] = [box.left + box.width * (0.15 + i / 200), box.top + 70 + 4 * i];
    const key = i % 20 < 10 ? "ArrowLeft" : "ArrowRight";
    const moved = new PointerEvent("pointermove", { clientX, clientY });
    if (kind === "hover") canvas.dispatchEvent(moved);
    else document.body.dispatchEvent(new KeyboardEvent("keydown", { key }));
    const probe = new OffscreenCanvas(1, 1).getContext("2d");
    probe.drawImage(canvas, 0, 0);
    probe.getImageData(0, 0, 1, 1);
    times.push(performance.now() - began);
    if (i % 20 < 2) pictures.add(canvas.toDataURL());
  }
  if (kind === "step" && pictures.size < 2) throw new Error("The keys changed nothing.");
  return times.sort((a, b) => a - b);
}"""


def passages(tokens: int, count: int) -> list[str]:
    model = explorer.load_model("hf:distilbert/distilgpt2")
    ids = model.encode(" ".join(bundled.sample("topics").lines))
    return [
        "".join(model.labels(ids[first : first + tokens])) for first in range(0, 20 * count, 20)
    ]


def bertviz_seconds(chromium: Browser, text: str) -> float:
    from bertviz import head_view

    attention = explorer.load_model("hf:distilbert/distilgpt2").trace(text).maps["self"]
    tensors = [torch.from_numpy(layer)[None] for layer in attention.weights]
    with tempfile.TemporaryDirectory() as folder:
        packages = [package for package, _ in SCRIPTS.values()]
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, *packages], check=True)
        page = chromium.new_page(viewport=WINDOW)  # type: ignore[arg-type]
        page.set_default_timeout(300_000)
        page.route(
            lambda url: url.startswith("https://"),
            lambda route: route.fulfill(
                path=Path(folder, "node_modules", SCRIPTS[route.request.url.rpartition("/")[2]][1])
            ),
        )
        began = time.perf_counter()
        markup = head_view(tensors, attention.query_tokens, html_action="return").data
        Path(folder, "view.html").write_text(markup, encoding="utf-8")
        page.goto(Path(folder, "view.html").as_uri())
        page.wait_for_function("document.querySelector('#attention line')")
        page.evaluate(PAINTED)
        seconds = time.perf_counter() - began
        page.close()
    return seconds


def redraws(page: Page, texts: list[str]) -> list[float]:
    seconds = []
    for turn in range(len(texts)):
        page.wait_for_timeout(600)
        page.evaluate(WATCH)
        enter("Sentence", texts)(page, turn)
        seconds.append(page.evaluate("painted") / 1000)
    return seconds


def frames(page: Page, title: str) -> None:
    sent: list[object] = []
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.webSocketFrameSent", lambda frame: sent.append(frame))
    for view in ("Heat map", "Lines", "Text"):
        page.get_by_role("button", name=view, exact=True).click()
        canvas = page.get_by_role("img", name="The chosen head's weights")
        times = [canvas.evaluate(FRAMES, kind) for kind in ("hover", "step")]
        cells = " | ".join(f"{each[30]:.1f}, {each[56]:.1f}" for each in times)
        print(f"| {title}, {view.lower()} | {cells} | {len(sent)} |", flush=True)


def main() -> None:
    short, long = passages(128, 7), passages(512, 3)
    explorer.load_model("hf:openai-community/gpt2")  # Or its download would run during the timing.
    with browser.chromium() as chromium:
        theirs = statistics.median(bertviz_seconds(chromium, text) for text in short[:3])
        with browser.serve() as server:
            page = chromium.new_page(viewport=WINDOW)  # type: ignore[arg-type]
            page.set_default_timeout(120_000)
            page.goto(f"{server.url}/attention?model=distilgpt2&view=lines")
            browser.settle(page)
            # The second time round the server has each trace, so only the drawing is timed.
            whole, drawing = (statistics.median(redraws(page, short)) for _ in range(2))
            print(
                f"BertViz: {theirs:.1f} s. Ours: {drawing:.2f} s, {theirs / drawing:.0f} times "
                "faster."
            )
            print(f"With the model's pass as well: {whole:.2f} s.\n")
            print("| Median and 95th percentile, ms | Hover | Step | Messages |\n|---|---|---|---|")
            frames(page, "distilgpt2, 128 tokens")

            page.goto(f"{server.url}/attention?model=gpt2")
            browser.settle(page)
            seconds = statistics.median(redraws(page, long))
            frames(page, "gpt2, 512 tokens")
            status = Path(f"/proc/{server.process.pid}/status")
            peak = (
                int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024
                if status.exists()
                else server.process.memory_info().rss
            )
            print(
                f"\ngpt2, 512 tokens: {seconds:.1f} s a text. Peak memory, with both models: "
                f"{peak / 1e9:.2f} GB."
            )


if __name__ == "__main__":
    main()
