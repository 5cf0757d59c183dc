"""A search tree, drawn from the top down with a label on each node.

A node's place depends only on the nodes before it, so it stays still as the tree grows to the
right. What no longer fits is folded, a level at a time from the top.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from mazeviz.drawing.lettering import DOWN, UP, Lettering, Target, Tone
from mazeviz.drawing.tiles import text_columns

MOST_NODES = 300  # more would be slow to draw, and no clearer


class Fate(Enum):
    """What has become of a node so far: its mark, and the tones of that and of its label."""

    BRANCH = "", "accent", "accent"  # it stands. Its edge is heavy.
    HERE = "@", "active", "active"
    TRYING = "?", "keyword", "keyword"
    REJECTED = "!", "bad", "quiet"
    UNDONE = "×", "constant", "constant"
    FRUITFUL = "", "good", "good"  # undone, with a solution below it
    SOLUTION = "✓", "good", "good"
    RETURNED = "", "text", "text"  # a call that is over, and whose label says how
    WAITING = "○", "keyword", "keyword"
    TAKEN = "", "quiet", "quiet"

    def __init__(self, mark: str, tone: Tone, label_tone: Tone) -> None:
        self.mark, self.tone, self.label_tone = mark, tone, label_tone


class Node(NamedTuple):
    number: int | None  # None for a try, which has no children
    label: str
    fate: Fate
    step: int
    stands: bool = False
    length: int = 1  # of a corridor that is drawn as one edge
    summary: str = ""  # of what is below it, once it is folded

    @property
    def room(self) -> int:
        """With space for a mark to come, and a gap. Tries with no label run together."""
        if not self.label:
            return 1
        return len(text_columns(self.label)) + max(1, len(self.fate.mark + self.summary)) + 1


class Outlook(NamedTuple):
    """The part of a tree to draw. A top node with no label takes no room."""

    path: Sequence[int]  # the nodes that are never folded, from the top one down
    top: Node
    children: Callable[[int], Sequence[Node]]
    summary: Callable[[int], str]
    drop: int = 2  # lines from one level to the next
    tucks: bool = False  # to save room, children may begin to the left of their parent


class Placed(NamedTuple):
    node: Node
    x: int
    level: int
    parent_x: int


def levels(height: int, drop: int = 2) -> int:
    """How many fit."""
    return max(2, (height - 1) // drop + 1)


def arrange(outlook: Outlook, paper: Lettering) -> list[Placed]:
    """With as little folded as will fit."""
    outlook = outlook._replace(children=cache(outlook.children), summary=cache(outlook.summary))
    if plain := place(outlook._replace(tucks=False), paper, 0):
        return plain
    placed = cache(lambda folded: place(outlook, paper, folded))
    foldings = range(_rows(outlook, paper))
    return placed(bisect_left(foldings, True, key=lambda folded: bool(placed(folded))))


def _rows(outlook: Outlook, paper: Lettering) -> int:
    return levels(paper.height, outlook.drop) + (0 if outlook.top.label else 1)


def place(outlook: Outlook, paper: Lettering, folded: int) -> list[Placed]:
    """With the nodes off the path folded down to a level. Nothing, if that does not fit."""
    rows, path = _rows(outlook, paper), outlook.path
    placed: list[Placed] = []
    free = [0] * (rows + 1)  # the first column that each level has left
    unlabelled = [False] * (rows + 1)  # and whether its latest node has no label

    def is_open(node: Node, level: int) -> bool:
        on_path = level < len(path) and node.number == path[level]
        return level + 1 < rows and (on_path or level > folded)

    def summed_up(node: Node, level: int) -> Node:
        if node.number is None or is_open(node, level):
            return node
        return node._replace(summary=outlook.summary(node.number))

    def visit(node: Node, level: int, parent_x: int) -> bool:
        # A node that may have children goes beyond all that is below it.
        x = free[level] + (1 if node.label and unlabelled[level] else 0)
        x = x if node.fate is Fate.REJECTED else max(x, *free[level:])
        x = x if outlook.tucks or level <= folded else max(x, parent_x)
        free[level], unlabelled[level] = x + node.room, not node.label
        placed.append(Placed(node, x, level, parent_x))
        if folded < rows and (free[level] > paper.width + 1 or len(placed) > MOST_NODES):
            return False
        if node.number is None or not is_open(node, level):
            return True
        children = [summed_up(child, level + 1) for child in outlook.children(node.number)]
        if level < folded:  # they have their level to themselves
            children = _squeezed(children, paper.width)
        fits = all(visit(child, level + 1, x) for child in children)
        if children:  # the next parent's edges must start clear of these
            free[level + 1] = max(free[level + 1] + unlabelled[level + 1], x + 2)
            unlabelled[level + 1] = False
        return fits

    return placed if visit(outlook.top, 0, 0) else []


def _squeezed(children: list[Node], width: int) -> list[Node]:
    """Too many for a line: first the rejected lose their labels, and then the oldest go."""

    def excess() -> int:
        gaps = sum(bool(after.label and not before.label) for before, after in pairwise(children))
        return sum(child.room for child in children) + gaps - 1 - width

    if excess() > 0:
        children = [c._replace(label="") if c.fate is Fate.REJECTED else c for c in children]
    while excess() > 0 and len(children) > 2:
        children[:2] = [Node(None, "…", Fate.TAKEN, children[0].step)]
    return children


def draw(outlook: Outlook, placed: Sequence[Placed], paper: Lettering) -> None:
    for node, x, level, parent_x in placed:
        y = outlook.drop * (level if outlook.top.label else level - 1)
        end = x + len(text_columns(node.label))
        paper.write(x, y, node.label, node.fate.label_tone)
        paper.write(end, y, node.fate.mark + node.summary, node.fate.tone)
        paper.targets.append(
            Target(range(x, x + max(1, node.room - 1)), range(y, y + 1), node.step)
        )
        if level:
            fork = y - outlook.drop + 1
            paper.join(parent_x, fork, (UP,), node.stands)
            paper.across(fork, parent_x, x, node.stands)
            paper.down(x, fork, y - 1, node.stands)
            paper.join(x, y - 1, (DOWN,), node.stands)
            if node.length > 1:
                paper.write(x + 1, y - 1, str(node.length), "accent" if node.stands else "quiet")
