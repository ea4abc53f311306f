"""Uploads, on a real server."""

import os
import sys

from scripts import browser
from scripts.visitor import visit
from tests.browser.test_serving import run

# The command, with a line in its log for each file that it opens to write.
WATCHED = """
import os, sys
def tell(event, details):
    if event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR) and isinstance(details[0], str):
        print("WRITES", details[0], flush=True)
sys.addaudithook(tell)
from explorer.cli import main
main(["--no-browser", "--port", sys.argv[1]])
"""


def test_a_large_upload_writes_nothing_to_disk(tmp_path):
    environment = {**os.environ, "TMPDIR": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    text = b"A secret of some length is here. " * 100_000

    async def upload(server):
        async with visit(server.url) as visitor:
            await visitor.open("text", "source=topics")
            before = len(server.log.read_text())
            await visitor.upload("diary.txt", text)
            await visitor.wait_until(lambda: "diary.txt</td>" in visitor.markup)
            return server.log.read_text()[before:]

    with browser.serve([sys.executable, "-c", WATCHED], environment=environment) as server:
        log = run(upload(server))
    assert len(text) > 3 * 2**20
    assert [line for line in log.splitlines() if "WRITES" in line and os.devnull not in line] == []
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == []
