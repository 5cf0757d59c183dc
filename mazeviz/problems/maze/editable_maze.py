"""A maze being edited, with undo and redo."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mazeviz.problems.maze.maze import OPEN, WALL, Maze, Position, check_size


class _Version(NamedTuple):
    rows: tuple[bytes, ...]  # versions share the rows that they do not change
    start: Position
    goals: tuple[Position, ...]


class EditableMaze:
    """Call `begin` before each edit that undo should take back as one."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self._now = _Version(tuple(map(maze.row, range(maze.rows))), maze.start, maze.goals)
        self._past: list[_Version] = []
        self._future: list[_Version] = []
        self._begun = True

    def begin(self) -> None:
        self._begun = True

    def revert(self) -> None:
        """Take back what has been done since `begin`."""
        if not self._begun:
            self._adopt(self._past.pop())
            self._begun = True

    def paint(self, positions: Iterable[Position], ground: int) -> None:
        """The start and the goals are never walled over."""
        spared = {self._now.start, *self._now.goals} if ground == WALL else ()
        self._change(self._painted((at for at in positions if at not in spared), ground))

    def move_start(self, position: Position) -> None:
        self._change(self._opened(position)._replace(start=position))

    def move_goal(self, goal: Position, position: Position) -> None:
        self._set_goals({*self._now.goals} - {goal} | {position}, position)

    def toggle_goal(self, position: Position) -> None:
        """Add a goal or take one away; the last one stays."""
        if goals := {*self._now.goals} ^ {position}:
            self._set_goals(goals, position)

    def clear(self) -> None:
        self._change(self._now._replace(rows=(bytes([OPEN]) * self.maze.cols,) * self.maze.rows))

    def resize(self, rows: int, cols: int) -> None:
        """New ground is open. An endpoint that would fall off moves to the new edge."""
        check_size(rows, cols)
        kept = [row[:cols].ljust(cols, bytes([OPEN])) for row in self._now.rows[:rows]]
        grid = (*kept, *[bytes([OPEN]) * cols] * (rows - len(kept)))

        def inside(position: Position) -> Position:
            return min(position[0], rows - 1), min(position[1], cols - 1)

        old = self._now
        self._change(_Version(grid, inside(old.start), tuple(sorted({*map(inside, old.goals)}))))
        moved = [inside(end) for end in (old.start, *old.goals) if end != inside(end)]
        self.paint([end for end in moved if self.maze[end] == WALL], OPEN)

    def undo(self) -> bool:
        return self._swap(self._past, self._future)

    def redo(self) -> bool:
        return self._swap(self._future, self._past)

    def _set_goals(self, goals: set[Position], position: Position) -> None:
        self._change(self._opened(position)._replace(goals=tuple(sorted(goals))))

    def _opened(self, position: Position) -> _Version:
        return self._painted([position] if self.maze[position] == WALL else [], OPEN)

    def _painted(self, positions: Iterable[Position], ground: int) -> _Version:
        rows = list(self._now.rows)
        for row, col in positions:
            rows[row] = rows[row][:col] + bytes([ground]) + rows[row][col + 1 :]
        return self._now._replace(rows=tuple(rows))

    def _change(self, version: _Version) -> None:
        if version != self._now:
            if self._begun:
                self._past.append(self._now)
            self._begun = False
            self._future.clear()
            self._adopt(version)

    def _swap(self, source: list[_Version], sink: list[_Version]) -> bool:
        if not source:
            return False
        sink.append(self._now)
        self._adopt(source.pop())
        self._begun = True
        return True

    def _adopt(self, version: _Version) -> None:
        rows, start, goals = self._now = version
        self.maze = Maze(len(rows), len(rows[0]), b"".join(rows), start, goals, self.maze.title)


def stroke(begin: Position, end: Position) -> Iterator[Position]:
    """The cells from one to another, each beside the last: a quick drag skips some."""
    (row, col), rise, run = begin, end[0] - begin[0], end[1] - begin[1]
    yield begin
    while (row, col) != end:
        if (abs(row - begin[0]) + 0.5) * abs(run) < (abs(col - begin[1]) + 0.5) * abs(rise):
            row += 1 if rise > 0 else -1
        else:
            col += 1 if run > 0 else -1
        yield row, col
