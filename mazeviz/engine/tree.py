"""The search tree at any step. It is indexed only while it is on show, at 21 bytes a node.

Nodes are numbered as they appear, and node 0 is a root above the first choice. A corridor of
choices with one way on is one node.
"""

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import cache, partial
from itertools import compress, count
from math import ceil
from typing import NamedTuple

from mazeviz.drawing import tree_outline, tree_top_down
from mazeviz.drawing.lettering import Lettering
from mazeviz.drawing.tree import Fate, Node, Outlook, in_place_of
from mazeviz.drawing.tree_overview import BLOCK, Skeleton
from mazeviz.drawing.tree_top_down import MOST_NODES, Placed
from mazeviz.engine.events import ENQUEUE, RECORD, UNDO, Choice
from mazeviz.engine.history import History
from mazeviz.engine.run import BATCH
from mazeviz.engine.search import Search
from mazeviz.engine.snapshot import Snapshot
from mazeviz.text import count as counted
from mazeviz.text import printable

NEVER = 2**32 - 1
_SHAPES_TREE = bytes(kind in (RECORD, UNDO, ENQUEUE) for kind in range(256))


class Form(Enum):
    """The ways to draw a tree with labels, the most liked first."""

    IN_FULL = auto()
    WRAPPED = auto()  # in full, with results on a second line
    OUTLINE = auto()
    IN_BRIEF = auto()


class TreeView(NamedTuple):
    """How a tree is to be drawn."""

    overview: bool = False  # all of it, without labels
    opened: int | None = None  # a fold to show, in preference to the current node
    form: Form | None = None  # None: whichever shows the most
    last_step: int = BATCH  # so that it does not flicker, that is judged once, at this step


