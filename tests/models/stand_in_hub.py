"""A stand-in for the Hugging Face hub, on loopback, that serves one model from memory."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NAME = "someone/tiny"
COMMIT = "c0" * 20


class StandInHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.is_gated = False
        self.stalls_in = None  # Of this file it sends one byte, and then nothing.
        self.cuts_off = None  # Of this file it sends half, and hangs up.
        self.claimed_sizes = {}
        self.asked = []
        self.has_stalled = threading.Event()
        self.closing = threading.Event()
        self.sent = []

    def offer(self, folder):
        paths = [path for path in folder.rglob("*") if path.is_file()]
        self.files |= {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


class Handler(BaseHTTPRequestHandler):
    @property
    def name(self):
        return self.path.split("/", 5)[-1]  # After /owner/model/resolve/revision/.

    def do_HEAD(self):
        self.begin_answer()

    def do_GET(self):
        body = self.begin_answer()
        name = self.name
        self.server.sent.append(name)
        if name == self.server.stalls_in:
            self.wfile.write(body[:1])
            self.server.has_stalled.set()
            self.server.closing.wait()
        elif name == self.server.cuts_off:
            self.wfile.write(body[: len(body) // 2])
        else:
            self.wfile.write(body)

    def begin_answer(self):
        status, error, body = self.choose_answer()
        self.send_response(status)
        self.send_header("Content-Length", str(self.server.claimed_sizes.get(self.name, len(body))))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        if error:
            self.send_header("X-Error-Code", error)
        self.end_headers()
        return body

    def choose_answer(self):
        hub, name = self.server, self.name
        hub.asked.append(self.path)
        if self.path.startswith(f"/api/models/{NAME}/"):
            listing = [{"rfilename": each} for each in hub.files]
            return 200, "", json.dumps({"id": NAME, "sha": COMMIT, "siblings": listing}).encode()
        if not self.path.startswith(f"/{NAME}/resolve/"):
            return 401, "RepoNotFound", b""
        if hub.is_gated:
            return 401, "GatedRepo", b""
        if name not in hub.files:
            return 404, "EntryNotFound", b""
        return 200, "", hub.files[name]

    def log_message(self, *_args):
        """It keeps its own list."""
