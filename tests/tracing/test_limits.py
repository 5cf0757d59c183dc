"""Every run ends, nothing is left behind, and our failures are not the program's."""

import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from mazeviz.tracing.journal import How
from mazeviz.tracing.request import MEGABYTE, Case, Detail, Limits, Program, TracerError
from mazeviz.tracing.sandbox import Sandbox
from tests.helpers import ROOT
from tests.tracing.traced import traced, written

RUNAWAYS = """
    import itertools, os, sys
    def loop():
        while True:
            try: pass
            except BaseException: pass
    def deep(): deep()
    def stubborn():
        for _ in range(9):
            try: stubborn()
            except: pass
    def slow(): return sum(n for n in itertools.count())
    def big(): return [bytes([n]) * 10**6 * 50 for n in range(9)], slow()
    def loud():
        while True: print("x" * 10_000)
    def dies(): os.kill(os.getpid(), 9)
    def exits(): sys.exit()
    def fine(): return 1
"""
LIMITS = Limits(lines=100_000, seconds=0.6, output=MEGABYTE)


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    program = Program((written(tmp_path_factory.mktemp("runs"), RUNAWAYS),), memory=200 * MEGABYTE)
    with Sandbox(program) as sandbox:
        yield sandbox


@pytest.mark.parametrize(
    ("call", "how", "lines"),
    [
        ("loop()", How.ENDLESS, [3, 4]),
        ("deep()", How.TOO_DEEP, [6]),
        ("stubborn()", How.ENDLESS, [8, 9, 10]),
        ("slow()", How.TOO_SLOW, [11]),
        ("big()", How.TOO_BIG, []),
        ("loud()", How.TOO_LOUD, [14]),
        ("dies()", How.DIED, [None]),
        ("exits()", How.CRASHED, [16]),
        ("absent()", How.MISSING, [None]),
        ("fine(1)", How.MISSING, [None]),
    ],
)
def test_a_runaway_is_stopped_and_the_next_case_runs(sandbox, call, how, lines):
    limits = replace(LIMITS, seconds=30) if how is not How.TOO_SLOW else LIMITS
    ending = sandbox.run(Case(call, limits=limits)).ending
    assert ending.how is how
    assert how is How.TOO_BIG or ending.line in lines
    assert sandbox.run(Case("fine()")).ending.value == 1


def test_a_run_of_slow_lines_keeps_its_steps_when_it_is_stopped(tmp_path):
    source = "def crawl(): sum(range(3 * 10**6)); crawl()"
    trace = traced(tmp_path, source, "crawl()", limits=Limits(seconds=1.5))
    assert trace.ending.how is How.TOO_SLOW and trace.calls


def test_lines_are_counted_without_being_recorded(sandbox):
    trace = sandbox.run(Case("loop()", detail=Detail.RESULT, limits=LIMITS))
    assert (trace.ending.how, trace.steps) == (How.ENDLESS, 1)


def test_a_full_journal_ends_the_run(sandbox):
    trace = sandbox.run(Case("stubborn()", limits=Limits(journal=MEGABYTE)))
    assert trace.ending.how is How.ENDLESS
    assert MEGABYTE < trace.size < 2 * MEGABYTE


def test_the_depth_can_be_raised(tmp_path):
    source = "def down(n): return n == 0 or any(down(m) for m in [n - 1])"
    assert traced(tmp_path, source, "down(5000)", limits=Limits(depth=6000)).ending.value is True


def test_input_is_asked_for_when_it_is_needed(tmp_path):
    program = Program((written(tmp_path, "import sys; print(input('Name? '), sys.stdin.read())"),))
    with Sandbox(program) as sandbox:
        run = sandbox.start(Case(stdin=None))
        for answer in "Ada\n", "more", "":
            run.advance(60)
            assert run.waiting
            assert run.trace.output == "Name? "
            run.answer(answer)
        run.advance(60)
    assert run.trace.output == "Name? Ada more\n"


def test_a_worker_that_does_not_start_is_our_failure(tmp_path):
    def broken(launch, scratch):
        return replace(launch, command=[sys.executable, "-c", "raise SystemExit('no luck')"])

    with Sandbox(Program((written(tmp_path, ""),)), broken) as sandbox:
        with pytest.raises(TracerError, match="no luck"):
            sandbox.run(Case())


PARENT = """
    import os, subprocess, sys, tempfile
    nap = [sys.executable, "-c", "import time; time.sleep(60)"]
    child = subprocess.Popen(nap, start_new_session=True)
    print(os.getpid(), child.pid, tempfile.gettempdir())
"""
ABANDON = """
import os, sys, pathlib
from mazeviz.tracing.sandbox import Case, Program, Sandbox
print(Sandbox(Program((pathlib.Path(sys.argv[1]),))).run(Case()).output, flush=True)
os._exit(0)
"""


@pytest.mark.parametrize("abandoned", [False, True])
def test_no_process_or_folder_is_left(tmp_path, abandoned):
    if abandoned:
        command = [sys.executable, "-c", ABANDON, written(tmp_path, PARENT)]
        output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    else:
        output = traced(tmp_path, PARENT).output
    worker, child, scratch = output.strip().split(maxsplit=2)
    wanted = {int(worker), int(child)}
    family = [each for each in psutil.process_iter() if each.pid in wanted]
    family += [
        each for each in psutil.process_iter(["cmdline"]) if scratch in (each.info["cmdline"] or [])
    ]
    _, alive = psutil.wait_procs(family, timeout=5)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    deadline = time.monotonic() + 60
    while Path(scratch).exists():
        assert abandoned and time.monotonic() < deadline
        time.sleep(0.05)
