"""List the guided lessons, or give one. PageDown and PageUp, or a clicker, move through it."""

import argparse
import sys

from mazeviz import lessons
from mazeviz.cli import launch, options
from mazeviz.errors import MazevizError
from mazeviz.text import count

EXAMPLES = """
  mazeviz lesson
  mazeviz lesson backtracking
  mazeviz lesson backtracking --source > mine.toml
  mazeviz lesson mine.toml --stop 4"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="LESSON", help="a name or a .toml file")
    parser.add_argument(
        "--stop", type=options.number(1), default=1, metavar="N", help="begin at this stop"
    )
    parser.add_argument("--source", action="store_true", help="print its TOML, to copy and edit")
    launch.add_look(parser)


def run(args: argparse.Namespace) -> int:
    if not args.name:
        for name in lessons.bundled():
            lesson = lessons.load(name)
            print(f"{name:<16}{lesson.title} ({count(len(lesson.stops), 'stop')})")
        print("\nGive one with: mazeviz lesson NAME")
        return 0
    lesson = lessons.load(args.name)
    if args.source:
        sys.stdout.buffer.write(lessons.locate(args.name).read_bytes())
        return 0
    if args.stop > len(lesson.stops):
        raise MazevizError(f"{args.name} has only {count(len(lesson.stops), 'stop')}.")
    launch.need_terminal()
    from mazeviz.ui.screens.lesson import LessonScreen

    return launch.app(args, lambda: LessonScreen(lesson, args.stop - 1))
