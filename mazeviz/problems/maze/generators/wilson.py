"""Wilson's algorithm: wander to the maze, then dig that way without its loops.

Every possible maze is equally likely.
"""

from collections.abc import Iterator

from mazeviz.engine.events import TRY, Event
from mazeviz.problems.maze.generators.rooms import CARVE, Rooms


def wilson(rooms: Rooms) -> Iterator[Event]:
    is_room = rooms.flags()
    solid = rooms.flags()
    middle = rooms.rows[len(rooms.rows) // 2], rooms.cols[len(rooms.cols) // 2]
    solid[rooms.grid.cell(middle)] = False
    yield CARVE, rooms.grid.cell(middle)
    for first in rooms.cells():
        last_exit = {}
        room = first
        while solid[room]:
            near = room + rooms.pick(rooms.strides)
            if is_room[near]:
                yield TRY, room
                last_exit[room] = room = near
        room = first
        while solid[room]:
            solid[room] = False
            near = last_exit[room]
            yield CARVE, room
            yield CARVE, (room + near) // 2
            room = near
