"""A program's run as steps, with all that the player shows beside each."""

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from mazeviz.homework import journal as entry
from mazeviz.homework.journal import Entries
from mazeviz.problems.maze.maze import Maze, Position, label
from mazeviz.text import printable

WIDEST_PRINT = 500  # characters of a line


class Family(Enum):
    STACK = "stack"
    FRONTIER = "frontier"
    TRAIL = "trail"


class Function(NamedTuple):
    name: str
    line: int
    labels: tuple[str, ...]  # of the numbers that its calls carry

    @classmethod
    def of(cls, line: int, numbers: Sequence[int]) -> "Function":
        name, *labels = entry.text_of(numbers).split()
        return cls(name, line, tuple(labels))


@dataclass(slots=True, eq=False, repr=False)
class Call:
    function: Function
    caller: "Call | None"
    line: int  # where it was made
    depth: int
    position: Position | None = None

    def __str__(self) -> str:
        return self.function.name + (f" {label(self.position)}" if self.position else "")


class Story:
    """The steps, and their Commentary."""

    def __init__(self, source: str) -> None:
        self.source = "\n".join(printable(line.expandtabs(4)) for line in source.split("\n"))
        self.family = Family.TRAIL
        self.kinds = bytearray()
        self.rows, self.cols = array("i"), array("i")  # as the program has them: maybe far outside
        self._lines = array("I", [0])
        self._calls: list[Call | None] = [None]
        self._sentences: dict[int, str] = {}
        self._pieces: list[str] = []  # of printed lines; each but the last ends with "\n" or a step
        self._piece_steps = array("I")
        self._line_starts = array("I", [0])  # in `_pieces`
        self._width = 0

    @property
    def steps(self) -> int:
        return len(self.kinds)

    def position(self, step: int) -> Position:
        return self.rows[step - 1], self.cols[step - 1]

    def add(self, kind: int, at: Position, line: int, call: Call | None, sentence: str = "") -> int:
        """Add a step, and return its number."""
        self.kinds.append(kind)
        self.rows.append(at[0])
        self.cols.append(at[1])
        self._lines.append(line)
        self._calls.append(call)
        if sentence:
            self._sentences[self.steps] = sentence
        return self.steps

    def add_print(self, text: str) -> None:
        """It shows from the next step on."""
        for number, piece in enumerate(text.split("\n")):
            if number:
                self._add_piece("")  # so that an empty line has a step too
                self._line_starts.append(len(self._pieces))
                self._width = 0
            if piece := piece[: max(0, WIDEST_PRINT - self._width)]:
                self._add_piece(printable(piece.expandtabs(4)))

    def _add_piece(self, piece: str) -> None:
        self._pieces.append(piece)
        self._piece_steps.append(self.steps + 1)
        self._width += len(piece)

    def end_at(self, line: int | None, call: Call | None) -> None:
        """Make the last step show where the program stopped."""
        self._lines[-1] = line or 0
        self._calls[-1] = call or self._calls[-1]

    def line(self, step: int) -> int | None:
        return self._lines[min(step, self.steps)] or None

    def sentence(self, step: int) -> str | None:
        return self._sentences.get(step)

    def calls(self, step: int, most: int) -> tuple[Sequence[str], int] | None:
        if self.family is Family.FRONTIER:
            return None
        call = innermost = self._calls[min(step, self.steps)]
        names: list[str] = []
        while call and len(names) < most:
            names.append(printable(str(call)))
            call = call.caller
        return names, innermost.depth if innermost else 0

    def printed(self, step: int, most: int) -> Sequence[str]:
        end = bisect_right(self._piece_steps, step + (step >= self.steps))
        lines = bisect_right(self._line_starts, end - 1)
        starts = self._line_starts[max(0, lines - most) : lines]
        return [
            "".join(self._pieces[a:b]) for a, b in zip(starts, [*starts[1:], end], strict=False)
        ]


class Teller(ABC):
    """Turns a journal into a story. This much is common to both kinds of program."""

    def __init__(self, source: str, maze: Maze) -> None:
        self.story = Story(source)
        self.maze = maze
        self.functions: list[Function] = []
        self.call: Call | None = None
        self.raised_in: Call | None = None  # where the exception began that is now on its way up

    def read(self, entries: Entries) -> None:
        for kind, line, numbers in entries:
            if kind == entry.CALL:
                depth = self.call.depth + 1 if self.call else 1
                self.raised_in = None
                self.called(Call(self.functions[numbers[0]], self.call, line, depth), numbers)
            elif kind == entry.RETURN:
                if call := self.call:
                    self.raised_in = self.raised_in or call if numbers[0] == entry.RAISED else None
                    self.returned(call, line, numbers[0])
            elif kind == entry.FUNCTION:
                self.functions.append(Function.of(line, numbers))
            elif kind == entry.PRINT:
                self.story.add_print(entry.text_of(numbers))
            elif not self.acted(kind, line, numbers):
                return

    def outside(self, verb: str, at: Position) -> str:
        """The board can show only the ring around the maze, so a sentence gives the true place."""
        row, col = at
        shown = -1 <= row <= self.maze.rows and -1 <= col <= self.maze.cols
        return "" if shown else f"{verb} {label(at)}: it is outside the maze"

    def called(self, call: Call, numbers: Sequence[int]) -> None:
        self.call = call

    def returned(self, call: Call, line: int, result: int) -> None:
        self.call = call.caller

    @abstractmethod
    def acted(self, kind: int, line: int, numbers: Sequence[int]) -> bool:
        """A read, a write or a yield. Returns whether the story can go on."""
