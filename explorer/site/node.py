"""Running Python in Pyodide from here, through Node: to compile for it, and to ask it for pages."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from explorer.site import downloads

SCRIPT = Path(__file__).with_name("in_node.mjs")


def call_in_pyodide(source: str, calls: Sequence[Sequence[object]], **job: object) -> list[Any]:
    """The results of the function `run` that `source` defines. `in_node.mjs` says what else."""
    job |= {"source": source, "calls": calls, "pyodide": downloads.npm_package("pyodide")}
    printed = downloads.run_tool("node", str(SCRIPT), given=json.dumps(job, default=str))
    return [json.loads(line) for line in printed.split("\n") if line]
