"""Which keys each query sees: by one of the usual masks, or by one that is typed in a grid."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from explorer.shapes import Bool
from explorer.text.typed_matrices import TypedMatrix
from explorer.views.page import Page
from explorer.views.self_attention.analysis.own_numbers import seen_keys
from explorer.views.self_attention.own.entries import Entry, as_text, read_entry
from explorer.views.self_attention.own.given import ROW_REM, Given
from explorer.views.self_attention.panels.matrix_editor import MatrixEditor

MASKS = {"none": "None", "causal": "Causal", "padding": "Padding", "own": "My own"}
PARAM = "seen"
PADDING = re.compile(r"\W*pad\W*", re.IGNORECASE)
MINUS_INFINITY = r"""[-−] ?(?:(?:np|torch|math)\.inf|\\infty|inf|∞)|float\(["']-inf["']\)"""
VERY_LOW = -1e4  # Programs often add such a number in place of −∞.


@dataclass(frozen=True)
class Mask:
    seen: Bool[np.ndarray, "query key"]
    editors: tuple[MatrixEditor, ...] = ()
    problem: str = ""


def choose_mask(page: Page, given: Given) -> Mask:
    queries, keys = len(given.queries), len(given.keys)
    cached = {"cached": "Causal, queries last"} if queries < keys else {}
    mask = page.menu("mask", "Mask", MASKS | cached, width=8)
    if mask == "own":
        return _typed_mask(page, given)
    padded = 0
    if mask == "padding" and keys > 1:
        named = len(list(takewhile(PADDING.fullmatch, reversed(given.keys[1:]))))
        padded = page.number("padded", "Last keys hidden", named or 1, least=1, most=keys - 1)
    if mask == "causal" and queries != keys:
        other = " For new tokens after cached ones, choose “Causal, queries last”."
        page.remark(
            "The first query sees only the first key, as with PyTorch's is_causal."
            + (other if cached else "")
        )
    return Mask(seen_keys(mask, queries, keys, padded))


def _typed_mask(page: Page, given: Given) -> Mask:
    shape = len(given.queries), len(given.keys)
    entry = read_entry(page, PARAM, "Mask", as_text(np.ones(shape)), spelling=_in_digits)
    if entry.typed.cells and (entry.values == 1).all():  # It hides nothing, so any shape will do.
        entry = replace(entry, typed=TypedMatrix([["1"] * shape[1] for _ in range(shape[0])]))
    is_added = bool((entry.values <= VERY_LOW).any())
    hidden = entry.values <= VERY_LOW if is_added else entry.values == 0
    is_understood = hidden | (entry.values == (0 if is_added else 1))
    problem = entry.problem or _misfit(entry, shape, is_understood, hidden)
    if not problem:
        ones = [["0" if each else "1" for each in row] for row in hidden]
        entry = replace(entry, typed=replace(entry.typed, cells=ones))
    editor = entry.editor(
        given.queries,
        given.keys,
        colour="query",
        caption="1 is seen, and 0 is hidden",
        least_width=ROW_REM / (len(given.entries) + 1),
    )
    return Mask(np.broadcast_to(True if problem else ~hidden, shape), (editor,), problem)


def _in_digits(text: str) -> str:
    """
    >>> _in_digits("[[True, False]]"), _in_digits("0, -np.inf, -1e9")
    ('[[1, 0]]', '0, -10000, -10000')
    """
    text = re.sub(rf"(?i){MINUS_INFINITY}|-1(\.0*)?e\+?(0?[4-9]|\d\d)\b", f"{VERY_LOW:.0f}", text)
    return re.sub(r"(?i)\bfalse\b", "0", re.sub(r"(?i)\btrue\b", "1", text))


def _misfit(
    entry: Entry, shape: tuple[int, int], is_understood: np.ndarray, hidden: np.ndarray
) -> str:
    rows, columns = entry.values.shape
    if rows not in (1, shape[0]) or columns != shape[1]:
        return (
            f"The mask is {rows} × {columns}, but should be {shape[0]} × {shape[1]}, with a row "
            "for each query and a column for each key."
        )
    if not is_understood.all():
        return "A mask holds 1 for a key that is seen and 0 for a hidden one, or else 0 and −inf."
    if blind := np.flatnonzero(hidden.all(axis=1)).tolist():
        return f"Row {blind[0] + 1} of the mask hides every key. Each query must see at least one."
    return ""
