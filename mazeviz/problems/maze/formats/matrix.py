"""Cells with separators between them: digit matrices and CSV, with or without labels."""

import re
from functools import partial
from itertools import islice
from string import ascii_lowercase

from mazeviz.problems.maze.formats.lines import Line
from mazeviz.problems.maze.formats.page import Page
from mazeviz.problems.maze.formats.rectangle import Row, check_room, rectangle
from mazeviz.problems.maze.formats.sketch import MARKERS, WALL_GLYPHS, Sketch
from mazeviz.problems.maze.maze import MAX_SIDE

NUMBER = r"[-+]?\d+\.?\d*(?:[eE][-+]?\d+)?"
TRUTHS = {"true": "1", "false": "0"}
FIRST_STAND_IN, MAX_WORDS = 0xF0000, 2 * MAX_SIDE  # private-use characters


class Symbols(dict[str, str]):
    """The one character for each way of writing a cell. A longer word gets a stand-in."""

    def __init__(self) -> None:
        self.stand_ins: dict[str, str] = {}

    def __missing__(self, written: str) -> str:
        word = _plain(written) or " "
        if len(word) > 1:
            if len(self.stand_ins) >= MAX_WORDS:
                return "?"
            word = self.stand_ins.setdefault(word, chr(FIRST_STAND_IN + len(self.stand_ins)))
        self[written] = word
        return word

    def spellings(self) -> dict[str, str]:
        return {" ": "blank"} | {symbol: word for word, symbol in self.stand_ins.items()}


def _plain(written: str) -> str:
    """One spelling for 1, "1", 1.0, 1e+00 and True."""
    word = unescaped(written.strip().strip("\"'")).strip()
    if len(word) < 32 and re.fullmatch(NUMBER, word) and float(word).is_integer():
        return str(int(float(word)))
    return TRUTHS.get(word.lower(), word)


def unescaped(text: str) -> str:
    """JSON writes a character such as █ by its number."""
    text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), text)
    return text.replace("\\n", "\n")


def read(page: Page) -> Sketch | None:
    separator = separator_of(page.body)
    if separator is None:
        return None
    lines, notes, labels = page.body, [], []
    top = next(number for number, line in enumerate(lines) if line.text.strip())
    if not page.settings and _is_labels(lines[top:], separator):
        labels, lines = _words(lines[top].text, separator), lines[top + 1 :]
        notes.append("skipped the column labels")
    if _has_index(lines, separator, labels):
        lines = [_without_first_cell(line, separator) for line in lines]
        notes.append("skipped the row labels")
    sketch = from_lines(lines, separator)
    sketch.notes += notes
    return sketch


def from_lines(lines: list[Line], separator: str, exact: bool = False) -> Sketch:
    """A space as the separator stands for any run of white space."""
    symbols = Symbols()
    filled = [line for line in lines if line.text.strip(" \t" + separator)]
    if filled:  # too big a grid is refused before any work on its cells
        check_room(filled[: MAX_SIDE + 1][-1], len(filled), 1)
    rows = []
    for line in lines:
        cells = _cells(line.text, separator, symbols)
        check_room(line, 1, len(cells.strip()))
        rows.append(Row(cells, line, partial(_cell_index, line.text, separator)))
    sketch = rectangle(rows, exact)
    sketch.spellings = symbols.spellings()
    return sketch


def separator_of(lines: list[Line]) -> str | None:
    """What stands between the cells of these rows, if anything does."""
    rows = (line.text.strip()[:400].rstrip(",; ") for line in lines)
    sample = list(islice(filter(None, rows), 50))
    for separator in ",;":
        if 2 * sum(separator in row for row in sample) >= len(sample):
            return separator
    if all("\t" in row for row in sample):
        return "\t"
    if all(re.match(r"\|? *\w *\| *\w", row) for row in sample):
        return "|"
    # Spaces are corridors, not separators, between runs of wall or where no other corridor is.
    words = [word for row in sample for word in row.split()]
    cells = [word for word in words if _is_cell(word.strip("\"'"))]
    ground = set(cells) - set(MARKERS)
    spaced = len(words) > len(sample) and 4 * len(cells) >= 3 * len(words)
    is_drawing = len(ground) < 2 and ground <= set(WALL_GLYPHS) and "2" not in cells
    return " " if spaced and not is_drawing else None


def _is_cell(word: str) -> bool:
    is_run = len(set(word)) == 1
    return len(word) == 1 or word.lower() in TRUTHS or bool(re.fullmatch(NUMBER, word)) > is_run


def _split(text: str, separator: str) -> list[str]:
    return text.rstrip(",; \t").split() if separator == " " else text.split(separator)


def _cells(text: str, separator: str, symbols: Symbols) -> str:
    tight = text.strip() if separator == " " else text.replace(" ", "")
    cells, between = tight[::2], tight[1::2]
    if between.count(separator) == len(between) and cells.isascii() and cells.isalnum():
        return cells  # the usual case, without a look at each cell
    return "".join(map(symbols.__getitem__, _split(text, separator)))


def _cell_index(text: str, separator: str, col: int) -> int:
    mark = re.escape(separator)
    cell = r"(\S+)" if separator == " " else rf"(?:^|{mark}) *([^{mark}]*)"
    found = next(islice(re.finditer(cell, text), col, None), None)
    return found.start(1) if found else len(text.rstrip())


def _words(text: str, separator: str) -> list[str]:
    return [*map(_plain, _split(text.rstrip(" " + separator), separator)[: MAX_SIDE + 2])]


def _counts_up(labels: list[str]) -> bool:
    """0 1 2, 1 2 3, V1 V2 V3 or A B C."""
    numbers = [re.sub(r"^[A-Za-z_ ]+(?=\d)", "", label) for label in labels]
    runs = ([str(first + step) for step in range(len(labels))] for first in (0, 1))
    return numbers in runs or [*map(str.lower, labels)] == [*ascii_lowercase[: len(labels)]]


def _is_labels(lines: list[Line], separator: str) -> bool:
    """Up to 0 1 2 could be cells; they are labels only if a column of row labels follows."""
    filled = [line for line in lines if line.text.strip()]
    labels = _words(lines[0].text, separator)
    if len(filled) < 2 or not labels:
        return False
    named = labels if labels[0] else labels[1:]
    return _counts_up(named) and (len(named) > 3 or _has_index(lines[1:], separator, labels))


def _has_index(lines: list[Line], separator: str, labels: list[str]) -> bool:
    rows = [line.text for line in lines if line.text.strip(" \t" + separator)]
    if not rows:
        return False
    unlabelled = bool(labels) and len(_words(rows[0], separator)) == sum(map(bool, labels)) + 1
    firsts = [_plain(cell) for row in rows for cell in _split(row.lstrip()[:32], separator)[:1]]
    return (unlabelled or len(rows) > 4) and _counts_up(firsts)


def _without_first_cell(line: Line, separator: str) -> Line:
    first = re.match(rf"\s*[^{re.escape(separator)}]*.?", line.text)
    return line.part(first.end() if first else 0)
