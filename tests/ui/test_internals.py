"""What the app relies on that Streamlit, Starlette and Altair do not promise."""

import asyncio
import inspect
import re

import pytest
from altair.utils import schemapi
from streamlit.components.v2 import component_manager, manifest_scanner
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime, RuntimeConfig, app_session
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext, ScriptRunnerEvent

from explorer import locations
from explorer.ui import internals
from tests import loops

PRIVATE = (
    r"streamlit\.(runtime|config|components\.v2 import|proto|web|util)"
    r"|from streamlit import|starlette\.formparsers|altair\.utils"
)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (Runtime.instance, []),
        (Runtime.close_session, ["self", "session_id"]),
        (Runtime.is_active_session, ["self", "session_id"]),
        (internals.config.set_option, ["key", "value", "where_defined"]),
        (internals.starlette_websocket.is_host_allowed, ["host"]),
        (schemapi.disable_debug_mode, []),
    ],
)
def test_each_function_is_still_there(function, arguments):
    assert list(inspect.signature(function).parameters) == arguments


def test_a_runs_context_still_has_its_session():
    assert "session_id" in ScriptRunContext.__annotations__


def test_the_search_for_components_is_still_made_through_the_name_that_is_replaced(monkeypatch):
    searches = []
    monkeypatch.setattr(
        manifest_scanner, "scan_component_manifests", lambda: searches.append(1) or []
    )
    manager = component_manager.BidiComponentManager()
    manager.discover_and_register_components(start_file_watching=False)
    internals.skip_component_search()
    manager.discover_and_register_components(start_file_watching=False)
    assert searches == [1]


def test_no_other_module_uses_an_internal():
    sources = [locations.APP, *locations.PACKAGE.rglob("*.py"), *locations.PAGES.glob("*.py")]
    users = [file.name for file in sources if re.search(PRIVATE, file.read_text(encoding="utf-8"))]
    assert users == ["internals.py"]


def test_the_theme_that_is_read_once_is_the_one_that_streamlit_would_send(monkeypatch):
    def sent():
        theme = ForwardMsg().new_session.custom_theme
        app_session._populate_theme_msg(theme)
        app_session._populate_theme_msg(theme.dark, "theme.dark")
        app_session._populate_theme_msg(theme.sidebar, "theme.sidebar")
        return theme

    usual = sent()
    monkeypatch.setattr(app_session, "_populate_theme_msg", app_session._populate_theme_msg)
    internals.read_theme_once()
    assert usual.dark.primary_color
    assert sent() == sent() == usual


class Browser:
    def __init__(self):
        self.texts = []

    def write_forward_msg(self, message):
        self.texts.append(message.delta.new_element.html.body)


def test_held_messages_reach_their_own_browser_in_order_also_from_a_slow_run(monkeypatch):
    for name in ("_on_scriptrunner_event", "_enqueue_forward_msg"):
        monkeypatch.setattr(AppSession, name, getattr(AppSession, name))  # To be put back.
    monkeypatch.setattr(Runtime, "_instance", None)
    internals.send_in_batches()
    browsers = [Browser(), Browser()]

    async def serve():
        runtime = Runtime(
            RuntimeConfig("app.py", MemoryMediaFileStorage("/"), MemoryUploadedFileManager("/"))
        )
        await runtime.start()
        names = [runtime.connect_session(each, user_info={}) for each in browsers]
        sessions = [runtime._session_mgr.get_session_info(name).session for name in names]
        for number in range(4):
            message = ForwardMsg(metadata={"delta_path": [number]})
            message.delta.new_element.html.body = str(number)
            event = ScriptRunnerEvent.ENQUEUE_FORWARD_MSG
            sessions[number % 2]._on_scriptrunner_event(None, event=event, forward_msg=message)
        while not browsers[1].texts:  # No run ends here, so only the timer can send them.
            await asyncio.sleep(0.01)
        runtime.stop()
        await runtime.stopped

    loops.run(asyncio.wait_for(serve(), 60))
    assert [each.texts for each in browsers] == [["0", "2"], ["1", "3"]]
