"""Files as a visitor gave them. They are kept, so that they can be read again in another way."""

import hashlib
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from explorer.embeddings import files as vector_files
from explorer.jobs import Task, tasks
from explorer.jobs.requests import Request
from explorer.jobs.tasks import Files
from explorer.models import decoder_files
from explorer.text.formats import Choices, budget

Kind = Literal["text", "second text", "vectors", "model"]


def most_bytes(kind: Kind) -> int:
    """For all the files of one delivery together."""
    if kind == "model":
        return decoder_files.MOST_BYTES
    return vector_files.MAX_BYTES if kind == "vectors" else budget.MAX_BYTES


@dataclass
class Delivery:
    files: Files
    choices: Choices = field(default_factory=Choices)
    # The vectors in use, if their file has no words. The new files may be their labels.
    to_label: Files = ()
    request: Request | None = None  # None while its visitor is away.
    is_unread: bool = True
    refusal: str = ""
    told_in: set[str] = field(default_factory=set)  # The views that were open since its refusal.

    @property
    def all_files(self) -> Files:
        return [*self.to_label, *self.files]

    @property
    def size(self) -> int:
        return sum(len(data) for _, data in self.files)

    @property
    def digest(self) -> str:
        parts = [
            name.encode(errors="replace") + hashlib.sha256(data).digest()
            for name, data in self.all_files
        ]
        return hashlib.sha256(b"".join(parts)).hexdigest()

    def task(self, kind: Kind) -> Task:
        if kind == "vectors":
            return partial(tasks.read_vectors, self.files, self.to_label)
        if kind == "model":
            return partial(tasks.read_model, self.files)
        return partial(tasks.read_text, self.files, self.choices)
