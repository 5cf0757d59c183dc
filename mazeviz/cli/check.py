"""Mark students' programs, in Python or Java, and say what is wrong with each and where.

Without --assignment, a file defines solve(grid, start, goal). The exit status is 0 if all
passed, 1 if any failed, and 2 for bad usage or if any could not be marked.
"""

import argparse
import gc
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from mazeviz.cli import options
from mazeviz.cli.console import note, progress
from mazeviz.errors import MazevizError, suggestion
from mazeviz.export import saving
from mazeviz.marking import locate, submission, templates
from mazeviz.marking.assignment import BUILT_IN, Assignment
from mazeviz.marking.assignment_file import read_assignment
from mazeviz.marking.diagnosis import mark
from mazeviz.marking.findings import Report
from mazeviz.marking.report import WRITERS
from mazeviz.tracing import confine

EXAMPLES = """
  mazeviz check --template -o my_solver.py
  mazeviz check my_solver.py
  mazeviz check --template queens.toml -o week3.toml
  mazeviz check class/* --assignment week3.toml --format csv -o marks.csv
  mazeviz check bug-1"""

MOST_AT_ONCE = 8
REDRAW_EVERY = 0.5  # seconds
NO_WALL = (
    "This system has no Landlock. Python's ordinary ways to other files, the network and new "
    "processes are blocked, but that is not a wall, and nothing holds Java in."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="a student's file or folder, or one like bug-1"
    )
    parser.add_argument("--assignment", type=Path, metavar="FILE.toml", help="your own cases")
    parser.add_argument("--format", choices=WRITERS, default="table", help="default: table")
    parser.add_argument("--shortest", action="store_true", help="accept only a shortest path")
    parser.add_argument("--encoding", metavar="NAME", help="of the programs, if it is not UTF-8")
    parser.add_argument(
        "--template",
        nargs="?",
        const="solver.py",
        metavar="NAME",
        help=f"give a starter file or a sample assignment: {', '.join(templates())}",
    )
    options.add_output(parser, required=False)


def run(args: argparse.Namespace) -> int:
    if bool(args.template) == bool(args.files):
        raise MazevizError("Name the files to check, or ask for a starter file with --template.")
    if args.output:
        saving.check_free(args.output, args.force)
    if args.template:
        _write(args, _template(args.template))
        return 0
    names = options.expanded(args.files)
    if args.format == "gradescope" and len(names) > 1:
        raise MazevizError("Gradescope's results are for one submission. Name its file or folder.")
    reports = _check(names, _assignment(args), args)
    errors = [report.error for report in reports if report.error]
    for error in dict.fromkeys(errors):
        note(f"mazeviz: {error}")
    if len(errors) < len(reports):
        if not confine.is_a_wall():
            note(NO_WALL)
        _write(args, WRITERS[args.format](reports), bom=args.format == "csv")
    if errors:
        return 2
    return 0 if all(report.passed for report in reports) else 1


def _template(name: str) -> str:
    if name not in templates():
        raise MazevizError(f"There is no template '{name}'. {suggestion(name, [*templates()])}")
    return templates()[name].read_text(encoding="utf-8")


def _write(args: argparse.Namespace, text: str, bom: bool = False) -> None:
    """Excel reads a file as UTF-8 only if it begins with a BOM."""
    if args.output:
        with saving.atomic(args.output, args.force) as file:
            file.write(text.encode("utf-8-sig" if bom else "utf-8"))
    else:
        sys.stdout.write(text)


def _assignment(args: argparse.Namespace) -> Assignment:
    assignment = read_assignment(args.assignment) if args.assignment else BUILT_IN
    if not args.shortest:
        return assignment
    if shortest := assignment.wanting_shortest():
        return shortest
    raise MazevizError("--shortest needs [mazes] whose answer is path, directions or marked.")


def _check(names: list[str], assignment: Assignment, args: argparse.Namespace) -> list[Report]:
    ours = [path for path in (args.assignment, args.output) if path]
    paths = [*ours, *assignment.maze_files, *map(locate, names)]
    private = submission.identities(paths)
    cancel = threading.Event()

    def check(name: str) -> Report:
        try:
            found = submission.find(name, assignment, private, args.encoding)
        except MazevizError as error:
            return Report(name, assignment.points, error=str(error))
        return mark(found, assignment, cancel)

    at_once = min((os.cpu_count() or 1) + 2, MOST_AT_ONCE)  # a stuck file leaves its core idle
    pool = ThreadPoolExecutor(at_once)
    gc.disable()  # Python 3.11 can fail in ast.parse if a collection there lets another thread in
    try:
        with progress("Checking") as show:
            jobs = [pool.submit(check, name) for name in names]
            while unfinished := wait(jobs, REDRAW_EVERY).not_done:
                show(1 - len(unfinished) / len(jobs))
                gc.collect()
        return [job.result() for job in jobs]
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
        gc.enable()
