"""Putting one of the modules in `figures/static/` on a page."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from explorer import locations
from explorer.ui.server.routes import static_path


@cache
def of(name: str, module: str, *sheets: str) -> Callable[..., Any]:
    """Inline component code cannot import its siblings, so it only fetches the real module."""
    stub = f"""
    export default async function (component) {{
      const {{ mount }} = await import(new URL("{static_path()}/{module}", document.baseURI));
      return mount(component);
    }}
    """
    return st.components.v2.component(f"attention_explorer_{name}", js=stub, css=_style(sheets))


def _style(sheets: tuple[str, ...]) -> str | None:
    texts = [(locations.STATIC / name).read_text(encoding="utf-8") for name in sheets]
    return "\n".join(texts) or None
