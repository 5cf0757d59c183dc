"""Recursive division: split an open hall with a wall that has one gap, then split each half."""

from collections.abc import Iterator

from mazeviz.events import BUILD, Event
from mazeviz.generators.site import Site


def division(site: Site) -> Iterator[Event]:
    # A hall is its rooms along two axes, each as offsets that add up to a cell.
    width, corner = site.grid.stride, site.grid.cell((0, 0))
    rows = range(corner + site.rows.start * width, corner + site.rows.stop * width, 2 * width)
    halls = [(rows, site.cols)]
    while halls:
        long, short = halls.pop()
        if len(long) < len(short):
            long, short = short, long
        if len(short) < 2:
            continue
        cut = 1 + int(site.random() * (len(long) - 1))
        wall = long[cut] - long.step // 2
        gap = site.pick(short)
        for along in range(short[0], short[-1] + 1, short.step // 2):
            if along != gap:
                yield BUILD, wall + along
        halls += (long[cut:], short), (long[:cut], short)
