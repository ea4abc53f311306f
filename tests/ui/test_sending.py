"""What a browser is sent for a run: all of it in a batch, or only a patch."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from explorer.ui.internals import batches
from tests import loops

# It writes the words of its address, and a number among them has a container of its own.
SCRIPT = """
import time
import streamlit as st
from explorer.ui.internals import batches

if "by_control" in st.query_params:
    batches.allow_patch()
for word in st.query_params["words"].split():
    (st.container() if word.isdigit() else st).html(word * int(st.query_params.get("times", 1)))
    while word == "stuck":
        time.sleep(0.01)
        st.session_state.get("a place at which a run can be stopped")
"""


class Tab:
    def __init__(self, runtime, session=None):
        self.runtime, self.messages = runtime, []
        self.session = runtime.connect_session(self, user_info={}, existing_session_id=session)

    def write_forward_msg(self, message):
        self.messages.append(message)

    def has(self, kind):
        return any(message.HasField(kind) for message in self.messages)

    async def run(self, words, more="&by_control", until="script_finished", cached=()):
        """Whether the run came whole, and the words that were sent."""
        self.messages = []
        state = ClientState(query_string=f"words={words}{more}", cached_message_hashes=cached)
        self.runtime._session_mgr.get_session_info(self.session).session.request_rerun(state)
        while not self.has(until):
            await asyncio.sleep(0.005)
        bodies = (message.delta.new_element.html.body for message in self.messages)
        return self.has("new_session"), " ".join(filter(None, bodies))


@pytest.fixture
def serve(monkeypatch, tmp_path):
    for name in ("_on_scriptrunner_event", "_enqueue_forward_msg"):
        monkeypatch.setattr(AppSession, name, getattr(AppSession, name))  # To be put back.
    monkeypatch.setattr(Runtime, "_instance", None)
    monkeypatch.setattr(batches, "HELD_SECONDS", 60)  # However slow the machine is.
    batches.install()
    script = tmp_path / "words.py"
    script.write_text(SCRIPT)

    @asynccontextmanager
    async def running():
        stores = MemoryMediaFileStorage("/"), MemoryUploadedFileManager("/")
        runtime = Runtime(RuntimeConfig(str(script), *stores))
        await runtime.start()
        try:
            yield runtime
        finally:
            runtime.stop()
            await runtime.stopped

    async def serving(visit):
        async with running() as runtime:
            await visit(runtime)

    return lambda visit: loops.run(asyncio.wait_for(serving(visit), 50))


def test_a_control_brings_only_what_differs_from_what_that_tab_shows(serve):
    async def visit(runtime):
        tab, other = Tab(runtime), Tab(runtime)
        assert await tab.run("a b c") == (True, "a b c")
        assert await other.run("a x c") == (True, "a x c")
        assert await tab.run("a x c") == (False, "x")
        assert await tab.run("a b y") == (False, "b y")
        assert await tab.run("a b y") == (False, "")
        assert await other.run("a b y") == (False, "b y")

    serve(visit)


def test_a_run_goes_whole_after_a_link_in_another_layout_and_on_a_new_connection(serve):
    async def visit(runtime):
        tab = Tab(runtime)
        await tab.run("a b c")
        assert await tab.run("a b x", more="") == (True, "a b x")
        for words in ("a b", "a b c", "a 1 c"):
            assert await tab.run(words) == (True, words)
        runtime.disconnect_session(tab.session)
        assert await Tab(runtime, tab.session).run("a 1 c") == (True, "a 1 c")

    serve(visit)


def test_an_element_that_goes_as_its_hash_is_patched_only_if_it_has_changed(serve):
    async def visit(runtime):
        tab, long = Tab(runtime), "&by_control&times=20000"
        await tab.run("a", long)
        [first] = [message.hash for message in tab.messages if message.HasField("delta")]
        await tab.run("a", long, cached=[first])
        assert not tab.has("ref_hash")
        await tab.run("b", long, cached=[first])
        await tab.run("a", long, cached=[first])
        assert [message.ref_hash for message in tab.messages[:-1]] == [first]

    serve(visit)


def test_a_slow_run_sends_what_it_has_drawn_and_the_next_goes_whole(serve, monkeypatch):
    async def visit(runtime):
        tab = Tab(runtime)
        await tab.run("a b")
        with monkeypatch.context() as patched:
            patched.setattr(batches, "HELD_SECONDS", 0.01)
            assert await tab.run("stuck b", until="delta") == (True, "stuck")
        assert await tab.run("a b") == (True, "a b")

    serve(visit)
