from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazeviz import landmarks, listing, narration
from mazeviz.events import ENQUEUE, RECORD, TRY, UNDO
from mazeviz.export import text
from mazeviz.generators import Recipe
from mazeviz.grid import Grid
from mazeviz.heat import Heat
from mazeviz.look import LINES, joins
from mazeviz.marks import ON_PATH
from mazeviz.problems.maze import formats
from mazeviz.result import solve
from mazeviz.solver import Family
from mazeviz.solvers import SOLVERS
from mazeviz.story import story
from mazeviz.timeline import Timeline
from tests.helpers import drawn, mazes

FRONTIER_SOLVERS = [name for name in SOLVERS if SOLVERS[name].family is Family.FRONTIER]
MUDDY = Recipe(81, 81, "scatter", seed=1, mud=0.3).maze()  # enough steps for many keyframes


def bundled(name, solver="backtrack"):
    return Timeline(formats.load(name).maze, SOLVERS[solver])


def all_of(board):
    return (
        bytes(board.marks),
        board.counts,
        board.here,
        board.stack(9),
        board.queue(9),
        board.routes,
        narration.sentence(board),
    )


@pytest.mark.parametrize("name", SOLVERS)
def test_seeking_equals_stepping(name):
    stepped, sought = (Timeline(MUDDY, SOLVERS[name], 30_000) for _ in range(2))
    stepped.finish()
    sample = {*range(0, len(stepped), 997), 2047, 2048, 2049, len(stepped) - 1, len(stepped)}
    expected = {}
    for step in range(len(stepped) + 1):
        board = stepped.seek(step)
        if step in sample:
            expected[step] = all_of(board)
    for step in sorted(expected, key=lambda step: step * 7919 % 101):
        assert all_of(sought.seek(step)) == expected[step]


@given(mazes(side=4), st.sampled_from(list(SOLVERS)))
def test_the_last_board_is_the_result_and_every_step_has_a_sentence(maze, name):
    timeline, result = Timeline(maze, SOLVERS[name], 400), solve(maze, SOLVERS[name], 400)
    timeline.finish()
    for step in range(len(timeline) + 1):
        board = timeline.seek(step)
        assert narration.sentence(board)
        assert (board.outcome is None) == (step < len(timeline))
    assert (board.marks, board.counts) == (result.board.marks, result.counts)
    skimmed = solve(maze, SOLVERS[name], 400, measure=False).board
    assert list(text.picture(skimmed)) == list(text.picture(board))
    if path := result.outcome.path:
        assert {cell for cell, mark in enumerate(board.marks) if mark & ON_PATH} == set(path)
        assert sum(joins(board, cell).bit_count() for cell in path) == 2 * result.moves


@pytest.mark.parametrize("name", FRONTIER_SOLVERS)
def test_the_frontier_pane_is_the_solvers_own_frontier(name):
    search = SOLVERS[name].search(Grid(MUDDY))
    timeline = Timeline(MUDDY, SOLVERS[name])
    for step, (kind, _) in enumerate(search, 1):
        if kind == ENQUEUE and step % 53 == 0:
            own = search.gi_frame.f_locals
            board = timeline.seek(step)
            if name == "bidirectional":
                assert set(board.queue(999)) == {*own["ours"], *own["theirs"]}
                continue
            real = list(own["frontier"])
            if name != "bfs":
                entries = (entry[-1] for entry in sorted(real))
                real = list(dict.fromkeys(c for c in entries if own.get("unserved", {c: 1})[c]))
            assert (board.queue(999), board.size) == (real, len(real))
        if kind == RECORD and step % 7 == 0:
            assert timeline.seek(step - 1).queue(1) == [timeline.log.cells[step - 1]]


