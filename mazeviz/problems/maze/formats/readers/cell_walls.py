"""Mazes that give the four walls of each cell. Every post, wall and cell becomes a block."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from statistics import mode

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.lines import HEAD, LIMIT, UNKNOWN_LAYOUT, error_at
from mazeviz.problems.maze.formats.symbol_grid import SymbolGrid
from mazeviz.problems.maze.maze import MAX_SIDE, label

SIDES = {"north|n|top|up": (-1, 0), "east|e|right": (0, 1)}
SIDES |= {"south|s|bottom|down": (1, 0), "west|w|left": (0, -1)}
BLOCK_FLAGS = {"S": "start|entrance|entry", "G": "goal|end|exit|finish", "#": "wall"}
WalledCell = tuple[int, int, Sequence[bool]]  # its row, its column, and which sides are walls
COLUMNS = {side.lower(): rf"(?P<{side}>[01])(?:\.0*)?(?:[eE]\+?0+)?" for side in "NESW"}
COLUMNS["cell"] = r"\( *(?P<row>[0-9]{1,9}) *[,;] *(?P<col>[0-9]{1,9}) *\)"
OTHER_COLUMN, SEPARATOR = r'(?:(?<=")[^"\n]*+|[^,;\t\n]*+)', r'[ "]*[,;\t][ "]*'
FIELD = (
    r"""(?i)\b(?:has_?|is_?)?(?:wall_?|pos_?)?(?:{})(?:_?wall)?["']?\s*:\s*(true|false|\d{{1,9}})"""
)


def from_cells(cells: Iterable[WalledCell], first: int = 0) -> SymbolGrid:
    """`first` is the number of the first row and column."""

    def locate(position: tuple[int, int]) -> str:
        return f"cell ({position[0] // 2 + first}, {position[1] // 2 + first})"

    height = width = 3
    unknown, corridor, wall = b"?.#"
    blocks: dict[int, bytearray] = defaultdict(lambda: bytearray([unknown]) * MAX_SIDE)
    for down, across, walls in cells:
        here = row, col = 2 * (down - first) + 1, 2 * (across - first) + 1
        height, width = max(height, row + 2), max(width, col + 2)
        if min(here) < 0 or max(height, width) > MAX_SIDE or blocks[row][col] != unknown:
            raise MazevizError(f"{locate(here)} is listed twice or is out of range. {LIMIT}")
        blocks[row][col] = corridor
        for (down, across), is_wall in zip(SIDES.values(), walls, strict=True):
            if blocks[row + down][col + across] == (corridor if is_wall else wall):
                raise MazevizError(f"{locate(here)} and a neighbour disagree. Correct their wall.")
            blocks[row + down][col + across] = wall if is_wall else corridor
    for row in range(1, height, 2):
        if (col := blocks[row][1:width:2].find(unknown)) >= 0:
            raise MazevizError(f"{locate((row, 2 * col))} is missing. Add it.")
    symbols = b"".join(blocks[row][:width] for row in range(height)).decode()
    return SymbolGrid(height, width, symbols.replace("?", "#"), locate, "#", ".", thin_walls=True)


def read(text: str) -> SymbolGrid | None:
    """The CSV files of the pyamaze package: a line a cell, with a 1 for each open side."""
    for header in re.finditer(r"(?im)^.{0,200}\bcell\b.{0,200}$", text[:HEAD]):
        columns = re.split(SEPARATOR, header[0].strip(' \t",;').lower())
        if all(columns.count(name) == 1 for name in COLUMNS):
            return replace(from_cells(_records(text, header.end(), columns), 1), backwards=True)
    return None


def _records(text: str, position: int, columns: list[str]) -> Iterator[WalledCell]:
    fields = SEPARATOR.join(COLUMNS.get(name, OTHER_COLUMN) for name in columns)
    record = re.compile(rf"""[\s",;`]*+(?:{fields}(?![\w.])|(?P<stray>.))""")
    while found := record.match(text, position):
        position = found.end()
        if found["stray"]:
            raise error_at(text, position - 1, 'expected a line such as "(1, 2)",1,0,0,1.')
        yield int(found["row"]), int(found["col"]), [found[side] == "0" for side in "NESW"]


def from_hex_digits(grid: SymbolGrid) -> SymbolGrid | None:
    """A digit a cell, the sum of its walls: N 1, E 2, S 4, W 8. An outer wall gives it away."""
    sums = {text: n for n in range(16) for text in (f"{n}", f"{n:X}", f"{n:x}")}
    if len(grid.symbols) < 2 or not all(grid.spelled(each) in sums for each in grid.symbols):
        return None
    walls = {s: [bool(sums[grid.spelled(s)] & bit) for bit in (1, 2, 4, 8)] for s in grid.symbols}
    cells, cols = grid.cells, grid.cols
    edges = cells[:cols], cells[cols - 1 :: cols], cells[-cols:], cells[::cols]
    gaps = sum(not walls[each][side] for side, edge in enumerate(edges) for each in edge)
    if gaps > min(2, len(cells) // 4):
        return None
    found = from_cells((*divmod(at, cols), walls[each]) for at, each in enumerate(cells))
    return replace(found, x_first=True)


def from_objects(rows: list[list[str]]) -> SymbolGrid:
    """Cells such as `north: true, east: false, ...`. In a single list, each says where it is."""
    cells: list[WalledCell] = []
    for row, objects in enumerate(rows):
        for col, text in enumerate(objects):
            given = fields(text, ["row|r|y", "column|col|c|x"]) if len(rows) == 1 else []
            down, across = given if len(given) == 2 else (row, col)
            cells.append((down, across, [*map(bool, fields(text, SIDES))]))
    if any(len(flags) != 4 for _, _, flags in cells):
        raise MazevizError(UNKNOWN_LAYOUT)
    try:
        return _walled_in(cells)
    except MazevizError:  # some programs list the columns
        return replace(_walled_in([(col, row, flags) for row, col, flags in cells]), x_first=True)


def from_blocks(rows: list[list[str]]) -> SymbolGrid:
    """Rows of cells such as `wall: false, start: true`."""
    if len(set(map(len, rows))) > 1:
        raise MazevizError("its rows differ in length. Give each the same number of cells.")
    cells = "".join(
        next((symbol for symbol, name in BLOCK_FLAGS.items() if any(fields(text, [name]))), ".")
        for row in rows
        for text in row
    )
    return SymbolGrid(len(rows), len(rows[0]), cells, lambda at: f"cell {label(at)}", "#", ".")


def _walled_in(cells: list[WalledCell]) -> SymbolGrid:
    """A flag may mean a wall or a way through. The top row, under the outer wall, tells which."""
    wall = mode([cells[0][2][3], *(flags[0] for row, _, flags in cells if row == 0)])
    return from_cells((row, col, [flag == wall for flag in flags]) for row, col, flags in cells)


def fields(text: str, names: Iterable[str]) -> list[int]:
    """Those of these fields that an object has."""
    values = [found[1].lower() for name in names if (found := re.search(FIELD.format(name), text))]
    return [int({"true": 1, "false": 0}.get(value, value)) for value in values]
