"""Record the animation at the top of the README: python -m scripts.animation

The page's clock is stopped, and moved on by hand between pictures, so a slow machine makes the
same animation as a fast one.
"""

from base64 import b64decode
from dataclasses import dataclass
from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import Page

from explorer import locations
from explorer.views.common.flow.steps import STEPS
from scripts import browser

FILE = locations.ROOT / "docs" / "images" / "self-attention.gif"
WIDTH = 880
COLOURS = 64
TICK = 130  # Milliseconds of the page's time between two pictures.
TICKS = 10  # As many as one move takes.
SHOWN_FOR = 70  # So the moves are played about twice as fast as on the page.
REST = 1500
CLOCK = """
let now = 0;
let waiting = [];
performance.now = () => now;
window.requestAnimationFrame = (callback) => waiting.push(callback);
window.tick = (milliseconds) => {
  now += milliseconds;
  for (const callback of waiting.splice(0)) callback(now);
};
"""


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    milliseconds: int


def take(page: Page, milliseconds: int) -> Picture:
    """The canvas itself, on white."""
    address = page.locator(".panels canvas").evaluate("canvas => canvas.toDataURL()")
    drawn = Image.open(BytesIO(b64decode(address.partition(",")[2])))
    margin = 16
    sheet = Image.new("RGB", (drawn.width + 2 * margin, drawn.height + 2 * margin), "white")
    sheet.paste(drawn, (margin, margin), drawn)
    height = round(sheet.height * WIDTH / sheet.width)
    return Picture(sheet.resize((WIDTH, height), Image.Resampling.BOX), milliseconds)


def record(page: Page) -> list[Picture]:
    page.evaluate(f"() => {{{CLOCK}}}")
    pictures = [take(page, 2 * REST)]
    for _ in STEPS[1:]:
        page.keyboard.press("PageDown")
        page.wait_for_selector("canvas[aria-busy=true]")
        for tick in range(1, TICKS + 1):
            page.evaluate(f"tick({TICK})")
            pictures.append(take(page, REST if tick == TICKS else SHOWN_FOR))
    return [*pictures, Picture(pictures[-1].image, REST)]


def save(pictures: list[Picture]) -> None:
    """One palette for all, with no dithering, so that what stands still is stored once."""
    resting = [np.asarray(picture.image) for picture in pictures if picture.milliseconds >= REST]
    sample = Image.fromarray(np.vstack(resting))
    palette = sample.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (
        picture.image.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures
    )
    durations = [picture.milliseconds for picture in pictures]
    first.save(FILE, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main() -> None:
    with browser.chromium() as chromium, browser.serve() as server:
        page = chromium.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{server.url}/self-attention")
        browser.settle(page)
        page.wait_for_timeout(2000)  # Fonts and fades.
        save(record(page))
    print(f"{FILE}: {FILE.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
