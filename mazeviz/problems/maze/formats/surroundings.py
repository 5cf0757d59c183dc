"""Telling a grid's rows from the titles, remarks and lines of numbers around them.

A row with a mistake in it must stay a row, so that the mistake is reported and not skipped.
"""

import re
from functools import partial

from mazeviz.problems.maze.formats.lines import Line
from mazeviz.problems.maze.maze import MAX_SIDE

DECORATION = r"""\s*(?:```.*|\"{3}\\?|'{3}\\?|sep=.|={3,}|[,;"\s]*)\s*$"""
NUMBERS = r"""[\s"]*([0-9]{1,4})(?:[\s,;"x×]+([0-9]{1,4}))?[\s,;"]*$"""
WORD = r"(?:[^\W\d_]|\ufffd){2,}"
GRID_LETTERS = set("XOxoSG")
SAMPLE = 200  # a glance at this many lines, or characters of a line, tells what they are like


def surroundings(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Of lines that are not blank, those above the grid and those below it."""
    rows = [line.text.strip() for line in lines[:SAMPLE] if _is_wordless(line.text)]
    typical = max(rows, key=lambda row: (_width(row[:40]), len(row)), default="")
    is_text = partial(_is_text, typical=typical, alphabet=GRID_LETTERS.union(*map(_glance, rows)))
    first, last = 0, len(lines)
    while first < last and is_text(lines[last - 1].text):
        last -= 1
    while first < last and (
        is_text(lines[first].text) or _may_be_header(lines[first].text, typical)
    ):
        first += 1
    if short_row := _short_row([*filter(is_header, lines[:first])], typical, last - first):
        first = lines.index(short_row)
    return lines[:first], lines[last:]


def is_header(line: Line) -> bool:
    return bool(re.match(NUMBERS, line.text))


def _glance(text: str) -> str:
    """The start of a line, with the only words that are cells made digits."""
    return re.sub("(?i)true|false|(?:tru|fals?)$", "0", text[:SAMPLE])


def _is_wordless(text: str) -> bool:
    """Rows such as XOOX hold letters too, but a word has more kinds of them."""
    words = re.findall(WORD, _glance(text))
    return not re.match(DECORATION, text) and not any(
        len(set(word.lower())) >= (3 if word.isascii() else 2) for word in words
    )


def _is_text(text: str, typical: str, alphabet: set[str]) -> bool:
    """A title, a comment or the like, as opposed to a row, even one with a mistake in it."""
    if re.match(DECORATION, text):
        return True
    letters = "".join(re.findall(WORD, _glance(text)))
    foreign = [letter for letter in letters if letter not in alphabet]
    if "\ufffd" not in foreign and (len(set(foreign)) < 2 or 2 * len(foreign) < len(letters)):
        return not typical and not _is_wordless(text) and bool(foreign)
    before_words = re.split(WORD, text.strip(), maxsplit=1)[0][: len(typical)]
    if len(before_words) == len(typical) > 2 and alphabet.issuperset(before_words):
        return False  # a whole row, with a remark after it
    cells = _rough_cells(text.strip(), like=typical)
    familiar = sum(bool(cell) and alphabet.issuperset(cell) for cell in cells)
    row_shaped = len(cells) == _width(typical) or " " not in text.strip()
    return not (row_shaped and 2 * familiar >= len(cells) and not text.strip().isalpha())


def _rough_cells(text: str, like: str) -> list[str]:
    if re.search("[,;\t]", like.rstrip(",;")):
        return [cell.strip() for cell in re.split("[,;\t]", text.rstrip(",;"))]
    return text.split() if re.fullmatch(r"\S(?: +\S{1,3})+", like[:SAMPLE].strip()) else list(text)


def _width(row: str) -> int:
    numbers = re.match(NUMBERS, row)
    return 2 if numbers and numbers[2] else len(_rough_cells(row, like=row))


def _may_be_header(text: str, typical: str) -> bool:
    """One or two numbers above a wider grid."""
    found = re.match(NUMBERS, text)
    if not found:
        return False
    run_together = typical.isdigit() and not found[2]
    return (len(found[1]) if run_together else 2 if found[2] else 1) < _width(typical)


def _short_row(headers: list[Line], typical: str, rows: int) -> Line | None:
    """The first of these lines that is more likely a row cut short than a header."""
    sizes = [line for line in headers if _tells_size(line.text, typical, rows)]
    numbers = {int(each) for line in sizes for each in re.findall("[0-9]+", line.text)}
    one_row_is_missing = rows + 1 in numbers and rows not in numbers
    for line in headers:
        is_pair = len(re.findall("[0-9]+", line.text)) == 2  # such as a start, below a size
        may_follow_a_size = is_pair or not typical.isdigit()
        if line not in sizes and not (sizes and may_follow_a_size):
            return line
    return headers[-1] if headers and headers[-1] not in sizes and one_row_is_missing else None


def _tells_size(header: str, typical: str, rows: int) -> bool:
    """Whether these numbers cannot be a short row of cells, or else are the size of the grid."""
    numbers = re.findall("[0-9]+", header)
    if not re.search("[01]", typical):
        return True
    if any(int(each) in (rows, _width(typical)) and each[0] != "0" for each in numbers):
        return numbers not in (["1"], ["1", "0"], ["0", "1"], ["1", "1"])
    if typical.isdigit() and len(numbers) == 1:
        return not set(numbers[0]) <= set("0123") and int(numbers[0]) <= MAX_SIDE
    return any(int(each) > 3 for each in numbers)
