"""The search tree at any step. It is indexed only while it is on show, at 21 bytes a node.

Nodes are numbered as they appear, and node 0 is a root above the first choice. A corridor of
choices with one way on is one node.
"""

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import compress, count
from math import ceil

from mazeviz.drawing import tree as labelled
from mazeviz.drawing.lettering import Lettering
from mazeviz.drawing.tree import Node, Outlook, Placed
from mazeviz.drawing.tree_overview import BLOCK, Skeleton
from mazeviz.engine.events import ENQUEUE, RECORD, UNDO, Choice
from mazeviz.engine.history import History
from mazeviz.engine.run import BATCH
from mazeviz.engine.search import Search
from mazeviz.engine.snapshot import Snapshot
from mazeviz.text import count as counted
from mazeviz.text import printable

NEVER = 2**32 - 1
_SHAPES_TREE = bytes(kind in (RECORD, UNDO, ENQUEUE) for kind in range(256))


class Tree(ABC):
    def __init__(self, search: Search, history: History) -> None:
        self.search, self.history = search, history
        self.built = 0  # the steps indexed so far
        self.enter = array("I", [0])  # the step at which each node appears
        self.leave = array("I", [NEVER])  # and at which it is over
        self.parents = array("I", [0])
        self.levels = array("I", [0])
        self._lows, self._highs = array("I"), array("I")

    @property
    def behind(self) -> bool:
        return self.built < len(self.history)

    def extend(self) -> None:
        """Index a few more steps."""
        begin, self.built = self.built, min(len(self.history), self.built + 2 * BATCH)
        kinds = self.history.kinds[begin : self.built]
        events = zip(count(begin + 1), kinds, self.history.choices[begin : self.built])
        self.index(compress(events, kinds.translate(_SHAPES_TREE)))
        for first in range(len(self._lows) * BLOCK, len(self.levels) - BLOCK + 1, BLOCK):
            self._lows.append(min(self.levels[first : first + BLOCK]))
            self._highs.append(max(self.levels[first : first + BLOCK]))

    @abstractmethod
    def index(self, events: Iterator[tuple[int, int, Choice]]) -> None:
        """Each is a step, with its kind and its choice."""

    @abstractmethod
    def current(self, at: Snapshot) -> int:
        """The node of the latest choice that stands, or the root."""

    @abstractmethod
    def node(self, at: Snapshot, number: int, path: list[int]) -> Node:
        """`path` is the end of the current branch."""

    @abstractmethod
    def children(self, at: Snapshot, path: list[int], most: int, number: int) -> list[Node]:
        """The latest few."""

    @abstractmethod
    def summary(self, at: Snapshot, number: int) -> str:
        """What is below a node, in brief."""

    @abstractmethod
    def overview(self, at: Snapshot, paper: Lettering) -> int: ...

    def latest_below(self, at: Snapshot, number: int) -> int | None:
        """The child that stays unfolded below the current node, if any."""
        return None

    def size(self, step: int) -> int:
        """How many nodes there are by a step, the root included."""
        return bisect_right(self.enter, step)

    def label(self, step: int) -> str:
        return printable(self.search.brief(self.history.choices[step - 1]))

    def draw(self, at: Snapshot, width: int, height: int, whole: bool = False) -> Lettering:
        """`at` must be no later than `built`. The heading has its main facts first."""
        paper, nodes = Lettering(width, height), at.counts.enqueues or at.counts.records
        if whole:
            share = self.overview(at, paper) if nodes and width and height else 1
            facts = [f"{counted(nodes, 'node')} in all"]
            facts += [counted(at.solutions, "solution")] if at.solutions else []
            facts += [f"a column is {share:,} leaves"] if share > 1 else []
        else:
            outlook = self.outlook(at, paper)
            placed = self.arrange(at, outlook, paper)
            labelled.draw(outlook, placed, paper)
            top = self.levels[outlook.path[0]]
            facts = [f"tree from level {top:,}" if top else "tree", counted(nodes, "node")]
            shown = [each.node for each in placed]
            facts += ["(n) folded"] if any(node.summary for node in shown) else []
            facts += ["edges count cells"] if any(node.length > 1 for node in shown) else []
        paper.heading = " · ".join(facts)
        return paper

    def arrange(self, at: Snapshot, outlook: Outlook, paper: Lettering) -> list[Placed]:
        return labelled.arrange(outlook, paper)

    def outlook(self, at: Snapshot, paper: Lettering) -> Outlook:
        """The levels around the current node."""
        search, current = self.search, self.current(at)
        needed = search.deepest + (1 if search.root else 0)
        drop = 3 if search.deepest and needed <= labelled.levels(paper.height, 3) else 2
        rows = labelled.levels(paper.height, drop)
        top, branch = self._top_level(at, self.levels[current], rows), [current]
        while self.levels[branch[0]] > top:
            branch.insert(0, self.parents[branch[0]])
        path = branch[:]
        while len(path) <= rows and (child := self.latest_below(at, path[-1])):
            path.append(child)
        children = partial(self.children, at, branch, paper.width)
        first, summary = self.node(at, path[0], branch), partial(self.summary, at)
        return Outlook(path, first, children, summary, drop, tucks=search.tucks)

    def _top_level(self, at: Snapshot, level: int, rows: int) -> int:
        """That of a view which has followed the last nodes, and moved only when it had to."""
        size, notch, top = self.size(at.step), max(1, rows // 3), 0
        deepest = self.search.deepest or NEVER
        for followed in [*self.levels[max(0, size // 64 - 1) * 64 : size], level]:
            lowest = min(deepest, followed + 1)  # its tries are a level below it
            if lowest > top + rows - (1 if top or self.search.root else 0):
                top = min(ceil((lowest - rows + 1) / notch) * notch, deepest - rows + 1)
            elif top and followed <= top:
                top = max(0, (followed - 1) // notch * notch)
        return min(top, level)

    def skeleton(self, at: Snapshot, places: "array[int] | range") -> Skeleton:
        size = self.size(at.step)
        return Skeleton(
            size, self.parents, self.levels, places, self.enter, self._lows, self._highs
        )
