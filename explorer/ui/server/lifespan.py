"""What the server does as it starts, while it runs, and as it ends."""

import asyncio
import gc
import logging
import os
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from threadpoolctl import threadpool_limits

from explorer.ui import internals
from explorer.ui.internals import batches
from explorer.ui.server import hosts, rooms, warming


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    hosts.name_own_hosts()
    internals.skip_address_grammar()
    internals.keep_uploads_in_memory(2 * st.get_option("server.maxUploadSize") * 2**20)
    logging.getLogger("uvicorn.access").disabled = True  # An address can hold a visitor's words.
    rooms.most_followers()
    compute_on_one_thread()
    # A page gives up the interpreter's lock at each array operation, and by default waits 5 ms to
    # get it back from another visitor's page. Windows counts whole milliseconds, and spins on 0.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0005)
    internals.read_theme_once()
    batches.install()
    working = asyncio.create_task(_work_behind_the_pages())
    yield
    working.cancel()
    from explorer.jobs.lanes import LANES

    for lane in LANES.values():
        lane.close()


def compute_on_one_thread() -> None:
    """Each visitor has a thread already, and a library's idle ones spin on the other cores."""
    for library in ("OMP", "OPENBLAS", "MKL"):  # For the libraries that are yet to be loaded.
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    if os.environ["OPENBLAS_NUM_THREADS"] == "1":
        threadpool_limits(1, "blas")  # numpy's may have been loaded by now.


async def _work_behind_the_pages() -> None:
    await asyncio.to_thread(warming.load_the_app)
    threading.Thread(target=warming.warm_up, daemon=True).start()
    await _watch_connections()


async def _watch_connections() -> None:
    from explorer.jobs import requests
    from explorer.room import hall
    from explorer.ui.session import belongings

    while True:
        await asyncio.sleep(1)
        hall.end_idle(time.monotonic())
        requests.abandon_absent(internals.is_connected, time.monotonic())
        ended = await asyncio.to_thread(belongings.tend, internals.is_connected, time.monotonic())
        for session in ended:  # It may still hold what was pasted.
            internals.close_session(session)
        if ended:
            gc.collect()
