"""The `check` command."""

import csv
import json
import shlex
from pathlib import Path

import pytest

from mazeviz.homework.findings import Finding, Kind
from mazeviz.homework.mazes import drawn
from mazeviz.homework.report import WRITERS, Report
from mazeviz.problems.maze import formats
from tests.helpers import mazeviz
from tests.homework.solvers import RIGHT, solve_that, written

FINDING = Finding(Kind.CRASH, "=1+1 \x1b[2J", 3, drawn("S# .G"), 7)


def test_one_file_does_not_spoil_another(tmp_path):
    (folder := tmp_path / "class").mkdir()
    written(folder, RIGHT["astar-with-recursive-rebuild"].source, "good.py")
    written(folder, solve_that("__import__('os').abort()"), "heapq.py")
    run = mazeviz("check", "class/*.py", "bug-1", "--format", "json", cwd=tmp_path)
    good, broken, bug = json.loads(run.stdout)
    assert (run.returncode, run.stderr) == (1, "")
    assert good == {"file": str(Path("class/good.py")), "passed": True, "findings": []}
    assert [(found["kind"], found["line"]) for found in broken["findings"]] == [("crash", 2)]
    assert formats.parse(bug["findings"][0]["maze"], "maze").maze.size == "1×3"


def test_an_exponential_solver_passes_with_status_0(tmp_path):
    source = RIGHT["guards-after"].source.replace("path.pop()", "seen.remove(path.pop())")
    run = mazeviz("check", written(tmp_path, source))
    assert "exponential" in run.stdout
    assert run.returncode == 0 and "1 of 1 file passed" in run.stdout


@pytest.mark.parametrize("args", [[], ["absent.py"], ["."], ["bug-1", "--template"]])
def test_bad_usage_is_status_2(args):
    run = mazeviz("check", *args)
    assert (run.returncode, run.stdout) == (2, "") and run.stderr.startswith("mazeviz: ")


def test_the_template_runs_and_is_not_yet_right(tmp_path):
    path = written(tmp_path, mazeviz("check", "--template").stdout)
    (report,) = json.loads(mazeviz("check", path, "--format", "json").stdout)
    assert [finding["kind"] for finding in report["findings"]] == ["wrong-answer"]


@pytest.mark.parametrize("name", ["=cmd().py", "+1.py", "-1.py", "@a.py", "\t=1.py", 'a",\n=1.py'])
def test_no_csv_cell_is_a_formula(name):
    header, row = csv.reader(WRITERS["csv"]([Report(name, [FINDING])]).splitlines())
    assert len(header) == len(row)
    assert all(cell.isprintable() and not cell.strip().startswith(tuple("=+-@")) for cell in row)


def test_the_table_shows_users_text_as_text():
    table = WRITERS["table"]([Report("[red]\x1b[2J\udcff.py", [FINDING])])
    assert "[red]\\x1b[2J\\udcff.py, line 3: crash" in table and "\x1b" not in table


def test_the_command_survives_the_shell():
    command = Report("-my $file.py", []).command(FINDING)
    assert shlex.split(command) == [
        *("mazeviz", "check:Sx-oG", "--code", "./-my $file.py", "--step", "7")
    ]
