"""A program's run as steps on the maze, each tied to the step of the trace that it comes from."""

from array import array

from mazeviz.engine.events import Event
from mazeviz.problems.maze.depth_first import DepthFirst
from mazeviz.problems.maze.grid import Grid
from mazeviz.problems.maze.maze import Maze, Position, label
from mazeviz.problems.maze.search import MazeSearch
from mazeviz.tracing.journal import LINES_A_SOURCE, TEXTS, ZERO
from mazeviz.tracing.trace import Trace

FAR = 2**28  # stands for an index that is too large for a word


class MazeSteps:
    """They are numbered from 1, and entry 0 of each column is for the time before them."""

    def __init__(self, trace: Trace, maze: Maze) -> None:
        self.trace, self.maze = trace, maze
        self.family: type[MazeSearch] = DepthFirst  # the kind of search that they look like
        self.kinds = bytearray(1)
        self.rows, self.cols = array("i", [0]), array("i", [0])
        self.origins = array("i", [0])  # steps of the trace
        self.calls = array("i", [0])
        self.places = array("i", [0])
        self.sentences: dict[int, str] = {}  # where the usual one would be wrong
        self.positions: dict[int, Position] = {}  # of the calls that are about a cell

    def __len__(self) -> int:
        return len(self.kinds) - 1

    def add(
        self, kind: int, at: Position, origin: int, sentence: str = "", place: int | None = None
    ) -> None:
        """The board has one ring of cells around the maze, and shows what is further out there."""
        self.kinds.append(kind)
        self.rows.append(min(max(at[0], -1), self.maze.rows))
        self.cols.append(min(max(at[1], -1), self.maze.cols))
        self.origins.append(max(origin, self.origins[-1]))
        self.calls.append(self.trace.acting(origin))
        self.places.append(place or -self.trace.places[origin])
        if sentence:
            self.sentences[len(self)] = sentence

    def event(self, step: int, grid: Grid) -> Event:
        return self.kinds[step], grid.cell((self.rows[step], self.cols[step]))

    def line(self, step: int) -> tuple[int, int]:
        """A source, and a line of it or 0."""
        return divmod(self.places[step], LINES_A_SOURCE)

    def end_at(self, origin: int, place: int) -> None:
        """Make the last step show where the program went wrong."""
        self.calls[-1] = self.trace.acting(origin) or self.calls[-1]
        self.places[-1] = place

    def outside(self, verb: str, at: Position) -> str:
        """A sentence for a cell that the board cannot show in its true place."""
        shown = -1 <= at[0] <= self.maze.rows and -1 <= at[1] <= self.maze.cols
        return "" if shown else f"{verb} {label(at)}: it is outside the maze"


def indexes(trace: Trace, step: int) -> tuple[int, ...]:
    """Of a look or a mark: the row and the column, or only a row that the grid does not have."""
    words = trace.heap.values(trace.moments[step])
    return tuple(word - ZERO if word < TEXTS else FAR for word in words)
