"""Run students' solvers on a fixed set of mazes, and say what is wrong with each and where.

A file defines solve(grid, start, goal). Checking it runs it, with the same trust as
`python FILE`. The exit status is 0 if all passed, 1 if any failed and 2 for bad usage.
"""

import argparse
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from glob import glob

from mazeviz import homework
from mazeviz.cli.console import progress
from mazeviz.errors import MazevizError
from mazeviz.homework import sources
from mazeviz.homework.diagnosis import diagnose
from mazeviz.homework.report import WRITERS, Report

EXAMPLES = """
  mazeviz check --template > my_solver.py
  mazeviz check my_solver.py
  mazeviz check class/*.py --format csv > marks.csv
  mazeviz check bug-1"""

MOST_AT_ONCE = 8
REDRAW_EVERY = 0.2  # seconds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="a student's file, or a shipped bug such as bug-1"
    )
    parser.add_argument("--format", choices=WRITERS, default="table", help="default: table")
    parser.add_argument("--shortest", action="store_true", help="accept only a shortest path")
    parser.add_argument("--template", action="store_true", help="print a starter file")


def run(args: argparse.Namespace) -> int:
    if args.template == bool(args.files):
        raise MazevizError("Name the files to check, or ask for a starter file with --template.")
    if args.template:
        sys.stdout.write(homework.template())
        return 0
    reports = _check([name for typed in args.files for name in _expanded(typed)], args.shortest)
    sys.stdout.write(WRITERS[args.format](reports))
    return 0 if all(report.passed for report in reports) else 1


def _expanded(typed: str) -> list[str]:
    """Windows shells leave *.py to the program."""
    return [typed] if os.path.lexists(typed) else sorted(glob(typed)) or [typed]  # noqa: PTH207


def _check(names: list[str], shortest: bool) -> list[Report]:
    paths = [sources.homework(name).path for name in names]
    cancel = threading.Event()
    at_once = min((os.cpu_count() or 1) + 2, MOST_AT_ONCE)  # a stuck file leaves its core idle
    pool = ThreadPoolExecutor(at_once)
    try:
        with progress("Checking") as show:
            jobs = [pool.submit(diagnose, path, shortest, cancel) for path in paths]
            while unfinished := wait(jobs, REDRAW_EVERY).not_done:
                show(1 - len(unfinished) / len(jobs))
        return [Report(name, job.result()) for name, job in zip(names, jobs, strict=True)]
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
