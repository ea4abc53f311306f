"""A tab that WebDriver drives, with the few verbs that the tests need."""

import base64

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver.support.wait import WebDriverWait

from scripts.browser import ALL_DRAWN

PATIENCE = 120  # Seconds.
# The app's figures are in shadow trees, which a selector does not enter.
FIND = """
const [selector, name] = arguments;
const within = (root) => [...root.querySelectorAll("*")].flatMap((each) => [
  ...(each.matches(selector) ? [each] : []),
  ...(each.shadowRoot ? within(each.shadowRoot) : []),
]);
const nameOf = (each) => each.getAttribute("aria-label") ?? each.textContent.trim();
const shown = within(document).filter((each) => each.getClientRects().length);
return shown.filter((each) => !name || nameOf(each) === name);
"""
IS_SETTLED = f"""
const {{ state }} = document.documentElement.dataset; // Only the site has one.
if (state) return state === "ready";
return Boolean(document.querySelector("[data-test-script-state=notRunning]")) && ({ALL_DRAWN})();
"""
# WebKit's small browser asks where to put a download, in a window that WebDriver cannot reach.
CATCH_DOWNLOAD = """
window.caught = null;
HTMLAnchorElement.prototype.click = async function () {
  const reader = Object.assign(new FileReader(), { onload: () => (window.caught = reader.result) });
  reader.readAsDataURL(await (await fetch(this.href)).blob());
};
"""


class DrivenTab:
    def __init__(self, driver, downloads=None):
        self.driver, self.downloads = driver, downloads

    def wait_for(self, check):
        passing = [ElementClickInterceptedException, StaleElementReferenceException]
        return WebDriverWait(self.driver, PATIENCE, 0.1, passing).until(lambda _: check())

    def all(self, selector, name=""):
        return self.driver.execute_script(FIND, selector, name)

    def find(self, selector, name=""):
        return self.wait_for(lambda: self.all(selector, name))[0]

    def text_of(self, selector):
        return " ".join(each.get_property("textContent") for each in self.all(selector))

    def expect_text(self, selector, text):
        self.wait_for(lambda: text in self.text_of(selector))
        self.settle()

    def settle(self):
        self.wait_for(lambda: self.driver.execute_script(IS_SETTLED))

    def open(self, url):
        self.driver.get(url)
        self.find("[data-drawings]")
        self.settle()

    def press(self, name):
        self.wait_for(lambda: self.find("button", name).click() is None)

    def download(self, button):
        if self.downloads is None:
            self.driver.execute_script(CATCH_DOWNLOAD)
            self.press(button)
            address = self.wait_for(lambda: self.driver.execute_script("return window.caught"))
            return base64.b64decode(address.rpartition(",")[2])
        self.press(button)
        (file,) = self.wait_for(self._finished_downloads)
        content = file.read_bytes()
        file.unlink()
        return content

    def _finished_downloads(self):
        """Firefox writes to a .part file, and keeps the real name empty meanwhile."""
        files = list(self.downloads.iterdir())
        return (
            files if all(each.suffix != ".part" and each.stat().st_size for each in files) else []
        )
