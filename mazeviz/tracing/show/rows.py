"""Pictures of lists, strings, sets and maps: as rows of values, as bars, or as towers."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise, zip_longest
from math import ceil

from mazeviz.drawing.picture import CellPicture, Key, Picture, Position, Shape, Square, State
from mazeviz.tracing.journal import LIST, MAP, SET, TEXTS, ZERO
from mazeviz.tracing.reading.reading import Reading
from mazeviz.tracing.reading.values import Texts, alike, in_use
from mazeviz.tracing.reading.variables import Sample, Variable
from mazeviz.tracing.show.boards import LATEST, ROOMY, chequered, width_of
from mazeviz.tracing.show.scene import Moment

WIDEST_ACROSS = 4  # with wider items, each variable runs down the page
LONGEST_ROW = 400
MOST_POINTERS = 3
BAR_HEIGHT = 6
TALLEST_TOWER = 10
NOTHING: Sample = ZERO, 0
EMPTY, POST = Square(State.BLANK, " "), Square(State.BLANK, "│")


def _length(texts: Texts) -> int:
    """Less most of a long array's padding."""
    used = in_use(texts)
    return min(used + 2 if len(texts) - used > ROOMY else len(texts), LONGEST_ROW)


def _numbers(reading: Reading, word: int, moment: int) -> list[int] | None:
    heap = reading.trace.heap
    items = list(heap.contents(word, moment)) if heap.shape(word) == LIST else [TEXTS]
    return [item - ZERO for item in items] if all(item < TEXTS for item in items) else None


def _grid(
    lines: list[list[Square]],
    cols: int,
    width: int,
    names: list[str],
    legend: list[Key],
    focus: Position | None = None,
) -> Picture:
    def cell_at(position: Position) -> Square:
        line = lines[position[0]]
        return line[position[1]] if position[1] < len(line) else EMPTY

    return CellPicture(Shape(len(lines), cols, width, 0, tuple(names)), legend, cell_at, focus)


