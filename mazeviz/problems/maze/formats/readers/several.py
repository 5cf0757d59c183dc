"""Where the first maze of a file ends. A stray blank line does not make one maze two."""

import re
from itertools import pairwise

from mazeviz.problems.maze.formats.lines import FileLine
from mazeviz.problems.maze.formats.readers.skip_headers import CELL_WORD, is_wordless, numbers_in
from mazeviz.problems.maze.formats.symbol_grid import MARKERS, START_MARKERS


def end_of_first(body: list[FileLine], above: list[FileLine]) -> int | None:
    """The offset just past its text, or None if the filled lines of `body` are one maze."""
    first, between, second = _two_blocks(body)
    if len(first) < 2 or len(second) < 2:
        return None
    ours, theirs = _markers(first), _markers(second)
    widths = {max(len(line.text.rstrip()) for line in block) for block in (first, second)}
    are_whole = len(widths) > 1 or len(first) == len(second) > 2 or (above and between)
    if not (ours & theirs & set(START_MARKERS) or (are_whole and ours == theirs)):
        return None
    # The second has as many lines above it as the first. The others follow the first, as endpoints.
    last = [*first, *between[: max(0, len(between) - len(above))]][-1]
    return last.source.find("\n", last.offset)


def _two_blocks(body: list[FileLine]) -> tuple[list[FileLine], list[FileLine], list[FileLine]]:
    """Two runs of rows, and the titles or sizes between them."""
    first, between, second = body[:1], list[FileLine](), list[FileLine]()
    top = body[0].text.strip()
    for before, line in pairwise(body):
        text = line.text.strip()
        is_heading = len(text) != len(top) and _is_size_or_title(text, top, bool(between))
        is_apart = line.source.count("\n", before.offset, line.offset) > 1
        if second and (is_heading or is_apart):
            break
        (between if is_heading else second if is_apart or between or second else first).append(line)
    return first, between, second


def _is_size_or_title(text: str, top: str, follows_one: bool) -> bool:
    is_size = numbers_in(text) and (follows_one or not set(text) <= set("01,; "))
    return bool(is_size) or (is_wordless(top) and not is_wordless(text))


def _markers(block: list[FileLine]) -> set[str]:
    text = re.sub(CELL_WORD, "", "".join(line.text for line in block))
    return {marker for marker in MARKERS if marker in text}
