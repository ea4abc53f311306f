import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pytest
import torch
from scipy.sparse import csr_array

from explorer.cache import Cache, weigh

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Holder:
    held: object


class Plain:
    def __init__(self, held):
        self.held = held


@pytest.mark.parametrize(
    "make",
    [
        lambda: torch.zeros(MEGABYTE),
        lambda: torch.zeros(MEGABYTE)[:5],
        lambda: torch.zeros(MEGABYTE).numpy()[:5],
        lambda: np.zeros(MEGABYTE, np.float32)[::1000],
        lambda: Holder({"a": [Plain(torch.zeros(MEGABYTE))]}),
        lambda: [np.zeros(1000, np.float32) for _ in range(1000)],
        lambda: {"x" * 4 * MEGABYTE: 1},
        lambda: csr_array(np.ones((500, 1000), np.float32)),
    ],
)
def test_four_megabytes_weigh_four_megabytes_however_they_are_held(make):
    assert weigh(make()) == pytest.approx(4 * MEGABYTE, rel=0.01)


def test_something_that_holds_itself_can_be_weighed():
    loop = [np.zeros(1000, np.uint8)]
    loop.append(loop)
    assert 1000 < weigh(loop) < 1200


def test_a_corpus_weighs_more_than_its_text(two_topics, two_topics_text):
    assert 1 < weigh(two_topics) / len(two_topics_text) < 40


def test_the_cache_forgets_the_least_recently_used_to_stay_in_budget():
    cache = Cache(budget=2500)
    for key in "ab":
        cache.put(key, np.zeros(1000, np.uint8))
    cache.get("a")
    cache.put("c", np.zeros(1000, np.uint8))
    cache.put("too large", np.zeros(3000, np.uint8))
    assert [key for key in ("a", "b", "c", "too large") if key in cache] == ["a", "c"]
    assert 2000 < cache.used <= 2500  # The keys count too.


def test_visitors_who_ask_together_wait_for_one_making():
    cache, made, all_here = Cache(budget=MEGABYTE), [], threading.Barrier(8)

    def ask(_):
        all_here.wait()
        return cache.compute("key", lambda: made.append(1) or np.arange(50_000).cumsum())

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(ask, range(8)))
    assert made == [1]
    assert all(answer is answers[0] for answer in answers)


def test_a_failure_and_a_value_with_no_lifetime_are_not_kept():
    cache = Cache(budget=1000)
    with pytest.raises(ZeroDivisionError):
        cache.compute("key", lambda: 1 / 0)
    assert cache.compute("key", lambda: "passing", seconds=lambda _: 0) == "passing"
    assert cache.compute("key", lambda: "lasting") == "lasting"
    assert cache.compute("key", lambda: "later") == "lasting"


def test_what_is_pinned_is_outside_the_budget_and_outlasts_a_clearing():
    cache = Cache(budget=0)
    load = cache.forever(lambda name: [name])
    first = load("a")
    cache.pin("text", "for the class")
    cache.clear()
    assert (load("a") is first, load("b"), cache.get("text")) == (True, ["b"], "for the class")
