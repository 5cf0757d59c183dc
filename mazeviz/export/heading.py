"""What an export says that it shows."""

from collections.abc import Callable

from mazeviz import narration
from mazeviz.board import Board
from mazeviz.grid import Grid
from mazeviz.solver import Family
from mazeviz.text import printable


def heading(
    name: str, board: Board, can_show: Callable[[str], bool] = lambda text: True
) -> tuple[str, str]:
    """A title and a line of details. A name that the font cannot show is left out."""
    maze, solver = board.grid.maze, board.solver
    names = [text for text in map(printable, (maze.title, name)) if text and can_show(text)]
    title, *others = dict.fromkeys(names or ["Maze"])
    details = [" ".join([*others, maze.size]), printable(solver.name)]
    if solver.family is not Family.CARVING and not solver.commentary:
        ways = order(board.grid)
        walks = solver.family is Family.TRAIL
        details.append(f"facing {ways[0]} at first" if walks else f"order {', '.join(ways)}")
    return title, " · ".join(details)


def order(grid: Grid) -> list[str]:
    """The directions, as the solver tries them."""
    return [str(narration.direction(grid, move)) for move in grid.moves]
