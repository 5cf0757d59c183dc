"""JSON, and arrays pasted from Python, Java, C or numpy. They are parsed, never executed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mazeviz.errors import MazevizError
from mazeviz.formats import characters, matrix
from mazeviz.formats.lines import HEAD, LIMIT, MAX_LINES, Line, place
from mazeviz.formats.page import GOAL_WORDS, setting
from mazeviz.formats.rectangle import check_room
from mazeviz.formats.sketch import Setting, Sketch
from mazeviz.maze import MAX_SIDE

MAX_DEPTH = 32
MAX_ROW_LENGTH = 64 * MAX_SIDE  # one indented value a line
STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
COMMENT = r"(?://|#(?![ \t]*[,\]}]))[^\n]*+|/\*(?s:.{0,2000}?)\*/"
TOKEN = re.compile(
    rf"""[^\[\]{{}}()"'#/:=\\]*+(?:(?P<open>[\[{{(])|(?P<close>[\]}})])"""
    rf"""|(?P<assign>[:=]) *(?P<value>{STRING}|-?[0-9]+\b)?|{STRING}|{COMMENT}|\\?(?s:.))"""
)
FLAT = re.compile(rf"""(?:[^\[\]{{}}()"'#/]++|{STRING}|{COMMENT}|[#/])*+(?=[\]}})])""")
NAME = re.compile(r"""\b(\w++)["']?\s*+(?:\[\w*\]\s*)*+[:=][\w\s.!\[\]]*+$""")
TITLE_LINE = re.compile(r"(?i)(?:^|(?<=\n))[ \t]*title *:$")
BETWEEN_ROWS = re.compile(
    rf"(?:[\s,]++|{COMMENT}|new \w+ ?\[\]|\.toCharArray\(\)|list|vec!|(?:np\.)?array)*+"
)
GRID_NAME = re.compile("maze|grid|map|matrix|board|lab|cells|layout")
OTHER_NAME = re.compile("path|solution|route|visited|dir|moves|size|shape")


@dataclass
class Group:
    """A pair of brackets."""

    name: str  # of the variable or key that it is the value of
    start: int  # of the text inside
    stop: int = 0
    children: list["Group"] = field(default_factory=list)

    def walk(self) -> Iterator["Group"]:
        for child in self.children:
            yield child
            yield from child.walk()

    @property
    def is_endpoint(self) -> bool:
        return self.name in ("start", "goal", *GOAL_WORDS)


def read(text: str) -> Sketch | None:
    whole, settings = _brackets(text)
    grids = [group for group in whole.walk() if _is_grid(group, text)]
    grids = grids or _printed_rows(whole, text)
    if not grids:
        if re.match(r"""\s*(?:\{\s*["}]|\[\s*[\[\]{"])""", text):
            raise MazevizError("there is no grid in it. Give a list of rows: [[0, 1], [0, 0]].")
        return None
    grid = max(grids, key=lambda each: (bool(GRID_NAME.search(each.name)), each.stop - each.start))
    sketch = _from_lists(grid, text) if grid.children else _from_strings(grid, text)
    sketch.settings += [*settings, *_endpoints(whole, text)]
    if len(grids) > 1:
        sketch.notes.append(
            f"of {len(grids)} arrays, read the one at {place(text, grid.start - 1)}"
        )
    return sketch


def _brackets(text: str) -> tuple[Group, list[Setting]]:
    """The tree of brackets, and the settings met on the way. A row is passed in one stride."""
    stack, settings, position = [Group("", 0, len(text))], [], 0
    for _ in range(MAX_LINES):
        token = TOKEN.match(text, position, position + MAX_ROW_LENGTH)
        if not token:
            break
        position = token.end()
        if token["assign"]:
            sign = token.end("assign")
            if token["value"] and (key := _name_before(text, sign)) in ("title", "wall", "mud"):
                value = token["value"].strip("'")
                settings.append(setting(key, Line(value, text, token.start("value"))))
            if len(stack) == 1 and TITLE_LINE.search(text, max(sign - 60, 0), sign):
                position = text.find("\n", sign) % (len(text) + 1)  # it may hold any brackets
        elif token["open"]:
            stack.append(Group(_name_before(text, position - 1) or stack[-1].name, position))
            if len(stack) > MAX_DEPTH:
                raise _error(text, position, "brackets are nested too deeply. Give a list of rows.")
            if flat := FLAT.match(text, position, position + MAX_ROW_LENGTH):
                position = flat.end()
        elif token["close"] and len(stack) > 1:
            group = stack.pop()
            group.stop = position - 1
            if not re.match(r"[\w\]][\[(][\])]", text[max(group.start - 2, 0) : group.start + 1]):
                stack[-1].children.append(group)  # unlike the brackets of `int[]` or `call()`
    else:
        raise _error(text, position, f"there are too many rows. {LIMIT}")
    if len(stack) > 1 and position + MAX_ROW_LENGTH < len(text) and text[stack[1].start] in "[{":
        raise _error(text, stack[-1].start, f"this row is too long. {LIMIT}")
    if len(stack) > 2 or any(group.children for group in stack[1:]):
        raise _error(text, stack[-1].start, "this bracket is never closed. Paste the whole array.")
    return stack[0], settings


