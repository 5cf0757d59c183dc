import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import mazeviz as library
from mazeviz.cli import COMMANDS
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.solvers import SOLVERS
from mazeviz.teaching import lesson
from tests.helpers import CASES, ROOT, mazeviz, needs_cases
from tests.tracing.java_helpers import needs_jdk

GENERATOR = """\
def solve(grid, start, goal):
    yield "record", start
    yield "try", goal
    yield "record", goal
"""


def test_the_picture_is_plain_in_a_pipe(run):
    assert run("solve", "rat") == (
        0,
        "S ██· ·\n┗━┓ · ██\n██┃ ██·\n██┗━━━G\n"
        "Found a path of 6 moves (backtrack, 28 steps: tries 21, records 7, undos 0)\n",
        "",
    )
    assert run("solve", "rat", "--ascii")[1].startswith("S ##. .\n+=+ . ##")


@needs_cases
def test_digits_are_the_textbooks(run):
    traces = map(json.loads, (CASES / "reference-traces.jsonl").read_text().splitlines())
    for trace in (trace for trace in traces if "digits" in trace):
        Path("grid.txt").write_text("\n".join(trace["grid"]))
        status, out, _ = run("solve", "grid.txt", "--wall", 0, "--format", "digits")
        assert out.splitlines() == [trace["result"], *trace["digits"]]
        assert status == (trace["result"] == "failure")


def test_events_give_each_reason(run):
    lines = run("solve", "--format", "events")[1].splitlines()
    assert lines[:5] == [
        "record 0 0",
        "try -1 0 outside",
        "try 0 -1 outside",
        "try 1 0 open",
        "record 1 0",
    ]
    reasons = {line.split()[3] for line in lines if line.startswith("try")}
    assert (len(lines), reasons) == (259, {"open", "wall", "outside", "on-path", "dead-end"})


def test_json_and_exit_statuses(run):
    status, out, _ = run("solve", "rat", "--format", "json")
    assert (status, json.loads(out)) == (
        0,
        {
            "status": "solved",
            "rows": 4,
            "cols": 4,
            "start": [0, 0],
            "goals": [[3, 3]],
            "path": [[0, 0], [1, 0], [1, 1], [2, 1], [3, 1], [3, 2], [3, 3]],
            "moves": 6,
            "cost": 6,
            "tries": 21,
            "records": 7,
            "undos": 0,
        },
    )
    for argv, code, name, why in [
        (["no-exit"], 1, "no-path", ""),
        (["--start", "0,3"], 1, "no-path", "the start (0,3) is a wall"),
        (["--max-steps", 9], 3, "step-limit", "limit of 9 steps"),
        (["island", "--solver", "wall-follower"], 3, "gave-up", "circles"),
    ]:
        status, out, err = run("solve", *argv, "--format", "json")
        report = json.loads(out)
        assert (status, report["status"], report["path"], report["moves"]) == (code, name, [], None)
        assert why in err
    assert (
        json.loads(run("solve", "square", "--solver=all-paths", "--format=json")[1])["paths"] == 12
    )


