"""The frames of the map's motion: python -m benchmarks.map_speed

It gives the processor time that the page's main thread spends on a frame, with its painting. That
must stay under 16 ms for no frame to be dropped. Unlike the clock, it bears a busy machine.
"""

from playwright.sync_api import Page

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


def milliseconds_a_frame(page: Page) -> tuple[float, float]:
    """In the figure's code, and in all."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> dict[str, float]:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return {each["name"]: 1000 * each["value"] / FRAMES for each in metrics}

    canvas = page.locator(".map canvas")
    canvas.evaluate(WOBBLE, 10)  # The browser compiles the code first.
    before = spent()
    canvas.evaluate(WOBBLE, FRAMES)
    after = spent()
    script, task = (after[name] - before[name] for name in ("ScriptDuration", "TaskDuration"))
    return script, task


def main() -> None:
    print("| The map | Its code, ms a frame | With painting, ms a frame |\n|---|---|---|")
    with browser.chromium() as chromium, browser.serve() as server:
        page = chromium.new_page(viewport={"width": 1280, "height": 720})
        for name, path in CASES.items():
            page.goto(f"{server.url}/{path}")
            browser.settle(page)
            script, task = milliseconds_a_frame(page)
            print(f"| {name} | {script:.1f} | {task:.1f} |", flush=True)


if __name__ == "__main__":
    main()
