"""The JavaScript modules that one file needs, joined into one script.

A page that is opened from a disk may not import its neighbours, and should have none. So each
module becomes a function that returns its exports, and its imports are looked up in a table.
This relies on how they are written: each export has a name, and no imports form a circle.
"""

import json
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter

from explorer import locations

IMPORT = re.compile(
    r'^import (?P<names>\{[^}]*\}|\* as \w+) from "(?P<path>[^"]+)";$', re.MULTILINE
)
EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const|class) (\w+))", re.MULTILINE)
# One such letter makes a browser hold the whole page, numbers and all, at two bytes a character.
NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


@dataclass(frozen=True)
class Module:
    needs: list[str]  # Paths within `explorer/`.
    source: str


@cache
def read_module(path: str) -> Module:
    source = (locations.PACKAGE / path).read_text(encoding="utf-8")

    def imported(match: re.Match[str]) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), match["path"]))

    def look_up(match: re.Match[str]) -> str:
        names = match["names"].removeprefix("* as ").replace(" as ", ": ")
        return f'const {names} = modules["{imported(match)}"];'

    needs = [imported(match) for match in IMPORT.finditer(source)]
    exports = ", ".join(EXPORT.findall(source))
    body = EXPORT.sub("", IMPORT.sub(look_up, source))
    body = NOT_ASCII.sub(lambda match: json.dumps(match[0]).strip('"'), body)
    function = f"async () => {{\n{body}return {{ {exports} }};\n}}"
    return Module(needs, f'modules["{path}"] = await ({function})();\n')


@cache
def every_script() -> list[str]:
    """The path of each JavaScript module within `explorer/`."""
    files = locations.PACKAGE.rglob("*.js")
    return sorted(file.relative_to(locations.PACKAGE).as_posix() for file in files)


@cache
def served_files() -> list[str]:
    """The same, and the figures' style sheets, for a script that fetches its own."""
    sheets = locations.STATIC.rglob("*.css")
    return every_script() + sorted(
        each.relative_to(locations.PACKAGE).as_posix() for each in sheets
    )


def needed_by(paths: Iterable[str]) -> list[str]:
    """These modules and all that they import, each after those that it needs."""
    needs: dict[str, list[str]] = {}
    waiting = list(paths)
    while waiting:
        path = waiting.pop()
        if path not in needs:
            needs[path] = read_module(path).needs
            waiting += needs[path]
    return list(TopologicalSorter(needs).static_order())


def join_modules(entry: str, others: Iterable[str]) -> str:
    """A script that calls `start` in the module `entry`, with the table of all the modules."""
    sources = "".join(read_module(path).source for path in needed_by([entry, *others]))
    return f'const modules = {{}};\n{sources}await modules["{entry}"].start(modules);\n'
