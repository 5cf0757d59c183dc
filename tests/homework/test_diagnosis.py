import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from mazeviz import homework
from mazeviz.engine.events import RECORD, TRY, UNDO, Status
from mazeviz.engine.timeline import Timeline
from mazeviz.homework.diagnosis import diagnose
from mazeviz.homework.mazes import check_maze, name_of, picture_of
from mazeviz.homework.paths import shortest_path
from mazeviz.homework.suite import suite
from tests.helpers import CASES, needs_cases
from tests.homework.solvers import RIGHT, STYLES, solve_that, written


def kinds(findings):
    return [finding.kind for finding in findings]


def kinds_by_name(paths):
    with ThreadPoolExecutor(3) as pool:
        return dict(zip(paths, map(kinds, pool.map(diagnose, paths.values())), strict=True))


@pytest.fixture
def short_patience(monkeypatch):
    monkeypatch.setattr("mazeviz.homework.sandbox.LINES", 150_000)


def test_each_style_gets_its_findings(tmp_path, short_patience):
    paths = {style.name: written(tmp_path, style.source, f"{style.name}.py") for style in STYLES}
    assert kinds_by_name(paths) == {style.name: style.kinds for style in STYLES}


@needs_cases
def test_the_sample_students(short_patience):
    with (CASES / "students.tsv").open() as file:
        cases = {
            case["file"]: case["finding"].split() for case in csv.DictReader(file, delimiter="\t")
        }
    assert kinds_by_name({name: CASES / "students" / name for name in cases}) == cases


@pytest.mark.parametrize(
    ("name", "kind", "picture", "code", "event"),
    [
        ("bug-1", "no-undo", ".SG", "return (explore", (UNDO, (0, 0))),
        ("bug-2", "no-visited-mark", ".SG", "rest = solve", (RECORD, (0, 1))),
        ("bug-3", "negative-index", "SG", "if grid[r][c]", (TRY, (-1, 0))),
        ("bug-4", "result-ignored", "SG", "explore(y, x", (UNDO, (0, 1))),
        ("bug-5", "row-col-swap", "SG", "if grid[y][x]", (TRY, (1, 0))),
        ("bug-6", "start-unmarked", ".SG", "if explore(y, x)", (RECORD, (0, 1))),
    ],
)
def test_a_finding_leads_to_the_bad_line_and_step(name, kind, picture, code, event):
    path = homework.bugs()[name]
    (finding,) = diagnose(path)
    assert (finding.kind, picture_of(finding.maze)) == (kind, picture)
    assert code in path.read_text().splitlines()[finding.line - 1]
    maze = check_maze(name_of(finding.maze))
    timeline = Timeline(homework.trace(path, maze))
    assert timeline.finish().status is Status.ERROR
    shown, cell = timeline.seek(finding.step).event
    assert (shown, timeline.search.grid.position(cell)) == event


def test_shortest_fails_only_a_longer_path(tmp_path):
    (finding,) = diagnose(written(tmp_path, RIGHT["guards-after"].source), shortest=True)
    assert finding.kind == "wrong-answer" and "the shortest has" in finding.message
    for name in "queue-with-parents", "relaxing-distances":
        assert diagnose(written(tmp_path, RIGHT[name].source), shortest=True) == []


def test_true_is_told_to_return_the_path(tmp_path):
    source = RIGHT["guards-after"].source.replace("path if walk(*start) else None", "walk(*start)")
    (finding,) = diagnose(written(tmp_path, source))
    assert "return the path" in finding.message and finding.line == 18


def test_a_slow_solver_is_still_right(tmp_path):
    dawdle = "    if len(grid) == 9:\n        for _ in range(300_000): pass\n    path, seen ="
    source = RIGHT["guards-after"].source.replace("    path, seen =", dawdle)
    assert diagnose(written(tmp_path, source)) == []


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = 1\ndef solve(:\n", 2, "cannot read"),
        ("x = 1\0", None, "null bytes"),
        ("", None, "does not define solve"),
        ("\ndef solve(grid): pass", 2, "three arguments"),
        ("import missing_thing", 1, "ModuleNotFoundError"),
        (solve_that("pass\n") + "input()", 3, "__main__"),
    ],
)
def test_a_file_that_cannot_load_is_a_crash(source, line, words, tmp_path):
    (finding,) = diagnose(written(tmp_path, source))
    assert (finding.kind, finding.line, finding.maze) == ("crash", line, None)
    assert words in finding.message


def test_the_suite_has_every_kind_of_maze():
    paths = {maze: shortest_path(maze) for maze in suite()}
    assert {bool(path) for path in paths.values()} == {True, False}
    assert {(maze.rows > maze.cols) - (maze.rows < maze.cols) for maze in paths} == {-1, 0, 1}
    assert any(maze.start in maze.goals for maze in paths)
    assert all(check_maze(name_of(maze)) == maze for maze in paths)


@pytest.mark.parametrize(
    "name", ["check:", "check:S", "check:SG-o", "check:SSG", "check:BG", "check:S?G", "other:SG"]
)
def test_other_names_are_no_check_maze(name):
    assert check_maze(name) is None


def test_the_example_is_not_a_start_on_the_goal_if_another_will_do(tmp_path):
    (finding,) = diagnose(written(tmp_path, "def solve(grid, start, goal): pass", "none.py"))
    assert finding.maze.start not in finding.maze.goals
