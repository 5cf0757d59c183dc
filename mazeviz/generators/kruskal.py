"""Kruskal's algorithm: open doors in random order, unless one would close a loop."""

from collections.abc import Iterator

from mazeviz.events import CARVE, Cell, Event
from mazeviz.generators.site import Site


def kruskal(site: Site) -> Iterator[Event]:
    leader = list(range(len(site.grid.cost)))

    def region(room: Cell) -> Cell:
        while (above := leader[room]) != room:
            leader[room] = room = leader[above]
        return room

    for room in site.rooms():
        yield CARVE, room
    doors = site.doors()
    while doors:
        room, near = site.take(doors)
        one, other = region(room), region(near)
        if one != other:
            leader[one] = other
            yield CARVE, (room + near) // 2
