"""A visitor's own text on the static site: read, trained on, kept, shared by tabs, forgotten."""

import json
import sys
from itertools import count

import pytest

from explorer import cache, locations
from explorer.jobs.requests import CANCELLED
from explorer.site.host import jobs as host_jobs
from explorer.site.host.jobs import Jobs
from explorer.site.host.running import BrowserPage
from explorer.site.host.storage import Storage
from explorer.site.host.uploads import Uploads
from explorer.site.node import call_in_pyodide
from explorer.text import formats
from explorer.text.formats.unpacking import NOT_IN_A_BROWSER
from explorer.views import spec
from explorer.visits.answer import run_view
from scripts.static_host import serve_folder, settle
from tests.text import documents

QUOKKAS = "The quokka eats green leaves at night. A small quokka sleeps under a bush by day. " * 2
OTTERS = "The otter swims in a cold river at dawn. A young otter dives for fish by the bank. " * 2
DAMAGED = ("damaged.pdf", b"PK not a PDF")

pytestmark = pytest.mark.usefixtures("empty_cache")


class Tab:
    """The host's parts, as a worker drives them. `disk` stands for the browser's database."""

    def __init__(self, disk, edition="first"):
        self.disk = disk
        self.storage = Storage(disk)
        self.jobs = Jobs(locations.ROOT / "nothing ready-made", self.storage, edition)
        self.uploads = Uploads(self.jobs, self.storage)

    def bring(self, text, name="story.txt"):
        self.uploads.bring("text", [(name, text.encode())], {})

    def draw(self):
        """Returns what the other tabs are to hear of."""
        self.uploads.collect()
        if self.uploads.texts:
            run_view(spec.load("text"), BrowserPage({"source": "upload"}, self.uploads, self.jobs))
        changes = self.storage.take_changes()
        for name, content in changes.items():
            self.disk[name] = content
            if content is None:
                del self.disk[name]
        return changes

    def work_until(self, is_done):
        changes = self.draw()
        while not is_done():
            self.jobs.work(0.001)
            changes |= self.draw()
        return changes

    def finish_reading(self):
        return self.work_until(lambda: not self.uploads.coming)

    def finish(self):
        return self.work_until(lambda: not self.jobs.is_busy)

    @property
    def words(self):
        return set(self.uploads.texts["text"].counts)


@pytest.fixture
def reload(empty_cache):
    def open_again(disk, **options):
        cache.shared = cache.Cache(cache.BUDGET)  # The fixture puts the usual one back.
        tab = Tab(disk, **options)
        tab.draw()
        return tab

    return open_again


@pytest.fixture
def tab():
    """With a text that is read, and both models trained."""
    tab = Tab({})
    tab.bring(QUOKKAS)
    tab.finish()
    return tab


def holds(disk, word):
    return any(word.encode() in content for content in disk.values())


def test_a_reload_neither_reads_nor_trains_again(tab, reload):
    again = reload(tab.disk)
    assert again.words == tab.words
    assert not again.jobs.is_busy
    assert (tab.uploads.is_new("text"), again.uploads.is_new("text")) == (True, False)


def test_the_same_file_brought_twice_is_still_trained_after_a_reload(tab, reload):
    tab.bring(QUOKKAS)
    tab.finish()
    assert not reload(tab.disk).jobs.is_busy


@pytest.mark.parametrize("edition", ["first", "second"])
def test_results_that_cannot_be_used_are_made_again(tab, reload, edition):
    if edition == "first":
        tab.disk |= {name: tab.disk[name][:90] for name in tab.disk if "/results/" in name}
    again = reload(tab.disk, edition=edition)
    assert again.jobs.is_busy
    again.finish()
    assert again.words == tab.words
    assert not reload(tab.disk, edition=edition).jobs.is_busy


