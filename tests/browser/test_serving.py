"""A server that a class shares: closed tabs, and replicas behind nginx."""

import asyncio
import os
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from explorer import locations
from scripts import browser
from scripts.visitor import visit


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def run(coroutine):
    """In a thread of its own, since Playwright has an event loop in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def test_closing_a_tab_ends_its_session_and_its_training(chromium, server):
    page = chromium.new_page()
    page.goto(f"{server.url}/compare?view=retrain&a_model=fasttext&a_epochs=60&a_window=15")
    page.get_by_text("Training both runs, and A again from another seed: ").wait_for()
    wait_for(lambda: "%" in page.get_by_test_id("stMain").inner_text())
    workers = server.process.children()
    page.goto("about:blank")
    page.close()
    wait_for(lambda: not all(worker.is_running() for worker in workers))


def test_two_replicas_behind_nginx_keep_each_upload_with_its_visitor(server, tmp_path):
    if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        if os.environ.get("CI") == "true":
            pytest.fail("nginx is not installed, and CI must run this test.")
        pytest.skip("nginx is not installed. On Debian: apt-get install nginx-light")
    with ExitStack() as stack:
        second, port = stack.enter_context(browser.serve()), browser.free_port()
        site = (locations.ROOT / "deploy" / "nginx.conf").read_text()
        site = site.replace("127.0.0.1:8501", server.url[7:]).replace(
            "127.0.0.1:8502", second.url[7:]
        )
        site = site.replace("listen 8080;", f"listen 127.0.0.1:{port};")
        site = site.replace(
            "proxy_http_version", "add_header X-Replica $upstream_addr; proxy_http_version"
        )
        folders = "".join(
            f"{each}_temp_path {tmp_path};"
            for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http "
            f"{{ {folders} {site} }}"
        )
        proxy = subprocess.Popen([nginx, "-c", tmp_path / "conf", "-e", tmp_path / "log"])
        stack.callback(proxy.wait)
        stack.callback(proxy.terminate)
        wait_for(lambda: browser.is_listening(port))
        url = f"http://127.0.0.1:{port}"

        async def upload(number):
            async with visit(url) as visitor:
                await visitor.open("text", "source=topics")
                await visitor.upload(
                    f"visitor{number}.txt", f"Secret number{number} is here. ".encode() * 9
                )
                assert visitor.errors == []
                assert set(re.findall(r"number(\d+)", visitor.markup)) == {str(number)}
                return visitor.http.get(f"{url}/_stcore/health").headers["X-Replica"]

        replicas, number = set(), 0
        while len(replicas) < 2:
            replicas.add(run(upload(number := number + 1)))
            assert number < 25
