"""Backtracking again, now to dig: long winding corridors with few branches."""

from collections.abc import Iterator

from mazeviz.events import CARVE, Event
from mazeviz.generators.site import Site


def backtracker(site: Site) -> Iterator[Event]:
    solid = site.room_flags()
    stack = [site.grid.start]
    solid[stack[0]] = False
    yield CARVE, stack[0]
    while stack:
        room = stack[-1]
        options = []
        for stride in site.strides:
            if solid[room + stride]:
                options.append(room + stride)
        if not options:
            stack.pop()
            continue
        near = site.pick(options)
        solid[near] = False
        stack.append(near)
        yield CARVE, (room + near) // 2
        yield CARVE, near
