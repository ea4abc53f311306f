import os
import subprocess
import sys

START = """
import asyncio, numpy, threadpoolctl
from explorer.ui.server import lifespan as server

server.warm_up = lambda: None
threadpoolctl.threadpool_limits(4)

async def start():
    async with server.lifespan(None):
        import scipy.linalg
        print({pool["num_threads"] for pool in threadpoolctl.threadpool_info()})

asyncio.run(start())
"""


def test_libraries_loaded_before_and_after_the_start_compute_on_one_thread():
    environment = {name: text for name, text in os.environ.items() if "NUM_THREADS" not in name}
    printed = subprocess.check_output([sys.executable, "-c", START], env=environment, text=True)
    assert printed.strip() == "{1}"
