"""The visible sheets of Excel and OpenDocument workbooks, as rows of text.

A formula gives its last result, and is never run.
"""

import io
from collections.abc import Iterator
from zipfile import ZipFile

from explorer.errors import InputError
from explorer.text.formats.budget import Budget
from explorer.text.formats.sheet_sizes import check_sizes
from explorer.text.formats.tables import Rows

LOCKED = "it is locked with a password. Save an unlocked copy."


def sheets_of(data: bytes, budget: Budget) -> Iterator[Rows]:
    """Of an .xlsx or .ods file."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    package = ZipFile(io.BytesIO(data))
    manifest = "META-INF/manifest.xml"
    if manifest in package.namelist() and b"encryption-data" in package.read(manifest):
        raise InputError(LOCKED)
    check_sizes(package, budget)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                rows = sheet.iter_rows() if sheet.height else ()
                yield [list(map(_as_text, row)) if any(row) else [""] for row in rows]
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which cannot be imported.
            raise ValueError(str(error)) from error
        raise


def old_sheets_of(data: bytes, budget: Budget) -> Iterator[Rows]:
    """Of an .xls file. xlrd holds a shared text once, where calamine would copy it to each cell."""
    import xlrd  # type: ignore[import-untyped]

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else str(moment).removesuffix(" 00:00:00")
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), ragged_rows=True, on_demand=True
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise InputError(LOCKED) from error
        raise
    characters = cells = 0
    for sheet in book:
        cells += sheet.nrows * sheet.ncols
        budget.check_cells(cells)
        if not sheet.visibility:  # Which is 0 for a sheet that is shown.
            rows = []
            for row in sheet.get_rows():
                rows.append([_as_text(value(cell)) for cell in row])
                characters += sum(map(len, rows[-1]))
                budget.check(characters)
            yield rows


def _as_text(cell: object) -> str:
    """A workbook stores whole numbers as floats too."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
