"""The frames of the map's motion: python -m benchmarks.map_speed

It gives the processor time that the page's main thread spends on a frame, with its painting. That
must stay under 16 ms for no frame to be dropped. Unlike the clock, it bears a busy machine.
"""

import numpy as np
from playwright.sync_api import Page

from benchmarks import baseline
from benchmarks.baseline import print_heading, print_row
from scripts import browser

FRAMES = 60
CASES = {
    "From afar": "map",
    "With the narrow regions": "map?camera=0,0,4",
    "Close up": "map?word=violin",
    "All 30,000 words": "map?size=30000",
}
# A turn of the wheel in each frame, in and out, so that the map is laid out and painted anew.
WOBBLE = """async (canvas, frames) => {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const at = { clientX: left + width / 2, clientY: top + height / 2, cancelable: true };
  for (let frame = 0; frame < frames; frame++) {
    canvas.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: frame % 2 ? 5 : -5 }));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  }
}"""


class MainThread:
    def __init__(self, page: Page) -> None:
        self._tools = page.context.new_cdp_session(page)
        self._tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def seconds(self) -> np.ndarray:
        """Its processor time so far: in scripts, and in all."""
        metrics = self._tools.send("Performance.getMetrics")["metrics"]
        spent = {each["name"]: each["value"] for each in metrics}
        return np.array([spent["ScriptDuration"], spent["TaskDuration"]])


def milliseconds_a_frame(page: Page) -> np.ndarray:
    """In the figure's code, and in all."""
    main_thread = MainThread(page)
    canvas = page.locator("[data-figure=board] canvas").first
    canvas.evaluate(WOBBLE, 10)  # The browser compiles the code first.
    before = main_thread.seconds()
    canvas.evaluate(WOBBLE, FRAMES)
    return 1000 * (main_thread.seconds() - before) / FRAMES


def main() -> None:
    frames: dict[str, list[float]] = {name: [] for name in CASES}
    with baseline.versions() as folders, browser.chromium() as chromium:
        page = chromium.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(120_000)
        for folder in folders.values():
            with baseline.serve(folder) as server:
                for name, path in CASES.items():
                    page.goto(f"{server.url}/{path}")
                    browser.settle(page)
                    frames[name].append(milliseconds_a_frame(page)[1])
    print_heading("A frame, with painting", *(f"{name}, ms" for name in folders), "Ratio")
    for name, (old, new) in frames.items():
        print_row(name, f"{old:.1f}", f"{new:.1f}", f"{new / old:.2f}")


if __name__ == "__main__":
    main()
