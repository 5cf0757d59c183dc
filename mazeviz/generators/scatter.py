"""An open field with obstacles on a quarter of it. One random way across is kept clear."""

from collections.abc import Iterator

from mazeviz.events import BUILD, Event
from mazeviz.generators.site import Site

DENSITY = 0.25


def scatter(site: Site) -> Iterator[Event]:
    grid = site.grid
    free = grid.open_cells()
    moves = [1] * (grid.maze.cols - 1)
    moves += [grid.stride] * (grid.maze.rows - 1)
    cell = grid.start
    free[cell] = False
    while moves:
        cell += site.take(moves)
        free[cell] = False
    for cell, is_free in enumerate(free):
        if is_free and site.random() < DENSITY:
            yield BUILD, cell