def stored_table(format_version):
    about = {"format_version": format_version, "names": ["a.csv"], "choices": {"column": "pet"}}
    table = b"id,story,pet\n1,The first is longer.,red fox\n2,And so is this one.,owl\n"
    return {
        "uploads/text/1700000000000/about": json.dumps(about).encode(),
        "uploads/text/1700000000000/0": table,
    }


def test_files_that_were_stored_in_format_1_open_whole(reload):
    tab = reload(stored_table(1))
    tab.finish()
    assert tab.words == {"red", "fox", "owl"}


def test_files_in_a_later_format_are_refused_and_left_alone(reload):
    tab = reload(stored_table(99))
    tab.finish()
    assert "text" in tab.uploads.refusals
    assert (tab.uploads.texts, tab.disk) == ({}, stored_table(99))


def test_a_refused_file_leaves_the_good_one(tab):
    before = dict(tab.disk)
    tab.uploads.bring("text", [DAMAGED], {})
    tab.finish()
    assert "damaged.pdf" in tab.uploads.refusals["text"]
    assert "quokka" in tab.words
    assert tab.disk == before


@pytest.mark.parametrize(
    ("file", "word"), [(("new.txt", OTTERS.encode()), "otter"), (DAMAGED, "quokka")]
)
def test_a_file_chosen_before_python_has_started_replaces_the_stored_one_if_good(tab, file, word):
    starting = Tab(tab.disk)
    starting.uploads.bring("text", [file], {})
    starting.finish()
    assert word in starting.words


def test_files_that_need_the_full_app_do_not_stop_the_others(monkeypatch):
    files = [("a.docx", documents.word()), ("b.xml", b"<p>Hi</p>"), ("c.txt", OTTERS.encode())]
    monkeypatch.setattr(locations, "IN_BROWSER", True)
    for reader in ("office", "markup"):
        monkeypatch.setitem(sys.modules, f"{formats.__name__}.{reader}", None)
        monkeypatch.delattr(formats, reader, raising=False)
    tab = Tab({})
    tab.uploads.bring("text", files, {})
    tab.finish_reading()
    skipped = tab.uploads.texts["text"].skipped
    assert [note.endswith(NOT_IN_A_BROWSER) for note in skipped] == [True, True]
    assert "otter" in tab.words


def test_vectors_take_their_words_from_a_file_that_is_chosen_after_them(reload):
    tab = Tab({})
    for file in [("vectors.tsv", b"1\t0\n0\t1\n2\t3\n"), ("metadata.tsv", b"cat\ndog\nowl\n")]:
        tab.uploads.bring("vectors", [file], {})
        tab.finish()
    again = reload(tab.disk)
    again.finish()
    for each in (tab, again):
        assert each.uploads.vectors.file.vectors.words == ["cat", "dog", "owl"]


def test_a_new_file_is_read_before_the_old_one_has_trained_and_leaves_nothing_of_it():
    tab = Tab({})
    tab.bring(QUOKKAS)
    tab.finish_reading()
    tab.bring(OTTERS)
    assert not any("cbow" in name or "skipgram" in name for name in tab.finish_reading())
    tab.finish()
    assert (holds(tab.disk, "otter"), holds(tab.disk, "quokka")) == (True, False)


def test_a_second_tab_takes_up_a_new_text_with_its_models(tab):
    second = Tab(tab.disk)
    second.finish()
    tab.bring(OTTERS)
    second.storage.hear_of(tab.finish())
    assert second.draw() == {}
    assert "otter" in second.words
    assert not second.jobs.is_busy


def test_a_tab_that_has_not_heard_of_a_new_text_does_not_write_over_it(reload):
    behind = Tab({})
    behind.bring(QUOKKAS)
    behind.finish_reading()
    ahead = Tab(behind.disk)
    ahead.bring(OTTERS)
    ahead.finish()
    behind.finish()
    again = reload(behind.disk)
    assert "otter" in again.words
    assert not again.jobs.is_busy
    assert not holds(again.disk, "quokka")


