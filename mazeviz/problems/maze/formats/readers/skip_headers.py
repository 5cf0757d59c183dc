"""Telling a grid's rows from the titles, remarks and lines of numbers around them."""

import re
from collections import Counter
from collections.abc import Sequence

from mazeviz.problems.maze.formats.lines import FileLine
from mazeviz.problems.maze.formats.symbol_grid import MARKERS, Setting, SymbolGrid
from mazeviz.text import count

DECORATION = r"""\s*(?:```.*|\"+[\\;,]?|'{3}\\?|sep=.|={3,})\s*$"""
NUMBER, GAP = "(?:0|[1-9][0-9]{0,3})", r'(?:[\s,;"()]++|\s*[x×]\s*)'
NUMBERS = rf"""[\s"(]*{NUMBER}(?:{GAP}{NUMBER}(?:(?:{GAP}{NUMBER}){{2}}){{,2}})?[\s,;")]*$"""
WORD = r"(?:[^\W\d_]|\ufffd){2,}"
CELL_WORD = "(?i)true|false|(?:tru|fals?)$|^(?:start|end|goal|exit),|,(?:start|end|goal|exit)"
SAMPLE = 200  # a glance at this many lines, or characters of a line, tells what they are like


def around_grid(lines: list[FileLine]) -> tuple[list[FileLine], list[FileLine]]:
    """Of lines that are not blank, those above the grid and those below it."""
    if lines and re.fullmatch("[#.~SG]+", lines[0].text + lines[-1].text):
        return [], []  # as we write it
    has_tabs = any("\t" in line.text.strip() for line in lines[:SAMPLE])
    texts = [line.text.strip(" " if has_tabs else None) for line in lines]
    sample = [text for text in texts[:SAMPLE] if not re.match(DECORATION, text)]
    rows = _Rows([*filter(is_wordless, sample)] or sample or [""])
    longest = max([0, *(len(it.text) for it in lines[:SAMPLE] if is_wordless(it.text))])

    def is_row(at: int) -> bool:  # in a drawing of 1s and spaces, even if it looks like numbers
        is_drawn = len(lines[at].text) == longest and re.fullmatch("[1 ]+|[0 ]+", texts[at])
        return bool(is_drawn) or rows.include(texts[at])

    end = len(lines)
    if end > 2 and re.fullmatch("[NESW]+", texts[-1]) and "," in texts[-2] and "," not in texts[0]:
        end -= 1  # a solution, after the endpoints
    first = next(filter(is_row, range(end)), end)
    last = next(filter(is_row, reversed(range(first, end))), first - 1) + 1
    # A line such as "0 1" is a row cut short, unless the other numbers show that it is not.
    outside = [*range(first), *range(last, len(lines))]
    headers = {at: sorted(numbers_in(texts[at])) for at in outside if numbers_in(texts[at])}
    size, larger = ([[n], sorted([n, rows.width])] for n in (last - first, last - first + 1))
    sizes = [at for at in headers if headers[at] in size + larger and headers[at][-1] > 1]
    short = [at for at in headers if at not in sizes and rows.could_hold(texts[at])]
    are_endpoints = [*map(len, headers.values())] == [2, 2] and max(headers) == min(headers) + 1
    lacks_a_row = sizes and headers[sizes[0]] in larger and headers[sizes[0]] != [rows.width]
    if short and (lacks_a_row or (len(short) == len(headers) and not are_endpoints)):
        first, last = min(first, short[0]), max(last, short[-1] + 1)
    return lines[:first], lines[last:]


