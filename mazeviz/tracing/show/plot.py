"""What a trace is about, judged from the first stretch of its recursion.

A node is a call of the recursive function, or of one that it is mutually recursive with.
"""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from mazeviz.tracing import journal
from mazeviz.tracing.heap import Change
from mazeviz.tracing.journal import OBJECTS, TEXTS, ZERO, Function
from mazeviz.tracing.recursion import Recursion
from mazeviz.tracing.trace import CHANGES, Trace

SAMPLE = 12_000  # steps
MOST_NODES = 300  # in the sample
FURTHEST_CHOICE = 4  # changes before a call
RECEIVERS = "self", "this", "cls"


class Plot:
    def __init__(self, trace: Trace, recursion: Recursion) -> None:
        self.trace, self.function = trace, recursion.function
        self.heads = {
            journal.head(journal.CALL, number)
            for number, function in enumerate(trace.functions)
            if function in recursion.group
        }
        self.first = next(
            call
            for call in range(1, trace.calls + 1)
            if trace.entered[call] > trace.begun and self.is_node(call)
        )
        self.calls: list[int] = []  # the sample's, of any function
        self.children: dict[int, list[int]] = {}  # of each of its nodes
        self.changes: dict[int, Change] = {}  # by step
        self._take_sample()
        self._varying = {function: self._find_varying(function) for function in recursion.group}
        self._stores = self._find_stores()
        self._passed_on = self._find_passed_on()
        self.choice_is_back = self._find_choice()
        self.truth = lru_cache(maxsize=1000)(self._read_truth)
        self._finds = self._find_finds()
        self.counts = self._find_counts()
        self._logs = self._find_log()
        self.seeks = self._find_seeking()

    def _take_sample(self) -> None:
        trace, start = self.trace, self.trace.entered[self.first]
        for step in range(start, min(start + SAMPLE, trace.steps + 1)):
            kind, call = trace.kind(step), trace.running[step]
            if kind == journal.CALL and self.node_of(call):
                if len(self.children) == MOST_NODES:
                    break
                self.calls.append(call)
                if self.is_node(call):
                    self.children[call] = []
                    self.children.get(self.above(call), []).append(call)
            elif kind in CHANGES and self.node_of(call):
                self.changes[step] = trace.heap.change(trace.moments[step])

    def is_node(self, call: int) -> bool:
        trace = self.trace
        return trace.heap.words[trace.moments[trace.entered[call]]] in self.heads

    def is_main(self, call: int) -> bool:
        return self.trace.function(call) == self.function

    def node_of(self, call: int) -> int:
        """The call itself, or the node that it is helping; 0 outside the recursion."""
        while call and not self.is_node(call):
            call = self.trace.parents[call]
        return call

    def above(self, node: int) -> int:
        return self.node_of(self.trace.parents[node])

    def root(self, node: int) -> int:
        return next(filter(self.is_node, self.trace.ancestry(node)))

    def calls_of(self, function: Function) -> list[int]:
        return [call for call in self.calls if self.trace.function(call) == function]

    # Arguments

    def _find_varying(self, function: Function) -> list[str]:
        """The parameters that tell its calls apart, leaving out boards and lists of results."""
        trace, calls = self.trace, self.calls_of(function)
        shown: dict[str, set[str]] = {name: set() for name in function.parameters}
        for call in map(trace.call, calls):
            for name, word in call.arguments.items():
                if name not in RECEIVERS and not self._is_nested(word, call.entered):
                    shown[name].add(trace.show(word, call.entered))
        varying = [name for name in shown if len(shown[name]) > 1]
        return varying or [name for name in shown if shown[name]]

    def _find_passed_on(self) -> set[str]:
        """The parameters in which every node hands its children just what it was given."""
        given = {node: self.trace.call(node).arguments for node in self.children}
        pairs = [(given[n], given[child]) for n in given for child in self.children[n]]
        names = self.function.parameters if pairs else ()
        return {name for name in names if all(a.get(name) == b.get(name) for a, b in pairs)}

    def _is_nested(self, word: int, step: int) -> bool:
        heap = self.trace.heap
        if heap.shape(word) not in (journal.LIST, journal.TUPLE):
            return False
        items = heap.contents(word, self.trace.moments[step])
        return any(heap.shape(item) == journal.LIST for item in list(items)[:1])

    def arguments(self, call: int, room: int, shared: bool = True) -> dict[str, str]:
        """Those worth showing, as they were passed. Unless `shared`, only the call's own."""
        made = self.trace.call(call)
        hidden = {*RECEIVERS, *([] if shared else self._passed_on)}
        shown = {
            name: word
            for name, word in made.arguments.items()
            if name in self._varying.get(made.function, [name])
            and not (name in hidden or self.is_store(word) or self._is_nested(word, made.entered))
        }
        objects = sum(word >= TEXTS for word in shown.values()) or 1
        each = (room - 4 * (len(shown) - objects)) // objects
        return {name: self._show(name, word, made.entered, each) for name, word in shown.items()}

    def _show(self, name: str, word: int, step: int, room: int) -> str:
        """A call's own long list is cut at the front, since its end is what is new."""
        trace, text = self.trace, self.trace.show(word, step, room)
        if name in self._passed_on or not re.fullmatch(r"[\[(].*, ….", text):
            return text
        *_, last = trace.heap.contents(word, trace.moments[step])
        return f"{text[0]}…, {trace.show(last, step, room)}{text[-1]}"

    # Results

    def _find_stores(self) -> set[tuple[int, int | None]]:
        """Collections and counters that only grow, and that hold results rather than marks."""
        grown: dict[tuple[int, int | None], list[int]] = {}
        others = set()
        for step, change in self.changes.items():
            if change.new and (change.old is None or change.old < change.new < TEXTS):
                grown.setdefault(self._store_of(change), []).append(step)
            else:
                others |= {(change.target, None), (change.target, change.key)}
        return {
            store for store, steps in grown.items() if store not in others and self._results(steps)
        }

    def _store_of(self, change: Change) -> tuple[int, int | None]:
        return change.target, None if change.old is None else change.key

    def _results(self, steps: list[int]) -> bool:
        trace, heap, change = self.trace, self.trace.heap, self.changes[steps[0]]
        nodes = [self.node_of(trace.running[step]) for step in steps]
        own = heap.born(change.target) > trace.moments[trace.entered[nodes[0]]]
        if own and change.target not in trace.scopes:
            return False
        shape = heap.shape(change.target)
        if change.old is None and shape == heap.shape(change.new or 0) == journal.LIST:
            return True
        adds_or_counts = shape != journal.MAP if change.old is None else shape == journal.RECORD
        return adds_or_counts and not any(self.children.get(node) for node in nodes)

    def _find_log(self) -> bool:
        """Whether its prints are a running commentary, rather than results. Two signs tell."""
        trace, inner = self.trace, {node for node, family in self.children.items() if family}
        last = {self.node_of(trace.running[step]): step for step in trace.prints[:SAMPLE]}
        everywhere = len(inner & last.keys()) > len(inner) / 2
        on_the_way_back = any(last.get(n, 0) > trace.entered[self.children[n][0]] for n in inner)
        answers = any(self.truth(trace.result(node)) is not None for node in self.children)
        return everywhere + on_the_way_back + answers >= 2

    def _find_seeking(self) -> bool:
        """Whether it looks for something, so that a call which brings nothing back has failed."""
        trace, start = self.trace, self.trace.entered[self.first]
        deeds = filter(self.deed, range(start, min(start + SAMPLE, trace.steps)))
        finds = any(self.node_of(trace.acting(step)) for step in deeds)
        may_yet = trace.steps >= start + SAMPLE and not self._logs
        return finds or may_yet or any(map(self.succeeds, self.children))

    def is_store(self, word: int) -> bool:
        return (word, None) in self._stores

    def stores(self, step: int) -> bool:
        """Whether a change stores a result."""
        words, moment = self.trace.heap.words, self.trace.moments[step]
        target, key = words[moment + 1 : moment + 3]
        stores = self.is_store(target) or (target, key) in self._stores
        return stores and self.trace.kind(step) in (journal.PUT, journal.INSERT)

    def deed(self, step: int) -> bool:
        """Whether a call prints, stores or yields a result at a step."""
        kind = self.trace.kind(step)
        if kind == journal.PRINT:
            return self.trace.operand(step) == journal.STDOUT and not self._logs
        if kind == journal.YIELD:  # and is not just passing it on
            return self.trace.kind(step - 1) != kind and self.is_node(self.trace.running[step - 1])
        return kind in CHANGES and self.stores(step)

    def succeeds(self, node: int) -> bool:
        """It returns true, a count of solutions, or what it has found where others return none."""
        if self.counts:
            return (self.trace.result(node) or 0) > ZERO
        return bool(self.truth(self.trace.result(node))) or (self._finds and self._is_find(node))

    def _is_find(self, node: int) -> bool:
        heap, result = self.trace.heap, self.trace.result(node) or 0
        is_collection = heap.shape(result) not in (None, journal.RECORD)
        return is_collection and bool(
            heap.contents(result, self.trace.moments[self.trace.left[node]])
        )

    def _find_finds(self) -> bool:
        """Whether some calls return nothing, and the others pass one collection up unchanged."""
        trace = self.trace
        finds = [node for node in self.children if self._is_find(node) and self.children[node]]
        passed = all(trace.result(node) == trace.result(self.children[node][-1]) for node in finds)
        return passed and any(trace.left[n] and not self._is_find(n) for n in self.children)

    def _find_counts(self) -> bool:
        """Whether it counts solutions: leaves return 0 or 1, and the others add them up."""
        trace, children = self.trace, self.children
        given = {node: (trace.result(node) or 0) - ZERO for node in children if trace.left[node]}
        whole = [node for node in given if trace.left[node] < trace.entered[self.calls[-1]]]
        sums = (given[n] == sum(given.get(c, 0) for c in children[n]) for n in whole if children[n])
        leaves = {number for node, number in given.items() if not children[node] and node in whole}
        words = trace.call(self.first).arguments.values()
        has_state = bool(self.changes) or any(word >= TEXTS for word in words)  # unlike Fibonacci
        return has_state and 0 in given.values() and leaves <= {0, 1} and all(sums)

    def _read_truth(self, word: int | None) -> bool | None:
        """None for a value that is neither true nor false."""
        value = self.trace.heap.plain(word, 0) if word and TEXTS <= word < OBJECTS else None
        return value if isinstance(value, bool) else None

    # Choices

    def distinct(self, label: Callable[[int], object]) -> int:
        """How well a way of labelling the sample's nodes tells each from its siblings."""
        return sum(len({*map(label, family)} - {"", None}) for family in self.children.values())

    def _find_choice(self) -> int:
        """If arguments do not tell siblings apart, a change so many before each call may."""

        def effect(back: int, call: int) -> object:
            if not back:
                return tuple(self.trace.call(call).arguments.values())
            step = self._change_before(call, back)
            return step and tuple(self.trace.step(step).values)

        return max(
            range(FURTHEST_CHOICE + 1), key=lambda back: self.distinct(partial(effect, back))
        )

    def _change_before(self, call: int, back: int) -> int | None:
        trace, entered = self.trace, self.trace.entered[call]
        since = trace.entered[self.above(call)] if self.above(call) else entered
        for step in range(entered - 1, max(since, entered - 200), -1):
            if trace.kind(step) == journal.RETURN and self.is_node(trace.running[step - 1]):
                break
            back -= trace.kind(step) in CHANGES
            if not back:
                return step
        return None

    def choice(self, node: int) -> int | None:
        """The step of the change that a node stands for, if its arguments do not say."""
        return self._change_before(node, self.choice_is_back) if self.choice_is_back else None
