"""Run every solver, or those you name, on one problem, and print what each needed and found.

With a range in place of a size, print how the cost grows: a table and a plot.
"""

import argparse
import json
import shutil
import sys
from collections.abc import Iterator

from mazeviz import catalog, export
from mazeviz.cli import options
from mazeviz.cli.console import note, progress
from mazeviz.drawing.chart import Chart
from mazeviz.drawing.glyphs import to_ascii
from mazeviz.drawing.theme import LIGHT, THEMES
from mazeviz.engine.events import Status
from mazeviz.engine.problem import Problem, SolverSource
from mazeviz.engine.race_results import Standing
from mazeviz.engine.result import solve
from mazeviz.engine.search import SHORT_LIMIT
from mazeviz.errors import MazevizError
from mazeviz.ranges import filled, sizes_in
from mazeviz.text import printable

EXAMPLES = """
  mazeviz compare classic
  mazeviz compare queens:6 --all
  mazeviz compare mud --solver bfs --solver astar --format json
  mazeviz compare queens:4..9 --all
  mazeviz compare fibonacci:5..25 -o growth.png
  mazeviz compare ann.py bob.py --call "fib(5..20)\""""

PLOT_HEIGHT = 18  # lines
# The terminal's own colours, which suit its background.
STYLES = {"keyword": "blue", "constant": "red", "good": "green", "text": "magenta"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_solver(parser, several=True)
    options.add_programs(parser)
    parser.add_argument("--format", choices=["table", "json"], default="table")
    options.add_language(parser)
    options.add_ascii(parser)
    group = parser.add_argument_group("with a range")
    group.add_argument(
        "--count", metavar="COLUMN", help="the cost (default: calls of a program, or else steps)"
    )
    options.add_output(group, required=False)
    group.add_argument("--theme", choices=THEMES, default=LIGHT.name, help="default: %(default)s")


def run(args: argparse.Namespace) -> int:
    texts = [catalog.growing_part(args.problem), *args.call, *args.input, *args.passed_on]
    if sizes := sizes_in(*texts):
        lines = _growth(args, sizes)
    elif args.output or args.count:
        raise MazevizError("-o and --count are for a range, as in `mazeviz compare queens:4..8`.")
    else:
        lines = _standings(args)
    print("\n".join(map(to_ascii, lines) if args.ascii else lines))
    return 0


def _entrants(args: argparse.Namespace) -> tuple[Problem, list[SolverSource]]:
    if options.names_programs(args):
        from mazeviz.cli.programs import rivals

        return rivals(args)
    problem = options.read_problem(args)
    names = args.solver or problem.solvers
    return problem, [options.solver_source(name, args.order) for name in names]


def _standings(args: argparse.Namespace) -> list[str]:
    problem, sources = _entrants(args)
    judge = problem.judge()
    standings: list[Standing] = []
    with progress("Comparing") as report:

        def watch(steps: int) -> None:
            report((len(standings) + steps / limit) / len(sources))

        for source in sources:
            search = source.on(problem, args.max_steps)
            limit = args.max_steps or search.limit(SHORT_LIMIT)
            result = solve(search, limit, watch)
            standings.append(judge.standing(result))
            search.close()
            if result.status is Status.ERROR:
                note(f"{search.name}: {result.outcome.reason}")
    if args.format == "json":
        return [json.dumps(standings, indent=2)]
    return judge.table(standings, _width())


def _growth(args: argparse.Namespace, sizes: range) -> list[str]:
    from mazeviz.growth import measure

    if args.stdin:
        raise MazevizError("With a range, give a program its input with --input.")
    if args.output:
        export.check(args.output, args.force, (".png", ".svg"))
    series = {}
    for n in sizes:
        series[n], sources = _entrants(_at_size(args, n))
    name = " ".join([args.problem, *args.more, *args.call, *(["--all"] if args.all else [])])
    solvers = [source.name for source in sources]
    with progress("Measuring") as report:
        growth = measure(
            name, series, solvers, unit=args.count, max_steps=args.max_steps, progress=report
        )
    chart = growth.chart()
    for fault in growth.faults.values():
        note(fault)
    if chart.any_stopped:
        note("A run that is marked as stopped met the step limit; --max-steps raises it.")
    if args.output:
        from mazeviz.export.chart import write

        write(chart, args.output, THEMES[args.theme], args.force)
        note(f"Wrote {args.output}")
    if args.format == "json":
        return [json.dumps(growth.rows, indent=2)]
    return [*growth.table(), "", printable(f"{name} · {chart.heading}"), *_plot(chart)]


def _at_size(args: argparse.Namespace, n: int) -> argparse.Namespace:
    sized = {"problem": catalog.at_size(args.problem, n)}
    lists = {
        key: [filled(text, n) for text in getattr(args, key)]
        for key in ("call", "input", "passed_on")
    }
    return argparse.Namespace(**vars(args) | sized | lists)


def _plot(chart: Chart) -> Iterator[str]:
    from rich.console import Console
    from rich.style import Style

    console = Console()
    plain = not sys.stdout.isatty() or console.no_color or console.legacy_windows
    for line in chart.lettering(_width() - 1, PLOT_HEIGHT).lines():
        parts = (t if plain else Style(color=STYLES.get(tone)).render(t) for t, tone in line)
        if text := "".join(parts).rstrip():
            yield text


def _width() -> int:
    return shutil.get_terminal_size((100, 24)).columns
