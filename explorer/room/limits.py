"""How much one server takes on. docs/deployment.md states these."""

import sys

ROOMS = 30
IDLE_MINUTES = 90  # Since the lecturer last did anything.
FOLLOWERS = 1_500  # Open pages, in one room.
SOCKETS = 3_000  # The same, in all rooms.
TABS = 4  # Of one browser in one room. A further one takes the place of the oldest.

QUESTIONS = 200  # In one room.
ROUNDS = 10  # Of one question.
VOTERS = 2 * FOLLOWERS  # In one round, since browsers come and go.
VOTES = 100_000  # In one room.
ANSWERS_IN_A_BURST, BURST_SECONDS = 10, 10  # From one browser.
LONGEST_ANSWER = {"number": 60, "word": 40, "text": 200}  # Characters, by the kind of question.
LARGEST_NUMBER = 1e100
LONGEST_QUESTION, CHOICES, LONGEST_CHOICE = 300, 8, 100  # Of a quick question.

LONGEST_MESSAGE = 50_000  # Characters, in anything that a page sends.
PICTURE_BYTES = 4_000_000  # Compressed.

OPEN_FILES = 10_240  # The most that every macOS allows.
OTHER_FILES = 200  # What the server needs for all but the rooms.


def allow_open_files() -> int:
    """A socket is a file, and a process may begin with leave to open only 256 or 1,024 of those.

    Returns how many followers the server has room for.
    """
    if sys.platform == "win32":
        return SOCKETS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < OPEN_FILES:  # Linux writes "no limit" as -1.
        allowed = min(OPEN_FILES, most) if most >= 0 else OPEN_FILES
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    # A phone that joins keeps the connection that brought its page for a few seconds more.
    return min(SOCKETS, (allowed - OTHER_FILES) // 2) if allowed >= 0 else SOCKETS
