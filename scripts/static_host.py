"""A plain file server for a built site, and waiting for its pages: for tests and benchmarks."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page


class QuietFiles(SimpleHTTPRequestHandler):
    sent: list[Path]

    def copyfile(self, source, outputfile) -> None:  # type: ignore[no-untyped-def]  # noqa: ANN001
        self.sent.append(Path(source.name))
        super().copyfile(source, outputfile)

    def log_message(self, *_arguments: object) -> None:
        """A test has no use for a line about each file."""


@contextmanager
def serve_folder(site: Path) -> Iterator[tuple[str, list[Path]]]:
    """The site's address, under its folder's name, and the list of the files that were sent."""
    sent: list[Path] = []
    handler = partial(type("Handler", (QuietFiles,), {"sent": sent}), directory=site.parent)
    ThreadingHTTPServer.request_queue_size = 128  # A page asks for dozens of modules at once.
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}", sent
        finally:
            server.shutdown()


def settle(page: Page, state: str = "ready") -> None:
    """Wait until Python has answered every event, and its picture is drawn."""
    page.wait_for_selector(f"html[data-state={state}]", state="attached")
