"""The tree of a search with a stack. Its numbers are in preorder, so a subtree is a range."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice

from mazeviz.drawing import tree_overview
from mazeviz.drawing.lettering import Lettering
from mazeviz.drawing.tree import Fate, Node
from mazeviz.engine.events import RECORD, TRY, UNDO, Choice
from mazeviz.engine.history import History
from mazeviz.engine.search import Search
from mazeviz.engine.snapshot import Snapshot
from mazeviz.engine.tree import NEVER, Tree
from mazeviz.text import printable


class StackTree(Tree):
    def __init__(self, search: Search, history: History) -> None:
        super().__init__(search, history)
        self._places = array("I", [0])  # how many leaves lie to the left of each node
        self._level_bytes = bytearray(1)  # the low byte of each level: `rfind` skips a subtree
        self._open = array("I", [0])  # the node of each choice on the stack
        self._in_corridor = False

    def index(self, events: Iterator[tuple[int, int, Choice]]) -> None:
        enter, levels, places, stack = self.enter, self.levels, self._places, self._open
        is_corridor, in_corridor = self.search.is_corridor, self._in_corridor
        for step, kind, choice in events:
            node = stack[-1]
            if kind == UNDO:
                stack.pop()
                if stack[-1] != node:
                    self.leave[node] = step
            elif in_corridor:
                stack.append(node)
            else:
                stack.append(len(enter))
                places.append(places[-1] if node == len(enter) - 1 else places[-1] + 1)
                enter.append(step)
                self.leave.append(NEVER)
                self.parents.append(node)
                levels.append(levels[node] + 1)
                self._level_bytes.append(levels[-1] % 256)
            in_corridor = kind == RECORD and is_corridor(choice)
        self._in_corridor = in_corridor

    def current(self, at: Snapshot) -> int:
        return self.size(self.history.recorded_at(at.step)) - 1

    def _until(self, at: Snapshot, number: int) -> int:
        return min(at.step, self.leave[number])

    def _last_record(self, at: Snapshot, number: int) -> int:
        """The step that reached the far end of a node's corridor, so far."""
        until = self._until(at, number)
        if number + 1 < len(self.enter):
            until = min(until, self.enter[number + 1] - 1)
        return self.history.kinds.rfind(RECORD, self.enter[number] - 1, until) + 1 if number else 0

    def _child_before(self, number: int, stop: int) -> int | None:
        level = self.levels[number] + 1
        while (stop := self._level_bytes.rfind(level % 256, number + 1, stop)) >= 0:
            if self.levels[stop] == level:
                return stop
        return None

    def _last_child(self, at: Snapshot, number: int) -> int | None:
        return self._child_before(number, self.size(self._until(at, number)))

    def _solutions(self, at: Snapshot, number: int) -> range:
        steps = self.history.solutions
        first = bisect_left(steps, self.enter[number])
        return range(first, bisect_right(steps, self._until(at, number)))

    def _is_solution(self, at: Snapshot, number: int, found: range) -> bool:
        """Whether one was found in the node itself, rather than within any of its children."""
        steps, last, child = self.history.solutions, found[-1], self._last_child(at, number)
        while child and last >= found[0] and steps[last] <= self.leave[child]:
            last = bisect_left(steps, self.enter[child], found[0], last + 1) - 1
            child = self._child_before(number, child)
        return last >= found[0]

    def node(self, at: Snapshot, number: int, path: list[int]) -> Node:
        if not number:
            return Node(0, printable(self.search.root), Fate.BRANCH, 0, True)
        first, last = self.enter[number], self._last_record(at, number)
        label, stands = self.label(last), self.leave[number] > at.step
        found, fate = self._solutions(at, number), Fate.BRANCH
        if not stands:
            fate = Fate.FRUITFUL if found else Fate.UNDONE
            if result := self.search.result(self.history.choices[first - 1]):
                label += printable(result[0])
                fate = Fate.RETURNED if result[1] and not found else fate
        if found and self._is_solution(at, number, found):
            fate = Fate.SOLUTION
        elif number == path[-1] and not at.outcome:
            fate = Fate.HERE
        length = self.history.kinds.count(RECORD, first - 1, last)
        return Node(number, label, fate, last, stands, length)

    def children(self, at: Snapshot, path: list[int], most: int, number: int) -> list[Node]:
        return list(islice(self._children_backwards(at, path, number), most))[::-1]

    def _children_backwards(self, at: Snapshot, path: list[int], number: int) -> Iterator[Node]:
        kinds, last = self.history.kinds, self._last_record(at, number)
        choice = self.history.choices[last - 1] if number else 0
        hides_tries = number and self.search.is_corridor(choice)
        child, end = self._last_child(at, number), self._until(at, number)
        while True:
            begin = last if child is None else self.leave[child]
            undone = kinds.find(UNDO, begin, end)  # after that, it is going back up its corridor
            end = end if undone < 0 else undone
            while not hides_tries and (end := kinds.rfind(TRY, begin, end)) >= 0:
                if node := self._try(at, end + 1, choice):
                    yield node
            if child is None:
                return
            yield self.node(at, child, path)
            end, child = self.enter[child] - 1, self._child_before(number, child)

    def _try(self, at: Snapshot, step: int, after: Choice) -> Node | None:
        """None if it has been recorded since."""
        history, choice = self.history, self.history.choices[step - 1]
        if step < len(history) and history.event(step + 1) == (RECORD, choice):
            return Node(None, self.label(step), Fate.TRYING, step) if step == at.step else None
        return Node(None, printable(self.search.rejected(choice, after)), Fate.REJECTED, step)

    def summary(self, at: Snapshot, number: int) -> str:
        if not self._last_child(at, number):
            return "…" if next(self._children_backwards(at, [0], number), None) else ""
        counts = map(self.history.counts_at, (self.enter[number] - 1, self._until(at, number)))
        before, after = (each.records for each in counts)
        found = len(self._solutions(at, number))
        return f"({after - before:,} ✓{found:,})" if found else f"({after - before:,})"

    def overview(self, at: Snapshot, paper: Lettering) -> int:
        size, solutions = self.size(at.step), self.history.solutions

        def ending(first: int, stop: int) -> tuple[Fate, int | None]:
            found = bisect_left(solutions, self.enter[first])
            until = self.enter[stop] - 1 if stop < size else at.step
            if found < len(solutions) and solutions[found] <= until:
                return Fate.SOLUTION, self.size(solutions[found]) - 1
            if self.leave[stop - 1] > at.step:
                return Fate.BRANCH, None
            result = self.search.result(self.history.choices[self.enter[stop - 1] - 1])
            return Fate.RETURNED if result and result[1] else Fate.UNDONE, None

        skeleton, here = self.skeleton(at, self._places), self.current(at)
        return tree_overview.draw(skeleton, paper, here, ending, growing=not at.outcome)
