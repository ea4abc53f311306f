"""One row of weights in words, in Python and in the browser."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from explorer.figures import attention
from explorer.figures.attention import describe_row

TWIN = Path(attention.__file__).with_name("static") / "drawing" / "attention.js"
RUN_TWIN = """
import { readFileSync } from "node:fs";
globalThis.document = {
  createElement: () => ({
    getContext() {},
    setAttribute() {},
    append(text) { this.toString = () => text; },
  }),
};
const { describeRow } = await import(process.argv[1]);
const said = JSON.parse(readFileSync(0, "utf8")).map(({ queries, keys, query, weights, sinks }) => {
  const head = { queries, keys: keys ?? queries, weight: (_, key) => weights[key] ?? Number.NaN };
  return describeRow(head, query, sinks).join("");
});
console.log(JSON.stringify(said));
"""
TOKENS = ["<start>", "·the", "·cat", "a<b", "🙂" * 45, "x" * 40, "⋯"]
AWKWARD_SHARES = [0, 0.004, 0.005, 0.125, 0.375, 0.145, 0.285, 0.5, 0.994, 0.995, 0.999, 1]


def random_rows():
    rng = np.random.default_rng(0)
    rows = [np.array([1 - share, share]) for share in AWKWARD_SHARES for _ in range(4)]
    for length in rng.integers(1, 7, size=300):
        is_seen = rng.random(length) < 0.7
        is_seen[rng.integers(length)] = True
        row = np.full(length, np.nan)
        row[is_seen] = rng.dirichlet(np.full(is_seen.sum(), 0.3))
        rows.append(row)
    for row in rows:
        yield {
            "queries": rng.choice(TOKENS, len(row)).tolist(),
            "keys": rng.choice(TOKENS, len(row)).tolist() if rng.random() < 0.3 else None,
            "query": int(rng.integers(len(row))),
            "weights": [None if np.isnan(each) else each for each in row.astype("f4").tolist()],
            "sinks": bool(rng.random() < 0.6),
        }


def in_python(queries, keys, query, weights, sinks):
    row = np.array(weights, dtype=np.float32)
    return describe_row(queries, keys or queries, query, row, sinks=sinks).text


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_browser_words_every_row_as_python_does():
    rows = list(random_rows())
    command = ["node", "--input-type=module", "--eval", RUN_TWIN, TWIN.as_uri()]
    said = json.loads(subprocess.check_output(command, input=json.dumps(rows).encode()))
    assert said == [in_python(**row) for row in rows]
    for wording in ("can see only", "itself", "(token", "“sink”", "under 1%", "over 99%", "…"):
        assert any(wording in sentence for sentence in said), wording
