"""Every use of what Streamlit, Starlette and Altair do not promise to keep.

`tests/ui/test_internals.py` fails when one of these moves, or is used outside this folder.
"""

import sys
from functools import cache

from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.components.v2 import manifest_scanner
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import Runtime, app_session
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette import starlette_websocket


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session: str) -> bool:
    return Runtime.instance().is_active_session(session)


def close_session(session: str) -> None:
    Runtime.instance().close_session(session)


def allow(hosts: list[str], origins: list[str]) -> None:
    """These depend on the server's address, so they cannot stand in the file of settings."""
    config.set_option("server.allowedHosts", hosts)
    config.set_option("server.corsAllowedOrigins", origins)


def is_host_allowed(host: str | None) -> bool:
    return starlette_websocket.is_host_allowed(host)


def keep_uploads_in_memory(most_bytes: int) -> None:
    """Starlette would otherwise spool any upload over a megabyte to a temporary file."""
    MultiPartParser.spool_max_size = most_bytes


def skip_component_search() -> None:
    """Streamlit reads every installed package's metadata for components. Ours are not packaged."""
    manifest_scanner.scan_component_manifests = lambda *_args, **_options: []


def skip_address_grammar() -> None:
    """Beside Jupyter, importing Altair would spend a second on a grammar for checking addresses."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def skip_chart_checks() -> None:
    """Altair checks each part of a chart against the schema as it is made, which is slow."""
    from altair.utils.schemapi import disable_debug_mode

    disable_debug_mode()


def read_theme_once() -> None:
    """Every run sends the theme, which Streamlit would gather from all its settings six times."""
    gather = app_session._populate_theme_msg

    @cache
    def theme_of(section: str) -> CustomThemeConfig:
        theme = CustomThemeConfig()
        gather(theme, section)
        return theme

    def copy_into(msg: CustomThemeConfig, section: str = "theme") -> None:
        if theme_of(section).ListFields():  # Even an empty one would count as given.
            msg.MergeFrom(theme_of(section))

    app_session._populate_theme_msg = copy_into
