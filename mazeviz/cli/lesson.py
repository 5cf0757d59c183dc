"""List the guided lessons, or give one. PageDown and PageUp, or a clicker, move through it."""

import argparse
import sys

from mazeviz.cli import launch, options
from mazeviz.engine.problem import BuiltIn
from mazeviz.errors import MazevizError
from mazeviz.export import saving
from mazeviz.teaching import lesson as lessons
from mazeviz.teaching.session import Session
from mazeviz.text import count

EXAMPLES = """
  mazeviz lesson
  mazeviz lesson backtracking
  mazeviz lesson backtracking --source -o mine.toml
  mazeviz lesson mine.toml --stop 4"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="LESSON", help="a name or a .toml file")
    parser.add_argument(
        "--stop", type=options.number(1), default=1, metavar="N", help="begin at this stop"
    )
    parser.add_argument("--source", action="store_true", help="print its TOML, to copy and edit")
    options.add_output(parser, required=False)
    launch.add_look(parser)


def run(args: argparse.Namespace) -> int:
    if args.output and not (args.name and args.source):
        raise MazevizError("-o saves a lesson's source: mazeviz lesson NAME --source -o FILE.")
    if not args.name:
        for name in lessons.bundled():
            lesson = lessons.load(name)
            print(f"{name:<25}{lesson.title} ({count(len(lesson.stops), 'stop')})")
        print("\nGive one with: mazeviz lesson NAME")
        return 0
    lesson = lessons.load(args.name)
    if args.output:
        with saving.atomic(args.output, args.force) as file:
            file.write(lessons.locate(args.name).read_bytes())
        return 0
    if args.source:
        sys.stdout.buffer.write(lessons.locate(args.name).read_bytes())
        return 0
    if args.stop > len(lesson.stops):
        raise MazevizError(f"{args.name} has only {count(len(lesson.stops), 'stop')}.")
    launch.need_terminal("mazeviz solve")
    session = Session(lesson.stops[args.stop - 1].problem, [BuiltIn()])
    return launch.app(args, session, lesson=lesson, stop=args.stop - 1)
