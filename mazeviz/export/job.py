"""What every writer is given."""

from collections.abc import Callable
from sys import maxsize
from typing import NamedTuple

from mazeviz.board import Board
from mazeviz.errors import MazevizError
from mazeviz.look import Theme
from mazeviz.timeline import Timeline

SEARCH_SHARE = 0.4  # of the progress bar; the rest is for drawing
LOOK_AHEAD = 200_000  # steps past the wanted one, in the hope of learning how many there are


class Job(NamedTuple):
    timeline: Timeline
    name: str
    step: int | None
    theme: Theme
    seconds: float
    heat: bool
    progress: Callable[[float], None]

    def last_board(self) -> Board:
        """Compute the search as far as the wanted step, reporting progress."""
        timeline = self.timeline
        step = maxsize if self.step is None else max(0, self.step)
        # The length is unknown, so the bar slows down as the search outgrows a guess.
        guess = max(LOOK_AHEAD, 2 * len(timeline.maze.terrain))
        while not timeline.outcome and len(timeline) < step + LOOK_AHEAD:
            self.progress(SEARCH_SHARE * len(timeline) / (len(timeline) + guess))
            timeline.compute()
        self.progress(SEARCH_SHARE)
        return timeline.seek(step)

    def refuse_beyond(self, side: int, kind: str) -> None:
        maze = self.timeline.maze
        if max(maze.rows, maze.cols) > side:
            raise MazevizError(
                f"{self.name} is {maze.size}, and {kind} is of use up to {side}×{side}. "
                "Export a .png or a .gif instead."
            )
