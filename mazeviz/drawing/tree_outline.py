"""A search tree as an indented outline: a line for each node, ending in its rejected tries."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from mazeviz.drawing.lettering import RIGHT, UP, Lettering
from mazeviz.drawing.tree import Fate, Node, Outlook, in_place_of, to_open

INDENT = 2
LEAST_LABEL = 14  # the columns that the deepest line keeps


class OutlineRow(NamedTuple):
    node: Node
    level: int
    rejected: Sequence[Node]


def levels(width: int, height: int) -> int:
    """How many fit."""
    return max(2, min(height, (width - LEAST_LABEL) // INDENT + 1))


def draw(outlook: Outlook, paper: Lettering) -> list[Node]:
    """With as little folded as will fit. Gives the nodes that show."""
    rows = _in_view(_rows(outlook, paper.height), outlook.path[-1], paper.height)
    indent = 0 if outlook.top.label or not rows or not rows[0].level else 1
    latest: dict[int, int] = {}  # the line of the latest node at each level
    shown = []
    # All the labels take one form, but the first may be in full, to say what the others mean.
    fits = [
        outlook.in_full(node).width <= paper.width - INDENT * (level - indent)
        for node, level, _ in rows
    ]
    for y, (node, level, rejected) in enumerate(rows):
        x, latest[level] = INDENT * (level - indent), y
        if x:
            paper.down(x - INDENT, latest.get(level - 1, -1) + 1, y, node.stands)
            paper.join(x - INDENT, latest.get(level - 1, -1) + 1, (UP,), node.stands)
            paper.join(x - INDENT, y, (RIGHT,), node.stands)
        if all(fits) or (fits[y] and not x):
            node = outlook.in_full(node)
        node.write(paper, x, y)
        x += node.width + 2
        if node.length > 1:
            paper.write(x, y, cells := f"{node.length} cells", "quiet")
            x += len(cells) + 2
        for tried in _fitted(outlook, rejected, paper.width - x):
            tried.write(paper, x, y)
            x += tried.width + bool(tried.label)
        shown.append(node)
    return shown


def _rows(outlook: Outlook, height: int) -> list[OutlineRow]:
    spare = height - bool(outlook.top.label)

    def take_room(node: Node, level: int) -> bool:
        nonlocal spare
        needed = sum(each.fate is not Fate.REJECTED for each in outlook.children(node.number or 0))
        fits = needed <= max(0, spare)
        spare -= needed if fits or node.number in outlook.path else 0
        return fits

    rows = list(_below(outlook, outlook.top, 0, set(to_open(outlook, take_room))))
    return rows if outlook.top.label or rows[0].rejected else rows[1:]


def _below(
    outlook: Outlook, node: Node, level: int, opened: Container[int]
) -> Iterator[OutlineRow]:
    if node.number is None or node.number not in opened:
        yield OutlineRow(outlook.folded(node), level, ())
        return
    children = outlook.children(node.number)
    yield OutlineRow(node, level, [each for each in children if each.fate is Fate.REJECTED])
    for child in children:
        if child.fate is not Fate.REJECTED:
            yield from _below(outlook, child, level + 1, opened)


def _in_view(rows: list[OutlineRow], current: int, height: int) -> list[OutlineRow]:
    """If even the path has too many lines, those around its end."""
    if len(rows) <= height or height < 3:
        return rows[-height:]
    at = next((y for y, row in enumerate(rows) if row.node.number == current), len(rows))
    first = min(max(0, at - height // 3), len(rows) - height)
    view = rows[first : first + height]
    for end in [0] * (first > 0) + [-1] * (first + height < len(rows)):
        view[end] = OutlineRow(in_place_of(view[end].node), view[end].level, ())
    return view


def _fitted(outlook: Outlook, tries: Sequence[Node], width: int) -> Sequence[Node]:
    """In full if there is room, else in brief, else as bare marks."""
    for nodes in list(map(outlook.in_full, tries)), tries:
        if sum(node.width + 1 for node in nodes) <= width + 1:
            return nodes
    return [node._replace(label="") for node in tries]
