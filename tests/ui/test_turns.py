import threading
import time

import pytest

from explorer.ui.server.turns import Line


def join_line(line, action, delay=0):
    """Returns once the new thread has its place, or has had its turn."""
    began = threading.Event()

    def take():
        with line.turn(delay=delay):
            began.set()
            action()

    before, thread = len(line._waiting), threading.Thread(target=take, daemon=True)
    thread.start()
    while len(line._waiting) <= before and not began.is_set():
        time.sleep(0.001)
    return thread


def test_turns_wait_for_each_other_and_keep_their_order():
    line, done = Line(patience=3600), []
    with line.turn():
        threads = [join_line(line, lambda n=n: done.append(n)) for n in range(20)]
        assert done == []
    threads[-1].join(60)
    assert done == list(range(20))


def test_a_delayed_turn_lets_later_ones_pass_but_does_not_wait_in_an_empty_line():
    line, done = Line(patience=3600), []
    with line.turn(delay=3600):
        delayed = join_line(line, lambda: done.append("delayed"), delay=3600)
        join_line(line, lambda: done.append("later"))
    delayed.join(60)
    assert done == ["later", "delayed"]


def test_a_turn_within_a_turn_neither_waits_nor_makes_way():
    line, done = Line(patience=3600), []
    with line.turn():
        with line.turn():
            other = join_line(line, lambda: done.append("other"))
        assert len(line._waiting) == 1
    other.join(60)
    assert done == ["other"]


def test_turns_that_never_end_do_not_stop_the_line():
    line, released, reached = Line(patience=0.01), threading.Event(), threading.Event()
    for action in [released.wait, released.wait, reached.set]:
        join_line(line, action)
    assert reached.wait(60)
    released.set()


def test_a_turn_that_fails_makes_way():
    line, reached = Line(patience=3600), threading.Event()
    with pytest.raises(ZeroDivisionError), line.turn():
        divmod(1, 0)
    join_line(line, reached.set)
    assert reached.wait(60)


def test_there_is_no_lull_while_a_page_runs():
    line, events = Line(patience=60), []
    waiting = threading.Thread(target=lambda: events.append(line.wait_for_lull(0.001) or "lull"))
    with line.turn():
        waiting.start()
        line.wait_for_lull(0.001, at_most=0.05)
        events.append("page")
    waiting.join()
    assert events == ["page", "lull"]