def test_models_that_were_stored_just_after_the_text_was_forgotten_are_removed(reload):
    tab = Tab({})
    tab.bring(QUOKKAS)
    tab.finish_reading()
    tab.disk.clear()
    tab.finish()
    assert holds(tab.disk, "quokka")
    assert reload(tab.disk).disk == {}


def test_a_job_stays_cancelled_until_it_is_started_again():
    jobs = Tab({}).jobs
    jobs.ask("slot", "key", lambda: count)
    jobs.work(0.001)
    jobs.cancel("slot")
    assert jobs.ask("slot", "key", lambda: count).stopped == CANCELLED
    jobs.give_up("slot")
    assert jobs.ask("slot", "key", lambda: count).check()


def test_a_job_that_fails_has_no_result_and_a_repeated_report_is_kept_once():
    def task():
        yield from ["half", "all", "all"]
        raise ZeroDivisionError

    jobs = Tab({}).jobs
    request = jobs.ask("slot", "key", lambda: task)
    assert jobs.work(60)
    assert (request.outcome, request.stopped) == (None, host_jobs.FAILED)
    assert request.progress == ["half", "all"]


COUNT_NGRAMS = """
from explorer.counts.ngram_counts import count_ngrams
def run(size):
    words = [str(number) for number in range(size)]
    counts = count_ngrams([words], 3, words)
    first, second, third = counts.ids(words[-3:])[:, None]
    pair = counts.levels[1].find(first * len(counts.words) + second)
    triple = counts.levels[2].find(pair * len(counts.words) + third)
    return [int(triple[0]), len(counts.levels[2].keys)]
"""


def test_a_long_book_has_its_ngrams_though_a_browser_counts_in_32_bits(built_site):
    (manifest,) = built_site.glob("code/*/site/browser/manifest.json")
    site = {"site": built_site, "manifest": json.loads(manifest.read_bytes())}
    assert call_in_pyodide(COUNT_NGRAMS, [[60_000]], **site) == [[59_999, 60_002]]


COUNT_STORED = """async () => {
  const resultOf = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const database = await resultOf(indexedDB.open("attention-explorer /course/"));
  return resultOf(database.transaction("entries").objectStore("entries").count());
}"""
# Every state that the page goes through. It is "working" while a job is going.
WATCH_STATES = """window.states = new Set();
new MutationObserver(() => states.add(document.documentElement.dataset.state))
  .observe(document, { subtree: true, attributeFilter: ["data-state"] });"""


def test_a_student_pastes_a_text_maps_it_reloads_and_forgets_it(running_chromium, built_site):
    with serve_folder(built_site) as (url, _), running_chromium.new_context() as context:
        context.set_default_timeout(120_000)
        context.add_init_script(WATCH_STATES)
        requests = []
        context.on("request", lambda request: requests.append(request))
        page, second = context.new_page(), context.new_page()
        for each in (page, second):
            each.goto(f"{url}/text/")
            settle(each)
        page.get_by_label("Your text", exact=True).fill(QUOKKAS)
        page.get_by_role("button", name="Use this text").click()
        settle(page)
        second.locator(".excerpt", has_text="quokka").wait_for()

        page.get_by_role("link", name="See it on the map").click()
        settle(page)
        assert page.locator("#view .figure canvas").first.is_visible()
        assert "/map/?source=upload" in page.url

        page.go_back()
        settle(page)
        page.reload()
        settle(page)
        assert "quokka" in page.locator(".excerpt").inner_text()
        assert "working" not in page.evaluate("[...states]")

        assert page.evaluate(COUNT_STORED) > 0
        page.get_by_text("Forget my text").click()
        page.locator("#view").get_by_role("button", name="Forget everything").click()
        for each in (page, second):
            each.wait_for_url(f"{url}/text/")
            settle(each)
            assert "quokka" not in each.content()
        assert page.evaluate(COUNT_STORED) == 0
        assert all(each.url.startswith((url, "blob:")) for each in requests)
        assert not any(each.post_data or "quokka" in each.url for each in requests)
