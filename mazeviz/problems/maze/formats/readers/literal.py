"""JSON, and arrays pasted from Python, Java, C or numpy. They are parsed, never executed."""

import re
from itertools import islice

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.lines import UNKNOWN_LAYOUT, FileLine, error_at, unquoted
from mazeviz.problems.maze.formats.readers import cell_walls, characters, matrix, text_sections
from mazeviz.problems.maze.formats.readers.brackets import COMMENT, STRING, Group, scan
from mazeviz.problems.maze.formats.readers.rectangle import check_room
from mazeviz.problems.maze.formats.readers.variables import ENDPOINT
from mazeviz.problems.maze.formats.symbol_grid import SymbolGrid
from mazeviz.problems.maze.maze import MAX_SIDE

BETWEEN = rf"(?:[\s,]++|{COMMENT}|new \w+ ?\[\]|\.toCharArray\(\)|list|vec!|(?:np\.)?array)*+"
HEADER = r"(?m)^[0-9][0-9, \t]*(?=\n)"
GRID_NAME = re.compile("maze|grid|map|matrix|board|lab|cells|layout")
OTHER_NAME = re.compile("path|solution|route|visited|dir|moves|size|shape")


def read(text: str) -> SymbolGrid | None:
    whole = scan(text)
    arrays = [group for group in whole.walk() if _is_grid(group) or _cell_objects(group)]
    if not arrays and re.match(r"\s*[\[{][^\n\[\]{}]*[\]}],? *[\[{]", text):
        arrays = [whole]  # rows on one line, with no brackets around them all
    if not arrays:
        if len(whole.children) == 1 and re.match(r"""\s*(?:\{\s*["}]|\[\s*[\[\]{"])""", text):
            raise MazevizError(UNKNOWN_LAYOUT)
        return None
    array = max(arrays, key=lambda it: (bool(GRID_NAME.search(it.name)), it.stop - it.start))
    array = next(it for it in arrays if _family(it) == _family(array))
    if cells := _cell_objects(array):
        texts = [[cell.inside().text for cell in row] for row in cells]
        is_thin = len(cell_walls.fields(texts[0][0], cell_walls.SIDES)) == 4
        grid = cell_walls.from_objects(texts) if is_thin else cell_walls.from_blocks(texts)
    else:
        grid = _from_lists(array) if array.children else _from_strings(array)
        place = FileLine("", text, array.start - 1).place()
        grid.notes += [f"of {len(arrays)} arrays, read the one at {place}"] if arrays[1:] else []
    before, after = (
        FileLine(text[: array.start], text, 0),
        FileLine(text[array.stop :], text, array.stop),
    )
    headers = [before.part(*line.span()) for line in re.finditer(HEADER, before.text[:60])]
    return text_sections.annotated(grid, [], [*headers, before, after])


def _family(array: Group) -> object:
    """What several mazes share: a name such as maze1 and maze2, or a list that holds them."""
    before = array.text[max(0, array.start - 80) : array.start - 1]
    is_maze = GRID_NAME.search(array.name) or re.search(r"(?:\[|\]\s*,)\s*$", before)
    return array.name.rstrip("0123456789") if is_maze and len(array.children) != 1 else array.start


def _is_grid(group: Group) -> bool:
    """A list of flat lists, or a flat list of strings that are longer than a cell."""
    is_other = OTHER_NAME.search(group.name) and not GRID_NAME.search(group.name)
    is_call = group.bracket == "(" and len(group.children) < 2
    if is_other or is_call or _is_object(group) or ENDPOINT.fullmatch(group.name.replace("_", "")):
        return False
    rows = [*map(_unwrapped, group.children)]
    if rows and group.text.count(",", rows[0].start, rows[0].stop) == 1:
        if re.search("wall|obstacle|block|edge", group.name) or rows[0] is not group.children[0]:
            return False  # a list of positions
    is_nested = any(row.children or _is_object(row) or _holds_rows(row) for row in rows)
    starts_with_a_row = group.match(BETWEEN + r"[\[{(]")  # unlike a block of code
    return bool(starts_with_a_row and not is_nested) if rows else _holds_rows(group)


