"""Take the index's small picture of each view: python -m scripts.index_pictures [VIEW...]

A VIEW is a page, as in `masks` or `home`, or one of its views, as in `masks.edit`. With none, all
are renewed, and the pictures of views that have gone are removed.
"""

import argparse
from collections.abc import Sequence
from io import BytesIO
from urllib.parse import urlencode

from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import Page, ViewportSize, expect

from explorer import locations
from explorer.finder import entries
from explorer.finder.listing import PICTURE_SIZE
from explorer.views import spec
from scripts import browser

MOST_BYTES = 6000
MARGIN = 6
LONGEST_JOB = 600_000  # Milliseconds.
# In this window, the panels have about the shape of the small picture.
WINDOW = ViewportSize(width=980, height=760)
WIDER_WINDOW = ViewportSize(width=1280, height=860)
WHOLE_VIEW = "[class*=st-key-view-]"


def views_named(names: Sequence[str]) -> list[entries.Entry]:
    views = [view for path in spec.paths() for view in entries.views_of(path)]
    by_name = {
        name: [view for view in views if view.picture.startswith(f"{name}.")] for name in names
    }
    if unknown := [name for name in names if not by_name[name]]:
        raise SystemExit(f"There is no view {unknown[0]}. Name one as in masks or masks.edit.")
    return [view for found in by_name.values() for view in found] or views


def photograph(page: Page, url: str) -> Image.Image:
    """The view's panels as it opens, once its jobs have ended."""
    page.set_viewport_size(WINDOW)
    page.goto(url)
    browser.settle(page, with_figure=False)
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0, timeout=LONGEST_JOB)
    browser.settle(page, with_figure=False)
    panels = page.locator(".panels:has(.panel)")
    subject = panels if panels.count() else page.locator(WHOLE_VIEW)
    box = subject.bounding_box()
    if box and box["y"] + box["height"] > WINDOW["height"]:  # Its columns are one above another.
        page.set_viewport_size(WIDER_WINDOW)
    page.wait_for_timeout(600)  # Panels follow the window, and a map's labels come late.
    return Image.open(BytesIO(subject.screenshot())).convert("RGB")


def shrink(picture: Image.Image) -> bytes:
    """Without its blank edges, as WebP of the best quality that is small enough."""
    inked = picture.crop(ImageChops.invert(picture).getbbox())
    width, height = PICTURE_SIZE
    inside = width - 2 * MARGIN, height - 2 * MARGIN
    fitted = ImageOps.pad(inked, inside, Image.Resampling.LANCZOS, color="white")
    small = ImageOps.expand(fitted, MARGIN, fill="white")
    for quality in range(80, 0, -10):
        file = BytesIO()
        small.save(file, "WEBP", quality=quality, method=6)
        if file.tell() < MOST_BYTES:
            break
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("views", nargs="*", metavar="VIEW")
    names = parser.parse_args().views
    views = views_named(names)
    locations.PICTURES.mkdir(exist_ok=True)
    with browser.chromium() as chromium, browser.serve() as server:
        page = chromium.new_page(reduced_motion="reduce")
        page.set_default_timeout(LONGEST_JOB)
        for view in views:
            picture = photograph(page, f"{server.url}/{view.path}?{urlencode(view.values)}")
            size = (locations.PICTURES / view.picture).write_bytes(shrink(picture))
            print(f"{view.picture}: {size:,} bytes", flush=True)
    kept = {view.picture for view in views}
    for file in [] if names else list(locations.PICTURES.glob("*.webp")):
        if file.name not in kept:
            file.unlink()


if __name__ == "__main__":
    main()
