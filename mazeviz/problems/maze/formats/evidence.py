"""Which of two symbols is the wall, when neither looks like one, as with 0 and 1.

The border, the markers and the corners have a say. Whether there is a path has none.
"""

from enum import Enum, auto

from mazeviz.problems.maze.formats.endpoints import Stated
from mazeviz.problems.maze.formats.sketch import Sketch

SMALL, TRACEABLE = 100, 10_000  # cells


class Border(Enum):
    """What a border that is nearly all one symbol turns out to be."""

    WALL = auto()
    OPEN_FIELD = auto()
    DOUBTFUL = auto()


def likely_wall(sketch: Sketch, usual: str, other: str, stated: Stated) -> str | None:
    """`usual` is the one that more people mean as the wall. None if the evidence is split."""
    opposite = {usual: other, other: usual}
    marked = bool(sketch.symbols & set(stated.markers))
    borders = {symbol: _border(sketch, symbol, symbol == usual) for symbol in opposite}
    for symbol, border in borders.items():
        if border is Border.WALL and not _stranded_in_corner(sketch, symbol, stated):
            return symbol
    doubtful = Border.DOUBTFUL in borders.values()

    # An endpoint stands on a corridor; a corner counts when it is, or would be, an endpoint.
    first, last = sketch.corners
    endpoints = [stated.start or first, *(stated.goals[:100] or [last])]
    chosen = stated.start and stated.goals
    witnesses = [endpoints] if marked else [endpoints, [first, last]]
    for positions in witnesses if chosen or not doubtful else []:
        under = {sketch[position] for position in positions} & opposite.keys()
        if len(under) == 1 and not (marked and usual in under):
            return opposite[under.pop()]
    if not marked:
        return None

    # A marker is seldom walled in on every side.
    around = [{sketch[near] for near in sketch.neighbours(each)} for each in endpoints]
    if around[0] == {usual} and {usual} in around[1:] and {other} not in around:
        return other
    return None if borders[other] is Border.DOUBTFUL and {other} not in around else usual


def _stranded_in_corner(sketch: Sketch, wall: str, stated: Stated) -> bool:
    """A marker in a corner between two cells of the border says that the border is open."""
    return any(
        sketch[position] in stated.markers
        and [sketch[near] for near in sketch.neighbours(position)] == [wall, wall]
        for position in [stated.start, *stated.goals[:100]]
        if position
    )


def _border(sketch: Sketch, symbol: str, usual: bool) -> Border | None:
    """A wall all round has corridors inside it; the rim of a field has scattered obstacles."""
    border = sketch.border()
    gaps = sum(sketch[position] != symbol for position in border)
    if not border or gaps > 4:
        return None
    area = len(sketch.cells)
    inside = area - len(border)
    others = area - sketch.cells.count(symbol)
    roomy = others - gaps > 1 and 3 * (others - gaps) >= inside
    if gaps > 2:
        return Border.DOUBTFUL if usual and roomy and 10 * gaps <= len(border) else None
    if not others:
        return Border.OPEN_FIELD
    if roomy and (usual or area > SMALL):
        return Border.WALL
    if area > TRACEABLE:
        return Border.DOUBTFUL
    pieces = _pieces(sketch, symbol)
    if max(pieces) > 2 and (usual or (len(pieces) == 1 and (roomy or gaps == 2))):
        return Border.WALL
    scattered = len(pieces) > 2 or not roomy
    return Border.OPEN_FIELD if gaps and scattered and not usual else Border.DOUBTFUL


def _pieces(sketch: Sketch, background: str) -> list[int]:
    """The size of each connected patch of other symbols."""
    unseen = set(sketch.find("".join(sketch.symbols - {background})))
    sizes = []
    while unseen:
        patch = [unseen.pop()]
        for position in patch:
            joined = unseen.intersection(sketch.neighbours(position))
            unseen -= joined
            patch += joined
        sizes.append(len(patch))
    return sizes
