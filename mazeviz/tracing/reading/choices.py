"""The choice that each node stands for, and the variable in which the answer is built.

It is the cell that a walk moves to, the last write to a variable before the call, what an argument
has gained, or the arguments: the first of those that tells siblings apart.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from mazeviz.drawing.picture import Position
from mazeviz.tracing.heap import Change
from mazeviz.tracing.journal import CACHED, LIST, MAP, OBJECTS, RETURN, SET, TEXTS, TUPLE, ZERO
from mazeviz.tracing.reading.calls import RECEIVERS
from mazeviz.tracing.reading.positions import Positions
from mazeviz.tracing.reading.values import Texts
from mazeviz.tracing.reading.variables import Variable
from mazeviz.tracing.trace import CHANGES

FURTHEST_CHOICE = 300  # steps before a call
MOST_FAMILIES = 24  # of siblings, to judge by
TELLING = 0.6  # of the best way's power to tell siblings apart
SHORT = 9  # characters
SKIP = "skip"


class Chosen(NamedTuple):
    value: str
    place: tuple[str, ...] = ()  # an index, a key, or a row and a column
    name: str = ""  # of the variable that it is written in

    def __str__(self) -> str:
        place = ",".join(self.place)
        place = f"[{place}]" if self.value and place.isdigit() else place
        return f"{place}={self.value}" if place and self.value else place or self.value

    @property
    def placed(self) -> str:
        """With the name of the row that it is written in."""
        if self.name and len(self.place) == 1:
            return f"{self.name}[{self.place[0]}]" + (f" = {self.value}" if self.value else "")
        return str(self)

    @property
    def in_full(self) -> str:
        """With the name of the row that it is added to, too."""
        return f"{self.name} + {self.value}" if self.name and not self.place else self.placed

    @property
    def cell(self) -> Position | None:
        numbers = [int(part) for part in self.place if part.lstrip("-").isdecimal()]
        return (numbers[0], numbers[1]) if len(numbers) == len(self.place) == 2 else None


Way = Callable[[int], Chosen | None]


class Choices:
    def __init__(self, positions: Positions) -> None:
        self.positions, self.variables = positions, positions.variables
        self.calls, self.trace, self.success = (
            positions.calls,
            positions.trace,
            self.variables.success,
        )
        self.values, self.heap = self.variables.values, self.trace.heap
        families = [family for family in self.calls.children.values() if family]
        self.families = sorted(sorted(families, key=len, reverse=True)[:MOST_FAMILIES])
        self.varying, self._shown = self._find_varying()
        telling = [name for name in self.varying if not self._counts_levels(name)]
        self._telling = telling if telling and self._branches() else self.varying
        self.total: str | None = None  # the argument whose gains or losses are the choices
        self.answer: Variable | None = None
        self._way: Way = self.by_arguments
        self._skips = False
        self._pick()
        self.are_arguments = getattr(self._way, "func", self._way) in (
            self.by_arguments,
            self._argument,
        )
        self.of = lru_cache(maxsize=10_000)(self._of)

    def _of(self, node: int) -> Chosen | None:
        """None for a call that nothing chose, such as the first."""
        is_below = bool(self.calls.above(node))
        return self._way(node) or (
            self._unchanged(node) if is_below and self.answer and self._skips else None
        )

    def _unchanged(self, node: int) -> Chosen:
        """Where each level fills the next place of a list, a swap may leave its item as it was."""
        assert self.answer
        sample, offset = self.variables.on_entry(self.answer.name, node), self._place_less_level
        items = self.values.items(*sample) if sample and offset is not None else None
        place = len(self.calls.branch(node)) + (offset or 0)
        if items and 0 <= place < len(items) and len(set(items)) > 2:
            return Chosen(items[place], (str(place),), self.answer.name)
        return Chosen(SKIP)

    @cached_property
    def _place_less_level(self) -> int | None:
        chosen = {node: self._way(node) for family in self.families for node in family}
        places = {
            node: "".join(each.place) if len(each.place) == 1 else ""
            for node, each in chosen.items()
            if each
        }
        offsets = {
            int(place) - len(self.calls.branch(node)) if place.isdecimal() else None
            for node, place in places.items()
        }
        return offsets.pop() if len(offsets) == 1 else None

    def _pick(self) -> None:
        ways = list(self._ways())
        labels = [[[*map(way, family[:9])] for family in self.families] for way, _ in ways]
        powers = [sum(len(set(family)) - 1 for family in each) for each in labels]
        for (way, variable), made, power in zip(ways, labels, powers, strict=True):
            chosen = [each for family in made for each in family]
            named = list(filter(None, chosen))
            if named and 4 * len(named) >= len(chosen) and power >= TELLING * max(powers):
                self._way, self.answer, self._skips = way, variable, variable is not None
                if len(named) > 1 and all(each.place for each in named):
                    self._drop_value(way, {each.value for each in named})
                self.total = (
                    way.args[0]
                    if isinstance(way, partial) and way.func == self._difference
                    else None
                )
                break
        lively = (each for each in self.variables.shown if each.is_lively)
        self.answer = self.answer or next(lively, None)

    def _drop_value(self, way: Way, values: set[str]) -> None:
        """A queen is always `Q`, so her square says it all."""
        if len(values) == 1 and self._branches():
            (usual,) = values

            def placed(node: int) -> Chosen | None:
                chosen = way(node)
                return chosen._replace(value="") if chosen and chosen.value == usual else chosen

            self._way = placed

    def _ways(self) -> Iterator[tuple[Way, Variable | None]]:
        success, lively = self.success, [each for each in self.variables.shown if each.is_lively]
        if self.positions.walks:
            yield self._position, None
        for variable in lively:
            if variable.changes and success.searches:
                yield partial(self._written, variable), variable
            if success.searches or (variable.varies and self._branches()):
                yield partial(self._gained, variable), variable
        yield self._position, None
        for name in self.varying if success.searches else ():
            steps = [[self._difference(name, node) for node in family] for family in self.families]
            counts = all(each == [Chosen(f"+{n + 1}") for n in range(len(each))] for each in steps)
            kinds = {str(each) for family in steps for each in family}
            if not counts and len(kinds) > 1 and not kinds <= {"+1", "-1", SKIP}:
                yield (
                    partial(self._difference if self._is_total(name) else self._argument, name),
                    None,
                )
        yield self.by_arguments, None

    # From what is written.

    def steps_before(self, node: int) -> list[int]:
        """The changes that come just before a call, the latest first, less marks and undoings."""
        trace, calls, changes = self.trace, self.calls, self.success.changes
        above, entered, found = calls.above(node), trace.entered[node], []
        since = max(trace.entered[above], entered - FURTHEST_CHOICE) if above else entered
        for step in range(entered - 1, since, -1):
            kind = trace.kind(step)
            if kind == RETURN and calls.is_node(trace.running[step - 1]):
                break
            if kind in CHANGES:
                line = calls.line_of(step, above)
                found += [] if line in changes.marks or line in changes.undoing else [step]
        return found

    def _written(self, variable: Variable, node: int) -> Chosen | None:
        sample = self.variables.on_entry(variable.name, node)
        if not sample:
            return None
        trace, (word, moment) = self.trace, sample
        grid = self.values.grid(word, moment) if variable.is_board else None
        own: list[tuple[int, Change]] = []
        for step in self.steps_before(node):
            change = self.heap.change(trace.moments[step])
            if grid and change.new and (cell := grid.changed_by(change)):
                value = (
                    ""
                    if change.new == change.key and grid.scattered
                    else self.values.text(change.new, moment)
                )
                return Chosen(value, tuple(map(str, cell)), variable.name)
            if change.target == word and change.key and change.new:
                own.append((step, change))
        own = [
            each
            for each in own
            if trace.places[each[0]] == trace.places[own[0][0]] or _is_swap(own)
        ]
        return (
            self._of_changes(variable.name, [change for _, change in own], moment) if own else None
        )

    def _of_changes(self, name: str, changes: list[Change], moment: int) -> Chosen:
        """They are to one row, the latest first. A swap is named by its earlier place."""
        text, last, shape = (
            partial(self.values.text, moment=moment),
            changes[0],
            self.heap.shape(changes[0].target),
        )
        if shape != MAP and (last.old is None or shape == SET):
            added = [each.new for each in reversed(changes) if each.new and each.old is None]
            is_text = self.heap.type_name(last.target).startswith("String")
            return Chosen(
                joined(tuple(map(text, added if is_text else [last.new or ZERO]))), (), name
            )
        if len(changes) > 1 and {changes[1].old, changes[1].new} == {last.old, last.new}:
            last = min(changes[:2], key=lambda change: change.key or 0)
        return Chosen(text(last.new or ZERO), (text(last.key or ZERO),), name)

    # From what is passed.

    def _gained(self, variable: Variable, node: int) -> Chosen | None:
        """The one way in which a variable differs from the caller's."""
        above = self.calls.above(node)
        then = self.variables.on_entry(variable.name, above) if above else None
        now = self.variables.on_entry(variable.name, node)
        if not (then and now) or (then[0] == now[0] and not self.success.changes.undoing):
            return None
        before, after = (self._by_place(variable, *sample) for sample in (then, now))
        differing = [place for place in after if after[place] != before.get(place)]
        shape, name = self.heap.shape(now[0]), variable.name
        if shape == SET and len(differing) == 1:
            return Chosen("", differing[0], name) if variable.is_board else Chosen(differing[0][0])
        if len(after) > len(before) and shape != MAP:
            old, new = tuple(before.values()), tuple(after.values())
            ends = (
                (new[len(old) :], new[: len(old)]),
                (new[: len(new) - len(old)], new[-len(old) :]),
            )
            return next(
                (Chosen(joined(gain), (), name) for gain, rest in ends if rest == old), None
            )
        is_one = len(after) >= len(before) and 0 < len(differing) <= (1 if variable.is_board else 2)
        return Chosen(after[differing[0]], differing[0], name) if is_one else None

    def _by_place(self, variable: Variable, word: int, moment: int) -> dict[tuple[str, ...], str]:
        if variable.is_board and (grid := self.values.grid(word, moment)):
            rows = enumerate(map(grid.row, range(grid.rows)))
            return {(str(r), str(c)): text for r, row in rows for c, text in enumerate(row) if text}
        rows_ = self.values.rows(word, moment)
        keys = rows_[0] if self.heap.shape(word) in (MAP, SET) else map(str, range(len(rows_[0])))
        return {(key,): text for key, text in zip(keys, rows_[-1], strict=True)}

    def _position(self, node: int) -> Chosen | None:
        position = self.positions.of(node)
        return Chosen("", tuple(map(str, position))) if position else None

    def _number(self, name: str, node: int) -> int | None:
        word = self.trace.call(node).arguments.get(name) if node else None
        return word - ZERO if word and word < TEXTS else None

    def _difference(self, name: str, node: int) -> Chosen | None:
        before, now = self._number(name, self.calls.above(node)), self._number(name, node)
        if before is None or now is None:
            return self._argument(name, node) if now is None else None
        return Chosen(f"{now - before:+}" if now != before else SKIP)

    def _is_total(self, name: str) -> bool:
        """A running total only ever moves one way, unlike a vertex."""
        pairs = [(self.calls.above(node), node) for family in self.families for node in family]
        numbers = [(self._number(name, above), self._number(name, node)) for above, node in pairs]
        signs = {now > then for then, now in numbers if None not in (then, now) and now != then}  # type: ignore[operator]
        return len(signs) == 1

    def _argument(self, name: str, node: int) -> Chosen | None:
        word = self.trace.call(node).arguments.get(name)
        return Chosen(self._text(word, self.trace.entered[node])) if word else None

    def by_arguments(self, node: int) -> Chosen | None:
        step = self.trace.entered[node]
        return self.of_step(step)

    def of_step(self, step: int) -> Chosen | None:
        """By the arguments of the call, or of the cache's answer, at a step."""
        given = self.arguments(step)
        names = [name for name in self._telling if name in given] or given
        return Chosen(",".join(self._text(given[name], step) for name in names)) if names else None

    def _branches(self) -> bool:
        return any(len(family) > 1 for family in self.families)

    def _counts_levels(self, name: str) -> bool:
        """Whether an argument is one more in each call than in its caller."""
        nodes = [node for family in self.families for node in family]
        return all(self._difference(name, node) == Chosen("+1") for node in nodes)

    def _text(self, word: int, step: int) -> str:
        moment = self.trace.moments[step]
        items = self.values.items(word, moment) if word >= OBJECTS else None
        if word >= TEXTS and word < OBJECTS and self.heap.plain(word, 0) is None:
            return self.heap.show(word, moment)
        if items is None or self.values.position(word, moment):
            return self.values.text(word, moment) or "''"
        return f"[{' '.join(items[: SHORT * 2])}]"

    def _given(self, step: int) -> dict[str, int]:
        trace = self.trace
        words = trace.heap.values(trace.moments[step])
        words = words[:-1] if trace.kind(step) == CACHED else words
        return dict(zip(trace.functions[trace.operand(step)].parameters, words, strict=False))

    def arguments(self, step: int) -> dict[str, int]:
        """Those worth showing: not boards or stores, nor, in a node, what all the calls share."""
        is_main = self.trace.functions[self.trace.operand(step)] is self.calls.function
        return {
            name: word
            for name, word in self._given(step).items()
            if (name in self._shown if is_main else self._is_plain(name, word, step))
        }

    def _is_plain(self, name: str, word: int, step: int) -> bool:
        heap = self.heap
        if name in RECEIVERS or word in self.success.stores:
            return False
        items = (
            heap.contents(word, self.trace.moments[step])
            if heap.shape(word) in (LIST, TUPLE)
            else []
        )
        return not any(heap.shape(item) == LIST for item in list(items)[:1])

    def _find_varying(self) -> tuple[list[str], list[str]]:
        """The parameters in which calls hand on something other than what they were given, and
        those that are shown: a short list of them keeps its constant numbers too."""
        trace, calls = self.trace, self.calls
        given = {node: trace.call(node).arguments for node in calls.main}
        pairs = [
            (given[node], given[child])
            for node in given
            for child in calls.children[node]
            if child in given
        ]
        pairs = pairs or [(given[calls.main[0]], each) for each in given.values()]
        plain = [
            name
            for name in calls.function.parameters
            if all(
                self._is_plain(name, given[node].get(name, ZERO), trace.entered[node])
                for node in calls.main[:40]
            )
        ]
        varying = [name for name in plain if any(a.get(name) != b.get(name) for a, b in pairs)]
        first = given[calls.main[0]] if given else {}
        numbers = [name for name in plain if name in varying or first.get(name, TEXTS) < TEXTS]
        is_short = len(numbers) <= 3 and not self.success.searches
        return varying, plain if len(given) == 1 else numbers if is_short else varying


def _is_swap(changes: list[tuple[int, Change]]) -> bool:
    return len(changes) == 2


def joined(items: Texts) -> str:
    """Letters run together, and numbers or words stay apart."""
    spelled = all(len(item) == 1 for item in items) and not all(map(str.isdigit, items))
    return ("" if spelled else " ").join(items[: 2 * SHORT]).strip() or "' '"
