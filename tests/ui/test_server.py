import os
import re
import subprocess
import sys
from types import SimpleNamespace

from explorer import locations
from explorer.ui.server.routes import first_scripts, package_path, send_script
from tests import loops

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


def test_the_scripts_that_a_page_names_are_served_and_fit_in_a_proxys_header():
    named = re.findall(f"<{package_path()}/(.*?)>", first_scripts())
    assert "figures/static/drawing/marks.js" in named
    for path in named:
        response = loops.run(send_script(SimpleNamespace(path_params={"file": path})))
        assert response.body == (locations.PACKAGE / path).read_bytes()
    assert len(first_scripts()) < 3200  # nginx refuses an answer with over 4 KB of headers.
