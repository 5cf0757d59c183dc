"""A Sudoku as people have it: in one line or nine, drawn with boxes, as CSV or as an array.

text ─► rows of squares ─► blocks of rows ─► the first block, tidied to 9×9 ─► givens
"""

import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import webencodings

from mazeviz.errors import MazevizError
from mazeviz.text import count, printable

HEAD = 65_536  # bytes. A longer file is a collection, and only its first puzzle is read.
MOST_ROWS = 90  # likewise

UNIT_NAMES = "row", "column", "box"
# The row, column and box of each square, numbered together from 0 to 26.
UNITS = [(row, 9 + col, 18 + row // 3 * 3 + col // 3) for row in range(9) for col in range(9)]

_DIGITS = frozenset("123456789")
_BLANKS = "0._*?xX·•-"
_SQUARE = f"[1-9{_BLANKS}]"
_BARS = "|!│┃║"
_DRAWING = rf"[\s{_BARS}+=:/'\"\[\]{{}}(),;\u2500-\u257f]"  # what may stand between squares
_ONE_LINE = r"(?<![\w.*-])(?=[._*-]*\w?[._*-]*\d)[\w.*-]{72,90}(?![\w.*-])"  # 81 squares, or nearly
_VALUE = rf"\d\.0*|None|null|nil|nan|NaN|-1|{_SQUARE}?"  # of a cell or an array
_UNSEEN = r"[\ufeff\u200b\x1a]|(?<=\d)[eE]\+00\b"  # invisible marks, and numpy's exponents
_NUMBERINGS = "123456789", "012345678"
_FORM = "Write nine rows of nine squares, with 1 to 9 for a given and . or 0 for an empty one."


class SudokuReading(NamedTuple):
    givens: tuple[int, ...]  # 81 of them, with 0 for an empty square
    title: str = ""
    note: str = ""


class DigitRow(NamedTuple):
    line: int  # from 1
    squares: Sequence[str]  # "" where nothing at all is written
    text: str = ""  # if its squares may be told apart by position


def load(argument: str, folder: Path) -> SudokuReading:
    """A file, "-" for standard input, or the squares themselves."""
    path = folder / os.path.expanduser(argument)  # noqa: PTH111 (it never raises)
    try:
        if argument == "-":
            if not sys.stdin or sys.stdin.isatty():
                raise MazevizError("sudoku:- reads a pipe, in `mazeviz solve`. Name a file.")
            return read(sys.stdin.buffer.read(HEAD), "stdin")
        if os.path.exists(path) and argument.strip("."):  # noqa: PTH110 (it never raises)
            return read(head(path), path.name)
    except OSError as error:
        raise MazevizError(printable(f"{argument}: cannot read it ({error.strerror}).")) from error
    if re.search("[^\\W\\d_xX]", argument) and len(re.findall(_SQUARE, argument)) < 40:
        raise MazevizError(printable(f"{argument[:200]}: no such file. Check the name and folder."))
    return read(argument)


def head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD)


def read(data: bytes | str, name: str = "") -> SudokuReading:
    try:
        blocks = _candidates(_text(data))
        rows = _rows(blocks[0])
        givens = _givens(rows[:9])
        _check(givens, rows)
    except MazevizError as error:
        raise MazevizError(printable(f"{name or 'sudoku'}: {error}")) from None
    several = len(blocks) > 1 or len(rows) > 9
    return SudokuReading(
        givens, name, "It holds several grids; this is the first." if several else ""
    )


def resembles(data: bytes | str) -> bool:
    """Whether it is plainly meant as a Sudoku and no maze: it has many digits, none common."""
    text = _text(data)
    if len(_DIGITS & set(text)) < 6:
        return False
    symbols = Counter(islice((each for row in _candidates(text)[0] for each in row.squares), 81))
    given = [often for symbol, often in symbols.items() if symbol in _DIGITS]
    return len(given) >= 6 and 17 <= sum(given) and max(given) <= 10 and len(symbols) <= 12


def _text(data: bytes | str) -> str:
    text = data[:HEAD] if isinstance(data, str) else webencodings.decode(data[:HEAD], "utf-8")[0]
    text = unicodedata.normalize("NFKC", text)  # wide digits, hard spaces, and … for ...
    return "\n".join(re.sub(_UNSEEN, "", text).splitlines())


def _givens(rows: Sequence[DigitRow]) -> tuple[int, ...]:
    for row in rows:
        if odd := [each for each in row.squares if not re.fullmatch(_VALUE, each.strip())]:
            raise MazevizError(f"line {row.line}: '{odd[0][:20]}' is not a square. {_FORM}")
    return tuple(int(each) if each in _DIGITS else 0 for row in rows for each in row.squares)


def _check(givens: Sequence[int], rows: Sequence[DigitRow]) -> None:
    seen: dict[tuple[int, int], int] = {}
    for square, digit in enumerate(givens):
        for name, unit in zip(UNIT_NAMES, UNITS[square], strict=True):
            if digit and (other := seen.setdefault((unit, digit), square)) != square:
                places = " and ".join("({},{})".format(*divmod(at, 9)) for at in (other, square))
                raise MazevizError(
                    f"line {rows[square // 9].line}: two givens clash. One {name} has {digit} at "
                    f"{places}, as (row,column) from 0."
                )


def _candidates(text: str) -> list[list[DigitRow]]:
    """The stretches that may each hold a puzzle, or else the one that comes nearest."""
    # One with a slip or two counts, so that it is refused, rather than passed over for the next.
    runs = (run for run in re.finditer(_ONE_LINE, text) if len(re.sub(_SQUARE, "", run[0])) <= 2)
    if lines := list(islice(runs, 2)):
        return [[DigitRow(_line_of(found), found[0])] for found in lines]
    text = re.sub(r"(?m)(^#|[ \t]# |//).*", "", text)  # comments
    plain = _blocks(_lines(text))
    return _large(_blocks(_arrays(text))) or _large(plain) or [max(plain, key=_weight)]


def _rows(block: list[DigitRow]) -> list[DigitRow]:
    """Nine rows of nine squares, or a multiple of that."""
    rows = _without_headings([row for row in block if row.squares])
    if not rows:
        raise MazevizError(f"there is no Sudoku in it. {_FORM}")
    if re.fullmatch("[1-9 ]{81}", rows[0].text):
        return _folded(DigitRow(rows[0].line, rows[0].text))
    if len(rows) == 1 or len(rows[0].squares) == 81:
        return _folded(rows[0]) + rows[1:]
    if all(len(row.squares) == 1 for row in rows):  # a square a line
        return _folded(DigitRow(rows[0].line, ["".join(row.squares) for row in block if row.text]))
    if any(len(row.squares) < 9 for row in rows):
        rows = _by_position(block) or rows
    rows = _without_margins(rows)
    for row in rows:
        if len(row.squares) != 9:
            found = count(len(row.squares), "square")
            raise MazevizError(f"line {row.line} has {found}, not 9. {_FORM}")
    if len(rows) % 9:
        span = f"lines {rows[0].line} to {rows[-1].line}"
        raise MazevizError(f"{span} hold {count(len(rows), 'row')}, not 9. {_FORM}")
    return rows


def _folded(row: DigitRow) -> list[DigitRow]:
    if len(row.squares) != 81:
        found = count(len(row.squares), "square")
        raise MazevizError(f"line {row.line} has {found}, not 81. {_FORM}")
    return [DigitRow(row.line, row.squares[at : at + 9]) for at in range(0, 81, 9)]


def _line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1


# Finding rows. None stands for other text, such as a title.


def _lines(text: str) -> Iterator[DigitRow | None]:
    beside_digits = set(re.findall(r"[1-9][ ,;\t]*([-_])", text))
    for number, line in enumerate(text.split("\n"), 1):
        marks = re.sub(_DRAWING, "", line)
        # A row with no givens can look like a rule, but it has the blanks of the other rows.
        is_empty_row = len(marks) == 9 and "+" not in line and marks[0] in beside_digits
        if is_empty_row or not re.search("[-+=_─━═]", line) or any(map(str.isalnum, line)):
            yield _row(number, re.sub(r"^(\s*)[A-Ia-i](?=[\s|:,;])", r"\1 ", line))  # its name


def _arrays(text: str) -> Iterator[DigitRow | None]:
    """What the innermost brackets hold, in any language."""
    end = 0
    for found in re.finditer(r"[\[{(]([^][{}()]{9,})[\]})]", text):
        if "=" in text[end : found.start()]:
            yield None
        end = found.end()
        yield _row(_line_of(found), " ".join(found[1].split()).removesuffix(","))


def _row(number: int, line: str) -> DigitRow | None:
    """Either each field is a square, or each character is. A line of words is no row."""
    if re.fullmatch(r"\s*\d(\.\d){8}\s*", line):  # dots between the squares
        line = line.replace(".", " ")
    divider = "[,;\t]" if re.search("[,;\t]", line) else f"[{_BARS}]"
    fields = re.split(divider, re.sub(rf"^ *[{_BARS}](.*)[{_BARS}] *$", r"\1", line))
    if divided := len(fields) >= 9:
        fields = [re.sub(_DRAWING, "", field) for field in fields]
    else:
        fields = re.sub(_DRAWING, " ", line).split()
    values = [re.fullmatch(_VALUE, field) for field in fields]
    is_spoilt = divided and values.count(None) == 1 and bool(_DIGITS & set(fields))
    if len(fields) >= 9 and (all(values) or is_spoilt):  # one bad field is named later
        squares = [re.sub(r"(?<=\d)\.0*$", "", field) for field in fields]
        return DigitRow(number, squares, "" if divided else line)
    symbols = "".join(fields)
    others = len(re.sub(_SQUARE, "", symbols))
    if others > 2 or (others and len(symbols) < 8):
        return None
    in_groups = len({len(field) for field in fields if field}) == 1  # such as 530,070,000
    return (
        DigitRow(number, fields) if divided and not in_groups else DigitRow(number, symbols, line)
    )


def _blocks(rows: Iterator[DigitRow | None]) -> list[list[DigitRow]]:
    blocks: list[list[DigitRow]] = [[]]
    for row in rows:
        if row is None:
            blocks.append([])
        else:
            blocks[-1].append(row)
    return blocks


def _weight(block: list[DigitRow]) -> int:
    return sum(len(row.squares) for row in block)


def _large(blocks: list[list[DigitRow]]) -> list[list[DigitRow]]:
    """Those that are meant as a grid, rightly or not."""
    return [block for block in blocks if _weight(block) >= 63]


# Tidying a grid.


def _without_headings(rows: list[DigitRow]) -> list[DigitRow]:
    """A size or a serial number may stand before or after the grid."""
    long = [at for at, row in enumerate(rows) if len(row.squares) > 3] or [0, len(rows)]
    return rows[long[0] : long[-1] + 1][:MOST_ROWS]


def _by_position(block: list[DigitRow]) -> list[DigitRow] | None:
    """Where empty squares are spaces, the digits stand in nine columns of the text."""
    symbols = {square for row in block for square in row.squares}
    if not symbols <= _DIGITS or any(row.squares and not row.text for row in block):
        return None
    used = sorted({at for row in block for at, char in enumerate(row.text) if char in _DIGITS})
    columns: Sequence[int] = used
    if max(len(row.text) for row in block) == 9:
        columns = range(9)
    elif len(used) != 9:  # a column may have no givens
        pitch, odd = divmod(used[-1] - used[0], 8)
        columns = range(used[0], used[-1] + 1, pitch or 1)
        if odd or not pitch or not set(used) <= set(columns):
            return None
    return [DigitRow(row.line, [row.text[at : at + 1].strip() for at in columns]) for row in block]


def _without_margins(rows: list[DigitRow]) -> list[DigitRow]:
    """A spreadsheet's grid may be numbered, and have empty rows and columns around or within."""
    if len(rows) == 10 and "".join(rows[0].squares) in _NUMBERINGS:
        rows = rows[1:]
    if "".join(row.squares[0] for row in rows if len(row.squares) == 10) in _NUMBERINGS:
        rows = [DigitRow(row.line, row.squares[1:]) for row in rows]
    rows = [rows[at] for at in _kept([row.squares for row in rows])]
    if len({len(row.squares) for row in rows}) > 1:
        return rows
    kept = _kept(list(zip(*(row.squares for row in rows), strict=True)))
    return [DigitRow(row.line, [row.squares[at] for at in kept]) for row in rows]


def _kept(lines: Sequence[Sequence[str]]) -> Sequence[int]:
    """Which of some rows, or columns, make the grid. Where that is in doubt, all of them."""
    every = range(len(lines))
    filled = [at for at in every if any(lines[at])]
    if len(lines) <= 9 or not filled:
        return every
    between = range(filled[0], filled[-1] + 1)
    return filled if len(filled) % 9 == 0 else between if len(between) % 9 == 0 else every