def _name_before(text: str, offset: int) -> str:
    """The variable or key whose value starts here, if there is one."""
    named = NAME.search(text, max(offset - 60, 0), offset)
    return named[1].lower() if named else ""


def _error(text: str, after: int, problem: str) -> MazevizError:
    return MazevizError(f"{place(text, after - 1)}: {problem}")


def _is_grid(group: Group, text: str) -> bool:
    """A list of flat lists, or a flat list of strings that are longer than a cell."""
    if group.is_endpoint or (OTHER_NAME.search(group.name) and not GRID_NAME.search(group.name)):
        return False
    is_call = text[group.start - 1] == "(" and len(group.children) < 2
    if is_call or _is_object(group, text):
        return False
    if group.children:
        rows = group.children
        return not any(row.children or _is_object(row, text) for row in rows) and not any(
            _holds_rows(row, text) for row in rows
        )
    return _holds_rows(group, text)


def _is_object(group: Group, text: str) -> bool:
    key = re.compile(rf"(?:\s++|{COMMENT})*+(?:{STRING}|\w+)\s*[:=]")
    return bool(key.match(text, group.start, group.stop))


def _holds_rows(group: Group, text: str) -> bool:
    first_two = re.compile(f"{BETWEEN_ROWS.pattern}({STRING})" * 2)
    found = first_two.match(text, group.start, min(group.stop, group.start + MAX_ROW_LENGTH))
    return bool(found and not re.fullmatch(r"\\u\w{4}|[01]\.0|.?", found[1][1:-1]))


def _printed_rows(whole: Group, text: str) -> list[Group]:
    """Rows in brackets, as a loop prints them, with no brackets around them all."""
    first = re.compile(r"(?m)^[ \t]*[\[{(]").search(text, 0, HEAD)
    rows = [row for row in whole.children if first and first.end() <= row.start < row.stop]
    flat = not any(row.children or _is_object(row, text) for row in rows)
    if (
        not rows
        or not flat
        or 2 * sum(row.stop - row.start + 2 for row in rows) <= len(text.strip())
    ):
        return []
    return [Group("", rows[0].start - 1, rows[-1].stop + 1, rows)]


def _from_lists(grid: Group, text: str) -> Sketch:
    rows = grid.children
    check_room(Line("", text, rows[: MAX_SIDE + 1][-1].start), len(rows), 1)
    gaps = zip(
        [grid.start, *(row.stop + 1 for row in rows)],
        [*(row.start - 1 for row in rows), grid.stop],
        strict=True,
    )
    for start, stop in gaps:
        _check_between(text, start, stop)
    lines = [_without_comments(row, text) for row in rows]
    if all(re.fullmatch(STRING, line.text) for line in lines):
        return characters.from_lines([_unquoted(line) for line in lines], exact=True)
    separator = "," if any("," in line.text for line in lines) else " "
    if separator == " ":  # numpy prints a blank cell as ' '
        lines = [line._replace(text=line.text.replace("' '", "'' ")) for line in lines]
    return matrix.from_lines(lines, separator, exact=True)


def _check_between(text: str, start: int, stop: int) -> None:
    allowed = BETWEEN_ROWS.match(text, start, stop)
    if allowed and allowed.end() < stop:
        raise _error(text, allowed.end() + 1, "expected a row here. Write every row out in full.")


def _without_comments(row: Group, text: str) -> Line:
    line = Line("", text, row.start)
    if row.stop - row.start > MAX_ROW_LENGTH:
        raise line.error(f"this row is too long. {LIMIT}")
    inside = text[row.start : row.stop]
    if "/*" in inside or ("\n" in inside and re.search(r"""(?<!["'])(?:#|//)""", inside)):
        inside = re.sub(f"({STRING})|{COMMENT}", lambda it: it[1] or " " * len(it[0]), inside)
    return line._replace(text=inside).strip(", \t\n")


def _from_strings(grid: Group, text: str) -> Sketch:
    lines, position = [], grid.start
    for found in re.compile(f"({STRING})|{COMMENT}").finditer(text, grid.start, grid.stop):
        if found[1]:
            _check_between(text, position, found.start())
            lines.append(_unquoted(Line(found[1], text, found.start())))
            check_room(lines[-1], len(lines), len(lines[-1].text) // 3)
            position = found.end()
    _check_between(text, position, grid.stop)
    separator = matrix.separator_of(lines)
    return matrix.from_lines(lines, separator) if separator else characters.from_lines(lines, True)


def _unquoted(string: Line) -> Line:
    inside = string.part(1, -1)
    return inside._replace(text=matrix.unescaped(inside.text).removesuffix("\n"))


def _endpoints(whole: Group, text: str) -> Iterator[Setting]:
    """`"start": [0, 2]`, `end = (4, 4)`, `"goals": [[1, 1], [3, 0]]` or `{"x": 2, "y": 0}`."""
    for group in whole.walk():
        if group.is_endpoint and not group.children:
            value = Line(text[group.start : group.stop], text, group.start)
            axes = dict(re.findall(r"\b([rcxy])[a-z]*\W*?(-?\d+)", value.text))
            if len(axes) == 2:
                row, col = axes.get("r", axes.get("y")), axes.get("c", axes.get("x"))
                value = value._replace(text=f"{row},{col}")
            yield setting(group.name, value._replace(text=value.text.replace('"', "").strip()))
