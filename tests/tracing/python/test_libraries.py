"""A program finds its own packages, and the libraries of the user's own Python."""

import os
import subprocess
import sys
import venv

import pytest

from mazeviz.tracing.confine import boxed
from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.sandbox import Sandbox
from tests.helpers import ROOT
from tests.tracing.traced import traced, written

IMPORTER = """
    try: import only_here
    except ImportError: print("absent")
    else: print(only_here.NAME)
"""


def output(folder, bare):
    (folder / "student").mkdir(exist_ok=True)
    program = Program((written(folder / "student", IMPORTER),), bare=bare)
    with Sandbox(program, boxed(program.folder) if bare else None) as sandbox:
        return sandbox.run(Case()).output.strip()


@pytest.mark.skipif(sys.platform == "win32", reason="a venv is laid out otherwise")
def test_the_users_python_runs_a_program_that_needs_its_library(tmp_path, monkeypatch):
    venv.create(tmp_path / "own", symlinks=True)
    written(next(tmp_path.glob("own/lib/*/site-packages")), "NAME = 'installed'", "only_here.py")
    monkeypatch.setenv("PATH", str(tmp_path / "own" / "bin"))
    assert [output(tmp_path, bare) for bare in (True, False)] == ["installed"] * 2


@pytest.mark.parametrize(("beside", "boxed_finds"), [("notes.txt", "yes"), ("hw.toml", "absent")])
def test_the_path_gives_libraries_but_not_answers(tmp_path, monkeypatch, beside, boxed_finds):
    (folder := tmp_path / "libraries").mkdir()
    written(folder, "NAME = 'yes'", "only_here.py")
    written(folder, "", beside)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    assert [output(tmp_path, bare) for bare in (True, False)] == [boxed_finds, "yes"]


def test_an_empty_entry_in_the_path_runs_nothing_of_the_students(tmp_path):
    written(tmp_path, "open('ran', 'w')", "psutil.py")
    written(tmp_path, "def f(n): return n and f(n - 1)\nf(2)")
    command = [sys.executable, "-m", "mazeviz", "trace", "main.py", "--format", "json"]
    environment = os.environ | {"PYTHONPATH": f"{ROOT}{os.pathsep}"}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    assert not (tmp_path / "ran").exists()


def test_imports_that_count_on_the_folders_above(tmp_path):
    (folder := tmp_path / "src" / "hw").mkdir(parents=True)
    for place, name in (folder, "near"), (folder, "named"), (folder.parent, "far"):
        written(place, f"def {name}(): return 1", f"{name}.py")
    source = """
        from .near import near
        from ..far import far
        from src.hw.named import named
    """
    trace = traced(folder, source, "near() + far() + named()")
    assert (trace.ending.value, trace.calls) == (3, 3)
