"""A server that a class shares: closed tabs, and replicas behind nginx."""

import asyncio
import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack
from urllib.parse import quote

import pytest
import requests
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from explorer import locations
from explorer.views.params import LONGEST_TEXT
from scripts import browser
from scripts.follower import join
from scripts.visitor import visit
from tests.loops import run

# Far more work than a test waits for, so that only stopping it can end it.
LONG_RUN = "view=retrain&a_model=fasttext&a_epochs=60&a_window=15&a_dim=150"


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def wait_until_one_is_stopped(workers):
    assert workers
    wait_for(lambda: not all(worker.is_running() for worker in workers))


def test_closing_a_tab_ends_its_session_and_its_training(chromium, server):
    page, frames = chromium.new_page(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.goto(f"{server.url}/compare?{LONG_RUN}")
    page.wait_for_selector("[data-figure=address]", state="attached")  # It says the goodbye.
    page.get_by_text(re.compile(r"another seed: \d+%")).wait_for()
    opening = next(m for m in map(ForwardMsg.FromString, frames) if m.HasField("new_session"))
    session, workers = opening.new_session.initialize.session_id, server.process.children()
    page.goto("about:blank")
    wait_until_one_is_stopped(workers)
    page.close()

    async def come_back():
        async with visit(server.url, resume=session) as visitor:
            await visitor.open("positions")
            return visitor.session

    assert run(come_back()) not in ("", session)


def test_a_dropped_line_stops_its_training_and_the_session_goes_on_when_it_returns(server):
    async def drop_and_return():
        async with visit(server.url, goodbye=False) as visitor:
            await visitor.open("compare", LONG_RUN)
            while re.search(r"so far", visitor.markup):
                await asyncio.sleep(0.2)
                await visitor.run()
            workers = server.process.children()
        wait_until_one_is_stopped(workers)
        async with visit(server.url, resume=visitor.session) as again:
            await again.open("compare", LONG_RUN)
            assert (again.session, again.errors) == (visitor.session, [])
            assert "Cancel" in again.widgets

    run(drop_and_return())


def test_two_replicas_behind_nginx_keep_each_upload_and_find_each_room(server, tmp_path):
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
                await visitor.wait_until(lambda: f"visitor{number}.txt" in visitor.markup)
                assert visitor.errors == []
                assert set(re.findall(r"number(\d+)", visitor.markup)) == {str(number)}
                return visitor.http.get(f"{url}/_stcore/health").headers["X-Replica"]

        replicas, number = set(), 0
        while len(replicas) < 2:
            replicas.add(run(upload(number := number + 1)))
            assert number < 25

        run(follow_from_both_replicas(url))

        longest = f"{url}/masks?text={quote('я' * LONGEST_TEXT)}"
        assert fetch(longest).status_code == 200
        assert fetch(url, Host="other.example").status_code == 400
        second.process.kill()
        second.process.wait()
        assert [fetch(f"{url}/masks?text=secret").status_code for _ in range(12)] == [200] * 12
        assert "secret" not in (tmp_path / "log").read_text()


async def follow_from_both_replicas(url):
    """Whichever replica a phone's cookie names, it finds the room, and then the app."""
    async with visit(url) as lecturer:
        await lecturer.open("", "lesson=tour")
        await lecturer.press("Go live")
        room, replicas, phones = f"{url}/room/{lecturer.room_code}", set(), []
        while len(replicas) < 2:
            assert len(phones) < 25
            phones.append(await join(room))
            await phones[-1].send(ballot=phones[-1].screen["poll"]["ballot"], answer="Tom")
            await phones[-1].wait_until(lambda phone: "vote" in phone.told)
            cookie = phones[-1].socket.request.headers["Cookie"]
            own_view = fetch(f"{url}/masks?room={lecturer.room_code}", Cookie=cookie)
            assert own_view.ok
            replicas.add(own_view.headers["X-Replica"])
        assert f",Tom,{len(phones)}," in lecturer.http.get(f"{room}/tallies.csv").text
        assert fetch(f"{url}/room/BBBBBBB").status_code == 404
        await asyncio.gather(*(phone.socket.close() for phone in phones))


def fetch(url, **headers):
    with requests.Session() as http:
        http.trust_env = False
        return http.get(url, headers={"Referer": url, **headers})
