import threading
import time

import pytest

from explorer.ui.server.turns import Line


def join_line(line, action):
    """Returns once the new thread has its place."""

    def take():
        with line.turn():
            action()

    last, thread = line._last, threading.Thread(target=take, daemon=True)
    thread.start()
    while line._last is last:
        time.sleep(0.001)
    return thread


def test_turns_wait_for_each_other_and_keep_their_order():
    line, done = Line(patience=3600), []
    with line.turn():
        threads = [join_line(line, lambda n=n: done.append(n)) for n in range(20)]
        assert done == []
    threads[-1].join(60)
    assert done == list(range(20))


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
