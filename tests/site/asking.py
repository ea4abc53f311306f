"""Asking a built site's own Python, in Node."""

import json
from pathlib import Path

from explorer.site.node import call_in_pyodide

VISITOR = Path(__file__).with_name("visitor.py")


def call_in_site(site, source, calls):
    """The results of the function `run` that `source` defines, given the site's files."""
    (manifest,) = site.glob("code/*/site/browser/manifest.json")
    return call_in_pyodide(source, calls, site=site, manifest=json.loads(manifest.read_bytes()))


def arrive(path, values):
    return {"do": "arrive", "path": path, "values": dict(values)}


def visit(site, visits):
    """What `visitor.run` says of each list of events, by the same names."""
    calls = [[events] for events in visits.values()]
    replies = call_in_site(site, VISITOR.read_text(encoding="utf-8"), calls)
    return dict(zip(visits, map(json.loads, replies), strict=True))
