"""Write the table of parameters in docs/pages.md: python -m scripts.parameters

It runs every view, and again with each option of each menu, and lists the controls that it finds.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from explorer import locations
from explorer.errors import InputError
from explorer.models.hub import files
from explorer.models.hub.sentence_encoder import ENCODERS
from explorer.views import spec
from explorer.views.headless import HeadlessPage, ImpatientPage
from explorer.views.layout import NotReady, ProgressBar
from explorer.views.params import (
    ChoiceParam,
    FlagParam,
    FloatParam,
    IntParam,
    NumbersParam,
    Param,
)

MANUAL = locations.ROOT / "docs" / "pages.md"
MARK = "<!-- All below is written by `make docs`, from the controls that the views declare. -->\n"
MOST_OPTIONS = 8
QUICK = {"source": "topics", "method": "pca"}  # These make any job short.


@dataclass(frozen=True)
class Variant:
    """One address of a page, and the parameters that its view declared."""

    view: str
    address: Mapping[str, str]
    params: Mapping[str, Param[Any]]
    refused: bool
    waits: bool  # Whether it asks for a job.


def _try(
    path: str, address: Mapping[str, str], host: type[HeadlessPage] = ImpatientPage
) -> Variant:
    page = host(address)
    refused = False
    try:
        spec.load(path).run(page)
    except InputError:
        refused = True
    except NotReady:
        pass
    waits = any(isinstance(part, ProgressBar) for part in page.layout.parts)
    return Variant(spec.load(path).open_view(page).id, address, page.params, refused, waits)


def other_values(param: Param[Any]) -> list[str]:
    if isinstance(param, FlagParam):
        return ["1"]
    if not isinstance(param, ChoiceParam):
        return []
    # Open models would have to be downloaded, and the larger sample shows no other control.
    left_out = {param.default, *files.offered(), *ENCODERS, "learned", "stories"}
    return [value for value in param.options if value not in left_out][:MOST_OPTIONS]


@cache
def variants_of(path: str) -> list[Variant]:
    """Each view as it opens, and then with one menu or switch changed."""
    page = spec.load(path)
    variants = []
    for view in page.views:
        opening = _try(path, {page.tab_name: view.id})
        variants.append(opening)
        if opening.waits:
            opening = _try(path, {**opening.address, **QUICK}, host=HeadlessPage)
            variants.append(opening)
        for name, param in opening.params.items():
            if name != page.tab_name:
                changed = ({**opening.address, name: value} for value in other_values(param))
                variants += [_try(path, address) for address in changed]
    return variants


def _values(param: Param[Any]) -> str:
    if isinstance(param, ChoiceParam):
        ids = dict.fromkeys([param.default, *param.options])
        return ", ".join(f"`{each}`" for each in ids)
    if isinstance(param, IntParam | FloatParam):
        return f"{param.default:,g}; {param.least:,g} to {param.most:,}".removesuffix(".0")
    if isinstance(param, FlagParam):
        return "`0`, `1`"
    return "numbers, between commas" if isinstance(param, NumbersParam) else "text"


def _section(path: str) -> Iterator[str]:
    page = spec.load(path)
    yield f"### {page.title}: `/{path}`\n"
    if len(page.views) > 1:
        names = ", ".join(f"`{view.id}` ({view.label})" for view in page.views)
        yield f"`{page.tab_name}` opens a tab: {names}.\n"
    first: dict[str, Param[Any]] = {}
    views: dict[str, dict[str, None]] = {}
    for variant in variants_of(path):
        for name, param in variant.params.items():
            if name != page.tab_name:
                first.setdefault(name, param)
                views.setdefault(name, {})[variant.view] = None
    yield "| Parameter | Control | Values | Tabs |\n|---|---|---|---|"
    for name, param in first.items():
        tabs = "all" if len(views[name]) == len(page.views) else ", ".join(views[name])
        label = param.label.replace("|", r"\|")
        yield f"| `{name}` | {label} | {_values(param)} | {tabs} |"
    yield ""


def section(path: str) -> str:
    return "\n".join(_section(path))


def main() -> None:
    import app  # It imports Streamlit, which the tests of views do without.

    introduction = MANUAL.read_text(encoding="utf-8").partition(MARK)[0]
    sections = "\n".join(section(path) for path in app.PATHS)
    MANUAL.write_text(f"{introduction}{MARK}\n{sections}", encoding="utf-8")


if __name__ == "__main__":
    main()
