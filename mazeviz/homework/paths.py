"""Judging an answer."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import mazeviz
from mazeviz.homework.protocol import Ending, How
from mazeviz.problems.maze.maze import Maze, Position, label
from mazeviz.text import count

RETURN_THE_PATH = "It returns True: return the path instead, as a list of (row, col) pairs"


def distance(a: Position, b: Position) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def is_diagonal(a: Position, b: Position) -> bool:
    return abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1


@lru_cache(maxsize=512)
def _small_route(maze: Maze) -> list[Position]:
    return mazeviz.solve(maze, "bfs").path


def shortest_path(maze: Maze) -> list[Position]:
    """Empty if there is none. Only small mazes are remembered."""
    return (_small_route if len(maze.terrain) < 1000 else _small_route.__wrapped__)(maze)


def with_one_goal(maze: Maze) -> Maze:
    """A student's `solve` takes one goal. It gets the nearest."""
    if len(maze.goals) == 1:
        return maze
    goals = shortest_path(maze)[-1:] or sorted(maze.goals, key=lambda goal: not maze[goal])
    return replace(maze, goals=(goals[0],))


def fault_in_answer(maze: Maze, ending: Ending, shortest: bool = False) -> str | None:
    """What is wrong with how `solve` ended, if anything."""
    path = ending.path
    if ending.how is not How.RETURNED:
        return ending.message
    if ending.value == "True":
        return RETURN_THE_PATH if shortest_path(maze) else "It returns True, but there is no path"
    if path is None:
        hint = "; if it yields events, use --solver" if ending.value == "a generator" else ""
        return f"It returns {ending.value}, which is not a list of (row, col) pairs{hint}"
    if not path:
        if maze.start == maze.goals[0]:
            return (
                f"It returns {ending.value}, but the start is the goal: the path is that one cell"
            )
        if route := shortest_path(maze):
            moves = count(len(route) - 1, "move")
            return f"It returns {ending.value} for no path, but there is one of {moves}"
        return None
    if fault := fault_in_path(maze, path):
        return fault if shortest_path(maze) else f"{fault}; this maze has no path"
    if shortest and len(path) > len(route := shortest_path(maze)):
        return f"Its path has {len(path) - 1} moves, but the shortest has {len(route) - 1}"
    return None


def fault_in_path(maze: Maze, path: list[Position]) -> str | None:
    start, goal = maze.start, maze.goals[0]
    if start != goal and (path[0], path[-1]) == (goal, start):
        return "Its path runs backwards, from the goal to the start"
    if path[0] != start:
        return f"Its path begins at {label(path[0])}, not at the start {label(start)}"
    seen = {start}
    for before, cell in pairwise(path):
        if cell not in maze:
            return f"Its path leaves the maze at {label(cell)}"
        if not maze[cell]:
            return f"Its path goes through the wall at {label(cell)}"
        if distance(before, cell) > 1:
            verb = "moves diagonally" if is_diagonal(before, cell) else "jumps"
            return f"Its path {verb} from {label(before)} to {label(cell)}"
        if cell in seen:
            return f"Its path has {label(cell)} twice"
        seen.add(cell)
    if path[-1] != goal:
        return f"Its path ends at {label(path[-1])}, not at the goal {label(goal)}"
    return None
