"""A lesson's way through a visit, which is the same in every host."""

import pytest

from explorer.lessons import catalogue
from explorer.visits import guide
from explorer.visits.visit import Visit


def arrive(visit, path, **query):
    visit.arrive(path, query)
    return guide.settle(visit, has_arrived=True)


@pytest.mark.parametrize("stop", ["0", "99", "<i>two"])
def test_a_link_to_a_missing_step_opens_the_first_and_names_the_missing_one(stop):
    visit = Visit()
    problem = arrive(visit, "", lesson="attention", stop=stop)
    assert stop in problem.text
    assert visit.here.values["stop"] == "1"
    assert not arrive(visit, "", lesson="attention")


def test_an_answer_stays_revealed_after_back_within_its_step_and_at_no_other():
    visit = Visit()
    arrive(visit, "", lesson="attention", stop="15")
    guide.reveal(visit, "0%")
    arrive(visit, visit.path, **visit.here.values)
    assert guide.guidance(visit).for_report["isRight"]

    following = catalogue.lessons()["attention"].steps[15]
    arrive(visit, following.page, lesson="attention", stop="16", **following.parameters)
    assert guide.guidance(visit).is_asking
