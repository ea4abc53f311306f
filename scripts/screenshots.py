"""Take the README's screenshots: python -m scripts.screenshots"""

from explorer import locations
from scripts import browser

FOLDER = locations.ROOT / "docs" / "images"
SHOTS = {
    "home": ("", False),
    "map": ("map", True),
    "attention": ("attention?overlay=0", True),
    "transformer": ("transformer", False),
    "translation": ("translation", False),
    "long-context": ("long-context", True),
}


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    with browser.chromium() as chromium, browser.serve() as server:
        for name, (path, dark) in SHOTS.items():
            page = chromium.new_page(
                viewport={"width": 1280, "height": 720}, color_scheme="dark" if dark else "light"
            )
            page.goto(f"{server.url}/{path}")
            browser.settle(page)
            page.wait_for_timeout(1500)  # Fonts and fades.
            page.screenshot(path=FOLDER / f"{name}.png")
            page.close()
            print(FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
