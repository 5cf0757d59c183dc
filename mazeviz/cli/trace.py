"""Watch any recursive program, in Python or Java, just as it is written.

Tracing a file runs it, with the same trust as `python FILE` or `java FILE`.
Whatever follows -- is passed to the program as its arguments.
Exit status: 0 finished, 2 error or bad usage, 3 step limit.
"""

import argparse
import codecs
import json
import sys
from pathlib import Path
from time import monotonic

from mazeviz.cli import launch, options
from mazeviz.cli.console import note
from mazeviz.engine.outline import outline
from mazeviz.engine.run import Run
from mazeviz.errors import MazevizError
from mazeviz.text import printable
from mazeviz.tracing.journal import How
from mazeviz.tracing.languages import language_of
from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.show.advice import nothing_to_show
from mazeviz.tracing.show.narrator import fault
from mazeviz.tracing.show.search import TracedProgram, TracedSearch
from mazeviz.tracing.trace import Trace

EXAMPLES = """
  mazeviz trace queens.py
  mazeviz trace queens.py -- 6
  mazeviz trace Maze.java Position.java --stdin maze.txt
  mazeviz trace solution.py --call "Solution().permute([1, 2, 3])"
  mazeviz trace queens.py --input 4 --format tree"""

FIRST_LOOK = 0.5  # seconds, in which a program with nothing to show is told so without a screen
LARGEST_INPUT = 16 * 2**20  # bytes
STATUSES = {How.FINISHED: ("finished", 0), How.ENDLESS: ("step-limit", 3)}
ERROR = "error", 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="the program; its main file first")
    parser.add_argument("--call", metavar="EXPR", help="make this call, rather than run the script")
    given = parser.add_mutually_exclusive_group()
    given.add_argument("--stdin", metavar="FILE", help="its standard input; - is our own")
    given.add_argument(
        "--input", metavar="LINE", action="append", help="a line of its input; repeatable"
    )
    parser.add_argument("--function", metavar="NAME", help="the recursive function to follow")
    parser.add_argument("--encoding", metavar="NAME", help="of the source, if it is not UTF-8")
    parser.add_argument("--format", choices=["json", "tree"], help="print this, with no screen")
    launch.add_playback(parser)
    parser.set_defaults(max_steps=None, passed_on=[])


def run(args: argparse.Namespace) -> int:
    calls = (args.call,) if args.call else ()
    program = Program(_files(args.files), calls, _encoding(args), bare=False)
    case = Case(args.call or None, stdin=_input(args), args=tuple(args.passed_on))
    traced = TracedProgram(program, case, args.function)
    if args.format:
        search = traced.search()
        with search.sandbox:
            search.sandbox.finish(search.run)
        return _print(search, args)
    launch.need_terminal("mazeviz trace --format tree")
    search = traced.search()
    deadline = monotonic() + FIRST_LOOK
    while not (search.director or search.settled) and monotonic() < deadline:
        search.read_on()
    if _is_empty(search.trace, args):
        return _print(search, args)
    return launch.player(args, traced, [traced], searches=[search])


def _is_empty(trace: Trace, args: argparse.Namespace) -> bool:
    """Whether it has ended with nothing worth a screen."""
    if not trace.ending:
        return False
    wanted = trace.recursion(args.function) or (not args.function and (args.call or args.step))
    return not trace.calls or (trace.ending.how is How.FINISHED and not wanted)


def _files(typed: list[str]) -> tuple[Path, ...]:
    files = [Path(name) for name in options.expanded(typed)]
    for file in files:
        if not file.is_file():
            problem = "name the files in this folder" if file.is_dir() else "there is no such file"
            hint = " A program's own arguments go after --." if file != files[0] else ""
            raise MazevizError(f"{file}: {problem}.{hint}")
        if file.suffix.lower() == ".ipynb":
            raise MazevizError(f"{file}: this is a notebook. Export it as a Python script first.")
        if file.suffix.lower() not in (".py", ".pyw", ".java", ".txt", ""):
            raise MazevizError(f"{file}: mazeviz traces Python (.py) and Java (.java) files.")
    if len({file.suffix.lower() == ".java" for file in files}) > 1:
        raise MazevizError("Name the files of one program, all in the same language.")
    return tuple(dict.fromkeys(files))


def _encoding(args: argparse.Namespace) -> str | None:
    try:
        "".encode(args.encoding or "utf-8")
        return codecs.lookup(args.encoding).name if args.encoding else None
    except LookupError:
        raise MazevizError(f"There is no encoding '{args.encoding}'.") from None


def _input(args: argparse.Namespace) -> str | None:
    import webencodings

    if args.stdin is None:
        return "".join(f"{line}\n" for line in args.input) if args.input else None
    with sys.stdin.buffer if args.stdin == "-" else Path(args.stdin).open("rb") as file:
        data = file.read(LARGEST_INPUT + 1)
    if len(data) > LARGEST_INPUT:
        raise MazevizError(f"{args.stdin}: the input may be up to {LARGEST_INPUT >> 20} MB.")
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise MazevizError(f"{args.stdin}: the input is not UTF-8. Save it as UTF-8.") from None
    return text


def _print(search: TracedSearch, args: argparse.Namespace) -> int:
    trace, program = search.trace, search.traced.program
    ending, recursion = trace.ending, trace.recursion(args.function)
    assert ending
    if ending.how is How.NO_INPUT:
        ending = ending._replace(message="It waits for input. Give it some with --stdin or --input")
        trace.ending = ending
    status, exit_status = STATUSES.get(ending.how, ERROR)
    if args.format == "json":
        report = {
            "language": language_of(program.files[0]).name,
            "status": status,
            "function": recursion.function.name if recursion else None,
            "calls": recursion.calls if recursion else 0,
            "depth": recursion.depth if recursion else 0,
            "output": trace.output,
            "returned": ending.value,
            "error": {"line": ending.line, "message": ending.message} if exit_status else None,
        }
        print(json.dumps(report))
    elif recursion and recursion.calls:
        search.read_on()
        for line in outline(search, Run(search.events(), search.limit())):
            print(printable(line))
    if not (recursion and recursion.calls):
        note(nothing_to_show(trace, language_of(program.files[0]).name == "java", args.function))
        if args.function and args.function not in [each.name for each in trace.functions]:
            return ERROR[1]
    elif exit_status:
        note(fault(trace))
    return exit_status
