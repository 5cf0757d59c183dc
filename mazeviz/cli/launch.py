"""Starting the app, for the commands that have a screen."""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from mazeviz import sources
from mazeviz.cli import options
from mazeviz.errors import MazevizError
from mazeviz.look import THEMES
from mazeviz.playback import DEFAULT_SPEED, FASTEST, SPEEDS
from mazeviz.problems.maze import formats
from mazeviz.run import collector_paused

if TYPE_CHECKING:
    from mazeviz.ui.screens.stage import Stage


def add_look(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--theme", choices=THEMES, default="dark", help="default: dark")
    options.add_ascii(parser)


def add_playback(parser: argparse.ArgumentParser) -> None:
    def speed(text: str) -> float:
        return FASTEST if text == "max" else options.number(SPEEDS[0], kind=float)(text)

    group = parser.add_argument_group("playback")
    group.add_argument(
        "--speed",
        type=speed,
        default=DEFAULT_SPEED,
        metavar="N",
        help=f"steps a second, from {SPEEDS[0]} up, or max (default: {DEFAULT_SPEED})",
    )
    group.add_argument(
        "--step", type=options.number(0), default=0, metavar="N", help="open at this step"
    )
    group.add_argument("--play", action="store_true", help="start playing at once")
    add_look(parser)


def need_terminal(instead: str = "mazeviz solve") -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise MazevizError(f"The app needs a terminal. In a pipe or a script, use `{instead}`.")


def terminal_has_unicode() -> bool:
    return sys.stderr.encoding.lower().startswith("utf")


def read(args: argparse.Namespace) -> dict[str, formats.Reading]:
    """The one reading of the maze or, if the wall could be either symbol, both."""
    if args.maze == "-":
        raise MazevizError("Only `mazeviz solve -` reads standard input. Paste a maze instead.")
    try:
        return {"": sources.maze(args.maze, options.hints(args))}
    except formats.AmbiguousMaze as split:
        return split.readings


@collector_paused()  # while Textual is imported; the app then takes the collector over
def player(
    args: argparse.Namespace,
    readings: dict[str, formats.Reading],
    entrants: Sequence[sources.Entrant],
    predict: bool = False,
    edit: bool = False,
) -> int:
    from mazeviz.ui.screens.player import Opening, Player
    from mazeviz.ui.setup import Setup

    setup = Setup(next(iter(readings.values())), tuple(entrants), args.max_steps)
    solvers = [entrant.on(setup.maze, setup.max_steps) for entrant in entrants]
    split = readings if len(readings) > 1 else None
    opening = Opening(args.step, min(args.speed, FASTEST), args.play, predict, edit, split)
    return app(args, lambda: Player(setup, solvers, opening))


def app(args: argparse.Namespace, first: Callable[[], "Stage"]) -> int:
    from mazeviz.ui.app import MazevizApp

    ascii_only = args.ascii or not terminal_has_unicode()
    return MazevizApp(first, THEMES[args.theme], ascii_only).run_in_terminal()
