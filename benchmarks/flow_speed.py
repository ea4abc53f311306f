"""The frames of /self-attention's animation: python -m benchmarks.flow_speed

Run it on an idle machine. It steps through the whole picture and then changes a word. For every
frame it records the time that the figure's code took, and the time since the frame before, which
includes the browser's painting and is 16.7 ms when no frame is dropped.
"""

import numpy as np
from playwright.sync_api import Page

from explorer.views.common.flow.steps import STEPS
from scripts import browser

CASES = {
    "Toy": "self-attention",
    "Toy, on the stage": "self-attention?presenter=1",
    "tiny-gpt, 10 tokens": "self-attention?text=One+day+Lily+saw+a+dog+and+the+dog",
}
LATE = 25  # Milliseconds. A frame that comes so long after the last has missed its turn.
RECORD = """
window.work = new Map();
const request = requestAnimationFrame;
window.requestAnimationFrame = (callback) => request((time) => {
  const began = performance.now();
  callback(time);
  if (callback.name === "frame") work.set(time, performance.now() - began);
});
"""


def frames_of_one_move(page: Page, move: str) -> tuple[list[float], list[float]]:
    page.evaluate("work.clear()")
    page.keyboard.press(move)
    # Waiting for a selector would poll the page, and slow the frames that are being timed.
    page.wait_for_timeout(1800)
    times, work = zip(*page.evaluate("[...work]"), strict=True)
    return list(work), np.diff(times).tolist()


def measure(page: Page) -> str:
    moves = [frames_of_one_move(page, "PageDown") for _ in STEPS[1:]]
    box = page.get_by_label("Sentence", exact=True)
    if box.is_visible():
        box.fill(box.input_value().replace("girl", "girls").replace("Lily", "Tim"))
        moves.append(frames_of_one_move(page, "Enter"))
    work, gaps = (np.concatenate(part) for part in zip(*moves, strict=True))
    return (
        f"{len(work)} | {np.median(work):.1f} | {np.percentile(work, 99):.1f} | "
        f"{np.median(gaps):.1f} | {np.mean(gaps > LATE):.1%}"
    )


def main() -> None:
    print(
        "| Picture | Frames | Work, median ms | Work, 99th percentile | Between frames, median ms "
        "| Late frames |\n|---|---|---|---|---|---|"
    )
    with browser.chromium() as chromium, browser.serve() as server:
        for name, path in CASES.items():
            page = chromium.new_page(viewport={"width": 1280, "height": 720})
            page.add_init_script(RECORD)
            page.goto(f"{server.url}/{path}")
            browser.settle(page)
            page.wait_for_timeout(2000)
            print(f"| {name} | {measure(page)} |", flush=True)
            page.close()


if __name__ == "__main__":
    main()
