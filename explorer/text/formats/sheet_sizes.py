"""What a workbook would come to once it is opened, worked out from its XML.

calamine sets aside room for every cell of a sheet's rectangle, filled or not, and copies a text
into each cell that repeats it. So measuring comes first, and stops once a limit is passed.
"""

import re
from xml.parsers import expat
from zipfile import ZipFile

from explorer.text.formats.budget import Budget

ADDRESS = re.compile(r"([A-Za-z]+)(\d+)")
BYTES_A_COPY = 25  # Even of one letter, a repeated cell takes room.


class Sizes:
    """The parser calls `start`, `text` and `end` as it goes."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.characters = 0
        self.earlier_cells = 0  # Of the sheets before this one.
        self.row = self.column = 0
        self.height = self.width = 0
        self.length = 0  # Of the text of the cell that is being read.

    def measure(self, package: ZipFile, path: str) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda tag, given: self.start(tag.rpartition(":")[2], given)
        parser.EndElementHandler = lambda tag: self.end(tag.rpartition(":")[2])
        parser.CharacterDataHandler = self.text
        with package.open(path) as part:
            while block := part.read(2**20):
                parser.Parse(block)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def end(self, name: str) -> None:
        raise NotImplementedError

    def text(self, text: str) -> None:
        self.length += len(text)

    def begin_sheet(self) -> None:
        self.earlier_cells += self.height * self.width
        self.row = self.height = self.width = 0

    def fill_cell(self, characters: int) -> None:
        self.characters += characters
        self.budget.check(self.characters)
        if self.row > self.height or self.column > self.width:
            self.height = max(self.height, self.row)
            self.width = max(self.width, self.column)
            self.budget.check_cells(self.earlier_cells + self.height * self.width)


class ExcelSizes(Sizes):
    """A cell names its own place, and may give the number of a shared text in place of its own."""

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.shared_lengths: list[int] = []
        self.is_shared = False
        self.value = ""

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "c":
            self.length = 0
            self.column += 1
            self.is_shared = attributes.get("t") == "s"
            if address := ADDRESS.fullmatch(attributes.get("r", "")):
                self.column = _column_number(address[1].upper())
                self.row = int(address[2])
        elif name == "v":
            self.value = ""
        elif name == "si":
            self.length = 0
        elif name == "row":
            self.row = int(attributes.get("r", self.row + 1))
            self.column = 0
        elif name == "sheetData":
            self.begin_sheet()

    def text(self, text: str) -> None:
        super().text(text)
        if self.is_shared:
            self.value += text

    def end(self, name: str) -> None:
        if name == "si":
            self.shared_lengths.append(self.length)
        elif name == "v" and self.is_shared and self.value.strip():
            self.length = self.shared_lengths[int(self.value)]
        elif name == "c" and self.length:
            self.fill_cell(self.length)


class OpenDocumentSizes(Sizes):
    """A row or a cell may stand for a run of equal ones, and one element for many spaces."""

    rows = columns = 1  # That the present row and cell stand for.
    is_filled = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table":
            self.begin_sheet()
        elif name == "table-row":
            self.rows = _count(attributes, "table:number-rows-repeated")
            self.row += self.rows
            self.column = 0
        elif name.endswith("table-cell"):
            self.columns = _count(attributes, "table:number-columns-repeated")
            self.column += self.columns
            values = [value for key, value in attributes.items() if key.endswith("value")]
            self.length = sum(map(len, [*values, attributes.get("table:formula", "")]))
            self.is_filled = self.length > 0 or "office:value-type" in attributes
        elif name == "s":
            self.length += _count(attributes, "text:c")
        else:
            self.length += 1  # Such as the line break between two paragraphs.

    def end(self, name: str) -> None:
        if name.endswith("table-cell") and self.is_filled:
            copies = self.rows * self.columns - 1
            self.fill_cell(self.length + copies * (self.length + BYTES_A_COPY))


def check_sizes(package: ZipFile, budget: Budget) -> None:
    """Refuse a workbook whose cells, or whose text, would be over the budget."""
    paths = package.namelist()
    if "content.xml" in paths:
        OpenDocumentSizes(budget).measure(package, "content.xml")
    shared = [path for path in paths if path.lower().endswith("sharedstrings.xml")]
    sheets = [path for path in paths if re.search(r"(?i)sheet[^.]*\.xml$", path)]
    excel = ExcelSizes(budget)
    for path in shared + sheets:
        excel.measure(package, path)


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)


def _column_number(letters: str) -> int:
    """
    >>> _column_number("A"), _column_number("AB")
    (1, 28)
    """
    number = 0
    for letter in letters[:9]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
