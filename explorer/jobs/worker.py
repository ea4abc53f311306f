"""A worker process, and the server's handle on one.

It is started as a fresh interpreter and not through `multiprocessing`, which would import the
launcher again, and with it Streamlit and perhaps torch. Tasks and results cross a private pipe,
so a visitor's text never touches the disk.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Iterator
from typing import IO, Any, Literal

import psutil

from explorer import locations
from explorer.errors import InputError
from explorer.jobs import IN_WORKER, Task

Message = tuple[Literal["progress", "result", "error"], Any]

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}
DIED = "The process that was doing this work stopped unexpectedly. Try again."
NO_MEMORY = "The server's machine ran short of memory, so this work was stopped. Try again later."
SECONDS_BETWEEN_LOOKS = 0.05
SPARE = 500_000_000  # Bytes of the machine's memory that no growing worker may take.


class Worker:
    def __init__(self, niceness: int, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._why_stopped = DIED
        path = filter(None, [str(locations.PACKAGE.parent), os.environ.get("PYTHONPATH")])
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Windows has classes of priority where the others have `os.nice`.
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            env={**os.environ, **ONE_THREAD, IN_WORKER: "1", "PYTHONPATH": os.pathsep.join(path)},
        )

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def run(self, task: Task) -> Iterator[Message]:
        """Yield the task's progress, and last its result or an error."""
        assert self.process.stdin
        assert self.process.stdout
        ended = threading.Event()
        threading.Thread(target=self._watch_memory, args=[ended], daemon=True).start()
        try:
            _send(self.process.stdin, task)
            while (message := pickle.load(self.process.stdout))[0] == "progress":
                yield message
        except (EOFError, OSError, pickle.UnpicklingError):
            self.kill()
            message = ("error", self._why_stopped)
        finally:
            ended.set()
        yield message

    def _watch_memory(self, ended: threading.Event) -> None:
        """From outside, since only Linux enforces `setrlimit`, and it counts unused addresses."""
        with contextlib.suppress(psutil.Error):  # The worker has ended.
            process = psutil.Process(self.process.pid)
            at_first = _bytes_held(process)
            while not ended.wait(SECONDS_BETWEEN_LOOKS):
                held = _bytes_held(process)
                if held > self._most_bytes:
                    self._why_stopped = (
                        f"This needs more than the {self._most_bytes / 1e6:,.0f} MB of memory that "
                        "one piece of work may take, so it was stopped. Try something smaller."
                    )
                elif held - at_first > SPARE > psutil.virtual_memory().available:
                    self._why_stopped = NO_MEMORY  # Several workers, each within its limit.
                else:
                    continue
                self.kill()
                return

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        self.kill()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()


def _bytes_held(process: psutil.Process) -> int:
    # On Windows, a virtual environment's python.exe only launches the real one.
    launched = process.children() if sys.platform == "win32" else []
    return sum(each.memory_info().rss for each in [process, *launched])


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _perform(task: Task) -> Iterator[Message]:
    try:
        steps = task()
        while True:
            yield "progress", next(steps)
    except StopIteration as finished:
        yield "result", finished.value
    except InputError as error:
        yield "error", str(error)
    except MemoryError:
        yield "error", NO_MEMORY
    except Exception as error:
        # The exception's own text might quote a visitor, so only its type and place are logged.
        print(*traceback.format_tb(error.__traceback__), type(error).__name__, file=sys.stderr)
        yield "error", "Something went wrong in this computation. Try again, or try another text."


def _serve(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us.
    if sys.platform != "win32":
        os.nice(niceness)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not get into the replies.
    with contextlib.suppress(EOFError, BrokenPipeError):  # The server has gone.
        while True:
            for message in _perform(pickle.load(sys.stdin.buffer)):
                _send(replies, message)
            del message  # An idle worker holds nothing of a visitor's text.


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
