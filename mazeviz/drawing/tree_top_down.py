"""A search tree drawn from the top down.

A node's place depends only on the nodes before it, so it stays still as the tree grows to the
right. When that no longer fits, the path slides left, as does the route from its end to the
latest solution, and other branches are folded.
"""

from collections.abc import Container, Sequence
from functools import cache
from itertools import pairwise
from sys import maxsize
from typing import NamedTuple

from mazeviz.drawing.lettering import DOWN, UP, Lettering
from mazeviz.drawing.tiles import text_width
from mazeviz.drawing.tree import Fate, Node, Outlook, in_place_of, to_open

MOST_NODES = 300  # more would be slow to draw, and no clearer
MOST_TRIALS = 14  # of which folds can open. Any that are left stay shut, for speed.
_EVERY_NODE = range(maxsize)


class Placed(NamedTuple):
    node: Node
    x: int
    level: int
    parent_x: int


def levels(height: int, drop: int, label_lines: int = 1) -> int:
    """How many fit, with so many lines from one to the next."""
    return max(2, (height - label_lines) // drop + 1)


def whole(outlook: Outlook, width: int) -> list[Placed]:
    """With nothing folded but the lowest level. Nothing, if that is too wide."""
    return _place(outlook, width, _EVERY_NODE, is_tight=False)


def tight(outlook: Outlook, width: int) -> list[Placed]:
    """With as little folded as will fit."""
    outlook = _squeezing(outlook, width)
    opened = set(outlook.path)
    parents = _within_levels(outlook, width)
    waiting = [number for number in parents if number not in opened]
    placed, stride = _place(outlook, maxsize, opened), len(waiting) // 2 or 1
    for _ in range(MOST_TRIALS):  # each opens several at a time
        if not waiting:
            break
        if wider := _place(outlook, width, more := opened.union(waiting[:stride])):
            placed, opened, waiting, stride = wider, more, waiting[stride:], stride + 1
        elif stride > 1:
            stride = min(stride, len(waiting)) // 2 or 1
        else:
            shut = {waiting[0]}
            for number in waiting:
                if parents[number] in shut:
                    shut.add(number)
            waiting = [number for number in waiting if number not in shut]
    return placed


def _room(node: Node) -> int:
    """With space for a mark to come, and a gap. Tries with no label run together."""
    if not node.label:
        return 1
    first_line = node.width + (1 if node.fate.mark or node.summary else 2)
    return max(first_line, text_width(node.result) + 2)


def _within_levels(outlook: Outlook, width: int) -> dict[int, int | None]:
    """The nodes that could open if no edge needed room, in order, with their parents."""
    used, parents = [0] * outlook.levels, dict[int | None, int | None]()

    def take_room(node: Node, level: int) -> bool:
        if len(parents) > min(MOST_NODES, 2 * width):  # more than ever fit
            return False
        children = outlook.children(node.number or 0)
        needed = sum(map(_room, children))
        if fits := used[level + 1] + needed <= width + 1:
            used[level + 1] += needed
            parents.update({child.number: node.number for child in children})
        return fits

    return {number: parents.get(number) for number in to_open(outlook, take_room)}


def _place(
    outlook: Outlook, width: int, opened: Container[int], is_tight: bool = True
) -> list[Placed]:
    """Nothing, if it does not fit."""
    placed: list[Placed] = []
    free = [0] * (outlook.levels + 1)  # the first column that each level has left
    unlabelled = [False] * len(free)  # and whether its latest node has no label
    sliding: set[int | None] = set(outlook.path)  # their children may begin to their left

    def visit(node: Node, level: int, parent_x: int, least_x: int) -> bool:
        children: Sequence[Node] = ()
        if node.number is not None and not node.summary:
            if node.number in opened and level + 1 < outlook.levels:
                children = outlook.children(node.number)
            else:
                node = outlook.folded(node)
        x = max(least_x, free[level] + (1 if node.label and unlabelled[level] else 0))
        may_grow = node.fate in (Fate.HERE, Fate.TRYING) if is_tight else node.fate != Fate.REJECTED
        x = max(x, *free[level:]) if children or may_grow else x  # beyond all that is below it
        free[level], unlabelled[level] = x + _room(node), not node.label
        placed.append(Placed(node, x, level, parent_x))
        if free[level] > width + 1 or (len(placed) > MOST_NODES and width < maxsize):
            return False
        slides = is_tight and node.number in sliding
        if slides and node.number not in outlook.path[:-1]:
            sliding.update([child.number for child in children if child.leads_on][-1:])
        fits = all(visit(child, level + 1, x, 0 if slides else x) for child in children)
        if children:  # the next parent's edges must start clear of these
            free[level + 1] = max(free[level + 1] + unlabelled[level + 1], x + 2)
            unlabelled[level + 1] = False
        return fits

    return placed if visit(outlook.top, 0, 0, 0) else []


def _squeezing(outlook: Outlook, width: int) -> Outlook:
    """Make the children of each node on the path fit on a line."""

    def excess(nodes: list[Node]) -> int:
        gaps = sum(bool(after.label and not before.label) for before, after in pairwise(nodes))
        rooms = (_room(n if n.number in outlook.path else outlook.folded(n)) for n in nodes)
        return sum(rooms) + gaps - 1 - width

    @cache
    def children(number: int) -> Sequence[Node]:
        """First the rejected lose their labels, then the oldest go, and then the latest."""
        nodes = list(outlook.children(number))
        if number not in outlook.path or excess(nodes) <= 0:
            return nodes
        nodes = [n._replace(label="") if n.fate is Fate.REJECTED else n for n in nodes]
        while len(nodes) > 2 and excess(nodes) > 0:
            if not any(n.number in outlook.path for n in nodes[:2]):
                nodes[:2] = [in_place_of(nodes[1])]
            elif not any(n.number in outlook.path for n in nodes[-2:]):
                nodes[-2:] = [in_place_of(nodes[-2])]
            else:
                break
        return nodes

    return outlook._replace(children=children)


def draw(placed: Sequence[Placed], paper: Lettering, drop: int, label_lines: int) -> list[Node]:
    """Gives the nodes that show."""
    for node, x, level, parent_x in placed:
        y = drop * (level if placed[0].node.label else level - 1)
        node.write(paper, x, y)
        if level:
            fork = y - drop + label_lines
            for blank in range(y - drop + 1, fork):  # where its parent has no result yet
                paper.join(parent_x, blank, (UP, DOWN), node.stands)
            paper.join(parent_x, fork, (UP,), node.stands)
            paper.across(fork, parent_x, x, node.stands)
            paper.down(x, fork, y - 1, node.stands)
            paper.join(x, y - 1, (DOWN,), node.stands)
            if node.length > 1:
                paper.write(x + 1, y - 1, str(node.length), "accent" if node.stands else "quiet")
    return [each.node for each in placed]
