from math import ceil

import pytest
from rich.color import Color, ColorSystem

from mazeviz.drawing.picture import State
from mazeviz.drawing.theme import LOOKS, THEMES
from mazeviz.problems.maze.generators import Recipe
from mazeviz.problems.maze.picture import LABELS
from tests.helpers import timeline_of

TRIES = State.TRYING, State.REJECTED, State.CLASH
GLYPH_STATES = [state for state in State if state is not State.WALL and "CLUTTER" not in state.name]


def contrast(*colours):
    def luminance(colour):
        shares = Color.parse(colour).triplet.normalized
        r, g, b = (s / 12.92 if s < 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    return max(map(luminance, colours)) / min(map(luminance, colours))


def of_sixteen(colour):
    return Color.parse(colour).downgrade(ColorSystem.STANDARD).number


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_everything_is_legible_also_in_sixteen_colours(theme):
    pairs = [(theme.colours(state).ink, theme.colours(state).paper) for state in GLYPH_STATES]
    words = (
        theme.text,
        theme.quiet,
        theme.accent,
        theme.keyword,
        theme.constant,
        theme.good,
        theme.bad,
    )
    pairs += [(ink, paper) for ink in words for paper in (theme.background, theme.panel)]
    pairs.append((theme.colours(State.WALL).paper, theme.colours(State.OPEN).paper))
    for ink, paper in pairs:
        assert contrast(ink, paper) >= 4 and of_sixteen(ink) != of_sixteen(paper), (ink, paper)
    for states in (State.DEAD_END,), (State.VISITED, State.QUEUED):
        together = State.OPEN, State.WALL, State.PATH, State.HERE, *states
        assert len({of_sixteen(theme.colours(state).dot) for state in together}) == len(together)


def test_each_state_has_its_own_glyph():
    for states in LABELS, [State.LIGHT, State.BARRED_DARK, State.CHOSEN, *TRIES]:
        assert len({LOOKS[state].glyph for state in states}) == len(states)


@pytest.mark.parametrize("scale", [2, 5, 16])
def test_an_overview_never_loses_the_path(scale):
    maze = Recipe(47, 61, "wilson", 2).maze()
    timeline = timeline_of(maze, "bfs")
    for step in 500, 10**9:
        picture = timeline.search.picture(timeline.seek(step))
        rows = [picture.blocks(row, scale) for row in range(ceil(47 / scale))]
    shown = {(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s == State.PATH}
    path = map(timeline.search.grid.position, timeline.outcome.path)
    assert shown == {(row // scale, col // scale) for row, col in path}
