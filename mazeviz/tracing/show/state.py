"""The variables that a recursion works on, wherever they live."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from mazeviz.drawing.picture import Position
from mazeviz.tracing.journal import LIST, MAP, OBJECTS, RECORD, TEXTS
from mazeviz.tracing.show.grids import Reader, ValueGrid, in_use
from mazeviz.tracing.show.plot import RECEIVERS, Plot

MOST_BOARDS, MOST_ROWS = 4, 5
PROBES = 24  # calls of the sample at which the variables are looked at
LARGEST_SCATTERED = 200  # rows or columns
WIDEST_INPUT = 24  # characters, in a row that never changes
FEW_CALLS = 12  # A first search with fewer is too little to judge by.


class Variable(NamedTuple):
    name: str
    samples: list[tuple[int, int]]  # each a word and a moment
    changes: bool  # in place
    varies: bool  # or from call to call within a search
    size: Position = (0, 0)  # of a board


class Variables:
    def __init__(self, plot: Plot) -> None:
        self.plot, self.trace, self.heap = plot, plot.trace, plot.trace.heap
        self.reader = Reader(self.heap)
        self.boards: list[Variable] = []
        self.rows: list[Variable] = []
        for variable in sorted(self._variables(), key=lambda v: (not v.changes, not v.varies)):
            self._classify(variable)
        del self.boards[MOST_BOARDS:], self.rows[MOST_ROWS:]
        self.writes = self._writes()
        self.first_grid = lru_cache(maxsize=1000)(self._first_grid)
        self.corner = lru_cache(maxsize=20)(self._corner)

    def values(self, node: int, moment: int) -> dict[str, int]:
        """What a node can see, with the fields of objects under names of their own."""
        found = self.trace.variables_at(node, moment)
        waiting = [(name, word, 0) for name, word in found.items()]
        for name, word, depth in waiting:  # it grows meanwhile
            fields = self.heap.contents(word, moment) if self.heap.shape(word) == RECORD else {}
            for key, value in fields.items() if isinstance(fields, dict) and depth < 2 else ():
                field = self.heap.text(key - TEXTS)
                label = field if name in RECEIVERS and field not in found else f"{name}.{field}"
                found[label] = value
                waiting.append((label, value, depth + 1))
        return found

    def parts(self, word: int, moment: int) -> list[int]:
        """The items of a list, or the values of a map."""
        contents = self.heap.contents(word, moment) if self.heap.shape(word) in (LIST, MAP) else []
        return list(contents.values() if isinstance(contents, dict) else contents)

    def _first_grid(self, name: str, root: int) -> ValueGrid | None:
        """A board as the search from that node began."""
        moment = self.trace.moments[self.trace.entered[root]]
        word = self.values(root, moment).get(name)
        return self.reader.grid(word, moment) if word else None

    def _corner(self, word: int, moment: int) -> Position:
        """The last row and column of a board that hold more than padding."""
        grid = self.reader.grid(word, moment)
        used = [in_use(grid.row(row)) for row in range(grid.rows)] if grid else []
        return max((row for row, cols in enumerate(used) if cols), default=0), max([1, *used]) - 1

    def _variables(self) -> Iterator[Variable]:
        """Those of the first search that it changes or names, each under its nearest name."""
        trace, plot = self.trace, self.plot
        end = trace.left[plot.first] or trace.steps
        nodes = plot.calls_of(plot.function)
        nodes = nodes[: max(sum(trace.entered[node] <= end for node in nodes), FEW_CALLS)]
        deepest = max(nodes, key=lambda node: len(trace.ancestry(node)))
        probes = sorted({*nodes[:: len(nodes) // PROBES + 1], deepest})
        samples: dict[str, list[tuple[int, int]]] = {}
        for moment, node in ((trace.moments[trace.entered[node]], node) for node in probes):
            for name, word in self.values(node, moment).items():
                if word >= TEXTS:
                    samples.setdefault(name, []).append((word, moment))
        changed = {change.target for change in plot.changes.values()}
        searches = len({plot.root(node) for node in probes})
        named, shown = self._named(), set()
        for name, taken in samples.items():
            words = frozenset(word for word, _ in taken)
            changes = not changed.isdisjoint(words.union(*(self.parts(*each) for each in taken)))
            alias = words in shown and min(words) >= OBJECTS
            wanted = changes or name.rpartition(".")[2] in named
            if wanted and len(taken) > len(probes) // 2 and not alias:
                shown.add(words)
                yield Variable(name, taken, changes, len(words) > searches)

    def _named(self) -> set[str]:
        """The words in the text of the functions that the search runs."""
        functions = {self.trace.function(call) for call in self.plot.calls}
        return set(re.findall(r"\w+", " ".join(map(self.trace.text_of, functions))))

    def _classify(self, variable: Variable) -> None:
        if self.plot.is_store(variable.samples[0][0]):
            return
        grids = [grid for sample in variable.samples if (grid := self.reader.grid(*sample))]
        if len(grids) == len(variable.samples) and (size := _board_size(variable, grids)):
            self.boards.append(variable._replace(size=size))
            return
        lengths = {len(self.reader.items(*sample) or ()) for sample in variable.samples}
        position = lengths == {2} and self.reader.numbers(*variable.samples[0])
        trifling = (lengths == {1} or position) and not variable.changes
        is_input = not grids and max(lengths) * _widest(self.reader, variable) <= WIDEST_INPUT
        if any(lengths) and not trifling and (variable.changes or variable.varies or is_input):
            self.rows.append(variable)

    def _writes(self) -> dict[int, tuple[str, Position]]:
        """The sample's changes to boards, by step."""
        writes = {}
        for board in self.boards:
            distinct = dict(reversed(board.samples)).items()
            for grid in filter(None, (self.reader.grid(*sample) for sample in distinct)):
                for step, change in self.plot.changes.items():
                    if cell := grid.changed_by(change):
                        writes[step] = board.name, cell
        return dict(sorted(writes.items()))


def _widest(reader: Reader, variable: Variable) -> int:
    """Of its items, and of a map's values."""
    return max(map(len, chain(*reader.rows(*variable.samples[0]))), default=0)


def _board_size(variable: Variable, grids: list[ValueGrid]) -> Position | None:
    """None for what only looks like a board, such as a path or a table of moves."""
    rows, cols = max(grid.rows for grid in grids), max(grid.cols for grid in grids)
    if grids[0].scattered:
        return (rows, cols) if 1 < max(rows, cols) <= LARGEST_SCATTERED else None
    moves = (
        cols <= 3 < rows and not variable.changes and any("-1" in grids[0].row(r) for r in range(4))
    )
    heights = {(word, grid.rows) for (word, _), grid in zip(variable.samples, grids, strict=True)}
    grows = len(heights) > len(dict(heights)) or (cols <= 3 and len({g.rows for g in grids}) > 1)
    return None if moves or grows else (rows, cols)
