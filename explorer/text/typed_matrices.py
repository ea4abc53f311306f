"""A matrix as people have it: in an address, in Python or MATLAB, in a spreadsheet or in LaTeX.

The text is only ever cut into cells, and never evaluated. Whatever would change the numbers, such
as a factor in front of the brackets, is refused and not passed over.
"""

import csv
import math
import re
from dataclasses import dataclass
from itertools import chain

from explorer.errors import InputError
from explorer.text.typed_cells import number_in, tidy, without_calls

Cells = list[list[str]]

LONGEST = 20_000  # Characters.
FULL_LINE = 55  # NumPy wraps at 75 characters, and never sooner than this.
PLAIN_MARKS = str.maketrans("［］（），；", "[](),;", "\ufeff\u200b")
# Neither a spreadsheet's #N/A or #DIV/0!, nor a token such as ##ing or #tag, begins a comment.
COMMENT = re.compile(r"(?:(?<!#)#(?!#|\w*\t|N/A|[A-Z/0]+[!?])|//|(?<!\S)%(?= ?[^\W\d]))(.*)")
ELLIPSIS = re.compile(r"\.\.\.|[…⋯⋮⋱]|\\[cvdl]?dots")
PROMPT = re.compile(r"^(```\w*|>>>|\.\.\.(?= +\[)|(In |Out)\[\d+\]:)", re.MULTILINE)
NAMED_ROW = re.compile(r"""["']?([^\s"'=:,;{]{1,40})["']? *[=:] *[\[(]([^\[\]();]*)[\])]""")
LEADING_NAME = re.compile(r"\s*([^\s,;:]+):? +(\S.*)")
INNERMOST = re.compile(r"\[([^\[\]]*)\]")
# Calls and arguments that leave the numbers as they are.
WRAPPER = re.compile(
    r"(?<![\w.])[\w.]*(array|tensor|matrix|parameter|constant|variable)\(", re.IGNORECASE
)
ARGUMENT = re.compile(r",\s*\w+\s*=\s*(\([^()]*\)|[^,()]+)|\.(float|double)\(\)")
TRANSPOSED = re.compile(r"\.T\b|\.t\(\)|'|ᵀ|\^\{?(T|\\top|\\intercal|\\math\w+\{T\})\}?")
ENVIRONMENT = re.compile(
    r"\\begin\{(?:\w*matrix\}|array\}\{[^}]*\})(.*?)\\end\{(?:\w*matrix|array)\}", re.DOTALL
)
FRACTION = re.compile(r"\\[dt]?frac\s*(?:\{([^{}]*)\}|(\d))\s*(?:\{([^{}]*)\}|(\d))")
LATEX_DRESS = re.compile(r"\\(left|right)[\[\]()]|\\[\[\](),;! ]|\\hline|\\phantom\{-\}|[$~]")
FAILED_NUMBER = re.compile(r"(?i:-?(nan|inf))|#[A-Z].*")
CORNERS = ("", "#", "token", "tokens", "word", "words")  # What may head a column of names.
TOTALS = ("Total", "TOTAL", "Totals", "Sum", "SUM", "Σ")
NESTED_MATRIX = re.compile(r"\[(?:\s*\[[^\[\]]*\][\s,]*)+\]")

SEVERAL = "This holds several matrices. Give one at a time."
ARITHMETIC = (
    "There is arithmetic or other text around the matrix, and nothing here is worked out. Give "
    "only the finished numbers."
)


@dataclass(frozen=True)
class TypedMatrix:
    cells: Cells  # Each as it was written, but with no comma. Some may be no number.
    names: tuple[str, ...] = ()  # Of the rows, if the text had any.

    @property
    def text(self) -> str:
        """As an address holds it."""
        return ";".join(",".join(row) for row in self.cells)

    @property
    def transposed(self) -> "TypedMatrix":
        return TypedMatrix([list(column) for column in zip(*self.cells, strict=True)])


