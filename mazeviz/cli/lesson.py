"""List the guided lessons, or give one. PageDown and PageUp, or a clicker, move through it.

A lesson that names programs of its own lists them, and asks before it runs them.
"""

import argparse
import sys
from collections.abc import Sequence

from mazeviz.cli import launch, options
from mazeviz.cli.console import note
from mazeviz.engine.problem import BuiltIn
from mazeviz.errors import MazevizError
from mazeviz.export import saving
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.problem import MazeProblem
from mazeviz.teaching import lesson as lessons
from mazeviz.teaching.session import Session
from mazeviz.text import count, printable
from mazeviz.tracing.show.search import TracedProgram

EXAMPLES = """
  mazeviz lesson
  mazeviz lesson backtracking
  mazeviz lesson recursion -o handout.html --no-key
  mazeviz lesson backtracking --source -o mine.toml
  mazeviz lesson mine.toml --stop 4"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="LESSON", help="a name or a .toml file")
    parser.add_argument(
        "--stop", type=options.number(1), default=1, metavar="N", help="begin at this stop"
    )
    parser.add_argument("--source", action="store_true", help="print its TOML, to copy and edit")
    parser.add_argument("--yes", action="store_true", help="run its own programs without asking")
    parser.add_argument("--no-key", action="store_true", help="leave the answers out of a handout")
    options.add_output(parser, required=False)
    launch.add_look(parser)


def run(args: argparse.Namespace) -> int:
    is_handout = args.output and not args.source
    if args.output and not (args.name and (args.source or args.output.suffix.lower() == ".html")):
        raise MazevizError(
            "-o writes a handout, as in mazeviz lesson NAME -o handout.html, "
            "or with --source a copy of the lesson."
        )
    if args.no_key and not is_handout:
        raise MazevizError("--no-key is for a handout. Add -o handout.html.")
    if not args.name:
        for name in lessons.bundled():
            lesson = lessons.load(name)
            print(f"{name:<25}{lesson.title} ({count(len(lesson.stops), 'stop')})")
        print("\nGive one with: mazeviz lesson NAME")
    elif args.output:
        saving.check_free(args.output, args.force)
        data = _handout(args) if is_handout else lessons.locate(args.name).read_bytes()
        with saving.atomic(args.output, args.force) as file:
            file.write(data)
        note(f"Wrote {args.output}")
    elif args.source:
        sys.stdout.buffer.write(lessons.locate(args.name).read_bytes())
    else:
        return _give(args)
    return 0


def _load(args: argparse.Namespace) -> lessons.Lesson:
    return lessons.load(args.name, args.language, lambda programs: args.yes or _ask(programs))


def _ask(programs: Sequence[TracedProgram]) -> bool:
    """A call is code too, so each is listed."""
    runs = (
        [*map(str, each.program.files), each.case.call or "", *each.case.args] for each in programs
    )
    print("This lesson runs programs of its own, with all your rights:", file=sys.stderr)
    for line in dict.fromkeys("  ".join(filter(None, parts)) for parts in runs):
        print(f"  {printable(line)}", file=sys.stderr)
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    print("Run them? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _handout(args: argparse.Namespace) -> bytes:
    from mazeviz.teaching.handout import handout  # Pillow is slow to load

    return handout(_load(args), args.language, key=not args.no_key)


def _give(args: argparse.Namespace) -> int:
    lesson = _load(args)
    if args.stop > len(lesson.stops):
        raise MazevizError(f"{args.name} has only {count(len(lesson.stops), 'stop')}.")
    launch.need_terminal("mazeviz lesson NAME -o handout.html")
    lesson.stops[args.stop - 1].cue(args.language)  # any refusal comes before the screen
    session = Session(MazeProblem(formats.load_bundled("classic", formats.Hints())), [BuiltIn()])
    return launch.app(args, session, lesson=lesson, stop=args.stop - 1)
