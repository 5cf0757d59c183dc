"""The legend under a maze."""

from mazeviz import heat, look
from mazeviz.board import Board
from mazeviz.export.figure import Figure
from mazeviz.export.shapes import Sprite, square
from mazeviz.export.tiles import marker, tile
from mazeviz.look import HEAT, LINES, LOOKS, State

SWATCH = 30
_HIGHLIGHTS = State.START, State.GOAL, State.HERE, State.TRYING, State.REJECTED
_NUMBERS = {"f": "f = g + h", "g": "the cost so far, g", "h": "the estimate h"}


def labels(board: Board, heated: bool = False) -> dict[State, str]:
    usual = {state: LOOKS[state].label for state in look.legend(board)}
    if not heated:
        return usual
    kept = *_HIGHLIGHTS, State.WALL, State.MUD
    levels = dict(zip(HEAT, heat.LABELS, strict=True))
    return {state: label for state, label in usual.items() if state in kept} | levels


def swatch(figure: Figure, state: State) -> Sprite:
    """A state as it looks in this figure."""
    theme = figure.theme
    if state in _HIGHLIGHTS:
        return marker(theme, SWATCH, state)
    if state is State.OPEN:  # it has the colour of the background, so it needs an outline
        inside = square(SWATCH / 2, SWATCH / 2, SWATCH - 2, theme.colours(state).paper)
        return Sprite(SWATCH, SWATCH, theme.colours(state).ink, (inside,))
    if not figure.tiled:
        return Sprite(SWATCH, SWATCH, theme.colours(state).dot)
    if state in HEAT:
        return Sprite(SWATCH, SWATCH, theme.colours(state).paper)
    return tile(theme, SWATCH, state, LINES.index(LOOKS[State.PATH].glyph), ruled=False)


def numbers(board: Board) -> str:
    """What the numbers in a frontier solver's cells are."""
    rank = board.solver.rank
    return f"numbers show {_NUMBERS[rank.name] if rank else 'moves'}"
