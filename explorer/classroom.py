"""What a lecturer adds to the server: texts, lessons, and an address for the class to open.

The command passes these on as environment variables, which `streamlit run` can be given too.
"""

import os
import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from explorer.cache import shared
from explorer.errors import InputError
from explorer.text.corpus import Corpus

TEXTS = "ATTENTION_EXPLORER_TEXTS"
LESSONS = "ATTENTION_EXPLORER_LESSONS"
URL = "ATTENTION_EXPLORER_URL"

# Hidden files, the lock files of Office, and what Windows and macOS leave in a folder.
LITTER = re.compile(r"\..*|~\$.*|desktop\.ini|thumbs\.db|__macosx|icon\r", re.IGNORECASE)
# Such as ".txt" or ".tar.gz". The " 1 opening" after "Ch." is none.
EXTENSION = re.compile(r"\.[a-z][a-z0-9]{0,7}(\.(gz|bz2|xz))?$", re.IGNORECASE)


@dataclass(frozen=True)
class ClassTexts:
    by_id: dict[str, tuple[str, Corpus]]  # Each text's label and corpus.
    ids: dict[Path, str]  # By the file or folder that each was read from.
    problems: list[str]  # Why a file was left out.


def entries(variable: str) -> list[Path]:
    """The files and folders in the folder that an environment variable names."""
    if not (folder := os.environ.get(variable)):
        return []
    if not Path(folder).is_dir():
        raise InputError(f"{folder} is not a folder. Check the path.")
    return sorted(path for path in Path(folder).iterdir() if not LITTER.fullmatch(path.name))


def name_of(path: Path) -> str:
    """
    >>> name_of(Path("Ch. 1 opening.txt")), name_of(Path("week.2.tar.gz"))
    ('Ch. 1 opening', 'week.2')
    """
    return path.name if path.is_dir() else EXTENSION.sub("", path.name)


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")


def unused_id(wanted: str, taken: Container[str]) -> str:
    candidate = wanted
    number = 1
    while candidate in taken:
        number += 1
        candidate = f"{wanted}-{number}"
    return candidate


@shared.forever
def read_texts() -> ClassTexts:
    """Each file or folder is one text."""
    corpora: dict[Path, Corpus] = {}
    problems = []
    for path in entries(TEXTS):
        from explorer.text.reading import read_corpus  # Most servers have no class texts.

        try:
            corpora[path] = read_corpus(path)
        except InputError as error:
            problems.append(str(error))

    namesakes = Counter(map(name_of, corpora))
    by_id: dict[str, tuple[str, Corpus]] = {}
    ids: dict[Path, str] = {}
    for path, corpus in corpora.items():
        name = name_of(path) if namesakes[name_of(path)] == 1 else path.name
        ids[path] = unused_id(f"class-{slug(name)}", taken=by_id)
        by_id[ids[path]] = name.replace("_", " "), corpus
    return ClassTexts(by_id, ids, problems)


def texts() -> dict[str, tuple[str, Corpus]]:
    return read_texts().by_id


def link_to(address: str) -> str:
    """Where the class can open an address such as "/masks", if the lecturer has said where."""
    url = os.environ.get(URL)
    return url.removesuffix("/") + address if url and address else ""
