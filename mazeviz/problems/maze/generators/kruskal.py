"""Kruskal's algorithm: open doors in random order, unless one would close a loop."""

from collections.abc import Iterator

from mazeviz.engine.events import Event
from mazeviz.problems.maze.generators.rooms import CARVE, Rooms
from mazeviz.problems.maze.grid import Cell


def kruskal(rooms: Rooms) -> Iterator[Event]:
    leader = list(range(len(rooms.grid.cost)))

    def region(room: Cell) -> Cell:
        while (above := leader[room]) != room:
            leader[room] = room = leader[above]
        return room

    for room in rooms.cells():
        yield CARVE, room
    doors = rooms.doors()
    while doors:
        room, near = rooms.take(doors)
        one, other = region(room), region(near)
        if one != other:
            leader[one] = other
            yield CARVE, (room + near) // 2
