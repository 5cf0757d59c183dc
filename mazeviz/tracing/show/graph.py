"""An adjacency list or matrix, drawn as a small graph with each vertex's value."""

from itertools import pairwise
from math import cos, sin, tau

from mazeviz.drawing.picture import CellPicture, Key, Picture, Position, Shape, Square, State
from mazeviz.text import shortened
from mazeviz.tracing.journal import LIST, MAP, SET, TUPLE
from mazeviz.tracing.reading.choices import Chosen
from mazeviz.tracing.reading.reading import Reading
from mazeviz.tracing.reading.values import alike
from mazeviz.tracing.reading.variables import Variable
from mazeviz.tracing.show.boards import TRIES
from mazeviz.tracing.show.scene import Moment

MOST_VERTICES = 12
WIDEST = 8  # characters
ROWS = 9
COLOURS = State.CHOSEN, State.HEAT_4, State.FROM_GOAL, State.HEAT_5, State.HEAT_3, State.MUD
NO_EDGE = "0", "F", "-", "-1", "inf", ""

Graph = dict[str, list[str]]  # each vertex's neighbours


def graph_in(reading: Reading, variable: Variable) -> Graph | None:
    """A square table with no edge on its diagonal, or lists that hold only vertices."""
    values, heap, (word, moment) = reading.variables.values, reading.trace.heap, variable.samples[0]
    parts = reading.variables.parts(word, moment)
    if (variable.is_lively and heap.shape(word) != MAP) or values.linked(word, moment):
        return None
    if not 2 < len(parts) <= MOST_VERTICES or any(
        heap.shape(part) not in (LIST, TUPLE, SET, MAP) for part in parts
    ):
        return None
    keyed = heap.shape(word) == MAP
    names = list(values.rows(word, moment)[0] if keyed else map(str, range(len(parts))))
    rows = [values.items(part, moment) or () for part in parts]
    if not keyed and all(
        len(row) == len(rows) and row[at] in NO_EDGE for at, row in enumerate(rows)
    ):
        return {
            name: [n for n, text in zip(names, row, strict=True) if text not in NO_EDGE]
            for name, row in zip(names, rows, strict=True)
        }
    graph = dict(zip(names, map(list, rows), strict=True))
    strangers = {each for row in rows for each in row} - {*names}
    is_graph = all(
        len({*row}) == len(row) and (keyed or name not in row) for name, row in graph.items()
    )
    if not (is_graph and any(rows) and len(strangers) < (len(names) if keyed else 1)) or not any(
        each in graph for row in rows for each in row
    ):
        return None
    return graph | {name: [] for name in sorted(strangers)}


