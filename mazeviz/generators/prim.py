"""Prim's algorithm: grow from a random place on the edge. Many short dead ends."""

from collections.abc import Iterator

from mazeviz.events import CARVE, Event
from mazeviz.generators.site import Site


def prim(site: Site) -> Iterator[Event]:
    solid = site.room_flags()
    start = site.grid.start
    edge = [(start, start)]
    while edge:
        came_from, room = site.take(edge)
        if not solid[room]:
            continue
        solid[room] = False
        if room != start:
            yield CARVE, (came_from + room) // 2
        yield CARVE, room
        for stride in site.strides:
            if solid[room + stride]:
                edge.append((room, room + stride))
