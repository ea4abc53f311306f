"""Firefox and WebKit, through WebDriver. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

WINDOW = (1280, 800)
# The programs that each needs on PATH, and where they come from.
NEEDS = {
    "firefox": (["firefox", "geckodriver"], "Debian's firefox-esr, and conda-forge's geckodriver"),
    "webkit": (["WebKitWebDriver", "Xvfb"], "Debian's webkit2gtk-driver and xvfb"),
}


def what_is_missing(name: str) -> str:
    programs, advice = NEEDS[name]
    missing = [each for each in programs if not shutil.which(each)]
    return f"There is no {missing[0]} on PATH. Install {advice}." if missing else ""


@contextmanager
def firefox(downloads: Path) -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)  # That is, the folder below.
    options.set_preference("browser.download.dir", str(downloads))
    # Without a path, Selenium would go online for a driver.
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(*WINDOW)
        yield driver


@contextmanager
def webkit() -> Iterator[WebDriver]:
    """Safari's engine, in the small browser that comes with it on Linux."""
    with _virtual_screen() as display:
        environment = {**os.environ, "DISPLAY": display}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(*WINDOW)
            yield driver


@contextmanager
def _virtual_screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            assert screen.stdout
            yield f":{screen.stdout.readline().strip()}"  # It prints the number that it chose.
        finally:
            screen.terminate()
