"""JSON, and arrays pasted from Python, Java, C or numpy. They are parsed, never executed."""

import re
from collections.abc import Iterator

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats import characters, matrix
from mazeviz.problems.maze.formats.brackets import (
    COMMENT,
    ENDPOINTS,
    MAX_ROW_LENGTH,
    STRING,
    Group,
    scan,
)
from mazeviz.problems.maze.formats.lines import HEAD, LIMIT, Line, error_at, place
from mazeviz.problems.maze.formats.page import setting
from mazeviz.problems.maze.formats.rectangle import check_room
from mazeviz.problems.maze.formats.sketch import Setting, Sketch
from mazeviz.problems.maze.maze import MAX_SIDE

BETWEEN_ROWS = re.compile(
    rf"(?:[\s,]++|{COMMENT}|new \w+ ?\[\]|\.toCharArray\(\)|list|vec!|(?:np\.)?array)*+"
)
GRID_NAME = re.compile("maze|grid|map|matrix|board|lab|cells|layout")
OTHER_NAME = re.compile("path|solution|route|visited|dir|moves|size|shape")


def read(text: str) -> Sketch | None:
    whole, settings = scan(text)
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


def _is_grid(group: Group, text: str) -> bool:
    """A list of flat lists, or a flat list of strings that are longer than a cell."""
    if group.name in ENDPOINTS or (
        OTHER_NAME.search(group.name) and not GRID_NAME.search(group.name)
    ):
        return False
    is_call = text[group.start - 1] == "(" and len(group.children) < 2
    if is_call or _is_object(group, text):
        return False
    if group.children:
        rows = group.children
        are_pairs = text.count(",", rows[0].start, rows[0].stop) == 1
        if are_pairs and re.search("wall|obstacle|block|edge", group.name):
            return False  # a list of positions
        return not any(
            row.children or _is_object(row, text) or _holds_rows(row, text) for row in rows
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
        raise error_at(text, allowed.end(), "expected a row here. Write every row out in full.")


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
        if group.name in ENDPOINTS and not group.children:
            value = Line(text[group.start : group.stop], text, group.start)
            axes = dict(re.findall(r"\b([rcxy])[a-z]*\W*?(-?\d+)", value.text))
            if len(axes) == 2:
                row, col = axes.get("r", axes.get("y")), axes.get("c", axes.get("x"))
                value = value._replace(text=f"{row},{col}")
            yield setting(group.name, value._replace(text=value.text.replace('"', "").strip()))
