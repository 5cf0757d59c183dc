"""Solve a maze or a puzzle without a screen. A maze may be - for standard input.

Exit status: 0 solved, 1 no path or solution, 2 bad input or usage, 3 step limit or gave up.
"""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from mazeviz.cli import options
from mazeviz.cli.console import note, progress
from mazeviz.drawing import plain_text
from mazeviz.drawing.glyphs import to_ascii
from mazeviz.drawing.picture import State
from mazeviz.drawing.theme import DARK
from mazeviz.engine.events import Outcome, Status
from mazeviz.engine.offer import Offer
from mazeviz.engine.result import Result, solve
from mazeviz.engine.run import BATCH, Run, collector_paused
from mazeviz.engine.search import Search, cause
from mazeviz.errors import MazevizError
from mazeviz.text import count, printable

EXAMPLES = """
  mazeviz solve classic
  mazeviz solve queens:6 --all --format json
  mazeviz solve maze.csv --solver astar --format json
  mazeviz solve no-exit --solver backtrack-unmark --format events | head
  mazeviz generate --size 21x41 | mazeviz solve -"""

EXIT_STATUS = {
    Status.SOLVED: 0,
    Status.FINISHED: 0,
    Status.NO_PATH: 1,
    Status.STEP_LIMIT: 3,
    Status.GAVE_UP: 3,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_solver(parser)
    parser.add_argument(
        "--format",
        choices=["picture", "digits", "events", "tree", "json"],
        default="picture",
        help="what to print (default: picture)",
    )
    options.add_language(parser)
    options.add_ascii(parser)


def run(args: argparse.Namespace) -> int:
    search = options.read_search(args, options.read_problem(args))
    limit = args.max_steps or search.limit()
    if args.format == "digits" and Offer.DIGITS not in search.offers:
        raise MazevizError("--format digits is for mazes. Use picture or json.")
    if args.format == "events":
        outcome, steps = _stream(search, limit, search.event_lines)
    elif args.format == "tree":
        outcome, steps = _stream(search, limit, partial(_outline, args.ascii, search))
    else:
        with progress("Solving") as report:
            half = search.enough_steps // 6 or limit  # a guess: the end is not known
            result = solve(search, limit, lambda done: report(done / (done + half)), measure=False)
        outcome, steps = result.outcome, result.steps
        write = {"picture": _picture, "digits": _digits, "json": _json}[args.format]
        for line in write(result) if outcome.status is not Status.ERROR else ():
            print(to_ascii(line) if args.ascii else line)
    if outcome.status is Status.ERROR:
        raise MazevizError(f"{search.name}: {outcome.reason}")
    if args.format != "picture" and not outcome.success and (why := cause(outcome, steps)):
        note(why)
    return EXIT_STATUS[outcome.status]


@collector_paused()
def _stream(
    search: Search, limit: int, write: Callable[[Run], Iterator[str]]
) -> tuple[Outcome, int]:
    run = Run(search.events(), limit)
    lines = write(run)
    while chunk := list(islice(lines, BATCH)):
        print("\n".join(chunk))
    assert run.outcome
    return run.outcome, run.steps


def _outline(ascii_only: bool, search: Search, run: Run) -> Iterator[str]:
    from mazeviz.engine.outline import outline

    return map(to_ascii if ascii_only else printable, outline(search, run))


def _picture(result: Result) -> Iterable[str]:
    search, end = result.search, result.end
    if picture := search.picture(end):
        yield from plain_text.lines(picture, _tint() if sys.stdout.isatty() else None)
    work = ", ".join(f"{name} {number:,}" for name, number in search.tallies(end).items())
    summary = f"{search.name.partition(':')[0]}, {count(result.steps, 'step')}: {work}"
    yield printable(f"{search.sentence(end)} ({summary})")


def _tint() -> plain_text.Tint | None:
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
    if picture := result.search.picture(result.end):
        yield from plain_text.digits(picture)


def _json(result: Result) -> Iterable[str]:
    import json

    yield json.dumps(result.report)
