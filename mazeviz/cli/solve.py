"""Solve a maze without a screen. MAZE may be - for standard input.

Exit status: 0 solved, 1 no path, 2 bad input or usage, 3 step limit or gave up.
"""

import argparse
import sys
from collections.abc import Iterable
from itertools import islice

from mazeviz import narration
from mazeviz.cli import options
from mazeviz.cli.console import note, progress
from mazeviz.errors import MazevizError
from mazeviz.events import Outcome, Status
from mazeviz.export import text
from mazeviz.glyphs import to_ascii
from mazeviz.look import DARK, State
from mazeviz.result import Result, solve, steps
from mazeviz.run import BATCH, Run, collector_paused
from mazeviz.text import count, printable

EXAMPLES = """
  mazeviz solve classic
  mazeviz solve maze.csv --solver astar --format json
  mazeviz solve no-exit --solver backtrack-unmark --format events | head
  mazeviz generate --size 21x41 | mazeviz solve -"""

EXIT_STATUS = {Status.SOLVED: 0, Status.NO_PATH: 1, Status.STEP_LIMIT: 3, Status.GAVE_UP: 3}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze(parser)
    options.add_solver(parser)
    parser.add_argument(
        "--format",
        choices=["picture", "digits", "events", "json"],
        default="picture",
        help="what to print (default: picture)",
    )
    options.add_ascii(parser)


def run(args: argparse.Namespace) -> int:
    maze = options.read_maze(args).maze
    solver = options.read_solver(args, maze)
    if args.format == "events":
        outcome, taken = _stream(Run(maze, solver, args.max_steps))
    else:
        with progress("Solving") as report:
            half = 2 * maze.rows * maze.cols  # a guess: the end is not known
            result = solve(
                maze,
                solver,
                args.max_steps,
                lambda done: report(done / (done + half)),
                measure=False,
            )
        outcome, taken = result.outcome, result.steps
        if outcome.status is not Status.ERROR:
            for line in {"picture": _picture, "digits": _digits, "json": _json}[args.format](
                result
            ):
                print(to_ascii(line) if args.ascii else line)
    if outcome.status is Status.ERROR:
        raise MazevizError(f"{solver.name}: {outcome.reason}")
    if args.format != "picture" and (why := narration.cause(outcome, taken)):
        note(why)
    return EXIT_STATUS[outcome.status]


@collector_paused()
def _stream(run: Run) -> tuple[Outcome, int]:
    lines = (
        f"{kind} {row} {col} {reason}\n" if reason else f"{kind} {row} {col}\n"
        for kind, row, col, reason in steps(run)
    )
    while chunk := "".join(islice(lines, BATCH)):
        sys.stdout.write(chunk)
    assert run.outcome
    return run.outcome, run.steps


def _picture(result: Result) -> Iterable[str]:
    yield from text.picture(result.board, _tint() if sys.stdout.isatty() else None)
    tallies = narration.tallies(result.board)
    work = ", ".join(f"{name} {number:,}" for name, number in tallies.items())
    summary = f"{result.board.solver.name}, {count(result.steps, 'step')}: {work}"
    yield printable(f"{narration.sentence(result.board)} ({summary})")


def _tint() -> text.Tint | None:
    from rich.console import COLOR_SYSTEMS, Console
    from rich.style import Style

    console = Console()
    if console.no_color or console.legacy_windows or not console.color_system:
        return None
    system = COLOR_SYSTEMS[console.color_system]
    styles = [Style(color=c.ink, bgcolor=c.paper) for c in map(DARK.colours, State)]
    return lambda cells, state: styles[state].render(cells, color_system=system)


def _digits(result: Result) -> Iterable[str]:
    yield "success" if result.status is Status.SOLVED else "failure"
    yield from text.digits(result.board)


def _json(result: Result) -> Iterable[str]:
    import json

    maze, counts = result.board.grid.maze, result.counts
    report = {
        "status": result.status,
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.start,
        "goals": maze.goals,
        "path": result.path,
        "moves": result.moves,
        "cost": result.cost,
        "tries": counts.tries,
        "records": counts.records,
        "undos": counts.undos,
    }
    if result.board.solver.counts_routes:
        report["paths"] = result.board.routes
    yield json.dumps(report)