class Tree(ABC):
    def __init__(self, search: Search, history: History) -> None:
        self.search, self.history = search, history
        self.built = 0  # the steps indexed so far
        self.enter = array("I", [0])  # the step at which each node appears
        self.leave = array("I", [NEVER])  # and at which it is over
        self.parents = array("I", [0])
        self.levels = array("I", [0])
        self._lows, self._highs = array("I"), array("I")
        self._forms: dict[tuple[int, int, int], Form] = {}  # by width, height and step
        self._labels: dict[tuple[int, bool], str] = {}  # the latest in full, by step and if undone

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

    def size(self, step: int) -> int:
        """How many nodes there are by a step, the root included."""
        return bisect_right(self.enter, step)

    def label(self, step: int) -> str:
        return printable(self.search.brief(self.history.choices[step - 1]))

    def draw(
        self,
        at: Snapshot,
        width: int,
        height: int,
        view: TreeView = TreeView(),  # noqa: B008 (it cannot change)
    ) -> Lettering:
        """`at` must be no later than `built`. The heading has its main facts first."""
        paper, nodes = Lettering(width, height), at.counts.enqueues or at.counts.records
        if view.overview:
            share = self.overview(at, paper) if nodes and width and height else 1
            facts = [f"{counted(nodes, 'node')} in all"]
            facts += [counted(at.solutions, "solution")] if at.solutions else []
            facts += [f"a column is {share:,} leaves"] if share > 1 else []
        else:
            form = view.form or self._form(at, paper, view.last_step)
            top, shown = self._draw(at, paper, form, view.opened)
            facts = [f"tree from level {top:,}" if top else "tree", counted(nodes, "node")]
            facts += ["(n) folded"] if any(node.summary for node in shown) else []
            if form is not Form.OUTLINE and any(node.length > 1 for node in shown):
                facts.append("edges count cells")
        paper.heading = " · ".join(facts)
        return paper

    def _form(self, at: Snapshot, paper: Lettering, last_step: int) -> Form:
        """In full for as long as all of it fits, and from then on the one that will show most."""
        for form in (Form.IN_FULL, Form.WRAPPED) if self.size(at.step) <= MOST_NODES else ():
            outlook = self.outlook(at, paper, form)
            placed = [] if outlook.path[0] else self.unfolded(at, outlook, paper.width)
            if placed and not any(each.node.summary for each in placed):
                return form
        if not at.outcome:
            step = min(last_step, self.built)
            outcome = self.history.outcome if step == len(self.history) else None
            at = replace(at, step=step, outcome=outcome)
        if (key := (paper.width, paper.height, at.step)) not in self._forms:
            self._forms[key] = max(Form, key=partial(self._worth, at, paper))
        return self._forms[key]

    def _worth(self, at: Snapshot, paper: Lettering, form: Form) -> tuple[bool, int, float]:
        """An outline hides a tree's shape, so it has to show a good deal more."""
        top, shown = self._draw(at, Lettering(paper.width, paper.height), form)
        if not (top or any(node.summary for node in shown)):
            return True, 0, 0
        nodes = sum(bool(node.number and node.label) for node in shown)
        solutions = sum(node.fate is Fate.SOLUTION for node in shown)
        return False, solutions, nodes / (1.25 if form is Form.OUTLINE else 1)

    def _draw(
        self, at: Snapshot, paper: Lettering, form: Form, opened: int | None = None
    ) -> tuple[int, list[Node]]:
        """Gives the level at the top, and the nodes that show."""
        outlook = self.outlook(at, paper, form, opened)
        if form is Form.OUTLINE:
            shown = tree_outline.draw(outlook, paper)
        else:
            placed = self.unfolded(at, outlook, paper.width)
            placed = placed or tree_top_down.tight(outlook, paper.width)
            shown = tree_top_down.draw(placed, paper, *self._spacing(paper, form))
        if top := self.levels[outlook.path[0]]:  # the levels above are a fold too
            above = in_place_of(outlook.top)._replace(summary=f" (↑{top:,})")
            above.write(paper, max(0, paper.width - above.width), 0)
        return top, shown

    def unfolded(self, at: Snapshot, outlook: Outlook, width: int) -> list[Placed]:
        """From the top down, if it fits."""
        return tree_top_down.whole(outlook, width)

    def _spacing(self, paper: Lettering, form: Form) -> tuple[int, int]:
        """The lines from one level to the next, and how many of them a label has."""
        if form is Form.WRAPPED:
            return 3, 2
        needed = self.search.deepest + (1 if self.search.root else 0)
        is_airy = self.search.deepest and needed <= tree_top_down.levels(paper.height, 3)
        return 3 if is_airy else 2, 1

    def outlook(
        self, at: Snapshot, paper: Lettering, form: Form, opened: int | None = None
    ) -> Outlook:
        """The levels around the current node, or around a fold that has been opened."""
        if form is Form.OUTLINE:
            rows = tree_outline.levels(paper.width, paper.height)
        else:
            rows = tree_top_down.levels(paper.height, *self._spacing(paper, form))
        current = self.current(at)
        top = self._top_level(at, self.levels[current], rows)
        if opened:
            level = self.levels[opened]
            top = top if top < level < top + rows - 1 else max(0, level - rows // 3)
        top = 0 if top == 1 and not self.search.root else top  # a root with no label takes no room
        path, branch = (self._ancestry(end, top) for end in (opened or current, current))
        in_full, most = cache(partial(self._in_full, at)), max(paper.width, MOST_NODES)

        def labelled(node: Node) -> Node:
            if form is Form.WRAPPED:
                return in_full(node).wrapped()
            return in_full(node) if form is Form.IN_FULL else node

        @cache
        def children(number: int) -> list[Node]:
            nodes = self.children(at, branch, most, number)
            nodes[:1] = [in_place_of(nodes[0])] if len(nodes) == most else nodes[:1]
            return list(map(labelled, nodes))

        summary = cache(partial(self.summary, at))

        def folded(node: Node) -> Node:
            if node.number is None or node.summary or not (below := summary(node.number)):
                return node
            return node._replace(summary=f" {below}" if node.fate is Fate.RETURNED else below)

        first = labelled(self.node(at, path[0], branch))
        rows += 0 if first.label else 1
        return Outlook(path, first, rows, children, folded, in_full, bool(opened or not at.outcome))

    def _ancestry(self, number: int, top: int) -> list[int]:
        """From a level down to a node."""
        path = [number]
        while self.levels[path[0]] > top:
            path.insert(0, self.parents[path[0]])
        return path

    def _in_full(self, at: Snapshot, node: Node) -> Node:
        if not (node.step and node.label):
            return node
        if node.number is None and node.label != self.label(node.step):  # such as an arrow
            return node
        undone = node.number is not None and self.leave[node.number] <= at.step
        if len(self._labels) > 4 * MOST_NODES:
            self._labels.clear()
        if (key := (node.step, undone)) not in self._labels:
            built = node.number is not None and self.search.built(self.history, node.step)
            label = built or self.search.in_full(self.history.choices[node.step - 1], undone)
            self._labels[key] = printable(label)
        return node._replace(label=self._labels[key])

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
