import gc
import os
import time
from collections import Counter
from functools import partial
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from explorer import InputError, bundled
from explorer.jobs import lanes, tasks, worker
from explorer.jobs import requests as sessions
from explorer.jobs.runner import Lane
from explorer.text.reading import read_files
from tests.jobs import job_tasks


@pytest.fixture
def lane():
    lane = Lane(capacity=2)
    yield lane
    lane.close()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def finish(job):
    assert job.ended.wait(60)
    return job


def block(lane, gate):
    ticket = lane.submit("blocker", partial(job_tasks.wait_for, gate))
    until(lambda: ticket.job.progress)
    return ticket


def quick(lane, key="quick"):
    return lane.submit(key, partial(job_tasks.count_to, 3))


def test_a_job_runs_in_another_process_and_reports_its_progress(lane):
    ticket = quick(lane)
    job = finish(ticket.job)
    assert (job.state, job.progress, job.task) == ("done", [0, 1, 2], None)
    assert job.result != os.getpid()


def test_identical_requests_share_a_job_that_lasts_while_anyone_waits(lane, tmp_path):
    first, second = block(lane, tmp_path / "gate"), block(lane, tmp_path / "gate")
    assert first.job is second.job
    first.give_up()
    first.give_up()
    (tmp_path / "gate").touch()
    assert finish(second.job).result == "finished"


def test_the_line_is_bounded_and_each_ticket_knows_its_place(lane, tmp_path):
    tickets = [block(lane, tmp_path / "gate"), quick(lane, "a"), quick(lane, "b")]
    assert [ticket.place for ticket in tickets] == [0, 1, 2]
    with pytest.raises(InputError, match="busy"):
        quick(lane, "c")
    tickets[1].give_up()
    assert (tickets[1].job.state, tickets[2].place) == ("cancelled", 1)


def test_a_job_stops_when_its_session_is_gone_and_the_next_one_runs(lane, tmp_path):
    ticket, following = block(lane, tmp_path / "gate"), quick(lane)
    job = ticket.job
    del ticket
    gc.collect()
    assert (finish(job).state, finish(following.job).state) == ("cancelled", "done")


def test_only_an_unbroken_absence_gives_up_a_sessions_unfinished_jobs(lane, tmp_path):
    done = quick(lane)
    finish(done.job)
    slow = block(lane, tmp_path / "gate")
    requests = sessions.Requests(
        done=sessions.Request("done", object(), done), slow=sessions.Request("slow", object(), slow)
    )
    sessions.enrol("phone", requests)
    limit = sessions.ABSENT_SECONDS
    for now, connected in [(0, False), (limit - 1, True), (limit, False), (2 * limit - 1, False)]:
        sessions.abandon_absent(lambda session, c=connected: c or session != "phone", now)
        assert slow.job.state == "running"
    sessions.abandon_absent(lambda session: session != "phone", 2 * limit)
    assert finish(slow.job).state == "cancelled"
    assert list(requests) == ["done"]
    assert requests["done"].outcome.progress == [0, 1, 2]


def test_a_killed_worker_fails_its_own_job_only(lane, tmp_path):
    ticket, following = block(lane, tmp_path / "gate"), quick(lane)
    ticket.job.worker.process.kill()
    assert "stopped unexpectedly" in finish(ticket.job).error
    assert finish(following.job).state == "done"


def test_a_refusal_is_passed_on_and_a_crash_reveals_no_text(lane, capfd):
    refused = lane.submit("a", job_tasks.refuse)
    crashed = lane.submit("b", partial(job_tasks.crash, "dear diary"))
    assert finish(refused.job).error == "Try a longer text."
    error, log = finish(crashed.job).error, capfd.readouterr().err
    assert "KeyError" in log
    assert "diary" not in error + log


def test_an_idle_worker_retires_and_another_starts_on_demand():
    lane = Lane(idle_seconds=0.05)
    first = quick(lane)
    until(lambda: not psutil.pid_exists(finish(first.job).result))
    second = quick(lane)
    assert finish(second.job).state == "done"