@pytest.mark.parametrize(
    ("argv", "cure"),
    [
        (["solve", "clasic"], "Did you mean classic"),
        (["solve", "--solver", "dfs"], "Did you mean backtrack?"),
        (["solve", "--solver", "nothing.py"], "no such file"),
        (["solve", "--order", "UP"], "like DRUL"),
        (["generate", "--size", "5000x5"], "4096"),
        (["generate", "--size", "big"], "like 21x41"),
        (["generate", "--algorithm", "prims"], "Did you mean prim"),
        (["race", "--solver", "bfs"], "2 to 4"),
        (["lesson", "backtrack"], "Did you mean backtracking"),
        (["slove", "classic"], "Did you mean solve"),
        ([], "mazeviz solve"),
    ],
)
def test_bad_input_gets_one_line_with_its_cure(run, argv, cure):
    status, out, err = run(*argv)
    assert (status, out, err.count("\n")) == (2, "", 1) and cure in err


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_every_command_has_help_with_examples(run, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        run(*command, "--help")
    assert "examples:\n  mazeviz" in capsys.readouterr().out


def test_list_names_everything(run):
    words = run("list")[1].split()
    assert {*formats.bundled_names(), *SOLVERS, "wilson", "bug-1"} <= set(words)


def test_compare_stops_an_exponential_solver(run):
    rows = {row["solver"]: row for row in json.loads(run("compare", "room", "--format=json")[1])}
    assert list(rows) == list(SOLVERS) and rows["all-paths"]["status"] == "step-limit"
    assert (rows["bfs"]["shortest"], rows["backtrack"]["shortest"]) == (True, False)
    assert "stopped" in run("compare", "room", "--max-steps", 500)[1]


def test_generate_shows_its_seed_and_replaces_nothing_unasked(run):
    _, first, said = run("generate", "--size", "6x8")
    seed = said.split()[-1]
    assert run("generate", "--size", "6x8", "--seed", seed, "-o", "m.txt")[0] == 0
    assert run("generate", "-o", "m.txt")[0] == 2
    assert Path("m.txt").read_text() == first


def test_a_users_generator_solves_and_is_compared(run):
    Path("mine.py").write_text(GENERATOR)
    Path("m.txt").write_text("SG")
    events = run("solve", "m.txt", "--solver", "mine.py", "--format", "events")
    assert events == (0, "record 0 0\ntry 0 1 open\nrecord 0 1\n", "")
    assert "mine.py" in run("compare", "m.txt", "--solver", "mine.py")[1]
    status, out, err = run("solve", "rat", "--solver", "mine.py")
    assert (status, out) == (2, "") and "(3,3)" in err
    assert "this is a solver, not a maze" in run("solve", "mine.py")[2]


def test_the_library():
    maze = library.load("classic", goals=[(4, 4)])
    assert library.solve(maze, "bfs").path[-2:] == [(4, 3), (4, 4)]
    assert list(library.steps(maze, order="RDLU", max_steps=2))[1] == ("try", 0, 1, "open")


def test_standard_input_and_a_pipe_that_is_not_utf8():
    done = mazeviz("solve", "-", stdin="1 0\n1 1\n", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stdout[:10]) == (0, "S ##\n+=G\nF") and "0 is wall" in done.stderr


def test_solve_never_imports_textual():
    imported = mazeviz("solve", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "argparse" in imported and not any(
        name in imported for name in ("textual", "rich", "PIL")
    )


def test_a_closed_pipe_ends_quietly():
    argv = "solve", "field", "--solver", "all-paths", "--format", "events"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "mazeviz", *argv], cwd=ROOT, **pipes) as process:
        assert process.stdout.readline().strip() == b"record 2 0"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_windows_calls_a_closed_pipe_an_invalid_argument():
    code = """if True:
        import errno, sys
        from mazeviz import cli
        def write(argv): raise OSError(errno.EINVAL, "Invalid argument")
        cli._dispatch, sys.platform = write, "win32"
        sys.exit(cli.main([]))
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_file_that_is_open_elsewhere_is_kept_and_the_cure_is_named(run):
    (path := Path("mine.py")).write_text("old")
    with path.open():
        status, _, err = run("check", "--template", "-o", "mine.py", "--force")
    assert (status, path.read_text()) == (2, "old") and "close it there" in err


def test_trace_expands_a_pattern_that_the_shell_left(run):
    Path("down.py").write_text("def down(n): return n and down(n - 1)\ndown(2)")
    assert json.loads(run("trace", "*.py", "--format", "json")[1])["calls"] == 3


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110
def test_a_full_disk_is_a_clear_error():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "mazeviz", "solve"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, cwd=ROOT)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "No space" in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a shell that closes a stream")
@pytest.mark.parametrize("closing", [">&-", "2>&- >/dev/null", ">&- 2>&-"])
def test_a_closed_stream_is_no_traceback(closing):
    command = f"'{sys.executable}' -m mazeviz solve --max-steps 9 --format json {closing}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == (3 if "null" in closing else 2) and "Traceback" not in done.stderr


def test_a_lessons_source_is_saved_as_it_is(run):
    assert run("lesson", "backtracking", "--source", "-o", "mine.toml")[0] == 0
    assert run("lesson", "backtracking", "--source", "-o", "mine.toml")[0] == 2
    assert Path("mine.toml").read_bytes() == lesson.locate("backtracking").read_bytes()


def _within(old, new):
    """JSON may gain keys."""
    if isinstance(old, list):
        return len(old) == len(new) and all(map(_within, old, new))
    return all(_within(old[key], new[key]) for key in old) if isinstance(old, dict) else old == new


@needs_cases
@pytest.mark.parametrize("release", ["release-1", pytest.param("release-2", marks=needs_jdk)])
def test_every_command_of_a_release_prints_what_it_did(run, monkeypatch, release):
    monkeypatch.chdir(CASES / release)
    for line in Path("commands.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        status, out, _ = run(*case["args"])
        same = out == case["stdout"] or _within(json.loads(case["stdout"]), json.loads(out))
        assert (status, same) == (case["exit"], True), case["args"]
