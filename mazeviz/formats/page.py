"""The lines of a text file, parted into the grid and what people write around it."""

import re
from dataclasses import dataclass
from functools import partial

from mazeviz.errors import MazevizError
from mazeviz.formats.lines import LIMIT, Line, split_lines
from mazeviz.formats.sketch import Setting, Sketch
from mazeviz.maze import MAX_SIDE
from mazeviz.text import count

SETTING = r"(?i)\s*(?:(?:#|//)\s*)?(title|start|goal|end|exit|wall)\s*:\s*"
GOAL_WORDS = "goals", "end", "exit", "finish", "target"
DECORATION = r"""\s*(?:```.*|\"{3}\\?|'{3}\\?|sep=.|={3,}|[,;"\s]*)\s*$"""
NUMBERS = r"""[\s"]*([0-9]{1,4})(?:[\s,;"x×]+([0-9]{1,4}))?[\s,;"]*$"""
WORD = r"(?:[^\W\d_]|\ufffd){2,}"
GRID_LETTERS = set("XOxoSG")
SAMPLE = 200  # a glance at this many lines, or characters of a line, tells what they are like


@dataclass
class Page:
    body: list[Line]
    settings: list[Setting]
    skipped: dict[str, int]  # how many lines of each kind

    @classmethod
    def of(cls, text: str) -> "Page":
        page = cls([], [], {"text line": 0, "header line": 0})
        for line in split_lines(text):
            if found := re.match(SETTING, line.text):
                value = line.part(found.end()).strip()
                page.settings.append(setting(found[1], value))
            else:
                page.body.append(line)
        page._skip_surroundings()
        if not any(line.text.strip() for line in page.body):
            raise MazevizError(
                "there is no maze in this text. Draw one with # for walls, . for corridors, "
                "S and G, or as rows of 0 and 1."
            )
        return page

    def annotate(self, sketch: Sketch) -> Sketch:
        """Add what was found around the grid."""
        skipped = [count(number, kind) for kind, number in self.skipped.items() if number]
        sketch.settings += self.settings
        sketch.notes += [f"skipped {' and '.join(skipped)}"] if skipped else []
        return sketch

    def _skip_surroundings(self) -> None:
        filled = [line for line in self.body if line.text.strip()]
        if len(filled) > 4 * MAX_SIDE:  # too many even for a fence with tall cells
            raise filled[MAX_SIDE].error(f"too many rows. {LIMIT}")
        rows = [line.text.strip() for line in filled[:SAMPLE] if _is_wordless(line.text)]
        typical = max(rows, key=len, default="")
        alphabet = GRID_LETTERS.union(*map(_glance, rows))
        is_text = partial(_is_text, typical=typical, alphabet=alphabet)
        first, last = 0, len(filled)
        while first < last and is_text(filled[last - 1].text):
            last -= 1
        while first < last and (
            is_text(filled[first].text) or _may_be_header(filled[first].text, typical)
        ):
            first += 1
        above, below = filled[:first], filled[last:]
        headers = [line for line in above if re.match(NUMBERS, line.text)]
        if short_row := _short_row(headers, typical, last - first):
            above, headers = above[: above.index(short_row)], headers[: headers.index(short_row)]
        texts = [line for line in above + below if not re.match(r'[,;"\s]*$', line.text)]
        self.skipped = {"text line": len(texts) - len(headers), "header line": len(headers)}
        top = above[-1].offset if above else -1
        bottom = below[0].offset if below else float("inf")
        self.body = [line for line in self.body if top < line.offset < bottom]


def setting(key: str, value: Line) -> Setting:
    """A setting under our name for it. A value in double quotes is read as in JSON."""
    text = value.text
    if len(text) > 1 and text[0] == text[-1] == '"':
        import json

        try:
            text = json.loads(text)
        except ValueError:
            pass  # the quotes are part of it
    return Setting("goal" if key.lower() in GOAL_WORDS else key.lower(), text, value.place)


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
    cells = _rough_cells(text.strip(), like=typical)
    familiar = sum(bool(cell) and alphabet.issuperset(cell) for cell in cells)
    row_shaped = len(cells) == _width(typical) or " " not in text.strip()
    return not (row_shaped and 2 * familiar >= len(cells) and not text.strip().isalpha())


def _rough_cells(text: str, like: str) -> list[str]:
    if re.search("[,;\t]", like.rstrip(",;")):
        return [cell.strip() for cell in re.split("[,;\t]", text.rstrip(",;"))]
    return text.split() if re.fullmatch(r"\S(?: +\S{1,3})+", like[:SAMPLE].strip()) else list(text)


def _width(row: str) -> int:
    return len(_rough_cells(row, like=row))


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
