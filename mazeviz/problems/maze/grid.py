"""A maze as a solver sees it: numbered cells inside a ring of wall, so no bounds checks."""

from array import array
from bisect import bisect_left
from collections.abc import MutableSequence, Sequence
from dataclasses import replace

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.maze import Maze, Position, label

Cell = int  # a place on a Grid; `cell + move` is a neighbour

DIRECTIONS = "ULDR"  # each is a left turn from the one before
DIRECTION_NAMES = ("up", "left", "down", "right")
ARROWS = "↑←↓→"

_AS_FLAGS = bytes([0] + [1] * 255)


class Grid:
    __slots__ = ("compass", "cost", "goals", "maze", "moves", "start", "stride")

    def __init__(self, maze: Maze, order: str = DIRECTIONS) -> None:
        self.maze = maze
        self.stride = maze.cols + 2
        edge = bytes(self.stride + 1)
        self.cost = edge + b"\0\0".join(map(maze.row, range(maze.rows))) + edge
        self.compass = (-self.stride, -1, self.stride, 1)  # the moves, as in DIRECTIONS
        self.moves = tuple(self.compass[DIRECTIONS.index(letter)] for letter in order)
        self.start = self.cell(maze.start)
        self.goals = frozenset(self.cell(goal) for goal in maze.goals if maze[goal])

    def cell(self, position: Position) -> Cell:
        """The cell at a position in the maze or in the ring just outside it."""
        return (position[0] + 1) * self.stride + position[1] + 1

    def position(self, cell: Cell) -> Position:
        row, col = divmod(cell, self.stride)
        return row - 1, col - 1

    def label(self, cell: Cell) -> str:
        return label(self.position(cell))

    def direction(self, move: int) -> str:
        """Its name; nothing if it is no move to a neighbour."""
        return DIRECTION_NAMES[self.compass.index(move)] if move in self.compass else ""

    def arrows(self, moves: Sequence[int]) -> str:
        return "".join(ARROWS[self.compass.index(move)] for move in moves)

    def exits(self, cell: Cell) -> int:
        """The ways on from a cell, not counting the way in."""
        ways = sum(bool(self.cost[cell + move]) for move in self.compass) if self.cost[cell] else 0
        return ways if cell == self.start else max(0, ways - 1)

    def open_cells(self) -> bytearray:
        """A fresh flag for each cell, true unless it is a wall, for a solver to mark."""
        return bytearray(self.cost).translate(_AS_FLAGS)

    def table(self, initial: int) -> MutableSequence[int]:
        """A number for each cell. It is quicker than a dict, and far smaller."""
        return array("I", [initial]) * len(self.cost)

    def with_ground(self, ground: bytes | bytearray) -> Maze:
        """The maze on other ground, which is laid out like `cost`."""
        firsts = (self.cell((row, 0)) for row in range(self.maze.rows))
        return replace(
            self.maze, terrain=b"".join(ground[at : at + self.maze.cols] for at in firsts)
        )

    def cost_of(self, path: Sequence[Cell]) -> int:
        return sum(map(self.cost.__getitem__, path[1:]))

    def left_of(self, move: int) -> int:
        return self.compass[self.compass.index(move) - 3]

    def right_of(self, move: int) -> int:
        return self.compass[self.compass.index(move) - 1]

    def estimates(self) -> "array[int] | _NearestGoal":
        """For each cell, the heuristic h: moves to the nearest goal, if there were no walls."""
        if len(self.goals) != 1:
            return _NearestGoal(self)
        goal_row, goal_col = divmod(min(self.goals), self.stride)
        numbers, table = array("H", range(self.maze.rows + 2 + self.stride)), array("H")
        for row in range(self.maze.rows + 2):  # each falls to the goal's column, and rises again
            rise = abs(row - goal_row)
            table += (
                numbers[rise + goal_col : rise : -1] + numbers[rise : rise + self.stride - goal_col]
            )
        return table


class _NearestGoal:
    """It looks outwards, row by row, so that a thousand goals cost little more than two."""

    def __init__(self, grid: Grid) -> None:
        self.stride, self.farthest = grid.stride, len(grid.cost)
        self.cols: dict[int, list[int]] = {}  # of the goals in each row
        for goal in sorted(grid.goals):
            self.cols.setdefault(goal // grid.stride, []).append(goal % grid.stride)
        self.rows = list(self.cols)

    def __getitem__(self, cell: Cell) -> int:
        row, col = divmod(cell, self.stride)
        best, middle = self.farthest, bisect_left(self.rows, row)
        for side in range(middle, len(self.rows)), range(middle - 1, -1, -1):
            for index in side:
                rise = abs(self.rows[index] - row)
                if rise >= best:
                    break
                cols = self.cols[self.rows[index]]
                after = bisect_left(cols, col, hi=len(cols) - 1)
                best = min(best, rise + abs(cols[after] - col), rise + abs(cols[after - 1] - col))
        return best


def checked_order(order: str) -> str:
    if sorted(order.upper()) != sorted(DIRECTIONS):
        raise MazevizError(f"An order has each of U, L, D and R once, like DRUL, not '{order}'.")
    return order.upper()
