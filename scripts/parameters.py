"""Write the lists of parameters in docs/pages.md: python -m scripts.parameters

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
SHARED = {  # These mean the same on every page that has them, so they are explained once.
    "source": "The text: the page's example (`typed`, `wikipedia`), a sample (`stories`, `topics`, "
    "and on `/two-texts` `countryside` and `office`), `class-NAME` or `upload`",
    "text": "A typed sentence",
    "sentence": "In a longer text, the first sentence, from 1",
    "sentences": "How many sentences are read",
    "start": "The first token, if the text is longer than the view reads",
    "layer": "The chosen layer",
    "head": "The chosen head",
    "token": "The chosen token, among those that are drawn",
    "step": "The stepper's place",
    "seed": "The random seed, up to 9,999",
    "space": "Whose word vectors: `bundled`, or the text's `own`",
    "camera": "A map's middle and zoom, as `x,y,zoom`",
    "cluster": "A map's one lit group, or -1 for all",
}


@dataclass(frozen=True)
class Variant:
    """One address of a page, and the parameters that its view declared."""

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
    return Variant(address, page.params, refused, waits)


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
    """The default comes first. A text has none, since its default is a whole example."""
    if isinstance(param, ChoiceParam):
        ids = list(dict.fromkeys([param.default, *param.options]))
        if len(ids) > MOST_OPTIONS and all(each.isdecimal() for each in ids):
            return f" ({ids[0]}; {min(ids, key=int)}–{max(ids, key=int)})"
        ids = [each for each in ids if each == param.default or each not in files.offered()]
        return " (" + ", ".join(f"`{each}`" for each in ids) + ")"
    if isinstance(param, IntParam | FloatParam):
        least, most = (f"{end:,}".removesuffix(".0") for end in (param.least, param.most))
        return f" ({param.default:,g}; {least}{' to ' if param.least < 0 else '–'}{most})"
    if isinstance(param, FlagParam):
        return " (`1`, `0`)" if param.default else " (`0`, `1`)"
    return " (numbers)" if isinstance(param, NumbersParam) else ""


def _section(path: str) -> Iterator[str]:
    page = spec.load(path)
    declared: dict[str, Param[Any]] = {}
    for variant in variants_of(path):
        for name, param in variant.params.items():
            if name != page.tab_name:
                declared.setdefault(name, param)
    yield f"### {page.title} (`/{path}`)\n"
    if len(page.views) > 1:
        tabs = ", ".join(f"`{view.id}` ({view.label})" for view in page.views)
        yield f"- `{page.tab_name}`: {tabs}"
    for name, param in declared.items():
        if name not in SHARED:
            yield f"- `{name}`: {param.label}{_values(param)}"
    if shared := [f"`{name}`" for name in SHARED if name in declared]:
        yield f"- Shared: {', '.join(shared)}"
    yield ""


def section(path: str) -> str:
    return "\n".join(_section(path))


def main() -> None:
    import app  # It imports Streamlit, which the tests of views do without.

    introduction = MANUAL.read_text(encoding="utf-8").partition(MARK)[0]
    rows = "".join(f"| `{name}` | {meaning} |\n" for name, meaning in SHARED.items())
    shared = f"| Shared parameter | Meaning |\n|---|---|\n{rows}"
    sections = "\n".join([shared, *(section(path) for path in app.PATHS)])
    MANUAL.write_text(f"{introduction}{MARK}\n{sections}", encoding="utf-8")


if __name__ == "__main__":
    main()
