"""A short way through the app and the site, in Firefox and in WebKit, which is Safari's engine."""

import base64
import csv
import io
import os
from urllib.parse import urlencode

import numpy as np
import pytest
from lxml import etree, html
from PIL import Image
from selenium.webdriver import Keys

import explorer
from scripts import browser, other_browsers
from scripts.static_host import serve_folder
from tests.browser.test_app import INK
from tests.sampling import sampled
from tests.setups.driven_tab import DrivenTab

pytestmark = pytest.mark.xdist_group("site")  # With the built site, and one browser for all.
SENTENCE = "The dog saw a red kite"
CHART = "translation?view=length"
CORE_PAGES = ["", "map", "attention", "transformer", CHART]


@pytest.fixture(scope="module", params=sampled(["firefox", "webkit"], "firefox"))
def tab(request, tmp_path_factory):
    if missing := other_browsers.what_is_missing(request.param):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(missing)
    if request.param == "firefox":
        downloads = tmp_path_factory.mktemp("downloads")
        with other_browsers.firefox(downloads) as driver:
            yield DrivenTab(driver, downloads)
    else:
        with other_browsers.webkit() as driver:
            yield DrivenTab(driver)


@pytest.fixture(scope="module")
def app_url():
    with browser.serve() as server:
        yield server.url


def expect_figure(tab, address):
    """Its sentence is the one that Python gives, and each of its canvases and charts has ink."""
    tab.expect_text(".notice", explorer.figure(address).notice)
    count = f"return ({INK})(arguments[0])"
    inks = [tab.driver.execute_script(count, each) for each in tab.all(".panel canvas")]
    assert inks or tab.all(".plot [class*=role-mark] > *")
    assert all(ink > 300 for ink in inks)


def type_a_sentence(tab):
    box = tab.find("input[type=text]:not([role=combobox], [name=q])")
    box.send_keys(Keys.CONTROL, "a")
    box.send_keys(SENTENCE, Keys.ENTER)
    tab.wait_for(lambda: "kite" in tab.driver.current_url)
    expect_figure(tab, f"/masks?{urlencode({'text': SENTENCE})}")


def pixels_of(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


def heat_map_in(svg):
    """The largest bitmap in an SVG file, and where its rows and its columns have their middles."""
    image = max(etree.fromstring(svg).iterfind(".//{*}image"), key=lambda e: len(e.get("href")))
    cells = pixels_of(base64.b64decode(image.get("href").partition(",")[2]))
    panel = image.getparent()
    left, top = map(float, panel.getparent().get("transform")[len("translate(") : -1].split())

    def middles(count, origin, start, length):
        first = origin + float(panel.get(start)) + float(image.get(start))
        return first + (np.arange(count) + 0.5) * float(image.get(length)) / count

    return (
        cells,
        middles(len(cells), top, "y", "height"),
        middles(len(cells[0]), left, "x", "width"),
    )


@pytest.mark.parametrize("path", sampled(CORE_PAGES, "map", "attention", CHART))
def test_a_core_page_is_drawn(tab, app_url, path):
    tab.open(f"{app_url}/{path}")
    expect_figure(tab, f"/{path}")


def test_a_heat_map_is_saved_in_all_four_formats(tab, app_url, tmp_path):
    figure = explorer.figure("/positions")
    tab.open(f"{app_url}/positions")
    tab.press("Save")
    files = {kind: tab.download(f"Save as {kind}") for kind in ("SVG", "PNG", "CSV", "HTML")}

    cells, rows, columns = heat_map_in(files["SVG"])
    assert cells.std() > 30
    in_png = pixels_of(files["PNG"])[np.ix_((2 * rows).astype(int), (2 * columns).astype(int))]
    assert (abs(in_png - cells).max(axis=-1) <= 2).mean() > 0.9  # The chosen row has a frame.

    _name, _heading, *numbers = csv.reader(files["CSV"].decode("utf-8-sig").splitlines())
    assert np.array([row[1:] for row in numbers], float).shape == cells.shape[:2]

    (tmp_path / "saved.html").write_bytes(files["HTML"])
    tab.driver.get((tmp_path / "saved.html").as_uri())
    tab.wait_for(lambda: figure.notice in tab.text_of(".notice"))
    assert tab.driver.execute_script(f"return ({INK})(arguments[0])", tab.find("canvas")) > 300


def test_a_report_outlasts_a_reload(tab, app_url):
    tab.open(f"{app_url}/masks")
    type_a_sentence(tab)
    tab.press("Report")
    tab.press("Add to my report")
    tab.find(".gathered img")
    tab.open(f"{app_url}/masks")
    tab.press("Report")
    (picture,) = html.fromstring(tab.download("Download")).iter("img")
    assert b"red</text>" in base64.b64decode(picture.get("src").partition(",")[2])


def test_a_phone_follows_a_room_and_votes(tab, app_url):
    driver = tab.driver
    tab.open(f"{app_url}/positions?presenter=1")
    tab.press("Go live")
    link = tab.find("dialog a.link").get_property("href")
    tab.press("Ask a quick question")
    tab.press("Ask the class")

    projector = driver.current_window_handle
    driver.switch_to.new_window("window")
    driver.get(link)
    tab.wait_for(lambda: explorer.figure("/positions").notice in tab.text_of(".notice"))
    tab.press("B")
    tab.find("button[aria-pressed=true]", "B")
    driver.close()
    driver.switch_to.window(projector)
    tab.expect_text(".progress", "1 of 1")


def test_the_site_computes_in_the_browser_and_goes_back(tab, built_site):
    with serve_folder(built_site) as (url, _):
        tab.open(f"{url}/masks/")
        type_a_sentence(tab)
        # Real clicks, since WebKit's Back passes over a page that only a script has led to.
        tab.find("nav :is(summary, button)", "Embeddings").click()
        tab.find("nav a[href='map/']").click()
        expect_figure(tab, "/map")
        tab.driver.back()
        expect_figure(tab, f"/masks?{urlencode({'text': SENTENCE})}")
        tab.open(f"{url}/positions/?view=similarity")  # Altair comes, and Vega.
        expect_figure(tab, "/positions?view=similarity")
