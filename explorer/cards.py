"""`card.json`: what a trained model is, how it was made, and how well it does.

Every model folder has one, and pages read their figures from it. The card's `format_version`
is the version of the whole folder. In version 2, a decoder's tokenizer may have an `alphabet`.
"""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from explorer import locations
from explorer.errors import InputError

FORMAT_VERSION = 2
FILE_NAME = "card.json"
WEIGHTS = "weights.safetensors"
TOKENIZER = "tokenizer.json"
# A model of one's own text has some of it in `training`, for pages to open on. No file gets that.
QUOTATIONS = ("example", "passage")
A_FOLDER = "the path of a folder that `attention-explorer train` wrote"


@dataclass(frozen=True)
class DataFile:
    """One file that a model was trained or scored on."""

    path: str
    sha256: str
    credit: str
    licence: str


@dataclass(frozen=True)
class Card:
    name: str
    kind: str
    description: str
    config: dict[str, Any]
    training: dict[str, Any]
    seed: int
    command: str
    data: list[DataFile]
    licence: str
    loss_curve: list[tuple[float, float]]  # (share of training done, loss)
    scores: dict[str, float]
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> str:
        fields = {"format_version": FORMAT_VERSION, **asdict(self)}
        if isinstance(self.training, dict):  # A card that was uploaded may hold anything.
            for name in QUOTATIONS:
                fields["training"].pop(name, None)
        return json.dumps(fields, indent=1, ensure_ascii=False) + "\n"

    def save(self, folder: Path) -> None:
        (folder / FILE_NAME).write_text(self.to_json(), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Card":
        path = folder / FILE_NAME
        try:
            return cls.from_json(path.read_bytes(), where=str(path))
        except OSError as error:
            raise _unreadable(str(path), error) from error

    @classmethod
    def from_json(cls, content: bytes, where: str) -> "Card":
        """`where` names the file in a refusal."""
        try:
            fields = json.loads(content)
            version = fields.pop("format_version")
            if version <= FORMAT_VERSION:
                fields["data"] = [DataFile(**entry) for entry in fields["data"]]
                fields["loss_curve"] = [(done, loss) for done, loss in fields["loss_curve"]]
                return cls(**fields)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise _unreadable(where, error) from error
        raise InputError(
            f"{where} has format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade Attention Explorer to open it."
        )


def _unreadable(where: str, error: Exception) -> InputError:
    return InputError(
        f"{where} is not a model card that can be read ({str(error)[:200]}). "
        "Copy the folder again, or train the model anew."
    )


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in locations.PRETRAINED.glob(f"*/{FILE_NAME}"))


def find_folder(name: str | Path, kinds: Collection[str] = (), or_give: str = A_FOLDER) -> Path:
    """The folder of a bundled model by its name, or of any trained model by its path.

    A refusal offers the bundled models of these `kinds`, or all, and what else the caller takes.
    """
    if isinstance(name, str) and name in bundled_names():
        return locations.PRETRAINED / name
    if (Path(name) / FILE_NAME).is_file():
        return Path(name)
    offered = [
        each for each in bundled_names() if not kinds or Card.load(find_folder(each)).kind in kinds
    ]
    raise InputError(
        f"There is no model called {str(name)!r}. Choose one of {', '.join(offered)}, "
        f"or give {or_give}."
    )