@pytest.mark.parametrize("name", SOLVERS)
def test_the_highlighted_line_is_the_one_that_yielded(name):
    maze = drawn("S..# .~.. ..#G G...")
    timeline = Timeline(maze, SOLVERS[name])
    search = SOLVERS[name].search(timeline.grid)
    first_line = listing.listing_of(SOLVERS[name].search).first_line
    for step, _ in enumerate(search, 1):
        driver = search.gi_yieldfrom
        frame = driver.gi_frame.f_locals["call"].gi_frame if driver else search.gi_frame
        assert listing.active_line(timeline.seek(step)) == frame.f_lineno - first_line + 1


def test_the_bundled_mazes_take_the_steps_that_the_docs_say():
    classic = solve(formats.load("classic").maze, SOLVERS["backtrack"])
    assert (classic.counts[:3], classic.steps, classic.moves) == ((182, 48, 29), 259, 18)
    no_exit = formats.load("no-exit").maze
    assert solve(no_exit, SOLVERS["backtrack"]).steps == 78
    assert solve(no_exit, SOLVERS["backtrack-unmark"]).steps == 1722


def test_sentences_and_stack():
    timeline = bundled("classic")
    assert narration.sentence(timeline.seek(7)) == "Try left: (1,-1) is outside the maze"
    board = timeline.seek(7)
    left = [narration.arrows(board.grid, frame.moves_left) for frame in board.stack(5)]
    assert left == ["↓→", "→"]
    said = {narration.sentence(timeline.seek(step)) for step in range(260)}
    assert {"No way on from (0,5): undo it and return to (0,4)", "Found a path of 18 moves"} <= said
    assert LINES[joins(timeline.seek(259), timeline.grid.cell((4, 0)))] == "┗"


def test_an_endless_search_is_computed_lazily():
    timeline = Timeline(drawn("........ " * 6 + ".......# ......#."), SOLVERS["backtrack-unmark"])
    assert timeline.seek(10).step == 10
    assert len(timeline) < 5000 and not timeline.outcome


def test_heat_counts_records_in_either_direction():
    timeline = Timeline(drawn("..... ..... ..... ....# ...#."), SOLVERS["backtrack-unmark"])
    timeline.finish()
    heat, log = Heat(timeline), timeline.log
    for step in len(timeline), 70_000, 5, 120_000, 0:
        events = zip(log.kinds[:step], log.cells[:step], strict=True)
        while heat.seek(step, effort=500).behind:
            pass
        visits = {cell: number for cell, number in enumerate(heat.visits) if number}
        assert visits == Counter(cell for kind, cell in events if kind == RECORD)


def test_landmarks():
    timeline = bundled("classic")

    def after(name, step, forwards=True):
        return landmarks.finish(landmarks.find(timeline, landmarks.LANDMARKS[name], step, forwards))

    first = after("dead end", 0)
    assert first == after("undo", 0) < after("dead end", first) != after("undo", first)
    assert after("dead end", after("dead end", first), forwards=False) == first
    assert after("dead end", first, forwards=False) is after("junction", 259) is None
    junction = after("junction", 1)
    assert timeline.grid.position(timeline.log.cells[junction - 1]) == (4, 4)
    assert timeline.log.kinds[junction] == TRY
    undone = landmarks.finish(landmarks.over(timeline, junction + 1))
    assert timeline.seek(undone).event == (UNDO, timeline.grid.cell((3, 4)))
    assert landmarks.finish(landmarks.over(timeline, junction)) == 259


def test_a_cells_story():
    timeline = bundled("no-exit", "backtrack-unmark")
    timeline.finish()

    def told(position):
        return landmarks.finish(story(timeline, timeline.grid.cell(position)))

    visits = Heat(timeline).seek(1722).visits[timeline.grid.cell((1, 0))]
    assert told((1, 0)) == (
        f"(1,0) is first reached at step 3 from (0,0), and entered {visits} times",
        3,
    )
    assert told((3, 3)) == ("(3,3) is never reached", None)
    assert told((3, 2)).text == "(3,2) is a wall"
