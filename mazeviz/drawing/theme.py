"""How each state of a cell looks. The screen, the legend and every export draw from here.

The colours lean on blue, orange and yellow and on lightness, which colour-blind viewers can tell
apart, and each state has a glyph besides.
"""

from typing import NamedTuple

from mazeviz.drawing.picture import State


class Colours(NamedTuple):
    ink: str  # the glyph
    paper: str  # behind it
    dot: str  # the cell when it is too small for a glyph


class Look(NamedTuple):
    glyph: str
    dark: Colours
    light: Colours


class Theme(NamedTuple):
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
        return LOOKS[state].dark if self.name == "dark" else LOOKS[state].light

    def verdict(self, success: bool | None) -> str:
        """The colour of a sentence: one that tells of success, of failure, or of neither."""
        return {True: self.good, False: self.bad, None: self.text}[success]


DARK = Theme(
    "dark", "#0d1117", "#f0f3f6", "#b3bdc9", "#263040", "#ffd23f", "#6cc4ff", "#ffb066",
    "#5fe3b0", "#ff8f70",
)  # fmt: skip
LIGHT = Theme(
    "light", "#ffffff", "#111418", "#424c58", "#dde4ee", "#0046c8", "#0046c8", "#9a3c00",
    "#00603f", "#b02a00",
)  # fmt: skip
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}


def _look(glyph: str, dark: str, light: str) -> Look:
    """Colours are written "ink paper dot"; the dot is the paper if it is left out."""

    def colours(text: str) -> Colours:
        ink, paper, *dot = text.split()
        return Colours(ink, paper, dot[0] if dot else paper)

    return Look(glyph, colours(dark), colours(light))


LOOKS = {
    State.OPEN: _look("·", "#8f9bab #1a212c", "#6b7582 #f1f3f7"),
    State.WALL: _look("█", "#76849b #76849b", "#2f3a4b #2f3a4b"),
    State.MUD: _look("~", "#f0c890 #4a3312 #8a6220", "#5c3a00 #ecd3a4 #c9a050"),
    State.BLANK: _look(" ", "#f0f3f6 #0d1117", "#111418 #ffffff"),
    State.LIGHT: _look("·", "#e4e9f0 #46546a", "#4a5460 #eef1f6"),
    State.DARK: _look("·", "#c4ccd8 #2b3546", "#39424e #c3ccda"),
    State.BARRED_LIGHT: _look("×", "#f0b088 #4a2a1c", "#9a3000 #fbdcc6"),
    State.BARRED_DARK: _look("×", "#e09a70 #331c12", "#862800 #edbd9c"),
    State.GIVEN: _look("=", "#ffffff #364256", "#000000 #d3dae5"),
    State.USED: _look("-", "#98a4b4 #1a212c", "#646e7b #f1f3f7"),
    State.VISITED: _look("•", "#a8d8ff #163a63 #1f4fa8", "#1450a0 #d5e8ff #9cd0ff"),
    State.FROM_GOAL: _look("*", "#f2b0e8 #43204a #9030a0", "#86207c #f7dcf4 #f090e8"),
    State.DEAD_END: _look("×", "#ffa468 #47220f #b8400c", "#a83200 #ffe2cf #ff9440"),
    State.QUEUED: _look("○", "#ffffff #087888 #30e0e0", "#000000 #60e0d4 #00c8b4"),
    State.PATH: _look("━", "#ffd23f #1a212c #ffe030", "#0046c8 #f1f3f7 #1478ff"),
    State.SIGHT: _look("\\", "#ffffff #7c1c30", "#700018 #ffa8b4"),
    State.CHOSEN: _look("●", "#ffffff #1c5cc0 #58a8ff", "#002878 #a8ceff #1478ff"),
    State.FOUND: _look("✓", "#000000 #38e08a", "#ffffff #007a45"),
    State.START: _look("S", "#000000 #f0f3f6 #ff80f0", "#ffffff #7a1fa8"),
    State.GOAL: _look("G", "#000000 #38e08a", "#ffffff #007a45"),
    State.HERE: _look("@", "#000000 #ffd23f #ffffff", "#ffffff #0046c8 #e00000"),
    State.CLASH: _look("<", "#000000 #ff9c8a", "#ffffff #780018"),
    State.TRYING: _look("?", "#000000 #5fe0ff #ff5070", "#000000 #ffd23f"),
    State.REJECTED: _look("!", "#ffffff #c81e3c #ff5070", "#ffffff #c81e3c #ffd23f"),
    State.HEAT_1: _look(".", "#ffffff #26268c", "#000000 #fff3b8"),
    State.HEAT_2: _look(":", "#ffffff #7a1f96", "#000000 #ffc860"),
    State.HEAT_3: _look("+", "#ffffff #bc3250", "#000000 #ff8838"),
    State.HEAT_4: _look("*", "#000000 #fa8c28", "#ffffff #d0241c"),
    State.HEAT_5: _look("#", "#000000 #fcf060", "#ffffff #780050"),
    State.CLUTTER_1: _look("░", "#76849b #303a48", "#2f3a4b #d2d6dc"),
    State.CLUTTER_2: _look("▒", "#76849b #434d5e", "#2f3a4b #abb1ba"),
    State.CLUTTER_3: _look("▓", "#76849b #596578", "#2f3a4b #6f7885"),
    State.OFFERED: _look("+", "#000000 #ff9cf0", "#ffffff #a0108c"),
}

# The line through a cell, by the sides it joins.
LINES = "•╹╸┛╻┃┓┫╺┗━┻┏┣┳╋"
