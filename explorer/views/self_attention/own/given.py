"""The matrices that an exercise gives, the names of their rows, and why they may not fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.figures import safe
from explorer.text.typed_matrices import side_by_side
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page
from explorer.views.params import FlagParam, TextParam
from explorer.views.self_attention.analysis.fitting import WEIGHTS, mending_transposes, misfits
from explorer.views.self_attention.analysis.own_numbers import SYMBOLS
from explorer.views.self_attention.own.entries import Entry, as_text, read_entry, summed
from explorer.views.self_attention.panels.matrix_editor import MatrixEditor

FORMS = {"x": "X alone", "weights": "X and weights", "qkv": "Q, K and V"}
EXAMPLE = {
    "x": "1,0,1;0,2,0;1,1,0",
    "wq": "1,0;0,1;1,-1",
    "wk": "0,1;1,0;-1,1",
    "wv": "1,2;0,1;2,0",
    "q": "2,-1;0,2;1,1",
    "k": "-1,2;2,0;1,1",
    "v": "3,2;0,2;1,3",
}
EXAMPLE_TOKENS = "cats,chase,mice"
COLOURS = {"wq": "query", "q": "query", "wk": "key", "k": "key", "wv": "value", "v": "value"}
CONVENTIONS = {
    "linear": "Transpose the weights, as from nn.Linear",
    "columns": "Transpose all: my tokens are columns",
}
MOST_HEADS = 8
ROW_REM = 62  # The editors share at least this width, so that the results start a new row.


@dataclass(frozen=True)
class Given:
    entries: Mapping[str, Entry]  # By parameter.
    queries: Sequence[str]  # The names of the rows.
    keys: Sequence[str]
    name_params: Mapping[str, str]  # Which parameter names the rows of which matrix.

    @property
    def matrices(self) -> dict[str, np.ndarray]:
        return {name: entry.values for name, entry in self.entries.items()}

    @property
    def params(self) -> list[str]:
        return [*self.entries, *self.name_params.values()]

    def editors(self, heads: int, beside: int = 0) -> list[MatrixEditor]:
        """`beside` counts the other editors that share their row."""
        split = next(name for name in ("wq", "q", "x") if name in self.entries)
        return [
            entry.editor(
                () if name in WEIGHTS else self.queries if name == "q" else self.keys,
                names_param=self.name_params.get(name, ""),
                colour=COLOURS.get(name, "text"),
                least_width=ROW_REM / (len(self.entries) + beside),
                caption=_shared_out(entry, heads) if name == split else "",
            )
            for name, entry in self.entries.items()
        ]


def _shared_out(entry: Entry, heads: int) -> str:
    width, left_over = divmod(entry.values.shape[1], heads)
    if heads == 1 or left_over or not width:
        return ""
    return f"{safe.count(width, 'column')} for each head, in turn"


def choose_form(page: Page) -> str:
    """An address need not say which form it has, since its matrices tell."""
    if any(map(page.given, ("q", "k", "v"))):
        usual = "qkv"
    elif page.given("x") and not any(map(page.given, ("wq", "wk", "wv"))):
        usual = "x"
    else:
        usual = "weights"
    return page.buttons("given", "Start from", FORMS, usual, resets=["step"])


def read_given(page: Page, form: str) -> Given:
    entries = _read_directly(page) if form == "qkv" else _read_x(page, form)
    with page.popover():
        usual = FlagParam("project", "Multiply the output by W_O", bool(page.given("wo")))
        has_w_o = page.control("switch", usual)
    if has_w_o:
        values = next(entries[name] for name in ("v", "wv", "x") if name in entries)
        entries["wo"] = read_entry(page, "wo", SYMBOLS["wo"], _identity_for(values))
    return _with_names(page, entries)


def _read_x(page: Page, form: str) -> dict[str, Entry]:
    entries = {"x": read_entry(page, "x", "X", EXAMPLE["x"])}
    for name in ("wq", "wk", "wv") if form == "weights" else ():
        usual = EXAMPLE[name] if entries["x"].text == EXAMPLE["x"] else _identity_for(entries["x"])
        entries[name] = read_entry(page, name, SYMBOLS[name], usual)
    return entries


def _read_directly(page: Page) -> dict[str, Entry]:
    """One that is missing starts as a copy of another."""
    typed = page.given("k") or page.given("v") or page.given("q")
    return {name: read_entry(page, name, SYMBOLS[name], typed or EXAMPLE[name]) for name in "qkv"}


def _identity_for(entry: Entry) -> str:
    """Weights that change nothing, until they are edited."""
    return as_text(np.eye(entry.values.shape[1] or 1))


def _with_names(page: Page, entries: dict[str, Entry]) -> Given:
    is_example = not any(map(page.given, entries))
    tokens = page.read(TextParam("tokens", "Tokens", EXAMPLE_TOKENS if is_example else ""))
    if "x" in entries:
        names = _names(page, entries["x"], tokens)
        return Given(entries, names, names, {"x": "tokens"})
    own = page.read(TextParam("query_tokens", "The queries' tokens, if they are others", ""))
    queries, keys = entries["q"], entries["k"]
    fits_the_queries = len(_split(tokens, len(queries.values))) == len(queries.values)
    fits_the_keys = len(_split(tokens, len(keys.values))) == len(keys.values)
    if fits_the_queries and not own:
        own, tokens = tokens, tokens if fits_the_keys else ""
    name_params = {"q": "query_tokens", "k": "tokens"}
    return Given(entries, _names(page, queries, own), _names(page, keys, tokens), name_params)


def _split(tokens: str, count: int) -> list[str]:
    """Between commas, or else between spaces."""
    between_commas = [name.strip() for name in tokens.split(",")] if tokens else []
    is_spaced = len(between_commas) != count and len(tokens.split()) == count > 1
    return tokens.split() if is_spaced else between_commas


def _names(page: Page, entry: Entry, tokens: str) -> list[str]:
    """Names that were pasted with the numbers come first. A row with no name gets its number."""
    count = len(entry.values)
    is_pasted = any(mark in entry.text for mark in "[&\n")
    is_left_over = tokens == EXAMPLE_TOKENS and (is_pasted or count != len(tokens.split(",")))
    names = list(entry.typed.names or _split("" if is_left_over else tokens, count))
    if any(names[count:]) and not entry.problem:
        unused = safe.shorten(", ".join(names[count:]), 80)
        page.remark(f"{entry.title} has {safe.count(count, 'row')}, and none for: {unused}.")
    names = [name.replace(",", "，") for name in [*names, *[""] * count][:count]]
    return [name or f"{entry.param}{at}" for at, name in enumerate(names, start=1)]


def _joining_heads(entries: Mapping[str, Entry]) -> list[Button]:
    """An offer for texts that hold a matrix for each head."""
    stacks = {
        name: found
        for name, entry in entries.items()
        if name in COLOURS and (found := side_by_side(entry.text))
    }
    counts = {count for _, count in stacks.values()}
    if len(counts) != 1 or (heads := counts.pop()) > MOST_HEADS:
        return []
    texts = {name: joined.text for name, (joined, _) in stacks.items()}
    return [Button(f"Use them as {heads} heads, side by side", {**texts, "heads": str(heads)})]


def find_refusal(given: Given, heads: int) -> Refusal | None:
    entries = given.entries
    for entry in entries.values():
        if entry.problem:
            total = summed(entry.text)
            adding = [Button("Add them up", {entry.param: total})] if total else []
            return Refusal(entry.problem, adding or _joining_heads(entries))
    shapes = {name: matrix.shape for name, matrix in given.matrices.items()}
    if misfit := next(misfits(shapes), None):
        buttons = [
            Button(
                CONVENTIONS.get(convention) or f"Transpose {SYMBOLS[names[0]]}",
                {name: entries[name].typed.transposed.text for name in names},
            )
            for names, convention in mending_transposes(shapes).items()
        ]
        if "x" in misfit.names and "wq" in entries:
            buttons.append(Button("Use X alone", {"given": "x"}))
        return Refusal(misfit.sentence(shapes), buttons)
    for name in sorted(shapes.keys() & {"q", "v", "wq", "wv"} or {"x"}):
        rows, columns = shapes[name]
        if columns % heads:
            return Refusal(
                f"{SYMBOLS[name]} is {rows} × {columns}, and {heads} heads cannot share "
                f"{safe.count(columns, 'column')} equally.",
                [Button("Use one head", {"heads": None})],
            )
    return None
