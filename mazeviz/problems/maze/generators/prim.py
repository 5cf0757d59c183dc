"""Prim's algorithm: grow from a random place on the edge. Many short dead ends."""

from collections.abc import Iterator

from mazeviz.engine.events import Event
from mazeviz.problems.maze.generators.rooms import CARVE, Rooms


def prim(rooms: Rooms) -> Iterator[Event]:
    solid = rooms.flags()
    start = rooms.grid.start
    edge = [(start, start)]
    while edge:
        came_from, room = rooms.take(edge)
        if not solid[room]:
            continue
        solid[room] = False
        if room != start:
            yield CARVE, (came_from + room) // 2
        yield CARVE, room
        for stride in rooms.strides:
            if solid[room + stride]:
                edge.append((room, room + stride))