def read_matrix(text: str) -> TypedMatrix:
    r"""
    >>> read_matrix("tensor([[1., 0.], [0.5, -2.]], grad_fn=<MmBackward0>)").text
    '1,0;0.5,-2'
    >>> read_matrix("cat\t0,5\t1\ndog\t1/3\t−2")
    TypedMatrix(cells=[['0.5', '1'], ['1/3', '-2']], names=('cat', 'dog'))
    """
    if len(text) > LONGEST:
        raise InputError("This text is far too long for a small matrix.")
    text = "\n".join(text.translate(PLAIN_MARKS).splitlines())
    text, remarks = _without_comments(PROMPT.sub("", text))
    if ELLIPSIS.search(text):
        raise InputError(
            "Some numbers are left out, where the dots stand. Print the whole matrix, as "
            "print(x.tolist()) does."
        )
    found = _cut(without_calls(text))
    if not any(cell.strip("[] ") for row in found.cells for cell in row):
        raise InputError("There are no numbers yet. Type some, or paste a matrix.")
    if any("*" in cell for row in found.cells for cell in row):
        raise InputError(ARITHMETIC)
    _refuse_uneven(found.cells)
    names = found.names or (remarks if len(remarks) == len(found.cells) else ())
    return TypedMatrix([[tidy(cell) for cell in row] for row in found.cells], names)


def side_by_side(text: str) -> tuple[TypedMatrix, int] | None:
    """Several matrices of one shape as one, and how many they were. Each head may have its own.

    >>> joined, count = side_by_side("[[[1], [2]], [[3], [4]]]")
    >>> joined.text, count
    ('1,3;2,4', 2)
    """
    pattern = ENVIRONMENT if "\\begin" in text else NESTED_MATRIX
    around = pattern.sub("", text)
    if re.search(r"[-−+*/@'ᵀ]|\.[Tt]\b|\^\{?T|\\(top|intercal|d?frac)|=\s*[\d.]", around):
        return None
    try:
        parts = [read_matrix(found[0]).cells for found in pattern.finditer(text)]
    except InputError:
        return None
    if len(parts) < 2 or len({(len(part), len(part[0])) for part in parts}) > 1:
        return None
    return TypedMatrix([list(chain(*rows)) for rows in zip(*parts, strict=True)]), len(parts)


def _without_comments(text: str) -> tuple[str, tuple[str, ...]]:
    """The first word of a comment after a row is likely to be its token."""
    remarks = [
        found[1].split()[0]
        for line in text.split("\n")
        if (found := COMMENT.search(line))
        and found[1].strip()
        and re.search(r"\d", line[: found.start()])
    ]
    return COMMENT.sub("", text), tuple(remarks)


def _refuse_uneven(cells: Cells) -> None:
    for at, row in enumerate(cells):
        if len(row) != len(cells[0]):
            raise InputError(
                f"The rows differ in length: row 1 has {len(cells[0])}, and row {at + 1} has "
                f"{len(row)}. Every row needs as many numbers."
            )


def _cut(text: str) -> TypedMatrix:
    if "\\begin" in text or "&" in text:
        return _from_latex(text)
    named = NAMED_ROW.findall(text)  # Such as "cat = [1, 0], dog = [0, 1]".
    if len(named) > 1 and not NAMED_ROW.sub("", text).strip("{},; \t\n"):
        return TypedMatrix([_in_row(row) for _, row in named], tuple(name for name, _ in named))
    if re.match(r"\s*(\w+\s*=)?\s*[({]", text):
        text = text.translate(str.maketrans("(){}", "[][]"))
    if re.search(r"\[[\s\[(]*([-−+.\d√]|ln\d)", text):
        return _from_brackets(text)
    lines = [line for line in text.split("\n") if line.strip()]
    if lines and "=" in lines[0]:
        lines = [line for line in [lines[0].partition("=")[2], *lines[1:]] if line.strip()]
    if len(lines) == 1 and "\t" not in lines[0]:
        return TypedMatrix(_in_rows(lines[0].strip().removesuffix(";").split(";")))
    return _without_labels(_from_lines(lines))


def _in_row(row: str) -> list[str]:
    """Inside brackets, a comma always stands between two numbers."""
    row = row.strip().removesuffix(",")
    return row.split(",") if "," in row else row.split()


