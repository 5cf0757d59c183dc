"""A student's file as a Solver that the player can wind back and forth."""

import ast
import threading
import warnings
from dataclasses import replace
from pathlib import Path

from mazeviz.engine.events import Events, Outcome, Status
from mazeviz.errors import MazevizError
from mazeviz.homework.child.hooks import yields
from mazeviz.homework.event_teller import EventTeller
from mazeviz.homework.paths import fault_in_answer, fault_in_path, with_one_goal
from mazeviz.homework.plain_teller import PlainTeller
from mazeviz.homework.protocol import Ending, How
from mazeviz.homework.sandbox import Program, Recording, Sandbox, lines_for
from mazeviz.homework.story import Family, Story, Teller
from mazeviz.problems.maze.depth_first import DepthFirst
from mazeviz.problems.maze.frontier import Frontier
from mazeviz.problems.maze.grid import Grid
from mazeviz.problems.maze.maze import Maze, Position
from mazeviz.problems.maze.replay import Replay
from mazeviz.problems.maze.wall_walk import WallWalk
from mazeviz.text import count, printable

FORGOTTEN = "This call makes a generator that never runs: write `yield from` before it"

Told = tuple[Story, Status, list[Position], str]  # the last is the outcome's reason


def trace(
    path: Path,
    maze: Maze,
    *,
    generator: bool = False,
    max_steps: int | None = None,
    cancel: threading.Event | None = None,
) -> Replay:
    """Run a file in a child process, and return a solver that replays what it did."""
    program, whole, maze = Program.read(path, generator), maze, with_one_goal(maze)
    tell = _tell_events if generator else _tell_plain
    lines = lines_for(maze)
    with Sandbox(program, cancel) as sandbox:
        recording = sandbox.run(maze, lines)
        story, status, found, reason = tell(program, maze, recording)
        if max_steps and max_steps >= story.steps and recording.was_busy(story.steps):
            recording = sandbox.run(maze, int(1.2 * lines * max_steps / story.steps))
            story, status, found, reason = tell(program, maze, recording)
    steps = story.steps
    if recording.was_busy(story.steps) and reason.endswith(recording.ending.message):
        reason += ", still searching; --max-steps lets it go on"
    if max_steps is not None and steps > max_steps:
        steps, status, found, reason = max_steps, Status.STEP_LIMIT, [], ""

    def search(grid: Grid) -> Events:
        last_row, last_col = maze.rows, maze.cols
        for _, kind, row, col in zip(
            range(steps), story.kinds, story.rows, story.cols, strict=False
        ):
            if not (-1 <= row <= last_row and -1 <= col <= last_col):
                row, col = min(max(row, -1), last_row), min(max(col, -1), last_col)
            yield kind, grid.cell((row, col))
        return Outcome(status, [*map(grid.cell, found)] or (), printable(reason))

    kind = {Family.STACK: DepthFirst, Family.FRONTIER: Frontier, Family.TRAIL: WallWalk}
    return Replay(kind[story.family](printable(path.name), search, whole), story)


def is_generator(path: Path) -> bool:
    """Whether the file's `solve` yields events. The file is parsed, never run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(Program.read(path).source)
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        return any(node.name == "solve" and yields(node) for node in functions) or any(
            map(_yields_an_event, ast.walk(tree))
        )
    except (MazevizError, SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def _yields_an_event(node: ast.AST) -> bool:
    match node:
        case ast.Yield(ast.Tuple([ast.Constant("record"), _])):
            return True
    return False


def _tell_plain(program: Program, maze: Maze, recording: Recording) -> Told:
    teller, ending = PlainTeller(program.source, maze, recording), recording.ending
    if ending.value == "True" and teller.arrival:
        route = teller.arrival.route()
        if not fault_in_path(maze, route):
            found = f"Found a path of {count(len(route) - 1, 'move')}"
            reason = f"{found}, but line {ending.line} returns True: return the path instead"
            return teller.story, Status.SOLVED, route, reason
    return _concluded(teller, ending)


def _tell_events(program: Program, maze: Maze, recording: Recording) -> Told:
    teller, ending = EventTeller(program.source, maze, recording.entries), recording.ending
    suspect = ending.unstarted if ending.how is How.RETURNED else None
    if teller.objection:
        ending = Ending(How.CRASHED, *teller.objection)
    elif ending.value in ("None", "True") and (shown := teller.path()):
        ending = replace(ending, path=shown, value="")
    elif ending.value == "a generator":
        ending = Ending(How.CRASHED, ending.line, "It returns a generator: write `yield from`")
    if suspect and not (ending.path and not fault_in_path(maze, ending.path)):
        ending = Ending(How.CRASHED, suspect, FORGOTTEN)
    return _concluded(teller, ending)


def _concluded(teller: Teller, ending: Ending) -> Told:
    fault = fault_in_answer(teller.maze, ending)
    if not fault:
        return teller.story, Status.SOLVED if ending.path else Status.NO_PATH, ending.path or [], ""
    teller.story.end_at(ending.line, teller.raised_in or teller.call)
    reason = f"Line {ending.line}: {fault}" if ending.line else fault
    return teller.story, Status.ERROR, [], reason
