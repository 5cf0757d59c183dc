"""Two rows of cells in one line of half blocks."""

from functools import cache

from rich.segment import Segment
from rich.style import Style

from mazeviz.drawing.picture import State
from mazeviz.drawing.theme import LOOKS
from mazeviz.ui.styles import Segments, Styles

_GROUND = {*range(State.GIVEN), State.CLUTTER_1, State.CLUTTER_2, State.CLUTTER_3}


def line(upper: bytes, lower: bytes, styles: Styles) -> Segments:
    """One style serves for as long as only its two colours occur, as styles are what is slow."""
    if not styles.colour:
        return [Segment("".join(map(_without_colour, upper, lower)), styles.text)]
    segments = []
    glyphs: dict[tuple[int, int], str] = {}
    style, text = styles.text, ""
    for pair in zip(upper, lower, strict=True):
        if pair not in glyphs:
            segments.append(Segment(text, style))
            (glyphs, style), text = _brush(*pair, styles), ""
        text += glyphs[pair]
    return [*segments[1:], Segment(text, style)]


@cache
def _brush(top: int, bottom: int, styles: Styles) -> tuple[dict[tuple[int, int], str], Style]:
    if top == bottom:
        front, back = State.WALL if top != State.WALL else State.OPEN, State(top)
    else:
        front, back = sorted(map(State, (top, bottom)), key=lambda s: (s is State.WALL, s))[::-1]
    glyphs: dict[tuple[int, int], str] = {
        (front, front): "█",
        (front, back): "▀",
        (back, front): "▄",
        (back, back): " ",
    }
    return glyphs, styles.style(styles.theme.colours(front).dot, styles.theme.colours(back).dot)


@cache
def _without_colour(top: int, bottom: int) -> str:
    """The glyph of the weightier state, or else the shape of the walls."""
    if marked := [state for state in (top, bottom) if state not in _GROUND]:
        return "●" if max(marked) == State.PATH else LOOKS[State(max(marked))].glyph
    if State.WALL in (top, bottom):
        return "█" if top == bottom else "▀" if top == State.WALL else "▄"
    return " " if top == bottom == State.OPEN else LOOKS[State(max(top, bottom))].glyph
