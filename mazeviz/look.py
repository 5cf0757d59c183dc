"""How each state of a cell looks. The screen, the legend and every export draw from here.

The colours lean on blue, orange and yellow and on lightness, which colour-blind viewers can tell
apart, and each state has a glyph besides.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from mazeviz.board import Board
from mazeviz.events import Cell
from mazeviz.marks import DEAD_END, FROM_GOAL, LINK, ON_PATH, QUEUED, VISITED
from mazeviz.problems.maze.maze import MUD, WALL
from mazeviz.solver import Family


class State(IntEnum):
    OPEN = 0
    WALL = 1
    MUD = 2
    VISITED = 3
    FROM_GOAL = 4
    DEAD_END = 5
    QUEUED = 6
    PATH = 7
    START = 8
    GOAL = 9
    HERE = 10
    TRYING = 11
    REJECTED = 12
    HEAT_1 = 13  # five levels of the heat map
    HEAT_2 = 14
    HEAT_3 = 15
    HEAT_4 = 16
    HEAT_5 = 17
    CLUTTER_1 = 18  # in an overview, blocks with a little, some and much wall
    CLUTTER_2 = 19
    CLUTTER_3 = 20
    CHOICE = 21  # an answer that the class can pick, or the editor's cursor


@dataclass(frozen=True)
class Colours:
    ink: str  # the glyph
    paper: str  # behind it
    dot: str  # the cell when it is too small for a glyph


@dataclass(frozen=True)
class Look:
    glyph: str
    label: str
    dark: Colours
    light: Colours


@dataclass(frozen=True)
class Theme:
    name: str
    background: str
    text: str
    quiet: str  # labels and hints: calmer than text, never dim
    panel: str  # bars and highlights
    accent: str
    keyword: str
    constant: str
    good: str
    bad: str

    def colours(self, state: State) -> Colours:
        return LOOKS[state].dark if self is DARK else LOOKS[state].light


DARK = Theme(
    "dark", "#0d1117", "#f0f3f6", "#b3bdc9", "#263040", "#ffd23f", "#6cc4ff", "#ffb066",
    "#5fe3b0", "#ff8f70",
)  # fmt: skip
LIGHT = Theme(
    "light", "#ffffff", "#111418", "#424c58", "#dde4ee", "#0046c8", "#0046c8", "#9a3c00",
    "#00603f", "#b02a00",
)  # fmt: skip
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


def _look(glyph: str, label: str, dark: str, light: str) -> Look:
    """Colours are written "ink paper dot"; the dot is the paper if it is left out."""

    def colours(text: str) -> Colours:
        ink, paper, *dot = text.split()
        return Colours(ink, paper, dot[0] if dot else paper)

    return Look(glyph, label, colours(dark), colours(light))


LOOKS = {
    State.OPEN: _look("·", "open", "#8f9bab #1a212c", "#6b7582 #f1f3f7"),
    State.WALL: _look("█", "wall", "#76849b #76849b", "#2f3a4b #2f3a4b"),
    State.MUD: _look("~", "mud", "#f0c890 #4a3312 #8a6220", "#5c3a00 #ecd3a4 #c9a050"),
    State.VISITED: _look("•", "visited", "#a8d8ff #163a63 #1f4fa8", "#1450a0 #d5e8ff #9cd0ff"),
    State.FROM_GOAL: _look("*", "from goal", "#f2b0e8 #43204a #9030a0", "#86207c #f7dcf4 #f090e8"),
    State.DEAD_END: _look("×", "dead end", "#ffa468 #47220f #b8400c", "#a83200 #ffe2cf #ff9440"),
    State.QUEUED: _look("○", "frontier", "#ffffff #087888 #30e0e0", "#000000 #60e0d4 #00c8b4"),
    State.PATH: _look("━", "path", "#ffd23f #1a212c #ffe030", "#0046c8 #f1f3f7 #1478ff"),
    State.START: _look("S", "start", "#000000 #f0f3f6 #ff80f0", "#ffffff #7a1fa8"),
    State.GOAL: _look("G", "goal", "#000000 #38e08a", "#ffffff #007a45"),
    State.HERE: _look("@", "here", "#000000 #ffd23f #ffffff", "#ffffff #0046c8 #e00000"),
    State.TRYING: _look("?", "trying", "#000000 #5fe0ff #ff5070", "#000000 #ffd23f"),
    State.REJECTED: _look("!", "rejected", "#ffffff #c81e3c #ff5070", "#ffffff #c81e3c #ffd23f"),
    State.HEAT_1: _look("1", "", "#ffffff #26268c", "#000000 #fff3b8"),
    State.HEAT_2: _look("2", "", "#ffffff #7a1f96", "#000000 #ffc860"),
    State.HEAT_3: _look("3", "", "#ffffff #bc3250", "#000000 #ff8838"),
    State.HEAT_4: _look("4", "", "#000000 #fa8c28", "#ffffff #d0241c"),
    State.HEAT_5: _look("5", "", "#000000 #fcf060", "#ffffff #780050"),
    State.CLUTTER_1: _look("░", "", "#76849b #303a48", "#2f3a4b #d2d6dc"),
    State.CLUTTER_2: _look("▒", "", "#76849b #434d5e", "#2f3a4b #abb1ba"),
    State.CLUTTER_3: _look("▓", "", "#76849b #596578", "#2f3a4b #6f7885"),
    State.CHOICE: _look("+", "cursor", "#000000 #ff9cf0", "#ffffff #a0108c"),
}
HEAT = (State.HEAT_1, State.HEAT_2, State.HEAT_3, State.HEAT_4, State.HEAT_5)

# The line through a cell, by the sides it joins: 1 up, 2 left, 4 down, 8 right.
LINES = "•╹╸┛╻┃┓┫╺┗━┻┏┣┳╋"

_BY_FLAG = (
    (ON_PATH, State.PATH),
    (QUEUED, State.QUEUED),
    (DEAD_END, State.DEAD_END),
    (FROM_GOAL, State.FROM_GOAL),
    (VISITED, State.VISITED),
)


@cache
def state_of(ground: int, mark: int) -> State:
    """A cell's state, before highlights."""
    for flag, state in _BY_FLAG:
        if mark & flag:
            return state
    return State.WALL if ground == WALL else State.MUD if ground == MUD else State.OPEN


