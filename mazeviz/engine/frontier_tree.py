"""The tree of who reached whom, for a search with a frontier. A node is an enqueue."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate, islice

from mazeviz.drawing import tree_overview
from mazeviz.drawing.lettering import Lettering
from mazeviz.drawing.tree import Fate, Node, Outlook
from mazeviz.drawing.tree_overview import Skeleton
from mazeviz.drawing.tree_top_down import MOST_NODES, Placed
from mazeviz.engine.events import ENQUEUE, Choice
from mazeviz.engine.history import History
from mazeviz.engine.search import Search
from mazeviz.engine.snapshot import Snapshot
from mazeviz.engine.tree import NEVER, Tree

LONGEST_CORRIDOR = 99  # choices in one node
MOST_COUNTED = 99  # nodes below a folded one
MOST_SORTED = 1500  # nodes of an overview. With more, it runs from left to right in time.


class FrontierTree(Tree):
    """A node is left when the far end of its corridor is taken. Its children follow at once."""

    def __init__(self, search: Search, history: History, choices: int) -> None:
        super().__init__(search, history)
        # For each choice, its node, and the step that carried its corridor on.
        self._node_of = array("I", [0]) * choices
        self._onward = array("I", [0]) * choices
        self._lengths = bytearray(1)
        self._here: Choice | None = None

    def index(self, events: Iterator[tuple[int, int, Choice]]) -> None:
        node_of, lengths, here = self._node_of, self._lengths, self._here
        for step, kind, choice in events:
            node = 0 if here is None else node_of[here]
            if kind != ENQUEUE:
                here = choice
                self.leave[node_of[here]] = step
            elif here and lengths[node] < LONGEST_CORRIDOR and self._carries_on(here):
                node_of[choice], self._onward[here], self.leave[node] = node, step, NEVER
                lengths[node] += 1
            else:
                node_of[choice] = len(self.enter)
                self.enter.append(step)
                self.leave.append(NEVER)
                self.parents.append(node)
                self.levels.append(self.levels[node] + 1)
                lengths.append(1)
        self._here, self.leave[0] = here, 0

    def _carries_on(self, choice: Choice) -> bool:
        is_root = not self.parents[self._node_of[choice]]
        return not (is_root or self._onward[choice]) and self.search.is_corridor(choice)

    def current(self, at: Snapshot) -> int:
        return 0 if at.here is None else self._node_of[at.here]

    def node(self, at: Snapshot, number: int, path: list[int]) -> Node:
        if not number:
            return Node(0, "", Fate.BRANCH, 0)
        step, length = self.enter[number], 1
        while length < self._lengths[number]:
            onward = self._onward[self.history.choices[step - 1]]
            if not 0 < onward <= at.step:
                break
            step, length = onward, length + 1
        fate = Fate.TAKEN if self.leave[number] <= at.step else Fate.WAITING
        if number == path[-1]:
            fate = Fate.SOLUTION if at.success else fate if at.outcome else Fate.HERE
        elif number in path:
            fate = Fate.BRANCH
        return Node(number, self.label(step), fate, step, number in path, length)

    def _numbers_below(self, step: int, number: int) -> range:
        first = stop = max(1, bisect_right(self.enter, self.leave[number]))
        while stop < len(self.enter) and self.enter[stop] <= step and self.parents[stop] == number:
            stop += 1
        return range(first, stop)

    def children(self, at: Snapshot, path: list[int], most: int, number: int) -> list[Node]:
        return [
            self.node(at, child, path) for child in self._numbers_below(at.step, number)[-most:]
        ]

    def _preorder(self, step: int, number: int) -> Iterator[int]:
        waiting = [number]
        while waiting:
            yield waiting[-1]
            waiting += reversed(self._numbers_below(step, waiting.pop()))

    def summary(self, at: Snapshot, number: int) -> str:
        nodes = len(list(islice(self._preorder(at.step, number), MOST_COUNTED + 1)))
        return "" if nodes == 1 else f"({MOST_COUNTED}+)" if nodes > MOST_COUNTED else f"({nodes})"

    def unfolded(self, at: Snapshot, outlook: Outlook, width: int) -> list[Placed]:
        """It grows on every side at once. So the nodes of a small one take their final places."""
        if self.history.outcome and not self.behind and len(self.enter) <= MOST_NODES:
            end = replace(at, step=len(self.history))
            children = partial(self.children, end, [0], width)
            final = super().unfolded(end, outlook._replace(children=children), width)
            if len(final) == len(self.enter):
                branch = self._ancestry(self.current(at), 0)
                return [
                    each._replace(node=self.node(at, number, branch))
                    for each in final
                    if self.enter[number := each.node.number or 0] <= at.step
                ]
        return super().unfolded(at, outlook, width)

    def overview(self, at: Snapshot, paper: Lettering) -> int:
        order: range | list[int] = range(self.size(at.step))
        skeleton = self.skeleton(at, range(len(order)))
        if len(order) <= MOST_SORTED:
            order = list(self._preorder(at.step, 0))
            rank = {number: place for place, number in enumerate(order)}
            parents = [rank[self.parents[number]] for number in order]
            forks = (0 < place != parent + 1 for place, parent in enumerate(parents))
            levels, steps = ([each[n] for n in order] for each in (self.levels, self.enter))
            skeleton = Skeleton(len(order), parents, levels, list(accumulate(forks)), steps)
        here = order.index(self.current(at))

        def ending(first: int, stop: int) -> tuple[Fate, int | None]:
            if at.success and first <= here < stop:
                return Fate.SOLUTION, here
            return Fate.WAITING if self.leave[order[stop - 1]] > at.step else Fate.TAKEN, None

        shown = 0 if at.success is False else here
        return tree_overview.draw(skeleton, paper, shown, ending, growing=not at.outcome)