def _cell_objects(group: Group) -> list[list[Group]]:
    """Its rows, if it is a list of objects with flags for walls, or a list of such lists."""
    rows = [row.children for row in group.children if row.bracket == "["] or [group.children]
    is_small = group.bracket == "[" and rows[0] and rows[0][0].stop - rows[0][0].start < 1000
    first = rows[0][0].inside().text if is_small else ""
    is_block = rows[0] is not group.children and cell_walls.fields(first, ["wall"])
    return rows if is_block or len(cell_walls.fields(first, cell_walls.SIDES)) == 4 else []


def _is_object(group: Group) -> bool:
    return bool(group.match(rf"(?:\s++|{COMMENT})*+(?:{STRING}|\w+)\s*[:=]"))


def _holds_rows(group: Group) -> bool:
    found = group.match(f"{BETWEEN}({STRING}){BETWEEN}{STRING}")
    return bool(found and not re.fullmatch(r"\\u\w{4}|[01]\.0|.?", found[1][1:-1]))


def _unwrapped(row: Group) -> Group:
    """The row inside an object such as {"cells": [0, 1]} or {"row": "#.#"}."""
    if string := row.match(rf"\s*(?:{STRING}|\w+)\s*:\s*({STRING})\s*$"):
        return Group(row.text, row.name, *string.span(1))
    return row.children[0] if len(row.children) == 1 and _is_object(row) else row


def _from_lists(array: Group) -> SymbolGrid:
    _check_between(array, [(row.start - 1, row.stop + 1) for row in array.children])
    lines = [_without_comments(_unwrapped(row).inside()) for row in array.children]
    if all(re.fullmatch(STRING, line.text) for line in lines):
        return characters.from_lines([*map(_unquoted, lines)], exact=True)
    separator = "," if any("," in line.text for line in lines) else " "
    if separator == " ":  # numpy prints a blank cell as ' '
        lines = [line._replace(text=line.text.replace("' '", "'' ")) for line in lines]
    return matrix.from_lines(lines, separator, exact=True)


def _from_strings(array: Group) -> SymbolGrid:
    tokens = re.compile(f"({STRING})|{COMMENT}").finditer(array.text, array.start, array.stop)
    spans = [found.span() for found in islice(tokens, 10 * MAX_SIDE) if found[1]]
    _check_between(array, spans)
    lines = [
        _unquoted(FileLine(array.text[start:stop], array.text, start)) for start, stop in spans
    ]
    separator = matrix.separator_of(lines)
    return matrix.from_lines(lines, separator) if separator else characters.from_lines(lines, True)


def _check_between(array: Group, rows: list[tuple[int, int]]) -> None:
    """Nothing but commas and the like may stand between the rows, which are given as spans."""
    position = array.start
    for number, (start, stop) in enumerate([*rows, (array.stop, array.stop)]):
        check_room(FileLine("", array.text, start), number, (stop - start) // 64)
        allowed = re.compile(BETWEEN).match(array.text, position, start)
        if allowed and allowed.end() < start:
            raise error_at(array.text, allowed.end(), "expected a row here. Write each in full.")
        position = stop


def _without_comments(row: FileLine) -> FileLine:
    if "/*" in row.text or ("\n" in row.text and re.search(r"""(?<!["'])(?:#|//)""", row.text)):
        bare = re.sub(f"({STRING})|{COMMENT}", lambda it: it[1] or " " * len(it[0]), row.text)
        row = row._replace(text=bare)
    return row.strip(", \t\n")


def _unquoted(string: FileLine) -> FileLine:
    text = unquoted(f'"{string.text[1:-1]}"').strip('"').removesuffix("\n")
    return FileLine(text, string.source, string.offset + 1)
