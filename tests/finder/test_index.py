"""What the index lists, and where its links lead."""

from contextlib import suppress
from dataclasses import replace

import pytest
from lxml import html
from PIL import Image

import app
import explorer
from explorer import classroom, locations
from explorer.finder import entries
from explorer.finder.listing import PICTURE_SIZE
from explorer.lessons import catalogue, glossary
from explorer.ui.server.finding import app_index
from explorer.views import spec
from explorer.views.headless import ImpatientPage, split_address
from explorer.views.layout import NotReady

VIEWS = [(path, view) for path in app.PATHS for view in spec.load(path).views]
LESSON = """
format_version = 2
title = "Week 3: <b>Beowulf</b>"
[[step]]
open = "/gone"
say = "Kennings are compounds."
"""


def parsed(markup):
    return html.fragment_fromstring(markup.markup, create_parent=True)


def opened_by(link):
    path, values = split_address(link.get("href").removeprefix("."))
    return path, spec.load(path).view_at(values)


def test_every_view_has_a_question_of_its_own():
    assert [(path, view.id) for path, view in VIEWS if not view.question.endswith("?")] == []
    assert len({view.question for _, view in VIEWS}) == len(VIEWS)


@pytest.mark.parametrize("pages_are_folders", [False, True])
def test_the_index_links_to_every_view_in_the_menus_order_even_without_pictures(pages_are_folders):
    page = parsed(replace(app_index(), pictures={}, pages_are_folders=pages_are_folders).page(""))
    links = page.xpath("//li[@class='view']/a")
    assert [opened_by(link) for link in links] == VIEWS
    assert all(opened_by(link)[1].question in link.text_content() for link in links)
    assert not page.xpath("//img")
    assert len(page.xpath("//li[@class='lesson']")) == len(
        [*catalogue.lessons(), *catalogue.sheets()]
    )
    assert len(page.xpath("//dd/a")) == len(glossary.TERMS)


def test_each_picture_is_small_and_of_a_view_that_there_is():
    files = list(locations.PICTURES.iterdir())
    assert files
    assert {file.name for file in files} <= {entries.picture_name(*each) for each in VIEWS}
    assert max(file.stat().st_size for file in files) < 6000
    assert {Image.open(file).size for file in files} == {PICTURE_SIZE}


@pytest.mark.parametrize("term", glossary.TERMS, ids=lambda term: term.name)
def test_a_term_links_to_a_view_that_takes_its_settings(term):
    path, values = split_address(term.shown_at)
    page = spec.load(path)
    view = page.view_at(values)
    assert values.pop(page.tab_name, view.id) == view.id
    if values:
        asking = ImpatientPage({page.tab_name: view.id, **values})
        with suppress(NotReady):
            page.run(asking)
        assert values.keys() <= asking.params.keys()
        assert not asking.rejected


def test_a_lecturers_lesson_is_found_and_its_title_stays_text(tmp_path, monkeypatch):
    (tmp_path / "week-3.toml").write_text(LESSON, encoding="utf-8")
    monkeypatch.setenv(classroom.LESSONS, str(tmp_path))
    monkeypatch.setattr(catalogue, "files", catalogue.files.__wrapped__)
    monkeypatch.setattr(catalogue, "lessons", catalogue.lessons.__wrapped__)
    for query in ("beowolf", "kennings"):
        (link,) = parsed(replace(app_index()).page(query)).xpath("//li/a")
        assert link.get("href") == "./?lesson=week-3"
        assert "<b>Beowulf</b>" in link.text_content()


@pytest.mark.parametrize("query", ["<img src=x>", '"><script>zzz</script> mask'])
def test_a_query_stays_text(query):
    index = replace(app_index(), pictures={})
    for markup in (index.page(query), index.suggestions(query)):
        assert not parsed(markup).xpath("//img | //script")


def test_where_nothing_matches_the_query_is_named_and_everything_is_listed():
    page = parsed(app_index().page("xyzzy"))
    assert page.xpath("//*[@role='status']//bdi/text()") == ["xyzzy"]
    assert len(page.xpath("//li[@class='view']")) == len(VIEWS)


def test_the_index_has_no_figure():
    with pytest.raises(explorer.InputError, match="no figure"):
        explorer.figure("/index")
