"""Wilson's algorithm: wander to the maze, then dig that way without its loops.

Every possible maze is equally likely.
"""

from collections.abc import Iterator

from mazeviz.events import CARVE, TRY, Event
from mazeviz.generators.site import Site


def wilson(site: Site) -> Iterator[Event]:
    is_room = site.room_flags()
    solid = site.room_flags()
    middle = site.rows[len(site.rows) // 2], site.cols[len(site.cols) // 2]
    solid[site.grid.cell(middle)] = False
    yield CARVE, site.grid.cell(middle)
    for first in site.rooms():
        last_exit = {}
        room = first
        while solid[room]:
            near = room + site.pick(site.strides)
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
