"""What the app relies on that Streamlit, Starlette and Altair do not promise."""

import inspect
import re

import pytest
from altair.utils import schemapi
from streamlit.components.v2 import component_manager, manifest_scanner
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime, app_session
from streamlit.runtime.scriptrunner import ScriptRunContext

from explorer import locations
from explorer.ui import internals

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
    users = [file for file in sources if re.search(PRIVATE, file.read_text(encoding="utf-8"))]
    assert {file.parent.name for file in users} == {"internals"}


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
