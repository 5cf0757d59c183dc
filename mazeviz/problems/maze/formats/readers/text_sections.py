"""The lines of a text file, parted into the grid and what people write around it."""

import re
from itertools import pairwise

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.lines import UNKNOWN_LAYOUT, FileLine, split_lines, unquoted
from mazeviz.problems.maze.formats.readers.several import end_of_first
from mazeviz.problems.maze.formats.readers.skip_headers import around_grid, numbers_in, read_headers
from mazeviz.problems.maze.formats.symbol_grid import Setting, SymbolGrid
from mazeviz.text import count

SETTING = r"(?i)\s*(?:(?:#|//)\s*)?(?:(title|start|wall)|goal|end|exit)\s*:\s*"
IN_BRACKETS = r"\s*[\[({]([^\[\](){}]+)[\])}][\s,;]*$"  # a row, as a loop prints it


def split(text: str) -> tuple[list[FileLine], list[Setting], list[FileLine]]:
    """The lines of the first grid, the settings, and the other lines."""
    lines, settings = [], []
    for line in split_lines(text):
        if found := re.match(SETTING, line.text):
            value = line.part(found.end()).strip()
            settings.append(Setting((found[1] or "goal").lower(), unquoted(value.text), value))
        else:
            found = re.match(IN_BRACKETS, line.text)
            lines.append(line.part(*found.span(1)) if found else line)
    above, below = around_grid(filled := [line for line in lines if line.is_filled])
    hides_a_grid = sum(len(numbers_in(line.text)) > 2 for line in above) > 2
    if hides_a_grid or len(above + below) == len(filled):
        raise MazevizError(UNKNOWN_LAYOUT)
    if end := end_of_first(filled[len(above) : len(filled) - len(below)], above):
        return split(text[:end])
    top, bottom = above[-1].offset if above else -1, below[0].offset if below else len(text)
    if above and above[-1].text.endswith((",,", ";;")) and not numbers_in(above[-1].text):
        top = filled[len(above)].offset - 1  # in a spreadsheet, blank rows set a title apart
    return [line for line in lines if top < line.offset < bottom], settings, above + below


def omissions(grid: SymbolGrid, body: list[FileLine], others: list[FileLine]) -> list[str]:
    """Notes on the lines that were passed over."""
    words = sum(not numbers_in(line.text) for line in others)
    notes = [f"skipped {count(words, 'text line')}"] if words else []
    rows = [line for line in body if line.is_filled]
    ends = [a.source.count("\n", a.offset + len(a.text), b.offset) for a, b in pairwise(rows)]
    if (gaps := len(ends) - ends.count(1)) and grid.rows <= len(rows):
        notes.append(f"joined {gaps + 1} blocks across blank lines")
    return notes


def annotated(grid: SymbolGrid, settings: list[Setting], others: list[FileLine]) -> SymbolGrid:
    """The grid, with what the text around it says."""
    if grid.spelled(grid.cells[0]).upper() in ("9", "B", "D", "F", "11", "13", "15"):
        from mazeviz.problems.maze.formats.readers.cell_walls import from_hex_digits

        grid = from_hex_digits(grid) or grid  # the first cell has walls above it and to its left
    for setting in settings:  # where the format puts x first, its endpoints do
        is_pair = grid.x_first and setting.key in ("start", "goal")
        (grid.pairs if is_pair else grid.settings).append(setting._replace(name=setting.key))
    read_headers(grid, [line for line in others if numbers_in(line.text)])
    if words := [line for line in others if not numbers_in(line.text)]:
        from mazeviz.problems.maze.formats.readers.variables import read_variables

        read_variables(grid, words)
    return grid