def _in_rows(rows: list[str]) -> Cells:
    """With spaces between the numbers, a comma inside one is a decimal point."""
    spaced = [row.split() for row in rows]
    pieces = [piece for row in spaced for piece in row]
    are_whole = all(number_in(each) is not None and each.strip(",") == each for each in pieces)
    is_spaced = are_whole and all(len(row) > 1 for row in spaced)
    has_no_commas = not any("," in row for row in rows)
    if is_spaced or has_no_commas:
        return [row or [""] for row in spaced]
    return [row.split(",") for row in rows]


def _from_brackets(text: str) -> TypedMatrix:
    start, end = text.index("["), text.rfind("]") + 1
    body = text[start:end].translate(str.maketrans("()", "[]"))
    if "=" in body or re.search(r"\][\s,]*\][\s,]*\[", body):
        raise InputError(SEVERAL)
    if not body or body.count("[") != body.count("]"):
        raise InputError("A bracket is missing. Perhaps only a part of the matrix was copied.")
    if INNERMOST.sub("", body).strip("[],; \t\n"):
        raise InputError(ARITHMETIC)
    rows = INNERMOST.findall(body)
    if body.count("[") == 1:
        rows = _matlab_rows(rows[0])
    before = WRAPPER.sub("", text[:start])
    return _as_surrounded([_in_row(row) for row in rows], before, ARGUMENT.sub("", text[end:]))


def _matlab_rows(inside: str) -> list[str]:
    """Lines that end in commas, or a few long numbers that fill one, are a row that was wrapped."""
    rows = [row for row in re.split(r"[;\n]", inside) if row.strip()]
    is_wrapped = ",\n" in inside or (inside.find("\n") >= FULL_LINE and len(inside.split()) <= 16)
    return [inside] if is_wrapped and ";" not in inside else rows


def _as_surrounded(cells: Cells, before: str, after: str) -> TypedMatrix:
    """A name may stand before a matrix, and a transpose after it."""
    lead = re.split(r"[=:]", before)[-1].strip().rpartition("\n")[2]
    rest, transposes = TRANSPOSED.subn("", after)
    if re.search(r"[-−+*/@(\\√]|(?<!\w)\d", lead) or rest.strip(")>;,. \t\n"):
        raise InputError(ARITHMETIC)
    _refuse_uneven(cells)
    return TypedMatrix(cells).transposed if transposes % 2 else TypedMatrix(cells)


def _from_latex(text: str) -> TypedMatrix:
    text = re.sub(r"\\\\(\[\w+\])?|\\cr\b", "⏎", text)
    text = LATEX_DRESS.sub("", re.sub(r"\\(begin|end)\{(equation|align)\*?\}", "", text))
    parts = ENVIRONMENT.split(text) if "\\begin" in text else ["", text, ""]
    if len(parts) == 1:
        raise InputError(
            r"No whole matrix is in this LaTeX. Copy from \begin{bmatrix} to its \end."
        )
    before, *insides, after = parts
    if len(insides) > 1:
        raise InputError(SEVERAL)
    plain = FRACTION.sub(r"\1\2/\3\4", insides[0]).replace("{,}", ".").replace("\\%", "%")
    rows = [row.split("&") for row in plain.split("⏎") if row.strip()]
    return _as_surrounded(rows, before, after)


def _from_lines(lines: list[str]) -> Cells:
    """Each line is a row: of a spreadsheet, a Markdown table, a CSV file or a printout."""
    if any("\t" in line for line in lines):
        rows = [[re.sub(r'^"(.+)"$', r"\1", cell) for cell in line.split("\t")] for line in lines]
        filled = [at for at in range(max(map(len, rows), default=0)) if _is_filled(rows, at)]
        return [[row[at] for at in filled if at < len(row)] for row in rows]
    if all("|" in line for line in lines):
        inner = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
        return [line.split("|") for line in inner if line.strip("|-: ")]
    has_corner = len(lines) > 1 and lines[0][0] == " " and lines[1][0] != " "  # As pandas prints.
    lines = [line.strip().rstrip(";,") for line in lines]
    if any(";" in line for line in lines):
        return list(csv.reader(lines, delimiter=";"))
    if any('"' in line for line in lines):
        return list(csv.reader(lines, skipinitialspace=True))
    if _is_one_column(lines):
        return [[line] for line in lines]
    rows = _in_named_rows(lines) or _in_rows(lines)
    if has_corner and len(rows[0]) == len(rows[1]) - 1 and all(map(_is_label, rows[0])):
        rows[0].insert(0, "")
    return rows


