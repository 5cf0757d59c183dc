"""Where a maze starts and ends: as the user says, as the file says, or by its shape."""

import re
from dataclasses import dataclass
from itertools import groupby, islice

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.reading import Hints
from mazeviz.problems.maze.formats.sketch import Sketch
from mazeviz.problems.maze.maze import WALL, Position, label

COORDINATES = r"[\s(\[]*(-?[0-9]{1,9})(?:\.0)?\s*[,;\s]\s*(-?[0-9]{1,9})(?:\.0)?[\s)\],;]*"


@dataclass
class Stated:
    """The endpoints that flags, settings and markers give. Either may be missing."""

    start: Position | None
    goals: list[Position]
    markers: str  # every symbol that marks an endpoint, even one that a flag overrules


def stated_endpoints(sketch: Sketch, hints: Hints, ground: str) -> Stated:
    """`ground` has the symbols that are known not to be markers."""
    flags = {"start": [] if hints.start is None else [hints.start], "goal": list(hints.goals)}
    positions: dict[str, list[Position]] = {"start": [], "goal": []}
    symbols = {"start": "", "goal": ""}
    for role, values in flags.items():
        written = [each for each in sketch.settings if each.key == role]
        for number, value in enumerate(values or [each.value for each in written]):
            try:
                meaning = _meaning(sketch, role, value)
            except MazevizError as error:
                origin = f"--{role} {value}" if values else written[number].place()
                raise MazevizError(f"{origin}: {error}") from None
            if isinstance(meaning, str):
                symbols[role] += meaning
            else:
                positions[role].append(meaning)
    taken = ground + "".join(symbols.values())
    markers = "".join(symbols.values())
    for role, customary in ("start", sketch.starts), ("goal", sketch.goals):
        free = "".join(symbol for symbol in customary if symbol not in taken)
        markers += free
        symbols[role] += "" if flags[role] else free
    starts = sorted({*positions["start"], *islice(sketch.find(symbols["start"]), 100)})
    if len(starts) > 1:
        raise sketch.error(
            starts[1],
            f"there are two starts, at {label(starts[0])} and {label(starts[1])}. "
            "Keep one, or choose with --start ROW,COL.",
        )
    goals = sorted({*positions["goal"], *sketch.find(symbols["goal"])})
    return Stated(starts[0] if starts else None, goals, markers)


def _meaning(sketch: Sketch, role: str, value: str) -> Position | str:
    """The position, or else the symbols, that this text names."""
    if found := re.fullmatch(COORDINATES, value[:200]):
        position = int(found[1]), int(found[2])
        if position not in sketch:
            raise MazevizError(
                f"the {role} {label(position)} is outside the {sketch.rows}×{sketch.cols} maze. "
                f"Rows are 0 to {sketch.rows - 1} and columns 0 to {sketch.cols - 1}."
            )
        return position
    if symbols := sketch.named(value):
        return symbols
    raise MazevizError(
        f"no cell holds {value[:40]!r}. Give the {role} as ROW,COL (from 0) or as a symbol."
    )


def complete(sketch: Sketch, terrain: bytes, stated: Stated) -> tuple[Position, list[Position]]:
    """Fill in a missing endpoint from the gaps in a closed border, or else from the corners."""
    start, goals = stated.start, stated.goals
    if start and goals:
        return start, goals
    gaps = _gaps(sketch, terrain)
    first, last = sketch.corners
    if gaps is not None or sketch.solid_corners:
        first, last = _outermost_open(sketch, terrain)
    doors = [min(gap) for gap in gaps or [] if start not in gap and not set(gap) & set(goals)]
    if start:
        return start, doors or [first if start == last else last]
    if goals:
        return doors[0] if doors else last if first in goals else first, goals
    if len(doors) == 1:
        return (first, doors) if doors[0] == last else (doors[0], [last])
    return (doors[0], doors[1:]) if doors else (first, [last])


def _gaps(sketch: Sketch, terrain: bytes) -> list[list[Position]] | None:
    """The openings in the border, each a run of cells; None if the border is not closed."""

    def is_wall(position: Position) -> bool:
        return terrain[position[0] * sketch.cols + position[1]] == WALL

    border = sketch.border()
    gaps = [list(run) for wall, run in groupby(border, is_wall) if not wall]
    if len(gaps) > 1 and not is_wall(border[0]) and not is_wall(border[-1]):
        gaps[0] += gaps.pop()  # one opening, round the first corner
    width = sum(map(len, gaps))
    narrow = width <= 2 or (4 * width <= len(border) and all(map(is_wall, sketch.corners)))
    return sorted(gaps, key=min) if border and len(gaps) <= 2 and narrow else None


def _outermost_open(sketch: Sketch, terrain: bytes) -> tuple[Position, Position]:
    """The first and last open cells, if there are two."""
    first = len(terrain) - len(terrain.lstrip(bytes([WALL])))
    last = len(terrain.rstrip(bytes([WALL]))) - 1
    if first >= last:
        return sketch.corners
    return divmod(first, sketch.cols), divmod(last, sketch.cols)
