"""Cells with separators between them: digit matrices and CSV, with or without labels."""

import re
from contextlib import suppress
from functools import partial
from itertools import islice
from string import ascii_lowercase

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.lines import UNKNOWN_LAYOUT, FileLine, unquoted
from mazeviz.problems.maze.formats.readers.rectangle import SymbolRow, check_room, rectangle
from mazeviz.problems.maze.formats.symbol_grid import MARKERS, WALL_GLYPHS, SymbolGrid

NUMBER = r"[-+]?\d+\.?\d*(?:[eE][-+]\d+)?"
TRUTHS, QUOTES = {"true": "1", "false": "0"}, "\"'"
FIRST_STAND_IN, MAX_WORDS = 0xF0000, 1000  # private-use characters


def read(lines: list[FileLine], has_settings: bool) -> SymbolGrid | None:
    if not (separator := separator_of(lines)):
        return None
    top, *rest = [line for line in lines if line.is_filled]
    labels = [*filter(None, map(_plain, _split(top.text, separator)))]
    firsts = [_plain(_split(line.text.lstrip()[:32], separator)[0]) for line in [top, *rest]]
    width = len(_split(rest[0].text.strip(", ;\t"), separator)) if rest else 0
    in_corner = width == len(labels) + 1 and _counts_up(firsts[1:])
    # Up to 0 1 2 could be cells; they are labels only if a column of row labels follows.
    has_labels = rest and not has_settings and _counts_up(labels) and (len(labels) > 3 or in_corner)
    notes = ["skipped the column labels"] if has_labels else []
    if has_labels:
        lines, firsts = lines[lines.index(top) + 1 :], firsts[1:]
    if (has_labels and in_corner) or (len(firsts) > 4 and _counts_up(firsts)):
        lines = [line.part(_cell_index(line.text, separator, 1)) for line in lines]
        notes.append("skipped the row labels")
    grid = from_lines(lines, separator)
    grid.notes += notes
    return grid


def from_lines(lines: list[FileLine], separator: str, exact: bool = False) -> SymbolGrid:
    """A space as the separator stands for any run of white space."""
    symbols = _Symbols()
    rows: list[SymbolRow] = []
    for line in lines:
        if exact or line.text.strip(" "):
            cells = symbols.of(line.text, separator)
            rows.append(SymbolRow(cells, line, partial(_cell_index, line.text, separator)))
            check_room(line, 1, len(cells.strip()))
    grid = rectangle(rows, exact, is_sheet=not exact and separator in ",;\t")
    grid.spellings = {" ": "blank"} | {symbol: word for word, symbol in symbols.stand_ins.items()}
    return grid


class _Symbols(dict[str, str]):
    """The one character for each way of writing a cell. A longer word gets a stand-in."""

    def __init__(self) -> None:
        self.stand_ins: dict[str, str] = {}

    def __missing__(self, written: str) -> str:
        if len(self) > MAX_WORDS:
            raise MazevizError(UNKNOWN_LAYOUT)
        word = _plain(written) or " "
        if len(word) > 1:
            word = self.stand_ins.setdefault(word, chr(FIRST_STAND_IN + len(self.stand_ins)))
        return self.setdefault(written, word)

    def of(self, text: str, separator: str) -> str:
        tight = text.strip() if separator == " " else text.replace(" ", "")
        cells, between = tight[::2], tight[1::2]
        if between == separator * (len(cells) - 1) and cells.isascii() and cells.isalnum():
            return cells  # the usual case, without a look at each cell
        return "".join(map(self.__getitem__, _split(text, separator)))


def _plain(written: str) -> str:
    """One spelling for 1, "1", 1.0, 1e+00 and True."""
    word = unquoted(f'"{written.strip().strip(QUOTES)}"').strip(QUOTES).strip()
    if len(word) < 32 and re.fullmatch(NUMBER, word) and float(word).is_integer():
        return str(int(float(word)))
    return TRUTHS.get(word.lower(), word)


def separator_of(lines: list[FileLine]) -> str | None:
    """What stands between the cells of these rows, if anything does."""
    whole = list(islice((line.text for line in lines if line.is_filled), 50))
    sample = [row.strip(",; \t")[:400] for row in whole]
    for separator, share in (",", 0.5), (";", 0.5), ("\t", 1):
        rows = (raw if _is_cell(row) else row for raw, row in zip(whole, sample, strict=True))
        if sum(separator in row for row in rows) >= share * len(sample):
            return separator
    if all(re.match(r"\|? *\w *\| *\w", row) for row in sample):
        return "|"
    # Spaces are corridors in lines of one length that hold different numbers of words,
    # between runs of wall, and where there is no other corridor.
    words = [word for row in sample for word in row.split()]
    cells = [word for word in words if _is_cell(word.strip(QUOTES))]
    ground = set(cells) - set(MARKERS)
    is_aligned = len({*map(len, whole)}) == 1 and len({len(row.split()) for row in whole[1:]}) > 1
    is_spaced = len(words) > len(sample) and 3 * len("".join(cells)) >= 2 * len("".join(words))
    is_drawing = len(ground) < 2 and ground <= set(WALL_GLYPHS) and "2" not in cells
    return " " if is_spaced and not is_aligned and not is_drawing else None


def _is_cell(word: str) -> bool:
    is_number = re.fullmatch(NUMBER, word) and not re.fullmatch(r"([01])\1+|[0-9]{4,}", word)
    return len(word) == 1 or word.lower() in TRUTHS or bool(is_number)


def _split(text: str, separator: str) -> list[str]:
    if separator == " ":
        return text.rstrip(",; \t").split()
    import csv

    rows = csv.reader([text.replace("\n", " ")], delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):  # a cell of many thousands of characters
        return next(rows)
    raise MazevizError(UNKNOWN_LAYOUT)


def _cell_index(text: str, separator: str, col: int) -> int:
    mark = re.escape(separator)
    cell = r"(\S+)" if separator == " " else rf"(?:^\s*|{mark} *)([^{mark}]*)"
    found = next(islice(re.finditer(cell, text), col, None), None)
    return found.start(1) if found else len(text.rstrip())


def _counts_up(labels: list[str]) -> bool:
    """0 1 2, 1 2 3, V1 V2 V3 or A B C."""
    numbers = [re.sub(r"^[A-Za-z_ ]+(?=\d)", "", label) for label in labels]
    runs = ([str(first + step) for step in range(len(labels))] for first in (0, 1))
    return numbers in runs or [*map(str.lower, labels)] == [*ascii_lowercase[: len(labels)]]
