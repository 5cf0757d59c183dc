"""A maze, in rows and columns."""

import re
from dataclasses import dataclass

from mazeviz.drawing.picture import Position as Position
from mazeviz.errors import MazevizError

# Each kind of ground is its own cost to enter; a wall cannot be entered.
WALL, OPEN, MUD = 0, 1, 5

MAX_SIDE = 4096


@dataclass(frozen=True)
class Maze:
    """Ground, a start and one or more goals. An endpoint may lie on a wall: there is no path."""

    rows: int
    cols: int
    terrain: bytes  # WALL, OPEN or MUD for each cell, row after row
    start: Position
    goals: tuple[Position, ...]
    title: str = ""

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols)
        if len(self.terrain) != self.rows * self.cols:
            raise MazevizError(f"{len(self.terrain)} cells do not fill a {self.size} maze.")
        if not self.goals:
            raise MazevizError("A maze needs a goal.")
        for role, positions in ("start", [self.start]), ("goal", self.goals):
            for position in positions:
                if position not in self:
                    raise MazevizError(
                        f"The {role} {label(position)} is outside the {self.size} maze: "
                        f"rows are 0 to {self.rows - 1} and columns 0 to {self.cols - 1}."
                    )

    def __repr__(self) -> str:
        return f"<Maze {self.title!r} {self.size}>"

    def __contains__(self, position: Position) -> bool:
        return 0 <= position[0] < self.rows and 0 <= position[1] < self.cols

    def __getitem__(self, position: Position) -> int:
        """The ground at a position; everything outside the maze is wall."""
        return self.terrain[position[0] * self.cols + position[1]] if position in self else WALL

    @property
    def size(self) -> str:
        return f"{self.rows}×{self.cols}"

    def row(self, row: int) -> bytes:
        return self.terrain[row * self.cols : (row + 1) * self.cols]


def check_size(rows: int, cols: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise MazevizError(
            f"A maze has 1 to {MAX_SIDE} rows and 1 to {MAX_SIDE} columns, not {rows}×{cols}."
        )


def parse_size(text: str) -> tuple[int, int]:
    """Rows and columns from "21x41"; one number is a square."""
    size = re.fullmatch(r"\s*(\d{1,18})(?:[xX×*,\s]+(\d{1,18}))?\s*", text)
    if not size:
        raise MazevizError(f"A size is rows by columns, like 21x41, not '{text}'.")
    rows, cols = int(size[1]), int(size[2] or size[1])
    check_size(rows, cols)
    return rows, cols


def label(position: Position) -> str:
    return f"({position[0]},{position[1]})"