def test_a_long_text_is_read_in_another_process_and_a_short_one_here():
    assert lanes.read_aside(os.getpid, lanes.LONG_TEXT - 1) == os.getpid()
    assert lanes.read_aside(os.getpid, lanes.LONG_TEXT) != os.getpid()
    with pytest.raises(InputError, match="empty"):
        lanes.read_aside(partial(read_files, [("blank.txt", b"")]), lanes.LONG_TEXT)


def test_short_jobs_overtake_long_ones_that_have_not_waited_long(tmp_path):
    lane = Lane(estimate=lambda task: 600 if task.args == (4,) else 0.1)
    blocker = block(lane, tmp_path / "gate")
    long_one = lane.submit("long", partial(job_tasks.count_to, 4))
    short_one = quick(lane)
    assert (short_one.place, long_one.place) == (1, 2)
    (tmp_path / "gate").touch()
    assert (
        finish(blocker.job).started < finish(short_one.job).started < finish(long_one.job).started
    )
    lane.close()


@pytest.mark.parametrize(("visitors", "seconds"), [("aaa", 1), ("abc", 600)])
def test_neither_one_visitor_nor_the_long_jobs_can_hold_every_worker(tmp_path, visitors, seconds):
    gate = tmp_path / "gate"
    lane = Lane(workers=3, estimate=lambda task: seconds if task.args == (gate,) else 1)
    slow = [
        lane.submit(number, partial(job_tasks.wait_for, gate), visitor)
        for number, visitor in enumerate(visitors)
    ]
    until(lambda: sum(bool(ticket.job.progress) for ticket in slow) == 2)
    newcomer = quick(lane)
    assert finish(newcomer.job).state == "done"
    assert sorted(ticket.job.state for ticket in slow) == ["running", "running", "waiting"]
    gate.touch()
    assert [finish(ticket.job).state for ticket in slow] == ["done"] * 3
    lane.close()


def test_a_cancelled_download_that_hangs_does_not_block_the_next(tmp_path):
    lane = lanes.LANES["download"]
    hanging = block(lane, tmp_path / "never")
    following = quick(lane)
    hanging.give_up()
    assert finish(following.job).state == "done"


def test_umap_is_compiled_at_the_first_start_only(tmp_path, monkeypatch):
    (tmp_path / "__pycache__").mkdir()
    monkeypatch.setattr(lanes, "find_spec", lambda _: SimpleNamespace(origin=tmp_path / "umap.py"))
    toys = [job_tasks.refuse, partial(job_tasks.count_to, 1)]
    monkeypatch.setattr(lanes, "_toy_layout", lambda _: toys.pop(0))
    for _ in range(3):  # The first fails, the second succeeds, and the third has nothing to do.
        lanes.compile_umap_once()
    assert toys == []


def test_a_worker_is_stopped_at_its_limit_of_memory_and_the_lane_goes_on():
    lane = Lane(most_bytes=200 * 10**6)
    greedy, modest = lane.submit("greedy", partial(job_tasks.hoard, 400)), quick(lane)
    assert (finish(greedy.job).state, finish(modest.job).state) == ("failed", "done")
    assert "200 MB" in greedy.job.error
    lane.close()


def test_a_growing_worker_is_stopped_when_the_machine_runs_short(lane, monkeypatch):
    monkeypatch.setattr(worker, "SPARE", 100 * 10**6)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=10**6))
    greedy = lane.submit("greedy", partial(job_tasks.hoard, 200))
    assert finish(greedy.job).error == worker.NO_MEMORY


def test_a_corpus_is_numbered_for_training_as_its_sentences_would_be():
    corpus = bundled.sample("topics")
    text = tasks.encode_for_training(corpus)
    ranked = Counter(word for sentence in corpus.sentences for word in sentence).most_common()
    assert list(zip(text.words, text.counts, strict=True)) == ranked[: len(text.words)]
    known = set(text.words)
    for sentence, ids in zip(corpus.sentences, np.split(text.ids, text.bounds[1:-1]), strict=True):
        assert [text.words[each] for each in ids] == [word for word in sentence if word in known]
