"""What a lecturer adds to the server: texts, lessons, and an address for the class to open.

The command passes these on as environment variables, which `streamlit run` can be given too.
"""

import os
import re
from pathlib import Path

from explorer import locations
from explorer.errors import InputError
from explorer.lessons import Lesson, read_lesson
from explorer.text.corpus import Corpus, read_corpus
from explorer.ui.bundled import once

TEXTS, LESSONS, URL = (f"ATTENTION_EXPLORER_{name}" for name in ("TEXTS", "LESSONS", "URL"))


def _entries(variable: str) -> list[Path]:
    if not (folder := os.environ.get(variable)):
        return []
    if not Path(folder).is_dir():
        raise InputError(f"{folder} is not a folder. Check the path.")
    return sorted(Path(folder).glob("[!.]*"))


def _id(path: Path) -> str:
    return re.sub(r"\W+", "-", path.name.partition(".")[0].lower()).strip("-")


@once
def read_texts() -> tuple[dict[str, tuple[str, Corpus]], list[str]]:
    """Each file or folder is one text: its name and corpus, by id. And why any was left out."""
    texts, problems = {}, []
    for path in _entries(TEXTS):
        name = f"class-{_id(path)}"
        try:
            label = path.name.partition(".")[0].replace("_", " ")
            texts[name + path.suffix.replace(".", "-") * (name in texts)] = label, read_corpus(path)
        except InputError as error:
            problems.append(str(error))
    return texts, problems


def texts() -> dict[str, tuple[str, Corpus]]:
    return read_texts()[0]


@once
def lessons() -> dict[str, Lesson]:
    """The three that come with the app, and then the lecturer's."""
    paths = [
        *sorted(locations.LESSONS.glob("*.toml")),
        *(p for p in _entries(LESSONS) if p.suffix == ".toml"),
    ]
    return {re.sub(r"^\d+-", "", _id(path)): read_lesson(path) for path in paths}


def local_addresses(port: int) -> list[str]:
    """This machine's, on the networks that it is joined to. Nothing is sent to find them."""
    import socket

    import psutil

    up = psutil.net_if_stats()
    found = [
        (name.startswith(("docker", "br-", "veth", "vEthernet", "utun", "virbr")), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET
        and not each.address.startswith("127.")
        and name in up
        and up[name].isup
    ]
    return [f"http://{address}:{port}" for _, address in sorted(found)]
