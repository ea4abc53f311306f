"""Sending only the elements that a run has changed, which is a *patch*.

A browser that is sent a whole run goes through the whole page again, and that takes longer than
most views do. A patch names no run, so the browser takes it as more of the one that it shows.
It cannot add or remove anything, so a run that is laid out differently goes whole.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

Place = tuple[int, ...]


@dataclass(frozen=True)
class _Outline:
    """What a browser shows after a whole run, by the hashes of that run's messages."""

    layout: list[tuple[Place, str]]  # Containers, the menu and so on. Elements have only a place.
    elements: dict[Place, str]


_shown: WeakKeyDictionary[object, _Outline | None] = WeakKeyDictionary()


def to_send(
    connection: object, messages: Sequence[ForwardMsg], *, may_patch: bool
) -> Sequence[ForwardMsg]:
    before, now = _shown.get(connection), _outline_of(messages)
    _shown[connection] = now
    if not (may_patch and before and now and before.layout == now.layout):
        return messages
    changed = [
        message
        for message in filter(_is_element, messages)
        if _hash_of(message) != before.elements[_place_of(message)]
    ]
    return [*changed, ForwardMsg(script_finished=ForwardMsg.FINISHED_SUCCESSFULLY)]


def _outline_of(messages: Sequence[ForwardMsg]) -> _Outline | None:
    """None unless they are one run of the whole page, from its start to its end."""
    ends = [each.script_finished for each in messages if each.HasField("script_finished")]
    if not messages[0].HasField("new_session") or ends != [ForwardMsg.FINISHED_SUCCESSFULLY]:
        return None
    layout, elements = [], {}
    for message in messages:
        if _is_element(message):
            layout.append((_place_of(message), ""))
            elements[_place_of(message)] = _hash_of(message)
        else:
            layout.append((_place_of(message), message.hash or str(message.WhichOneof("type"))))
    return _Outline(layout, elements)


def _is_element(message: ForwardMsg) -> bool:
    return message.HasField("ref_hash") or message.delta.HasField("new_element")


def _place_of(message: ForwardMsg) -> Place:
    return tuple(message.metadata.delta_path)


def _hash_of(message: ForwardMsg) -> str:
    """A large element that the browser has seen before is sent as its hash alone."""
    return message.ref_hash or message.hash
