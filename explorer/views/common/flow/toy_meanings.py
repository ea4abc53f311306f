"""The toy's query, key and value in plain words, for when a head is doing its job."""

from dataclasses import dataclass

from explorer.text import agreement
from explorer.views.common.flow.followed import FollowedHead

SURE = 0.9  # The weight from which a head is said to have found its word.
QUESTIONS = {agreement.SUBJECT: "one or many?", agreement.TIME: "past or present?"}


@dataclass(frozen=True)
class HeadRole:
    sought: str
    fetched: str
    fetched_from_twin: str


def job_of(followed: FollowedHead) -> HeadRole | None:
    if not followed.awaits_verb or followed.weights(followed.head).max() < SURE:
        return None
    place = followed.favourite(followed.head)
    if place not in QUESTIONS:
        return None
    word = followed.tokens[place]
    sought = "the subject" if place == agreement.SUBJECT else "the time word"
    return HeadRole(sought, meaning_of(word), meaning_of(agreement.twin(word)))


def meaning_of(word: str) -> str:
    """Of a subject or a time word, as far as the verb is concerned.

    >>> meaning_of("girls"), meaning_of("once")
    ('many', 'past')
    """
    groups = {
        "one": agreement.ONE,
        "many": agreement.MANY,
        "past": agreement.PAST,
        "present": agreement.PRESENT,
    }
    return next(meaning for meaning, words in groups.items() if word in words)


def gloss(followed: FollowedHead, aside: str) -> str:
    """The title over the arrows."""
    job = job_of(followed)
    if job is None:
        return ""
    asker, found = (
        followed.tokens[at] for at in (followed.token, followed.favourite(followed.head))
    )
    glosses = {
        "queries": f"{asker} asks: “where is {job.sought}?”",
        "keys": f"{found} answers: “I am {job.sought}”",
        "values": f"{found} hands over: “{job.fetched}”",
        "mixture": f"{asker} has fetched: “{job.fetched}”",
    }
    return glosses.get(aside, "")
