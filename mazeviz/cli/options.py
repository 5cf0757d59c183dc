"""Options that several commands share."""

import argparse
import codecs
import os
from collections.abc import Callable
from glob import glob
from pathlib import Path

from mazeviz import catalog
from mazeviz.cli.console import note
from mazeviz.engine.problem import BuiltIn, Problem, SolverSource
from mazeviz.engine.search import Search
from mazeviz.engine.snapshot import LANGUAGES
from mazeviz.errors import MazevizError, UnknownName
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.problem import MazeProblem

OptionGroup = argparse._ActionsContainer  # a parser, or a group of its options


def add_problem(
    parser: argparse.ArgumentParser, default: str | None = "classic", puzzles: bool = True
) -> None:
    group = parser.add_argument_group("the problem" if puzzles else "the maze")
    about = "a maze's file or a name from `mazeviz list`" + (
        ", such as queens:6" if puzzles else ""
    )
    group.add_argument(
        "problem",
        nargs="?",
        default=default,
        metavar="PROBLEM" if puzzles else "MAZE",
        help=about + (f" (default: {default})" if default else ""),
    )
    if puzzles:
        group.add_argument(
            "--all", action="store_true", help="go on past a puzzle's first solution"
        )
    parser.set_defaults(all=False, language=LANGUAGES[0])
    group.add_argument(
        "--wall", metavar="SYMBOL", action="append", help="a symbol that means wall; repeatable"
    )
    group.add_argument("--start", metavar="ROW,COL", help="a position (from 0) or a symbol")
    group.add_argument(
        "--goal", metavar="ROW,COL", action="append", help="likewise; repeat it for several goals"
    )


def load_problem(args: argparse.Namespace) -> Problem:
    """A file, a bundled name, a puzzle, or a name that `mazeviz check` printed."""
    source, hints = (
        args.problem,
        formats.Hints(tuple(args.wall or ()), args.start, tuple(args.goal or ())),
    )
    if source.startswith("check:") and not os.path.lexists(source):
        from mazeviz.marking.mazes import check_maze

        if found := check_maze(source):
            return MazeProblem(formats.parse(formats.dumps(found), "check", hints))
    try:
        problem = catalog.load(source, hints).in_language(args.language)
    except UnknownName as unknown:
        raise UnknownName(source, {**_other_names(), **unknown.known}) from None
    return problem.seeking_all() if args.all else problem


def _other_names() -> dict[str, str]:
    """Those that are no problems, each with how it is used."""
    from mazeviz.cli import COMMANDS
    from mazeviz.problems.maze.solvers import SOLVERS
    from mazeviz.teaching import lesson

    return {
        **{name: f"--solver {name}" for name in SOLVERS},
        **{name: f"`mazeviz lesson {name}`" for name in lesson.bundled()},
        **{name: f"`mazeviz {name}`" for name in COMMANDS},
    }


def read_problem(args: argparse.Namespace) -> Problem:
    """Likewise, and say on standard error what was inferred."""
    problem = load_problem(args)
    if problem.inferred:
        note(problem.inferred)
    return problem


def add_solver(parser: argparse.ArgumentParser, several: bool = False) -> None:
    group = parser.add_argument_group("the solver")
    group.add_argument(
        "--solver",
        metavar="NAME",
        action="append" if several else "store",
        help="a name from `mazeviz list`, NAME:ORDER, or your generator's .py file"
        + ("; repeat it for each solver" if several else " (default: the first listed)"),
    )
    group.add_argument("--order", metavar="ULDR", help="the order to try up, left, down and right")
    millions = 1 if several else 10
    add_max_steps(group, f"stop a search here (default: {millions} million, or 12 a cell if more)")


def add_max_steps(group: OptionGroup, about: str) -> None:
    group.add_argument("--max-steps", type=number(1), metavar="N", help=about)


def add_programs(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("your own programs, in place of a problem or after one")
    group.add_argument("more", nargs="*", metavar="FILE", help="each is run, as by `mazeviz trace`")
    group.add_argument(
        "--call",
        metavar="EXPR",
        action="append",
        default=[],
        help="the call that they all make; or repeat it for each",
    )
    add_running(group)
    parser.set_defaults(passed_on=[])


def add_running(group: OptionGroup) -> None:
    """How a program is run, besides its call."""
    given = group.add_mutually_exclusive_group()
    given.add_argument("--stdin", metavar="FILE", help="its standard input; - is our own")
    given.add_argument(
        "--input", metavar="LINE", action="append", default=[], help="a line of input; repeatable"
    )
    group.add_argument("--function", metavar="NAME", help="the recursive function to follow")
    group.add_argument("--encoding", metavar="NAME", help="of the source, if it is not UTF-8")


def names_programs(args: argparse.Namespace) -> bool:
    """A single .py file could also hold a maze, and a maze's solver is a generator."""
    on_shelf = args.problem.partition(":")[0].lower() in catalog.SHELF
    as_solvers = on_shelf and any(map(is_code, args.solver or ()))
    return any((as_solvers, args.more, args.call, args.input, args.stdin, args.passed_on))


def is_code(name: str) -> bool:
    from mazeviz.tracing.languages import LANGUAGES

    return any(name.lower().endswith(each.suffixes) for each in LANGUAGES.values())


def solver_source(name: str, order: str | None) -> SolverSource:
    """`NAME`, `NAME:ORDER` or a generator's file."""
    if name.lower().endswith(".py"):
        from mazeviz.tracing.maze.solver_file import SolverFile

        return SolverFile.at(Path(name), generator=True)
    return BuiltIn(catalog.ordered(name, order))


def read_search(args: argparse.Namespace, problem: Problem) -> Search:
    return solver_source(args.solver or problem.usual, args.order).on(problem, args.max_steps)


def encoding(args: argparse.Namespace) -> str | None:
    try:
        "".encode(args.encoding or "utf-8")
        return codecs.lookup(args.encoding).name if args.encoding else None
    except LookupError:
        raise MazevizError(f"There is no encoding '{args.encoding}'.") from None


def expanded(typed: list[str]) -> list[str]:
    """The files named, each once. Windows shells leave *.py to the program."""
    names: list[str] = []
    for name in typed:
        names += [name] if os.path.lexists(name) else sorted(glob(name)) or [name]  # noqa: PTH207
    return [*dict.fromkeys(names)]


def add_output(parser: OptionGroup, required: bool = True) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=required, metavar="OUT", help="the file to write"
    )
    parser.add_argument("--force", action="store_true", help="replace OUT if it exists")


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=LANGUAGES, default=LANGUAGES[0], help="of the code (default: python)"
    )


def add_ascii(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ascii", action="store_true", help="draw with ASCII only, if box lines come out too wide"
    )


def number(
    low: float, high: float = float("inf"), kind: Callable[[str], float] = int
) -> Callable[[str], float]:
    """An argument type for a number within bounds."""
    noun = "a whole number" if kind is int else "a number"
    bounds = f"of {low:g} or more" if high == float("inf") else f"from {low:g} to {high:g}"

    def parse(text: str) -> float:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected {noun} {bounds}, not {text!r}")

    return parse
