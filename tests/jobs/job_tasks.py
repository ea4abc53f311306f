"""Tasks for the job runner's tests. Workers import them, so they have a module of their own."""

import os
import time

from explorer import InputError


def count_to(last):
    print("A library's chatter must not get into the replies.")
    yield from range(last)
    return os.getpid()


def wait_for(path):
    yield "started"
    deadline = time.monotonic() + 60
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    return "finished"


def refuse():
    yield
    raise InputError("Try a longer text.")


def crash(secret):
    yield
    raise KeyError(secret)


def hoard(megabytes):
    held = [b"x" * 10**6 for _ in range(megabytes)]
    yield len(held)
    time.sleep(60)
