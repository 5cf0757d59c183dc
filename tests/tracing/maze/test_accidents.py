"""Whatever befalls a solver, the steps up to there play."""

import pytest

from mazeviz.engine.events import Status
from mazeviz.errors import MazevizError
from mazeviz.tracing.maze import solver_file
from tests.helpers import drawn
from tests.tracing.maze.playing import line, played, printed, solve_that


@pytest.mark.parametrize(
    ("accident", "words"),
    [
        ("while True: x = 1", "stopped after 100,400 lines"),
        ("while True: print('\\x1b[2J' * 10_000)", "printed over"),
        ("while True: __import__('time').sleep(1)", "stopped after"),
        ("(again := lambda: any(again() for _ in 'x'))()", "recursion"),
        ("input('Size? ')", "waits for input"),
        ("exit(0)", "exit(0)"),
        ("raise KeyboardInterrupt('\\x1b[2J\\n')", "KeyboardInterrupt: \\x1b[2J"),
        ("[0] * 10**18", "memory"),  # more than any system would promise
    ],
)
def test_an_accident_keeps_the_steps_and_names_the_line(accident, words, tmp_path, monkeypatch):
    monkeypatch.setattr(solver_file, "LINES", 100_000)
    timeline = played(tmp_path, solve_that(f"grid[0][1]\n{accident}"), drawn("SG"))
    assert timeline.outcome.status is Status.ERROR
    assert timeline.outcome.reason.startswith("Line 3:") and words in timeline.outcome.reason
    assert (len(timeline), line(timeline, 1)) == (1, 3)
    assert all(text.isprintable() for text in printed(timeline, 1) or ())


def test_a_syntax_error_is_shown_at_its_line(tmp_path):
    timeline = played(tmp_path, "import os\ndef solve(:", drawn("SG"))
    assert timeline.outcome.reason.startswith("Line 2: SyntaxError") and line(timeline, 0) == 2


def test_a_missing_file_a_folder_or_java_is_bad_input(tmp_path):
    (tmp_path / "Maze.java").touch()
    for path in tmp_path / "absent.py", tmp_path, tmp_path / "Maze.java":
        with pytest.raises(MazevizError, match=path.name):
            solver_file.SolverFile.at(path)
