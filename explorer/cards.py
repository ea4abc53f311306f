"""`card.json`: what a trained model is, how it was made, and how well it does.

Every model folder has one, and pages read their figures from it. The card's `format_version`
is the version of the whole folder.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from explorer import locations
from explorer.errors import InputError

FORMAT_VERSION = 1
FILE_NAME = "card.json"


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

    def save(self, folder: Path) -> None:
        fields = {"format_version": FORMAT_VERSION, **asdict(self)}
        text = json.dumps(fields, indent=1, ensure_ascii=False)
        (folder / FILE_NAME).write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Card":
        path = folder / FILE_NAME
        try:
            fields = json.loads(path.read_bytes())
            version = fields.pop("format_version")
            if version <= FORMAT_VERSION:
                fields["data"] = [DataFile(**entry) for entry in fields["data"]]
                fields["loss_curve"] = [(done, loss) for done, loss in fields["loss_curve"]]
                return cls(**fields)
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"{path} is not a model card that can be read ({error}). "
                "Copy the folder again, or train the model anew."
            ) from error
        raise InputError(
            f"{path} has format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade Attention Explorer to open it."
        )


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in locations.PRETRAINED.glob(f"*/{FILE_NAME}"))


def find_folder(name: str | Path) -> Path:
    """The folder of a bundled model by its name, or of any trained model by its path."""
    if isinstance(name, str) and name in bundled_names():
        return locations.PRETRAINED / name
    if (Path(name) / FILE_NAME).is_file():
        return Path(name)
    raise InputError(
        f"There is no model called {str(name)!r}. Choose one of {', '.join(bundled_names())}, "
        "or give the path of a folder that `attention-explorer train` wrote."
    )
