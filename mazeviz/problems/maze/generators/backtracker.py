"""Backtracking again, now to dig: long winding corridors with few branches."""

from collections.abc import Iterator

from mazeviz.engine.events import Event
from mazeviz.problems.maze.generators.rooms import CARVE, Rooms


def backtracker(rooms: Rooms) -> Iterator[Event]:
    solid = rooms.flags()
    stack = [rooms.grid.start]
    solid[stack[0]] = False
    yield CARVE, stack[0]
    while stack:
        room = stack[-1]
        options = []
        for stride in rooms.strides:
            if solid[room + stride]:
                options.append(room + stride)
        if not options:
            stack.pop()
            continue
        near = rooms.pick(options)
        solid[near] = False
        stack.append(near)
        yield CARVE, (room + near) // 2
        yield CARVE, near
