from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from mazeviz.problems.maze.editable_maze import EditableMaze, stroke
from mazeviz.problems.maze.maze import WALL
from tests.helpers import drawn

places = st.tuples(st.integers(0, 30), st.integers(0, 30))


@given(places, places)
def test_a_stroke_has_no_gaps(begin, end):
    cells = list(stroke(begin, end))
    assert (cells[0], cells[-1]) == (begin, end)
    assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(cells))


def test_every_edit_is_undone_and_redone_whole():
    draft = EditableMaze(drawn("S.# .## ..G"))
    versions = [draft.maze]
    for edit in (
        lambda: draft.paint([(0, 0), (0, 1), (1, 0)], WALL),
        lambda: draft.move_start((0, 2)),
        lambda: draft.resize(2, 2),
        lambda: draft.toggle_goal((0, 0)),
        draft.clear,
    ):
        draft.begin()
        edit()
        versions.append(draft.maze)
    assert versions[1] == drawn("S## ### ..G") and versions[3] == drawn(".S #G")
    assert [draft.undo() and draft.maze for _ in versions] == [*versions[-2::-1], False]
    assert [draft.redo() and draft.maze for _ in versions] == [*versions[1:], False]
