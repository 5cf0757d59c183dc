import pytest

from mazeviz.engine.events import Status
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.depth_first import DepthFirst
from mazeviz.problems.maze.frontier import Frontier
from mazeviz.problems.maze.maze import OPEN, Maze
from mazeviz.problems.maze.wall_walk import WallWalk
from mazeviz.tracing.maze.solver_file import SolverFile
from tests.helpers import ROOT, drawn, timeline_of
from tests.tracing.maze.playing import calls, events, line, played, sentences, solve_that

CLASSIC = formats.load("classic").maze
MANUAL = (ROOT / "docs" / "tracing.md").read_text(encoding="utf-8")
DOCUMENTED = next(code for code in MANUAL.split("```") if 'yield "undo"' in code).removeprefix(
    "python\n"
)
QUEUE = solve_that("""
    frontier, grid[start[0]][start[1]] = [start], 2
    yield "enqueue", start
    for row, col in frontier:
        yield "record", (row, col)
        if (row, col) == goal:
            return
        for r, c in (row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1):
            yield "try", [r, c]
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0:
                grid[r][c] = 2
                frontier.append((r, c))
                yield "enqueue", (r, c)
""")


def yielding(script):
    """'record 0 0, try 0 1' as a solver, an event a line from line 2 on."""
    steps = (event.split() for event in script.split(", "))
    return solve_that("\n".join(f"yield {kind!r}, ({row}, {col})" for kind, row, col in steps))


@pytest.mark.parametrize("maze", [CLASSIC, formats.load("no-exit").maze, drawn("S")])
@pytest.mark.parametrize(("source", "name"), [(DOCUMENTED, "backtrack"), (QUEUE, "bfs")])
def test_a_generator_plays_like_the_built_in(source, name, maze, tmp_path):
    theirs, ours = played(tmp_path, source, maze, generator=True), timeline_of(maze, name)
    assert theirs.outcome == ours.finish()
    assert events(theirs) == events(ours)
    assert type(theirs.search.like) is type(ours.search)


def test_lines_and_calls(tmp_path):
    timeline = played(tmp_path, DOCUMENTED, CLASSIC, generator=True)
    assert [line(timeline, step) for step in (1, 2)] == [4, 8]
    assert calls(timeline, 5) == ["explore (1,0)", "explore (0,0)", "solve"]


def test_yield_from_goes_deep(tmp_path):
    maze = Maze(2, 4000, bytes([OPEN]) * 8000, (0, 0), ((0, 3999),))
    assert played(tmp_path, DOCUMENTED, maze, generator=True).outcome.status is Status.SOLVED


def test_yield_from_keeps_its_meaning(tmp_path):
    body = """
        def pair():
            yield from (cell for cell in [start, goal])
        def fail():
            yield "try", goal
            raise KeyError
        try:
            yield from fail()
        except KeyError:
            for cell in pair():
                yield from [("record", cell)]"""
    timeline = played(tmp_path, solve_that(body), drawn("SG"), generator=True)
    assert (len(timeline), timeline.outcome.status) == (3, Status.SOLVED)


@pytest.mark.parametrize(
    ("old", "new", "number"),
    [
        ("(yield from explore(r, c))", "explore(r, c)", 10),
        ("(yield from explore(r, c))", "(yield explore(r, c))", 10),
        ("(yield from explore(r, c))", "explore(r, c) is True", 10),
        ("yield from explore(*start)", "explore(*start)", 15),
    ],
)
def test_a_forgotten_yield_from(old, new, number, tmp_path):
    outcome = played(tmp_path, DOCUMENTED.replace(old, new), CLASSIC, generator=True).outcome
    assert outcome.reason.startswith(f"Line {number}:") and "yield from" in outcome.reason


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("undo 0 0", "the path is empty"),
        ("record 0 1", "begins by recording the start"),
        ("record 0 0, record 1 0", "a wall"),
        ("record 0 0, record -9 0", "outside"),
        ("record 0 0, record 0 2", "not next to (0,0)"),
        ("record 0 0, record 0 1, undo 0 0", "the path ends at (0,1)"),
        ("enqueue 0 0, record 0 1", "enqueue it first"),
        ("enqueue 0 0, record 0 0, undo 0 0", "no path to undo"),
        ("record 0 0, jump 0 1", "an event is like"),
    ],
)
def test_an_impossible_event_ends_the_run_at_its_line(script, words, tmp_path):
    timeline = played(tmp_path, yielding(script), drawn("S.. #.G"), generator=True)
    number = script.count(",") + 2
    assert (
        timeline.outcome.reason.startswith(f"Line {number}:") and words in timeline.outcome.reason
    )
    assert len(timeline) == number - 2


@pytest.mark.parametrize(
    ("script", "family"),
    [
        ("record 0 0, try 99 99, record 0 1, record 0 2", DepthFirst),
        ("record 0 0, record 0 1, record 0 0, record 0 1, record 0 2", WallWalk),
        (
            "record 0 0, enqueue 0 1, enqueue 0 1, record 0 1, record 0 1, enqueue 0 2",
            Frontier,
        ),
    ],
)
def test_the_events_give_the_family_and_the_path(script, family, tmp_path):
    timeline = played(tmp_path, yielding(script), drawn("S.G"), generator=True)
    assert type(timeline.search.like) is family
    assert sentences(timeline)[-1] == "Found a path of 2 moves"


def test_giving_up_early_is_not_no_path(tmp_path):
    outcome = played(tmp_path, yielding("record 0 0"), drawn("SG"), generator=True).outcome
    assert outcome.status is Status.ERROR


def test_a_plain_function_is_sent_to_code(tmp_path):
    outcome = played(tmp_path, solve_that("return [start]"), drawn("S"), generator=True).outcome
    assert "--code" in outcome.reason


def test_max_steps_lets_a_busy_search_go_further(tmp_path, monkeypatch):
    monkeypatch.setattr("mazeviz.tracing.maze.solver_file.LINES", 1000)
    source, maze = solve_that("while True: yield 'try', start"), drawn("SG")
    assert played(tmp_path, source, maze, generator=True).outcome.status is Status.ERROR
    timeline = played(tmp_path, source, maze, generator=True, max_steps=5000)
    assert (len(timeline), timeline.outcome.status) == (5000, Status.STEP_LIMIT)


def test_its_kind_is_told_from_its_text(tmp_path):
    path = tmp_path / "solver.py"
    path.write_text(DOCUMENTED)
    assert SolverFile.at(path).generator
    path.write_text(solve_that("yield [start]  # yield 'record', start"))
    assert not SolverFile.at(path).generator