class GraphView:
    def __init__(self, reading: Reading, variable: Variable, graph: Graph) -> None:
        self.reading, self.name, self.graph = reading, variable.name, graph
        self.values, self.answer = reading.variables.values, reading.choices.answer
        samples = self.answer.samples if self.answer and not self.answer.is_board else []
        rows = [self.values.rows(*sample) for sample in samples]
        shape = reading.trace.heap.shape(samples[0][0]) if samples else None
        routes = [[each for each in row[0] if each in graph] for row in rows]
        longest = max(routes, key=len, default=[])
        follows_edges = len({*longest}) > 2 and all(
            b in graph[a] for a, b in pairwise(dict.fromkeys(longest))
        )
        is_array = shape == LIST and all(len(row[0]) == len(graph) for row in rows)
        is_route = (
            follows_edges
            and len({*longest}) > len(graph) // 2 + 1
            and is_array
            and self._places_vertices()
        )
        self.has_values = shape == MAP or (
            shape == LIST and not is_route and (is_array or not self._places_vertices())
        )
        texts = {text for row in rows for text in row[-1]} if self.has_values else set()
        self.colours = (
            dict(zip(sorted(texts - {*NO_EDGE}), COLOURS, strict=False))
            if len(texts) <= len(COLOURS)
            else {}
        )
        widest = max(map(len, graph)) + max(map(len, texts), default=-1) + 1
        self.width = min(widest, WIDEST) + 1
        cols = max(5, min(9, 30 // self.width)) | 1
        turns = (tau * at / len(graph) - tau / 4 for at in range(len(graph)))
        spots = (
            (round((1 + sin(turn)) * (ROWS - 1) / 2), round((1 + cos(turn)) * (cols - 1) / 2))
            for turn in turns
        )
        self.spots: dict[str, Position] = dict(zip(graph, spots, strict=True))
        rows_used = max(row for row, _ in self.spots.values()) + 1
        pairs = {tuple(sorted((a, b))) for a in graph for b in graph[a] if a != b}
        edges = tuple((self.spots[a], self.spots[b]) for a, b in sorted(pairs))
        self.shape = Shape(rows_used, cols, self.width, 0, ("",) * rows_used, edges)
        self.fits = len({*self.spots.values()}) == len(graph) and not reading.positions.walks
        is_directed = any(a not in graph[b] for a in graph for b in graph[a])
        self.legend = [
            Key(State.GIVEN, f"{self.name}{', without directions' if is_directed else ''}", " ")
        ]
        if self.answer:
            held = (
                f"vertex={self.answer.name}[vertex]"
                if self.has_values
                else f"in {self.answer.name}"
            )
            self.legend.append(Key(State.CHOSEN, held, " "))
        self.legend += TRIES if reading.tries.rejected else []

    def _places_vertices(self) -> bool:
        """Whether each choice is a neighbour of the one before, and none comes twice."""
        calls, choices = self.reading.calls, self.reading.choices
        deepest = max(calls.main, key=lambda node: len(calls.branch(node)))
        route = [
            chosen.value or str(chosen)
            for node in calls.branch(deepest)
            if (chosen := choices.of(node))
        ]
        return len({*route}) == len(route) and all(
            b in self.graph.get(a, ()) for a, b in pairwise(route)
        )

    def _vertex(self, chosen: Chosen, level: int) -> str:
        if not self.has_values:
            return chosen.value or str(chosen)
        if chosen.place:
            return chosen.place[0]
        return (
            chosen.value
            if self.reading.choices.are_arguments or not self.colours.keys() - {"T", "1"}
            else str(level)
        )

    def place(self, moment: Moment, position: Position) -> tuple[str, tuple[int, ...]] | None:
        vertex = next((name for name, spot in self.spots.items() if spot == position), "")
        return (
            (self.answer.name, (int(vertex),) if vertex.isdecimal() and self.has_values else ())
            if self.answer and vertex
            else None
        )

    def picture(self, moment: Moment) -> Picture:
        sample = moment.now.get(self.answer.name) if self.answer else None
        keys, *held = self.values.rows(*sample) if sample else [()]
        squares = {name: Square(State.GIVEN, name) for name in self.graph}
        if self.has_values:
            for name, text in zip(
                keys if held else self.graph, held[0] if held else keys, strict=False
            ):
                if name in squares:
                    is_unset = (
                        any(alike(text, each) for each in NO_EDGE) and text not in self.colours
                    )
                    state = State.GIVEN if is_unset else self.colours.get(text, State.CHOSEN)
                    squares[name] = Square(
                        state, f"{shortened(name, max(1, self.width - len(text) - 2))}={text}"
                    )
        else:
            state = State.FOUND if moment.found else State.CHOSEN
            squares |= {name: Square(state, name) for name in keys if name in squares}
        if (
            moment.tried
            and (name := self._vertex(moment.tried[0], len(moment.branch) - 1)) in squares
        ):
            chosen, state = moment.tried
            text = (
                f"{name}={chosen.value}"
                if self.has_values and chosen.value and chosen.value != name
                else name
            )
            squares[name] = Square(
                state, text[-self.width + 1 :] + ("!" if state is State.REJECTED else "?")
            )
        placed = {self.spots[name]: square for name, square in squares.items()}
        return CellPicture(self.shape, self.legend, lambda at: placed.get(at, Square(State.BLANK)))
