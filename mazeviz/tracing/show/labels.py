"""A short name for each node of the tree: the choice that it stands for."""

from collections.abc import Callable
from functools import lru_cache, partial

from mazeviz.text import shortened
from mazeviz.tracing.journal import ZERO
from mazeviz.tracing.show.grids import Texts
from mazeviz.tracing.show.narrator import Narrator
from mazeviz.tracing.show.positions import Positions

SHORT, LONGEST = 8, 14  # characters
UNCHANGED = "–"
NULLS = "", "null"


class Labels:
    """Of the ways to name a node, it takes the first that best tells each from its siblings."""

    def __init__(
        self, positions: Positions, narrator: Narrator, shared: Callable[[int], dict[str, int]]
    ) -> None:
        """`shared` gives the variables of the search that a step is in."""
        self.positions, self.narrator, self._shared = positions, narrator, shared
        self.plot, self.trace, self.reader = positions.plot, positions.trace, positions.state.reader
        names = list(self.plot.arguments(self.plot.calls_of(self.plot.function)[0], 0, False))
        changing = [row.name for row in positions.state.rows if row.changes]
        inner = [child for family in self.plot.children.values() for child in family][:40]
        ways: list[Callable[[int], str]] = [self._position] if positions.walks else []
        if any(self.plot.choice(node) in positions.state.writes for node in inner):
            ways += [self._value_chosen, self._place_chosen]  # on the board, so easy to see
        fills = [partial(self._added, name) for name in dict.fromkeys(names + changing)]
        fills += [partial(self._filled, name, first) for name in changing for first in (0, 1)]
        ways += [way for way in fills if _tells([way(node) for node in inner])]
        ways += [self._value_chosen, self._place_chosen, self._position]
        if all(len(self._arguments(node)) <= SHORT for node in inner):
            ways.append(self._arguments)
        ways += [*(partial(self._argument, name) for name in names), self._arguments]
        self._best = max(ways, key=self.plot.distinct)
        self.of = lru_cache(maxsize=10_000)(self._of)

    def _of(self, node: int) -> str:
        label = self._best(node) or self._position(node)
        if self.plot.above(node):
            label = label or self._arguments(node)
        label = label or self.trace.function(node).name
        return shortened(label, LONGEST)

    def result(self, node: int) -> tuple[str, bool] | None:
        """None for a failure: a call of a search that returns nothing or false, or counts none."""
        plot, result = self.plot, self.trace.result(node)
        if not result or self.narrator.result(node) in NULLS:
            return None if plot.seeks else ("", True)
        if plot.truth(result) is False or (plot.counts and result == ZERO):
            return None
        text = self.reader.text(result, self.trace.moments[self.trace.left[node]])
        return f"→{text if len(text) <= LONGEST else '…'}", True

    def _value_chosen(self, node: int) -> str:
        step = self.plot.choice(node)
        change = self.trace.change(step) if step else None
        moment = self.trace.moments[step or 0]
        return self.reader.text(change.new, moment) if change and change.new else ""

    def _place_chosen(self, node: int) -> str:
        step = self.plot.choice(node)
        place = self.narrator.assignment(step).partition(" ")[0] if step else ""
        return place.partition("[")[2].removesuffix("]").replace("][", ",")

    def _position(self, node: int) -> str:
        position = self.positions.of(node)
        return "{},{}".format(*position) if position else ""

    def _items(self, name: str, node: int) -> Texts:
        call = self.trace.call(node)
        word = call.arguments.get(name) or self._shared(call.entered).get(name)
        moment = self.trace.moments[call.entered]
        return self.reader.rows(word, moment)[-1] if word and node else ()

    def _added(self, name: str, node: int) -> str:
        """What a list or a string has gained, at either end, since the call above."""
        above = self.plot.above(node)
        before, now = self._items(name, above), self._items(name, node)
        if above and now[: len(before)] == before:
            return _joined(now[len(before) :])
        gained = len(now) - len(before)
        return _joined(now[:gained]) if above and gained > 0 and now[gained:] == before else ""

    def _filled(self, name: str, first: int, node: int) -> str:
        """The latest item of an array that each level of the tree fills one place of."""
        level = sum(map(self.plot.is_main, self.trace.ancestry(node))) - 1
        before, now = self._items(name, self.plot.above(node)), self._items(name, node)
        place = first + level - 1
        return (
            "".join(now[place : place + 1]) if level > 0 and now[:place] == before[:place] else ""
        )

    def _argument(self, name: str, node: int) -> str:
        word = self.trace.call(node).arguments.get(name)
        moment = self.trace.moments[self.trace.entered[node]]
        if word and self.reader.items(word, moment) is None:
            return self.reader.text(word, moment)
        return _joined(self._items(name, node))

    def _arguments(self, node: int) -> str:
        return ",".join(self._argument(name, node) for name in self.plot.arguments(node, 0, False))


def _tells(labels: list[str]) -> bool:
    return all(labels) and not set(labels) <= {UNCHANGED, "T", "F"}


def _joined(items: Texts) -> str:
    """Letters run together, and numbers or words stay apart."""
    spelled = all(len(item) == 1 for item in items) and not all(map(str.isdigit, items))
    return ("" if spelled else " ").join(items[:LONGEST]).strip() or UNCHANGED