def _in_named_rows(lines: list[str]) -> Cells | None:
    """In "cat: 1, 0" and "cat 0,5 1", the name is not parted as the numbers are."""
    named = [found for line in lines if (found := LEADING_NAME.fullmatch(line))]
    names = {each[1] for each in named}
    # With one word for all rows, as in "token 1,5" and "token 2,7", the number is of the name.
    if len(names) < 2 or len(named) < len(lines) or not all(map(_is_label, names)):
        return None
    rows = _in_rows([each[2] for each in named])
    if any(_is_label(row[0]) for row in rows):
        return None
    return [[each[1], *row] for each, row in zip(named, rows, strict=True)]


def _is_one_column(lines: list[str]) -> bool:
    """Whether its commas can only be decimal points: a row has none, or one has 0,05."""
    if not all(re.fullmatch(r"[-−+]?\d+(,\d+)?", line) for line in lines):
        return False
    return any("," not in line or re.search(r",0\d", line) for line in lines)


def _is_filled(rows: Cells, column: int) -> bool:
    return any(row[column].strip() for row in rows if column < len(row))


def _without_labels(rows: Cells) -> TypedMatrix:
    """Headings and totals are dropped, and a first column of words names the rows."""
    rows = _without_total([[cell.strip() for cell in row] for row in rows])
    if len(set(map(len, rows))) == 1:
        columns = _without_total(TypedMatrix(rows).transposed.cells)
        rows = TypedMatrix(columns).transposed.cells
    headings: list[str] = []
    while rows and all(map(_is_label, rows[0])):
        headings, *rows = rows
    has_index = len(rows) > 1 and _counts_the_columns(rows[0], len(rows[1]) - 1)
    rows = rows[1:] if has_index else rows
    has_index = has_index or _stand_beside_an_index(headings, rows)
    if has_index or all(row[1:] and row[0] and _is_label(row[0]) for row in rows):
        names = tuple(row[0].rstrip(":") for row in rows)
        return TypedMatrix([row[1:] for row in rows], () if "".join(names).isdigit() else names)
    return TypedMatrix(rows)


def _without_total(rows: Cells) -> Cells:
    """A token may be called Total too, so the last row goes only if it is the others' sum."""
    if len(rows) < 3 or not rows[-1] or rows[-1][0].rstrip(":") not in TOTALS:
        return rows
    for *above, total in zip(*(row[1:] for row in rows), strict=False):
        found = sum(number_in(cell) or 0 for cell in above)
        decimals = len(re.split("[.,]", total + ".")[1])
        rounding = len(above) * 10.0**-decimals if decimals else 1e-9
        if not math.isclose(found, number_in(total) or 0, abs_tol=rounding):
            return rows
    return rows[:-1]


def _is_label(cell: str) -> bool:
    return number_in(cell) is None and not FAILED_NUMBER.fullmatch(cell)


def _counts_the_columns(row: list[str], count: int) -> bool:
    """Headings such as 0, 1, 2, which pandas writes over the columns beside its index."""
    counting = [str(number) for number in range(count + 1)]
    if row[0].lower() in CORNERS:
        return row[1:] in (counting[1:], counting[:-1])
    return count > 1 and row == counting[:-1]


def _stand_beside_an_index(headings: list[str], rows: Cells) -> bool:
    """Words head all columns but the first, in which pandas or R has numbered the rows."""
    if not (headings[1:] and all(headings[1:]) and headings[0].lower() in CORNERS):
        return False
    counting = [str(number) for number in range(len(rows) + 1)]
    return [row[0] for row in rows] in (counting[1:], counting[:-1])
