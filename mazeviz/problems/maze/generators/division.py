"""Recursive division: split an open hall with a wall that has one gap, then split each half."""

from collections.abc import Iterator

from mazeviz.engine.events import Event
from mazeviz.problems.maze.generators.rooms import BUILD, Rooms


def division(rooms: Rooms) -> Iterator[Event]:
    # A hall is its first room and, for each of its two sides, its rooms and the move along it.
    halls = [(rooms.grid.start, len(rooms.rows), rooms.grid.stride, len(rooms.cols), 1)]
    random = rooms.random
    while halls:
        corner, long, along, short, across = halls.pop()
        if long < short:
            long, along, short, across = short, across, long, along
        if short < 2:
            continue
        cut = 1 + int(random() * (long - 1))
        wall = corner + (2 * cut - 1) * along
        gap = wall + 2 * across * int(random() * short)
        for cell in range(wall, wall + (2 * short - 1) * across, across):
            if cell != gap:
                yield BUILD, cell
        if long - cut > 1:
            halls.append((wall + along, long - cut, along, short, across))
        if cut > 1:
            halls.append((corner, cut, along, short, across))
