"""What is sent to a phone, and what it can keep."""

import numpy as np

import explorer
from explorer.figures import packing
from explorer.room import screens
from explorer.room.pieces import cut
from scripts.follower import Page


def send(feed, phone, envelope, withdrawals=0):
    pieces = cut(envelope)
    figure = {"pieces": [piece.name for piece in pieces]}
    screen = screens.Screen({"figure": figure, "withdrawals": withdrawals}, pieces)
    before = phone.received
    for message in feed.catch_up(screen):
        assert len(message) <= screens.SLICE
        phone.hear(message)
    assert phone.envelope == envelope
    return phone.received - before


def noise(seed, size=50_000):
    arrays = {"0": np.random.default_rng(seed).random(size)}
    return packing.envelope({"shared": []}, arrays)


def test_another_word_on_the_map_costs_under_a_fifth_of_the_map():
    feed, phone = screens.Feed(), Page()
    maps = [packing.pack(explorer.figure(f"/map?word={word}")) for word in ("king", "river")]
    first, second = (send(feed, phone, each.envelope) for each in maps)
    assert second < first / 5


def test_a_phone_keeps_only_so_much_and_is_sent_again_what_it_has_dropped(monkeypatch):
    monkeypatch.setattr(screens, "MOST_KEPT_BYTES", 400_000)
    feed, phone = screens.Feed(), Page()
    sizes = [send(feed, phone, noise(seed)) for seed in (0, 1, 0, 2, 3, 0)]
    assert [size > 100_000 for size in sizes] == [True, True, False, True, True, True]
