"""Where a maze starts and ends: as the user says, as the file says, or by its shape."""

import re
from itertools import groupby, islice
from shlex import quote
from typing import NamedTuple

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.lines import UNKNOWN_LAYOUT
from mazeviz.problems.maze.formats.reading import Hints
from mazeviz.problems.maze.formats.symbol_grid import MARKERS, Setting, SymbolGrid
from mazeviz.problems.maze.maze import MUD, OPEN, WALL, Position, label

COORDINATES = r"[\s(\[']*(-?[0-9]{1,9})(?:\.0)?[,;\s']+(-?[0-9]{1,9})(?:\.0)?[\s)\],;']*"


class Stated(NamedTuple):
    """The endpoints that flags, settings and markers give. Either may be missing."""

    start: Position | None
    goals: list[Position]
    markers: str  # every symbol that marks an endpoint, even one that a flag overrules


def stated_endpoints(grid: SymbolGrid, hints: Hints, ground: str, terrain: bytes = b"") -> Stated:
    """`ground` has the symbols that are known not to be markers."""
    flags = {"start": [] if hints.start is None else [hints.start], "goal": list(hints.goals)}
    values = {role: flags[role] or grid.said(role) for role in flags}
    given = {role: _cells_named(grid, role, values[role], bool(flags[role])) for role in flags}
    named = "".join(grid.named(it) for role in flags for it in values[role] if not _pair(it))
    usual = {"start": grid.starts, "goal": grid.goals}
    free = {role: "".join(it for it in usual[role] if it not in ground + named) for role in flags}
    marked = {"start": {*islice(grid.find(free["start"]), 100)}, "goal": {*grid.find(free["goal"])}}

    # Markers make up for a formula, and for numbers that nothing says are endpoints.
    known = [role for role in flags if given[role] or marked[role]]
    pairs = [it for it in grid.pairs if not flags[it.key] and (it.name or len(known) < 2)]
    pairs = [it for it in pairs if _pair(it.value) or it.key not in known]
    for pair, position in zip(pairs, _placed(grid, pairs, terrain), strict=False):
        given[pair.key].add(position)

    # E may be an entrance, and 2 a goal. A file that names its wall uses 2 and 3 as we do.
    sure = set("SG23" if grid.said("wall") else "SG") - set(named)
    for role, other in ("start", "goal"), ("goal", "start"):
        taken = {at for at in given[role] if grid[at] in usual[other] and grid[at] not in sure}
        marked[other] -= taken
        if taken and not marked[other] and not given[other]:
            marked[other], marked[role] = marked[role] - given[role], set()

    starts, goals = (sorted(given[it] if flags[it] else given[it] | marked[it]) for it in flags)
    if len(starts) > 1 and not hints.walls and len(grid.symbols - set(MARKERS)) > 3:
        raise MazevizError(UNKNOWN_LAYOUT)  # too much is unexplained for --start to be the cure
    if len(starts) > 1:
        problem = f"there are two starts, at {label(starts[0])} and {label(starts[1])}."
        raise grid.error(starts[1], f"{problem} Keep one, or choose with --start ROW,COL.")
    for role, other in ("start", "goal"), ("goal", "start"):
        # Where a file has its own symbol for one endpoint, as D for départ, S may be the other.
        is_foreign = any(set(grid.named(it)) - set(MARKERS) for it in flags[other] if not _pair(it))
        own = {grid[at] for at in marked[role] - given[role]}
        is_plain = given[role] or own & set("SG")
        spare = {grid[at] for at in marked[other]} if is_foreign and not is_plain else set()
        if (spare or len(own) > 1) and not flags[role]:
            kinds = sorted(own | spare)
            cure = ", ".join(f"--{role} {quote(kind)}" for kind in kinds) + f" or --{role} ROW,COL"
            raise MazevizError(f"{' or '.join(kinds)} could be the {role}. Choose with {cure}.")
    return Stated(starts[0] if starts else None, goals, named + free["start"] + free["goal"])


def _pair(text: str) -> Position | None:
    found = re.fullmatch(COORDINATES, text[:200])
    return (int(found[1]), int(found[2])) if found else None


