"""What a lecturer adds to the server: texts, lessons, and an address for the class to open.

The command passes these on as environment variables, which `streamlit run` can be given too.
"""

import os
import re
from pathlib import Path

from explorer.cache import shared
from explorer.errors import InputError
from explorer.text.corpus import Corpus, read_corpus

TEXTS, LESSONS, URL = (f"ATTENTION_EXPLORER_{name}" for name in ("TEXTS", "LESSONS", "URL"))


def entries(variable: str) -> list[Path]:
    if not (folder := os.environ.get(variable)):
        return []
    if not Path(folder).is_dir():
        raise InputError(f"{folder} is not a folder. Check the path.")
    return sorted(Path(folder).glob("[!.]*"))


def id_of(path: Path) -> str:
    return re.sub(r"\W+", "-", path.name.partition(".")[0].lower()).strip("-")


@shared.forever
def read_texts() -> tuple[dict[str, tuple[str, Corpus]], list[str]]:
    """Each file or folder is one text: its name and corpus, by id. And why any was left out."""
    texts, problems = {}, []
    for path in entries(TEXTS):
        name = f"class-{id_of(path)}"
        try:
            label = path.name.partition(".")[0].replace("_", " ")
            texts[name + path.suffix.replace(".", "-") * (name in texts)] = label, read_corpus(path)
        except InputError as error:
            problems.append(str(error))
    return texts, problems


def texts() -> dict[str, tuple[str, Corpus]]:
    return read_texts()[0]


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
