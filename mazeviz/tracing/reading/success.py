"""Which calls find a solution: by the value that they return, or by a result that they give.

A result is a print, a yield, or a change to something outside the search, of a kind that the calls
which go deeper do not make in the course of their work.
"""

import re
from collections.abc import Hashable
from functools import lru_cache

from mazeviz.tracing import journal
from mazeviz.tracing.guards import loops_around
from mazeviz.tracing.journal import LIST, OBJECTS, RECORD, SET, TEXTS, TUPLE, ZERO
from mazeviz.tracing.reading.calls import CHANGE, FURTHEST_RESUME, REJECT, TELL, Act
from mazeviz.tracing.reading.changes import Changes


class Success:
    def __init__(self, changes: Changes) -> None:
        self.changes, self.calls, self.trace = changes, changes.calls, changes.trace
        self._plain = lru_cache(maxsize=1000)(lambda word: self.trace.heap.plain(word, 0))
        calls = self.calls
        self._ended = [node for node in calls.acts if self._ends_in_sample(node)]
        self._shared = self._handed_back()
        self.valued = any(self.shows_value(node) for node in self._ended)
        self.answers = any(self.truth(node) is not None for node in self._ended)
        self.counts = self._adds_up()
        self.by_value = self.answers or self._finds()
        self._chooses = changes.backtracks or any(
            loops_around(function, calls.group, self.trace.tests) for function in calls.group
        )
        self._working_lines: set[int] = set()
        self._working: set[Hashable] = set()  # what such lines change
        self._find_work()
        computes = self.valued and not (self.by_value or self.counts)
        self._gives_results = bool(calls.inner) and not computes
        # A function that says when it has succeeded is taken at its word.
        is_ever_true = re.search(r"\breturn \(?[Tt]rue\b", calls.text())
        self._says_so = bool(is_ever_true) if self.answers else self.by_value and self.valued
        self.results = [
            (node, act)
            for node, acts in calls.acts.items()
            for act in acts
            if act.kind in (CHANGE, TELL) and self.is_result(*act, calls.branch(node)[0])
        ]
        self.stores = {changes.subject(act.step) for _, act in self.results if act.kind == CHANGE}
        self.seeks = self._find_seeking()  # so a call that brings nothing back has failed
        self.searches = self.seeks or changes.backtracks

    def _ends_in_sample(self, node: int) -> bool:
        trace, calls = self.trace, self.calls
        return (
            0 < trace.left[node] <= (trace.steps if calls.whole else trace.entered[max(calls.acts)])
        )

    # By the value that is returned.

    def _truth(self, word: int | None, step: int) -> bool | None:
        """Of a pair such as (False, []), the first decides."""
        trace = self.trace
        if word and trace.heap.shape(word) == TUPLE:
            word = next(iter(trace.heap.contents(word, trace.moments[step])), ZERO)
        value = self._plain(word) if word and TEXTS <= word < OBJECTS else None
        return value if isinstance(value, bool) else None

    def truth(self, call: int) -> bool | None:
        """None unless it returns true or false."""
        return self._truth(self.trace.result(call), self.trace.left[call])

    def is_find(self, word: int | None, step: int) -> bool:
        """Whether a value is anything but false, null, zero or an empty collection."""
        heap = self.trace.heap
        if not word or word < OBJECTS:
            return bool(word and self._plain(word))
        if (truth := self._truth(word, step)) is not None:
            return truth
        return heap.shape(word) == RECORD or bool(heap.contents(word, self.trace.moments[step]))

    def brings_back(self, call: int) -> bool:
        return self.is_find(self.trace.result(call), self.trace.left[call])

    def succeeded(self, node: int) -> bool:
        return self.by_value and self.brings_back(node) and self.shows_value(node)

    def shows_value(self, call: int) -> bool:
        """Not if it returns null, or only hands back a collection that all the calls share."""
        word = self.trace.result(call)
        if not word or word < OBJECTS:
            return word is not None and self._plain(word) is not None
        return word != self._shared

    def _handed_back(self) -> int | None:
        """The one collection that every call returns, and that the search fills."""
        results = {self.trace.result(node) for node in self._ended}
        filled = {change.target for change in self.calls.changes.values()}
        return results.pop() if len(results) == 1 and results <= filled else None

    def _adds_up(self) -> bool:
        """Whether leaves return 0 or 1, and the others the sum of their children's."""
        children = self.calls.children
        given = {node: (self.trace.result(node) or 0) - ZERO for node in self._ended}
        return bool(given) and all(
            given[node] == sum(given.get(child, 0) for child in children[node])
            if children[node]
            else given[node] in (0, 1)
            for node in given
        )

    def _finds(self) -> bool:
        """A value is a find if a call can go deeper and still bring nothing back."""
        trace, children = self.trace, self.calls.children
        results = [trace.result(node) or TEXTS for node in self._ended]
        if any(word < TEXTS for word in results):
            return self.counts and any(children[n] and not self.brings_back(n) for n in self._ended)
        inner = [node for node in self._ended if children[node]]
        finds = [node for node in inner if self.brings_back(node)]
        if any(not any(map(self.brings_back, children[node])) for node in finds):
            return False  # it builds its value on the way back
        passed_up = all(trace.result(node) == trace.result(children[node][-1]) for node in finds)
        gives_null = re.search(r"\breturn (None|null)\b", self.calls.text())
        return len(finds) < len(inner) or bool(finds and passed_up and gives_null)

    # By a result that is given.

    def _find_work(self) -> None:
        calls, inner = self.calls, self.calls.inner
        by_subject: dict[Hashable, list[tuple[int, Act]]] = {}
        for node in inner:
            for act in calls.acts[node]:
                if act.kind == CHANGE:
                    by_subject.setdefault(self.changes.subject(act.step), []).append((node, act))
        for subject, made in by_subject.items():
            steps = [act.step for _, act in made]
            usual = 2 * len({node for node, _ in made}) > len(inner)
            if not all(map(self._grows, steps)) or (usual and not self._are_subsets(steps)):
                self._working.add(subject)
        for acts in calls.acts.values():
            changed = (act for act in acts if act.kind == CHANGE)
            self._working_lines |= {
                act.subject for act in changed if self.changes.subject(act.step) in self._working
            }
        prints = {node: [act for act in calls.acts[node] if self._prints(act)] for node in inner}
        self._comments = 2 * sum(map(bool, prints.values())) > len(inner)
        self._comment_lines = {act.subject for acts in prints.values() for act in acts}

    def _prints(self, act: Act) -> bool:
        return act.kind == TELL and self.trace.kind(act.step) == journal.PRINT

    def _grows(self, step: int) -> bool:
        """Whether a change adds an item to a list or a set, or raises a count."""
        heap, (target, key, old, new) = self.trace.heap, self.calls.changes[step]
        if key is None or new is None:
            return False
        if old is None:
            return heap.shape(target) in (LIST, SET)
        alone = (
            heap.shape(target) == RECORD
            or len(heap.contents(target, self.trace.moments[step])) == 1
        )
        return alone and new == old + 1 < TEXTS

    def _are_subsets(self, steps: list[int]) -> bool:
        """Where nearly every call stores a result, those are collections of differing sizes."""
        trace = self.trace
        stored = [trace.plain(self.calls.changes[step].new or ZERO, step) for step in steps]
        kind = str if "" in stored else list | tuple
        sizes = {len(item) if isinstance(item, kind) else None for item in stored}
        return len(sizes) > 1 and None not in sizes

    def is_result(self, kind: int, step: int, line: int, root: int) -> bool:
        """Of the fields of an Act that changes or tells, in the search that began at a root."""
        trace = self.trace
        if not self._gives_results or (kind == CHANGE and line in self._working_lines):
            return False
        if trace.kind(step) == journal.YIELD:
            return self._is_first_yield(step)
        if not self.calls.node_of(trace.running[step]):
            return False
        if kind == TELL:
            comment = self._comments and (line in self._comment_lines or not self._chooses)
            return trace.operand(step) == journal.STDOUT and not comment
        change = trace.heap.change(trace.moments[step])
        outside = trace.heap.born(change.target) < trace.moments[trace.entered[root]]
        same_number = change.old == change.new and (change.new or TEXTS) < TEXTS
        return (
            (outside or change.target in trace.scopes)
            and self.changes.subject(step) not in self._working
            and not same_number
        )

    def bears_out(self, node: int, step: int) -> bool:
        """Whether a node's value agrees with a result that it gives at a step, or is no guide."""
        trace, left = self.trace, self.trace.left[node]
        if not self._says_so or (not left and trace.ending and trace.running[-1] == node):
            return True
        is_last = 0 < left <= step + FURTHEST_RESUME and self.calls.is_leaf(node, step)
        return is_last and self.succeeded(node)

    def _is_first_yield(self, step: int) -> bool:
        """Not one that passes on, or builds on, what a call below has just yielded."""
        trace = self.trace
        return trace.kind(step - 1) != journal.YIELD or not self.calls.is_node(
            trace.acting(step - 1)
        )

    def _find_seeking(self) -> bool:
        calls = self.calls
        if self.results or (self.by_value and self.valued):
            return True
        rejects = any(act.kind == REJECT for acts in calls.acts.values() for act in acts)
        return self.changes.backtracks and rejects and not (self._comments or self.valued)
