"""A chat, as work for the lane of open models. The server never loads the model for it."""

from collections.abc import Generator
from pathlib import Path

from explorer.analysis.chat import Chat, Reply, hold_chat
from explorer.steps import Progress


def reply_to(folder: Path, chat: Chat) -> Generator[Progress, None, Reply]:
    from explorer.models.hub.adapter import load_for_jobs  # It needs the extra.

    return (yield from hold_chat(load_for_jobs(folder), chat))