def _cells_named(grid: SymbolGrid, role: str, values: list[str], by_flag: bool) -> set[Position]:
    """Each value is a position or a symbol."""
    cells: set[Position] = set()
    for value in values:
        if (position := _pair(value)) and position not in grid:
            problem = f"the {role} {label(position)} is outside the {grid.rows}×{grid.cols} maze"
        elif position or grid.named(value):
            cells.update([position] if position else grid.find(grid.named(value)))
            continue
        else:
            problem = f"no cell holds {value[:40]!r}"
        lines = (it.line for it in grid.settings if it[:2] == (role, value))
        origin = f"--{role} {value}" if by_flag else next(lines).place()
        raise MazevizError(f"{origin}: {problem}. Give --{role} a ROW,COL (from 0) or a symbol.")
    return cells


def _placed(grid: SymbolGrid, pairs: list[Setting], terrain: bytes) -> list[Position]:
    """The cells meant, as row,col or as x,y. Until there is terrain, doubt gives none."""

    def fit(cells: list[Position]) -> bool:
        if terrain:
            return all(terrain[row * grid.cols + col] != WALL for row, col in cells)
        return grid.x_first is not None or len({grid[at] for at in cells} - set(MARKERS)) < 2

    numbers = [_pair(pair.value) or (-1, -1) for pair in pairs]
    numbers = [(2 * a + 1, 2 * b + 1) for a, b in numbers] if grid.thin_walls else numbers
    turned = [(b, a) for a, b in numbers]
    orders = [turned, numbers] if grid.x_first else [numbers, turned]
    inside = [cells for cells in orders if all(at in grid for at in cells)]
    fitting = [*filter(fit, inside)]
    fitting = [cells for cells in fitting if any(grid[at] in MARKERS for at in cells)] or fitting
    if orders[0] in inside and (grid.said("mud") or (not fitting and pairs[0].name)):
        return orders[0]  # on a wall, perhaps. Our own JSON, which names its mud, is exact.
    if fitting and (grid.x_first is not None or fitting[0] == fitting[-1]):
        return fitting[0]
    if not terrain:
        return []
    pairs = [pair for pair in pairs if not _pair(pair.value)] or pairs
    what = f"`{pairs[0].name}`" if pairs[0].name else "these numbers"
    problem = f"{what} fit both as row,col and as x,y" if fitting else f"cannot place {what}"
    cure = " and ".join(dict.fromkeys(f"--{pair.key} ROW,COL" for pair in pairs))
    raise pairs[0].line.error(f"{problem} in the {grid.rows}×{grid.cols} maze. Give {cure}.")


def complete(grid: SymbolGrid, terrain: bytes, stated: Stated) -> tuple[Position, list[Position]]:
    """Fill in a missing endpoint from the gaps in a closed border, or else from the corners."""
    start, goals, _ = stated
    if start and goals:
        return start, goals
    gaps = _gaps(grid, terrain)
    ends = grid.corners  # a bare matrix runs between these, even if they are walls
    opened = {find(kind) for find in (terrain.find, terrain.rfind) for kind in (OPEN, MUD)} - {-1}
    if opened and (gaps is not None or grid.walls or start or goals):
        ends = [divmod(min(opened), grid.cols), divmod(max(opened), grid.cols)]
    first, last = ends[::-1] if grid.backwards else ends
    gaps = [gap for gap in gaps or [] if start not in gap and set(gap).isdisjoint(goals)]
    doors = [min(gap) for gap in gaps]
    if start and (doors or {first, last} != {start}):
        return start, doors or [first if start == last else last]
    if goals and (unused := [at for at in (*doors, first, last) if at not in goals]):
        return unused[0], goals
    if start or goals:
        raise MazevizError(f"one endpoint is unknown. Give --{'goal' if start else 'start'}.")
    if len(doors) == 1:
        return (first, doors) if last in gaps[0] else (doors[0], [last])
    return (doors[0], doors[-1:]) if doors else (first, [last])


def _gaps(grid: SymbolGrid, terrain: bytes) -> list[list[Position]] | None:
    """The openings in the border, each a run of cells; None if the border is not closed."""
    border = {at: terrain[at[0] * grid.cols + at[1]] == WALL for at in grid.border()}
    gaps = [list(run) for is_wall, run in groupby(border, border.get) if not is_wall]
    if len(gaps) > 1 and not border[0, 0] and not border[1, 0]:
        gaps[0] += gaps.pop()  # one opening, round the first corner
    width = sum(map(len, gaps))
    narrow = width <= 2 or (4 * width <= len(border) and all(border[at] for at in grid.corners))
    return sorted(gaps, key=min) if border and narrow else None
