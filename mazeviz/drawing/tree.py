"""What the drawings of a search tree share: its nodes, and which to fold when room is short."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from heapq import heappop, heappush
from typing import NamedTuple

from mazeviz.drawing.lettering import Lettering, Target, Tone
from mazeviz.drawing.tiles import text_width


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
    result: str = ""  # the end of its label, if that has a line of its own

    @property
    def width(self) -> int:
        return text_width(self.label) + len(self.fate.mark + self.summary)

    @property
    def leads_on(self) -> bool:
        """Whether it is on the way to a solution, or to the current node."""
        return self.stands or self.fate in (Fate.SOLUTION, Fate.FRUITFUL)

    def wrapped(self) -> "Node":
        """With its result, if it has one, on a second line."""
        label, *result = re.split(" (?=[=→] )", self.label, maxsplit=1)
        return self._replace(label=label, result="".join(result))

    def write(self, paper: Lettering, x: int, y: int) -> None:
        """A click on its label goes to its step, and one on its summary opens it."""
        mark, end, line = x + text_width(self.label), x + self.width, range(y, y + 1)
        paper.write(x, y, self.label, self.fate.label_tone)
        paper.write(mark, y, self.fate.mark + self.summary, self.fate.tone)
        paper.write(x, y + 1, self.result, self.fate.label_tone)
        fold = end - len(self.summary)
        paper.targets.append(Target(range(x, fold), line, self.step))
        if self.summary:
            paper.targets.append(Target(range(fold, end), line, self.step, self.number))


def in_place_of(hidden: Node) -> Node:
    """What stands for a run of siblings that there is no room for. It opens the nearest."""
    return Node(hidden.number, "", Fate.TAKEN, hidden.step, summary="…")


class Outlook(NamedTuple):
    """The part of a tree to draw. A top node with no label takes no room."""

    path: Sequence[int]  # the nodes that are never folded, from the top one down
    top: Node
    levels: int  # how many may show, the top one included
    children: Callable[[int], Sequence[Node]]
    folded: Callable[[Node], Node]  # with its summary
    in_full: Callable[[Node], Node]  # with its longer label
    looks_below: bool  # whether what is below the end of the path matters most


def to_open(outlook: Outlook, take_room: Callable[[Node, int], bool]) -> list[int]:
    """The nodes whose children there is room for, the most wanted first.

    After the path come the routes to solutions, and last the failures. Among equals the latest
    is first. `take_room` sets room aside for the children of a node at a level, if there is any.
    """
    path, opened = outlook.path, []
    waiting = [((0, 0, 0, 0), 0, outlook.top)]
    while waiting:
        (urgency, *_), level, node = heappop(waiting)
        if node.number is None or level + 1 >= outlook.levels:
            continue
        if not take_room(node, level) and urgency:
            continue
        opened.append(node.number)
        is_below = urgency == 1 or (node.number == path[-1] and outlook.looks_below)
        for child in outlook.children(node.number):
            if child.number is not None and not child.summary:
                is_on_path = level + 1 < len(path) and child.number == path[level + 1]
                rank = 0 if is_on_path else 1 if is_below else 2
                heappush(waiting, ((rank, *_worth(child, level), -child.number), level + 1, child))
    return opened


def _worth(node: Node, level: int) -> tuple[int, int]:
    """The lower, the longer it stays open. Calls that work out values fold from the bottom up."""
    if node.fate is Fate.RETURNED:
        return 1, level
    return 0 if node.leads_on else 2, 0
