"""What mazeviz asks of the child process and what comes back, each as one line of JSON."""

from dataclasses import dataclass, field
from enum import StrEnum

from mazeviz.problems.maze.maze import Position

MEGABYTE = 2**20


@dataclass(frozen=True)
class Job:
    """One call of `solve`, in a freshly loaded copy of the file."""

    path: str
    source: str
    generator: bool
    rows: list[str]  # of 0 for open and 1 for wall
    start: Position
    goal: Position
    lines: int  # how many it may run: a count gives the same verdict on a busy machine

    @property
    def cells(self) -> int:
        return len(self.rows) * len(self.rows[0])

    @property
    def depth(self) -> int:
        """Python's usual limit, and room for three calls on every open cell."""
        return 1000 + 3 * sum(row.count("0") for row in self.rows)

    @property
    def seconds(self) -> float:
        """Processor time. It stops only programs whose single lines are very slow."""
        return 4 + self.lines / 250_000

    @property
    def memory(self) -> int:
        return 512 * MEGABYTE + min(self.cells * 32_768, 1536 * MEGABYTE)


class How(StrEnum):
    """How a job ended."""

    RETURNED = "returned"
    UNLOADABLE = "unloadable"  # it failed before `solve` was called
    CRASHED = "crashed"
    TOO_DEEP = "too-deep"
    ENDLESS = "endless"  # it used up its lines
    STUCK = "stuck"  # it used up its time
    TOO_BIG = "too-big"  # it used up its memory
    DIED = "died"  # Python itself ended


RUNAWAYS = How.TOO_DEEP, How.ENDLESS, How.STUCK, How.TOO_BIG
SPOILERS = How.STUCK, How.TOO_BIG, How.DIED  # the worker is of no more use after these


@dataclass
class Ending:
    how: How
    line: int | None = None  # of the fault, or of the `return`
    message: str = ""
    path: list[Position] | None = None  # empty for "no path"; None if it is no path at all
    value: str = ""  # what it returned, in brief
    lines_run: int = 0
    idle: int = 0  # lines since it last read, wrote, called or yielded
    memory: int = 0  # the most that the worker has used, in bytes
    pile: list[list[int]] = field(default_factory=list)  # from a runaway's overgrown list
    unstarted: int | None = None  # the line that made a generator which never ran

    def __post_init__(self) -> None:
        self.how = How(self.how)
        self.path = self.path and [(row, col) for row, col in self.path]
