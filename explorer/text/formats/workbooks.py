"""The sheets of Excel and OpenDocument workbooks, as rows of text."""

import io
import re
from collections.abc import Iterator
from zipfile import ZipFile, is_zipfile

from explorer.errors import InputError
from explorer.text.formats.tables import MOST_COLUMNS

MOST_CELLS = 10_000_000
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')
ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([ />][^<]*)")
ODS_REPEATS = re.compile(rb'number-(?:rows|columns)-repeated="(\d{1,9})"')
TOO_LARGE = (
    f"a sheet of it spans over {MOST_CELLS:,} cells. Delete any stray cell far from the table, or "
    "save the sheet as .csv."
)


def sheets_of(data: bytes) -> Iterator[list[list[str]]]:
    """The rows of each visible sheet. A formula gives its last result, and is never run."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    if is_zipfile(io.BytesIO(data)):
        _check_span(ZipFile(io.BytesIO(data)))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                if sheet.height * sheet.width > MOST_CELLS:
                    raise InputError(TOO_LARGE)
                rows = filter(any, sheet.iter_rows()) if sheet.height else ()
                yield [list(map(_as_text, row[:MOST_COLUMNS])) for row in rows]
    except PasswordError as error:
        raise InputError("it is locked with a password. Save an unlocked copy.") from error
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which cannot be imported.
            raise ValueError(str(error)) from error
        raise


def _as_text(cell: object) -> str:
    """A workbook stores whole numbers as floats too."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _check_span(package: ZipFile) -> None:
    """calamine sets aside 32 bytes for every cell of a sheet's rectangle, filled or not."""
    for path in package.namelist():
        if path.startswith("xl/worksheets/") and _excel_span(package.read(path)) > MOST_CELLS:
            raise InputError(TOO_LARGE)
        if path == "content.xml" and _opendocument_span(package.read(path)) > MOST_CELLS:
            raise InputError(TOO_LARGE)


def _excel_span(sheet: bytes) -> int:
    """Each filled cell names its own column and row."""
    columns = set()
    height = 0
    for cell in FILLED_CELL.finditer(sheet):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    return height * max(map(_column_number, columns), default=0)


def _opendocument_span(content: bytes) -> int:
    """Of the largest sheet. A cell's place is counted, through runs of repeated rows and cells."""
    largest = row = column = width = 0
    for tag in ODS_TAG.finditer(content):
        name, attributes = tag.groups()
        repeated = ODS_REPEATS.search(attributes)
        count = int(repeated[1]) if repeated else 1
        if name == b"table":
            row = width = 0
        elif name == b"table-row":
            row += count
            column = 0
        else:
            column += count
            if b"value-type=" in attributes:
                width = max(width, column)
                largest = max(largest, row * width)
    return largest


def _column_number(letters: bytes) -> int:
    """
    >>> _column_number(b"A"), _column_number(b"AB")
    (1, 28)
    """
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
