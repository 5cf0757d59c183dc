"""An open field with obstacles on a quarter of it. One random way across is kept clear."""

from collections.abc import Iterator

from mazeviz.engine.events import Event
from mazeviz.problems.maze.generators.rooms import BUILD, Rooms

DENSITY = 0.25


def scatter(rooms: Rooms) -> Iterator[Event]:
    grid = rooms.grid
    free = grid.open_cells()
    moves = [1] * (grid.maze.cols - 1)
    moves += [grid.stride] * (grid.maze.rows - 1)
    cell = grid.start
    free[cell] = False
    while moves:
        cell += rooms.take(moves)
        free[cell] = False
    for cell, is_free in enumerate(free):
        if is_free and rooms.random() < DENSITY:
            yield BUILD, cell