class _Rows:
    """What the rows of a grid look like."""

    def __init__(self, sample: list[str]) -> None:
        widths = {row: len(_cells(row, like=row)) for row in sample}
        votes = Counter(widths[row] for row in sample)
        surest = [row for row in widths if not numbers_in(row)] or sample
        self.typical = max(surest, key=lambda row: (votes[widths[row]] * widths[row], len(row)))
        self.width = widths[self.typical]
        digits = "0123" if re.search(f"[0-9,;\t]|^[{MARKERS} ]+$", self.typical) else ""
        rows = [r for r in widths if not numbers_in(r) or (digits and widths[r] == self.width)]
        self.alphabet = set("SG").union(*map(_glance, rows))
        self.symbols = set(digits).union(*(_cells(row[:SAMPLE], self.typical) for row in rows))

    def could_hold(self, text: str) -> bool:
        return self.symbols.issuperset(_cells(text, self.typical))

    def include(self, text: str) -> bool:
        """Whether this is a row. One with a mistake must be, so that it is reported."""
        cells = _cells(text, self.typical)
        is_as_wide = len(cells) == self.width
        if numbers := numbers_in(text):
            is_padded_size = text.endswith(",,") and self.width in numbers and self.width > 3
            return is_as_wide and self.could_hold(text) and not is_padded_size
        letters = "".join(re.findall(WORD, _glance(text)))
        foreign = [each for each in letters if each not in self.alphabet and each not in "XOxoW"]
        if "\ufffd" not in foreign and (len(set(foreign)) < 2 or 2 * len(foreign) < len(letters)):
            return not re.match(DECORATION, text)
        if text.isalpha():
            ground = set(text) - set(MARKERS)
            return is_as_wide and (not ground or bool(ground & self.alphabet))
        before_words = re.split(WORD, text, maxsplit=1)[0][: len(self.typical)]
        if len(before_words) == len(self.typical) > 2 and self.alphabet.issuperset(before_words):
            return True  # a whole row, with a remark after it
        familiar = sum(bool(cell) and self.alphabet.issuperset(cell) for cell in cells)
        return (is_as_wide or " " not in text) and 2 * familiar >= len(cells)


def numbers_in(text: str) -> list[int]:
    """Those of a line that could be a header: one number, or up to three pairs."""
    return [*map(int, re.findall("[0-9]+", text))] if re.match(NUMBERS, text) else []


def read_headers(grid: SymbolGrid, lines: list[FileLine]) -> None:
    """Take the size, the start and the goal from lines of numbers."""
    rows = [numbers_in(line.text) for line in lines]
    lone = [row[0] for row in rows if len(row) == 1]  # an odd one out is a size, or a count
    numbers = lone[len(lone) % 2 :] + [number for row in rows if len(row) > 1 for number in row]
    pairs = list(zip(numbers[::2], numbers[1::2], strict=True))
    halved = grid.rows // 2, grid.cols // 2  # not counting the walls between cells
    sizes = [(grid.rows, grid.cols), *([halved] if grid.thin_walls or len(pairs) != 2 else [])]
    for a, b in pairs[:1]:
        if (a, b) in sizes or (b, a) in sizes or not ((a, b) in grid or (b, a) in grid):
            grid.x_first = (b, a) in sizes if a != b else grid.x_first
            del pairs[0]
    for role, (a, b) in zip(("start", "goal"), pairs, strict=False):
        grid.pairs.append(Setting(role, f"{a},{b}" if len(pairs) < 3 else "", lines[0]))
    if lines:
        grid.notes.append(f"{'read' if pairs else 'skipped'} {count(len(lines), 'header line')}")


def _glance(text: str) -> str:
    """The start of a line, with the only words that are cells made digits."""
    return re.sub(CELL_WORD, "0", text[:SAMPLE])


def is_wordless(text: str) -> bool:
    """Rows such as XOOX hold letters too, but a word has more kinds of them."""
    words = re.findall(WORD, _glance(text))
    return not any(len(set(word.lower())) >= (3 if word.isascii() else 2) for word in words)


def _cells(text: str, like: str) -> Sequence[str]:
    """Roughly: enough to compare a line with a row."""
    if re.search("[,;\t]", like.rstrip(",;")) or like.endswith((",,", ";;")):
        return re.split(" *[,;\t] *", text)
    is_spaced = re.fullmatch(r"\S(?: \S)+|(?:[-+.\de]+ +)+[-+.\de]+", like[:SAMPLE].strip(" ,;"))
    return text.split() if is_spaced else text
