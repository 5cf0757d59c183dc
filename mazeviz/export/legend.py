"""The legend under a maze."""

from mazeviz import heat, look
from mazeviz.board import Board
from mazeviz.export.figure import Figure
from mazeviz.export.shapes import Sprite
from mazeviz.export.tiles import ACROSS, marker, tile
from mazeviz.look import HEAT, LOOKS, State

SWATCH = 30
_HIGHLIGHTS = State.START, State.GOAL, State.HERE, State.TRYING, State.REJECTED


def entries(figure: Figure, board: Board, heated: bool = False) -> list[tuple[Sprite, str]]:
    """A swatch and a label for each state, looking as it does in this figure."""
    labels = {state: LOOKS[state].label for state in look.legend(board)}
    if heated:
        kept = *_HIGHLIGHTS, State.WALL, State.MUD
        labels = {state: label for state, label in labels.items() if state in kept}
        labels |= dict(zip(HEAT, heat.LABELS, strict=True))
    return [(_swatch(figure, state), label) for state, label in labels.items()]


def numbers(board: Board) -> str:
    """What the numbers in a frontier solver's cells are."""
    rank = board.solver.rank
    meanings = {"f": "f = g + h", "g": "the cost so far, g", "h": "the estimate h"}
    return f"numbers show {meanings[rank.name] if rank else 'moves'}"


def _swatch(figure: Figure, state: State) -> Sprite:
    theme = figure.theme
    if state in _HIGHLIGHTS:
        return marker(theme, SWATCH, state)
    if not figure.tiled or state in HEAT:
        return Sprite(SWATCH, SWATCH, theme.colours(state).dot)
    return tile(theme, SWATCH, state, ACROSS, ruled=False)
