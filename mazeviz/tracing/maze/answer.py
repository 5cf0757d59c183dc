"""Judging the route that a solver gives, for `--code` and for `check` alike."""

from collections.abc import Callable, Collection
from itertools import pairwise
from typing import Any

from mazeviz.problems.maze.maze import Maze, Position, label
from mazeviz.text import count

Route = list[Position]

WORDS = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}
AS_CELLS = "a list of (row, col) pairs"
UNORDERED = "set", "frozenset", "HashSet"


def distance(a: Position, b: Position) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def is_diagonal(a: Position, b: Position) -> bool:
    return abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1


def as_cell(value: Any) -> Position | None:
    match [*value.values()] if isinstance(value, dict) else value:
        case [int(row), int(col)]:
            return row, col
    return None


def as_route(value: Any, type_name: str = "") -> Route:
    """Empty unless it is a list of cells. A set is given as a list too, but it has no order."""
    if type_name in UNORDERED:
        return []
    cells = [cell for cell in map(as_cell, value) if cell] if isinstance(value, list) else []
    return cells if cells and len(cells) == len(value) else []


def route_fault(
    maze: Maze,
    route: Route,
    value: Any,
    given: str,
    shortest: Callable[[], Route],
    form: str = AS_CELLS,
    moves: Collection[Position] = WORDS,
) -> str | None:
    """What is wrong with an answer, if anything. Any false value, 0 too, means "no path".

    `route` is what the value spells out, if it has the right form, and `given` quotes it.
    """
    if route:
        flaw = flaw_in(maze, route, moves)
        return flaw and f"Its path {flaw}{'' if shortest() else '; this maze has no path'}"
    best = shortest()
    if not value and len(best) == 1:
        return f"It returns {given}, but the start is the goal"
    if not value:
        length = count(len(best) - 1, "move")
        return f"It returns {given}, but there is a path of {length}" if best else None
    if value == 1 and not best:
        return f"It returns {given}, but there is no path"
    if value is True:
        return f"It returns {given}: return the path instead, as {form}"
    return f"It returns {given}, which is not {form}"


def flaw_in(maze: Maze, route: Route, moves: Collection[Position] = WORDS) -> str | None:
    """What makes a route illegal, in words that follow "Its path"."""
    start, goal = maze.start, maze.goals[0]
    if start != goal and (route[0], route[-1]) == (goal, start):
        return "runs backwards, from the goal to the start"
    if route[0] != start:
        return f"begins at {label(route[0])}, not at the start {label(start)}"
    if not maze[start]:
        return "begins on a wall"
    seen = {start}
    for before, cell in pairwise(route):
        if cell not in maze:
            return f"leaves the maze at {label(cell)}"
        if not maze[cell]:
            return f"goes through the wall at {label(cell)}"
        if distance(before, cell) > 1:
            verb = "moves diagonally" if is_diagonal(before, cell) else "jumps"
            return f"{verb} from {label(before)} to {label(cell)}"
        if cell in seen:
            return f"has {label(cell)} twice"
        if (move := (cell[0] - before[0], cell[1] - before[1])) not in moves:
            return f"moves {WORDS[move]} from {label(before)}, which is not allowed"
        seen.add(cell)
    if route[-1] != goal:
        return f"ends at {label(route[-1])}, not at the goal {label(goal)}"
    return None
