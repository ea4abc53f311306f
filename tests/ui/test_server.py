import asyncio
import os
import re
import subprocess
import sys
from types import SimpleNamespace
from urllib.parse import urljoin

from explorer import locations
from explorer.figures.script import every_script, read_module
from explorer.ui.server.routes import send_script

START = """
import asyncio, numpy, threadpoolctl
from explorer.ui.server import lifespan as server

server.warming.warm_up = lambda: None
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


def test_the_server_listens_before_it_loads_any_view():
    code = (
        "import sys, app, explorer.cli, explorer.ui.server.start as start;"
        "start.prepare_class('127.0.0.1', 80); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=locations.ROOT, text=True)
    assert "explorer.ui.shell" in loaded.split()
    assert "explorer.views" not in loaded.split()


def test_every_script_is_served_and_names_only_served_ones_to_fetch_ahead():
    for path in every_script():
        response = asyncio.run(send_script(SimpleNamespace(path_params={"file": path})))
        header = response.headers.get("link", "")
        ahead = {urljoin(path, each) for each in re.findall("<(.*?)>", header)}
        assert ahead <= set(every_script()) - {path}
        assert bool(ahead) == bool(read_module(path).needs)
        assert len(header) < 3000
