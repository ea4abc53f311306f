"""An earlier release beside today's code, so that a benchmark can time both in one run."""

import compileall
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import psutil

from explorer import locations
from scripts import browser

RELEASE = "a691693"
TODAY = "today"


@contextmanager
def versions() -> Iterator[dict[str, Path]]:
    """The folder of each, by its name. Their Python is compiled, as it is once installed."""
    with tempfile.TemporaryDirectory() as scratch:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=locations.ROOT)
        subprocess.run(["tar", "-x", "-C", scratch], input=archive, check=True)
        folders = {RELEASE: Path(scratch), TODAY: locations.ROOT}
        for folder in folders.values():
            compileall.compile_dir(folder / "explorer", quiet=1)
        yield folders


def serve(folder: Path) -> AbstractContextManager[browser.Server]:
    return browser.serve(environment={**os.environ, "PYTHONPATH": str(folder)})


def processor_seconds(process: psutil.Process) -> float:
    """With its workers'. Unlike the clock, this bears a busy machine."""
    return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children()])


def wait_until_warm(server: browser.Server) -> None:
    """After a first page, until it has done all that it does ahead of time and has rested."""
    while True:
        before = processor_seconds(server.process)
        time.sleep(4)
        if processor_seconds(server.process) - before < 0.1:
            return


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print(f"|{'---|' * len(cells)}")