class RowsView:
    """One under another, with a mark for each variable that indexes the first to have any."""

    def __init__(self, reading: Reading, rows: list[Variable]) -> None:
        self.reading, self.rows, self.heap = reading, rows, reading.trace.heap
        self.name = ", ".join(row.name for row in rows)
        seen = [self._texts(*sample) for row in rows for sample in row.samples]
        self.cols, self.width = max(map(_length, seen)), width_of(set(chain(*seen)))
        self.indexed, self.pointers, self.span = self._find_pointers()
        self.cols += bool(self.pointers)  # an index may be one past the end
        self.legend = [Key(State.LIGHT, "as it began", " ")]
        self.legend += [Key(State.CHOSEN, "changed", " ")] if any(r.is_lively for r in rows) else []
        self.legend += [LATEST] if any(row.changes for row in rows) else []
        self.legend += (
            [Key(State.USED, "outside {}..{}".format(*self.span[:2]), " ")] if self.span else []
        )

    def _texts(self, word: int, moment: int) -> Texts:
        values = self.reading.variables.values
        if word < TEXTS or values.items(word, moment) is None:
            return (values.text(word, moment),) if moment else ()
        keys, *held = values.rows(word, moment)
        return (
            tuple(f"{key}→{value}" for key, value in zip(keys, *held, strict=True))
            if held
            else keys
        )

    def _find_pointers(self) -> tuple[str, list[str], tuple[str, str, int] | None]:
        """A span is two arguments that begin at a row's two ends, and only ever close in."""
        trace, calls = self.reading.trace, self.reading.calls
        given = {node: trace.call(node).arguments for node in calls.main[:60]}
        steps = [
            (given[calls.above(node)], given[node]) for node in given if calls.above(node) in given
        ]
        for row in self.rows:
            size, name = len(self._texts(*row.samples[0])), re.escape(row.name.rpartition(".")[2])
            if self.heap.shape(row.samples[0][0]) in (SET, MAP) or row.varies:
                continue
            used = re.findall(rf"\b{name}(?:\[|\.charAt\(|\.get\()\s*(\w+)\s*[\])]", calls.text())
            names = [each for each in dict.fromkeys(used) if each.isidentifier()]
            first = given[calls.main[0]]
            for low, high in pairwise(self.reading.choices.varying):
                spans = first[low] == ZERO and first[high] - ZERO in (size - 1, size) and size > 1
                if spans and all(a[low] <= b[low] and a[high] >= b[high] for a, b in steps):
                    middle = [each for each in names if each not in (low, high)][:1]
                    return row.name, [low, *middle, high], (low, high, size - first[high] + ZERO)
            if arguments := [each for each in names if each in self.reading.choices.varying]:
                return row.name, arguments[:MOST_POINTERS], None
        return "", [], None

    def _index(self, moment: Moment, name: str) -> int | None:
        word, _ = moment.now.get(name, (TEXTS, 0))
        return word - ZERO if word < TEXTS and (moment.branch or moment.changes) else None

    def squares(self, name: str, moment: Moment, row: int = 0) -> list[Square]:
        now, then = (self._texts(*at.get(name, NOTHING)) for at in (moment.now, moment.then))
        word, at = moment.now.get(name, NOTHING)
        is_keyed = self.heap.shape(word) in (SET, MAP)
        same = [
            text in then if is_keyed else was is not None and alike(text, was)
            for text, was in zip_longest(now[:LONGEST_ROW], then[: min(len(now), LONGEST_ROW)])
        ]
        is_found = moment.found and name == self.rows[0].name
        changed = State.FOUND if is_found else State.CHOSEN
        states = [chequered(row, col) if kept else changed for col, kept in enumerate(same)]
        if self.span and name == self.indexed:
            low, high = self._index(moment, self.span[0]), self._index(moment, self.span[1])
            if low is not None and high is not None:
                inside = range(low, high + self.span[2])
                states = [
                    state if col in inside else State.USED for col, state in enumerate(states)
                ]
        parts = self.reading.variables.parts(word, at)
        keys = list(self.heap.contents(word, at)) if is_keyed else range(ZERO, ZERO + len(states))
        for target, key, _, new in moment.changes:
            if target == word and new and key in keys[: len(states)]:
                states[keys.index(key or 0)] = State.QUEUED
            elif target in parts[: len(states)]:
                states[parts.index(target)] = State.QUEUED
        return [Square(state, text or " ") for state, text in zip(states, now, strict=False)]

    def pointer_lines(self, moment: Moment, mark: str) -> list[list[Square]]:
        indexes = (self._index(moment, name) for name in self.pointers)
        return [
            [*[EMPTY] * at, Square(State.BLANK, mark)]
            if at is not None and 0 <= at < LONGEST_ROW
            else []
            for at in indexes
        ]

    def _names(self) -> list[str]:
        return [
            name
            for row in self.rows
            for name in (row.name, *(self.pointers if row.name == self.indexed else ()))
        ]

    def place(self, moment: Moment, position: Position) -> tuple[str, tuple[int, ...]] | None:
        line, index = (
            position if self.width <= WIDEST_ACROSS else (position[1] + 1, position[0] - 1)
        )
        name = self._names()[line - 1] if line else None
        is_list = name in moment.now and self.heap.shape(moment.now[name or ""][0]) == LIST
        return (name, (index,) if is_list and index >= 0 else ()) if name else None

    def picture(self, moment: Moment) -> Picture:
        lines: list[list[Square]] = []
        across, names, cols = self.width <= WIDEST_ACROSS, self._names(), self.cols
        for row in self.rows:
            lines.append(self.squares(row.name, moment, len(lines)))
            cols = max(cols, _length(tuple(square.text for square in lines[-1])))
            lines += (
                self.pointer_lines(moment, "▲" if across else "◀")
                if row.name == self.indexed
                else []
            )
        widest = max(self.width, width_of({square.text for square in chain(*lines)}))
        lit = (
            (y, x)
            for y, line in enumerate(lines)
            for x, square in enumerate(line)
            if square.state is State.QUEUED
        )
        focus = next(lit, None)
        has_indexes = any(
            self.heap.shape(row.samples[0][0]) not in (SET, MAP) and row.samples[0][0] >= TEXTS
            for row in self.rows
        )
        indexes = [str(col) if has_indexes else "" for col in range(cols)]
        if across:
            is_cut = max(map(len, lines)) == LONGEST_ROW
            heading = [
                Square(State.BLANK, text or " ")
                for text in ([*indexes[:-1], "…"] if is_cut else indexes)
            ]
            width = max(widest + (widest > 1), 3 if cols > 10 else 1)  # so that they stay apart
            return _grid(
                [heading, *lines],
                cols,
                width,
                ["", *names],
                self.legend,
                focus and (focus[0] + 1, focus[1]),
            )
        turned = [[Square(State.BLANK, name) for name in names]]
        turned += [[line[at] if at < len(line) else EMPTY for line in lines] for at in range(cols)]
        return _grid(
            turned,
            len(lines),
            widest + 1,
            ["", *indexes],
            self.legend,
            focus and (focus[1] + 1, focus[0]),
        )


