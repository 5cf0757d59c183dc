"""Students' accidents."""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from mazeviz.engine.events import Status
from mazeviz.errors import MazevizError
from mazeviz.homework import sandbox, trace
from tests.helpers import ROOT, drawn
from tests.homework.solvers import played, solve_that, written

MAZE = drawn("SG")


@pytest.mark.parametrize(
    ("accident", "words"),
    [
        ("while True: x = 1", "stopped after running"),
        ("while True: print('\\x1b[2J' * 10_000)", "stopped after running"),
        ("while True: __import__('time').sleep(1)", "stopped after running"),
        ("__import__('time').sleep(600)", "sleeps for 600 seconds"),
        ("(again := lambda: any(again() for _ in 'x'))()", "recursion"),
        ("input('Size? ')", "input()"),
        ("exit(0)", "exit()"),
        ("raise KeyboardInterrupt('\\x1b[2J\\n')", "KeyboardInterrupt: \\x1b[2J"),
        ("__import__('os')._exit(0)", "Python itself"),
        ("__import__('ctypes').string_at(0)", "crashed"),
        ("[0] * 10**12", "memory"),
        ("[b'x' * 10**7 for _ in range(10**4)]", "memory"),
    ],
)
def test_an_accident_keeps_the_steps_and_names_the_line(accident, words, tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "LINES", 100_000)
    timeline = played(tmp_path, solve_that(f"grid[0][1]\n{accident}"), MAZE)
    assert timeline.outcome.status is Status.ERROR
    assert timeline.outcome.reason.startswith("Line 3:") and words in timeline.outcome.reason
    assert (len(timeline), timeline.search.commentary.line(1)) == (1, 3)
    assert all(line.isprintable() for line in timeline.search.commentary.printed(1, 50))


def test_a_bare_except_cannot_catch_the_stop(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "LINES", 10_000)
    body = "while True:\n    try:\n        while True: x = 1\n    except: pass"
    assert "stopped after running" in played(tmp_path, solve_that(body), MAZE).outcome.reason


def test_one_endless_line_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "LONGEST_LINE", 0.5)
    outcome = played(tmp_path, solve_that("sum(range(10**15))"), MAZE).outcome
    assert outcome.reason.startswith("Line 2:") and "on one line" in outcome.reason


def test_it_runs_in_a_scratch_folder_with_a_bare_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_OWN", "1")
    body = """
        import os
        open("notes.txt", "w").write("mine")
        os.write(1, b"not a reply\\n")
        print(os.getcwd(), "TEACHERS_OWN" in os.environ, sep="\\n")
        return [start, goal]"""
    timeline = played(tmp_path, solve_that(body), MAZE)
    folder, leaked = timeline.search.commentary.printed(0, 2)
    assert timeline.outcome.status is Status.SOLVED
    assert leaked == "False" and not Path(folder).exists()


def test_a_missing_file_or_a_folder_is_bad_input(tmp_path):
    for path in tmp_path / "absent.py", tmp_path:
        with pytest.raises(MazevizError, match=path.name):
            trace(path, MAZE)


def eventually(condition):
    for _ in range(3000):
        if value := condition():
            return value
        time.sleep(0.02)
    pytest.fail("It never happened.")


def hang_with_a_child(folder):
    """A solver that starts a process and hangs, and a wait for its processes and its folder."""
    report = folder / "report.json"
    body = f"""
        import json, os, subprocess, sys
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
        with open({str(report)!r}, "w") as file:
            json.dump([os.getcwd(), os.getpid(), os.getppid(), child.pid], file)
        sum(range(10**15))"""

    def started():
        scratch, *pids = json.loads(eventually(lambda: report.exists() and report.read_text()))
        return Path(scratch), pids

    return written(folder, solve_that(body)), started


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_cancel_ends_the_run_and_its_processes(tmp_path):
    path, started = hang_with_a_child(tmp_path)
    cancel = threading.Event()
    threading.Thread(target=lambda: (started(), cancel.set())).start()
    with pytest.raises(MazevizError, match="cancelled"):
        trace(path, MAZE, cancel=cancel)
    scratch, pids = started()
    assert eventually(lambda: all(map(gone, pids))) and not scratch.exists()


@pytest.mark.parametrize("end", [subprocess.Popen.kill, subprocess.Popen.terminate])
def test_nothing_outlives_mazeviz(end, tmp_path):
    path, started = hang_with_a_child(tmp_path)
    command = [sys.executable, "-m", "mazeviz", "check", path]
    with subprocess.Popen(command, env={**os.environ, "PYTHONPATH": str(ROOT)}) as mazeviz:
        scratch, pids = started()
        end(mazeviz)
    assert eventually(lambda: all(map(gone, pids))) and not scratch.exists()


def test_the_worker_needs_neither_fork_nor_resource(tmp_path, monkeypatch):
    without = (
        "import os, runpy, sys; sys.modules['resource'] = None; del os.fork, os.register_at_fork;"
        f"runpy.run_module({sandbox.WORKER[-1]!r}, run_name='__main__')"
    )
    monkeypatch.setattr(sandbox, "WORKER", ["-c", without])
    body = "import os, time\nsum(range(10**7))\nreturn hasattr(os, 'fork') or [start, goal]"
    assert played(tmp_path, solve_that(body), MAZE).outcome.status is Status.SOLVED