def highlights(board: Board) -> dict[Cell, State]:
    """The few cells that are drawn over the rest. A try may lie in the ring outside the maze."""
    grid = board.grid
    found = dict.fromkeys(map(grid.cell, grid.maze.goals), State.GOAL)
    found[grid.start] = State.START
    if board.here and not board.outcome:
        found[board.here] = State.HERE
    if (tried := board.trying) is not None:
        walks = board.solver.family in (Family.TRAIL, Family.CARVING)
        passes = board.verdict(tried) == "open" or (walks and grid.cost[tried])
        carving = board.solver.family is Family.CARVING
        found[tried] = State.TRYING if passes or carving else State.REJECTED
    return found


def joins(board: Board, cell: Cell) -> int:
    """The sides on which the path leaves a cell, as an index into LINES."""
    return joins_along(board, cell, 1)[0]


def joins_along(board: Board, first: Cell, length: int) -> bytes:
    """`joins` for a stretch of one row of the maze. A side joins if either cell came through it."""

    def sides(move: int, table: bytes) -> int:
        return int.from_bytes(board.marks[first + move : first + move + length].translate(table))

    entered = sum(map(sides, board.grid.compass, _ENTERED_FROM_HERE))
    return ((sides(0, _ENTERED_BY) | entered) & sides(0, _IF_ON_PATH)).to_bytes(length)


def _path_table(by_link: dict[int, int]) -> bytes:
    return bytes(by_link.get(mark & LINK, 0) if mark & ON_PATH else 0 for mark in range(256))


_IF_ON_PATH = _path_table(dict.fromkeys(range(LINK + 1), 0b1111))
_ENTERED_BY = _path_table({side + 1: 1 << side for side in range(4)})
_ENTERED_FROM_HERE = [_path_table({(side + 2) % 4 + 1: 1 << side}) for side in range(4)]


def legend(board: Board) -> list[State]:
    """The states worth explaining for this solver on this maze. It is the same at every step."""
    solver = board.solver
    if solver.family is Family.CARVING:
        return [State.HERE, State.WALL, State.OPEN]
    states = [State.START, State.GOAL, State.HERE, State.PATH]
    if solver.family is Family.STACK:
        states += [] if solver.unmarks else [State.DEAD_END]
    else:
        states += [State.QUEUED] if solver.family is Family.FRONTIER else []
        states += [State.VISITED] + [State.FROM_GOAL] * solver.two_sided
    states += [State.TRYING, State.REJECTED, State.WALL]
    return states + ([State.MUD] if MUD in board.grid.cost else [])
