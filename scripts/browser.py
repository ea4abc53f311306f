"""A real server and a real Chromium, for the browser tests, the benchmarks and the screenshots."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

COMMAND = (sys.executable, "-m", "explorer", "--no-browser", "--port")
ALL_DRAWN = """() => [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")]
  .every((host) => host.shadowRoot?.querySelector("[data-drawings]"))"""
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process
    log: Path


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    if (path := find_chromium()) is None:
        raise SystemExit("Chromium is not on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@contextmanager
def serve(
    command: Sequence[str] = COMMAND,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    port: int | None = None,
) -> Iterator[Server]:
    """Run `command`, with a free port as its last argument, in `folder` or an empty one."""
    port = port or free_port()
    with tempfile.TemporaryDirectory() as scratch, Path(scratch, "log").open("wb") as log:
        child = subprocess.Popen(
            [*command, str(port)], cwd=folder or scratch, env=environment, stdout=log, stderr=log
        )
        server = Server(f"http://127.0.0.1:{port}", psutil.Process(child.pid), Path(log.name))
        try:
            deadline = time.monotonic() + 90
            while not is_listening(port):
                if child.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{server.log.read_text()}")
                time.sleep(0.02)
            yield server
        finally:
            child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(15)
            child.kill()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as connection:
        return connection.connect_ex(("127.0.0.1", port)) == 0


def settle(page: Page, *, with_figure: bool = True) -> None:
    """Wait until the script has run to its end and each of its figures is drawn."""
    page.wait_for_selector("[data-figure=address]", state="attached")
    page.wait_for_selector("[data-test-script-state=notRunning]", state="attached")
    if with_figure:
        page.wait_for_selector("[data-figure=board], table.facts, .message.problem")
    page.wait_for_function(ALL_DRAWN)
