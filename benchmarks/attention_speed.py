"""Our heads on long passages: python -m benchmarks.attention_speed

It downloads distilgpt2 and gpt2. `notebook_speed.py` has the comparison with BertViz.
"""

import statistics
from pathlib import Path

from playwright.sync_api import Page

import explorer
from benchmarks.app_speed import WATCH, WINDOW, enter
from explorer import bundled
from scripts import browser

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
    with browser.chromium() as chromium, browser.serve() as server:
        page = chromium.new_page(viewport=WINDOW)  # type: ignore[arg-type]
        page.set_default_timeout(120_000)
        page.goto(f"{server.url}/attention?model=distilgpt2&view=lines")
        browser.settle(page)
        # The second time round the server has each trace, so only the drawing is timed.
        whole, drawing = (statistics.median(redraws(page, short)) for _ in range(2))
        print(f"distilgpt2, 128 tokens: drawn in {drawing:.2f} s.")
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