class BarsView:
    """A list of sizes. It comes first if the recursion leaves it, or returns it, in order."""

    def __init__(self, reading: Reading, row: Variable) -> None:
        self.reading, self.name, self.rows = reading, row.name, RowsView(reading, [row])
        trace, root = reading.trace, reading.calls.main[0]
        self.sizes = sorted(first := _numbers(reading, *row.samples[0]) or [])
        self.fits = len(set(first)) > 2 and not reading.success.searches and len(first) <= 60
        ends = [
            (word, trace.moments[trace.left[root]])
            for word in (row.samples[0][0], trace.result(root))
            if word and trace.left[root]
        ]
        is_sorted = any(_numbers(reading, *end) in (self.sizes, self.sizes[::-1]) for end in ends)
        self.is_borne_out = (
            self.fits and is_sorted and first not in (self.sizes, self.sizes[::-1]) and row.changes
        )

    def place(self, moment: Moment, position: Position) -> tuple[str, tuple[int, ...]]:
        return self.name, position[1:]

    def picture(self, moment: Moment) -> Picture:
        squares = self.rows.squares(self.name, moment)
        if self.rows.span:  # the part in hand stands out
            states = {State.USED: State.LIGHT, State.QUEUED: State.QUEUED}
            squares = [
                each._replace(state=states.get(each.state, State.CHOSEN)) for each in squares
            ]
        sizes = _numbers(self.reading, *moment.now.get(self.name, NOTHING)) or []
        base = min(self.sizes[0] - 1, 0)
        heights = [
            max(1, min(BAR_HEIGHT, ceil(BAR_HEIGHT * (size - base) / (self.sizes[-1] - base))))
            for size in sizes
        ]
        lines = [
            [
                square._replace(text=square.text if level == height else " ")
                if level <= height
                else EMPTY
                for square, height in zip(squares, heights, strict=False)
            ]
            for level in range(BAR_HEIGHT, 0, -1)
        ]
        lines += self.rows.pointer_lines(moment, "▲")
        span = self.rows.span and [Key(State.CHOSEN, "from {} to {}".format(*self.rows.span), " ")]
        legend = [*span, LATEST] if span else self.rows.legend
        names = [*[""] * (BAR_HEIGHT - 1), self.name, *self.rows.pointers]
        return _grid(lines, len(self.sizes), self.rows.width + 1, names, legend)


class TowersView:
    """Lists that share out the sizes from 1 up between them, and are each always in order."""

    def __init__(self, reading: Reading) -> None:
        self.reading, variables = reading, reading.variables
        self.pegs: dict[int, str] = {}  # each list's name, as the recursion began
        for variable in variables.all:
            word, moment = variable.samples[0]
            parts = [(word, variable.name)]
            if (held := variables.parts(word, moment)) and not variables.values.linked(
                word, moment
            ):
                keys = (
                    variables.values.rows(word, moment)[0]
                    if variables.heap.shape(word) == MAP
                    else map(str, range(len(held)))
                )
                parts += zip(held, keys, strict=True)
            self.pegs |= {
                w: name
                for w, name in parts
                if w not in self.pegs and _numbers(reading, w, moment) is not None
            }
        self.name = ", ".join(self.pegs.values())
        moments = [
            reading.trace.moments[reading.trace.entered[node]] for node in reading.calls.main[:20]
        ]
        towers = (
            [[_numbers(reading, word, at) or [] for word in self.pegs] for at in moments]
            if 3 <= len(self.pegs) <= 4
            else [[]]
        )
        self.discs = sum(map(len, towers[0]))
        self.fits = (
            1 < self.discs <= TALLEST_TOWER
            and towers[0] != towers[-1]
            and all(
                sorted(chain(*pegs)) == list(range(1, self.discs + 1))
                and all(peg in (sorted(peg), sorted(peg)[::-1]) for peg in pegs)
                for pegs in towers
            )
        )
        self._top_first = any(peg != sorted(peg, reverse=True) for peg in towers[0])

    def place(self, moment: Moment, position: Position) -> None:
        return None

    def picture(self, moment: Moment) -> Picture:
        at = max(at for _, at in moment.now.values())
        pegs = [_numbers(self.reading, word, at) or [] for word in self.pegs]
        pegs = [peg[::-1] for peg in pegs] if self._top_first else pegs
        moved = {change.new for change in moment.changes}

        reach = range(-self.discs, self.discs + 1)

        def level(height: int) -> Iterator[Square]:
            for peg in pegs:
                size = peg[height] if height < len(peg) else 0
                disc = Square(State.QUEUED if size + ZERO in moved else State.WALL)
                yield from (disc if abs(at) < size else EMPTY if at else POST for at in reach)

        lines = [list(level(height)) for height in reversed(range(self.discs + 1))]
        names = "".join(name[: len(reach)].center(len(reach)) for name in self.pegs.values())
        lines.append([Square(State.DARK, letter) for letter in names])
        legend = [Key(State.WALL, "a disc, as wide as its number"), Key(State.QUEUED, "just moved")]
        return _grid(lines, len(names), 1, [""] * len(lines), legend)
