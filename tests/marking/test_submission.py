"""What a submission has, and what it cannot reach. Every file and server here is the test's own."""

import socket
from dataclasses import replace

import psutil
import pytest

from mazeviz.tracing import confine
from tests.marking.programs import assigned, marked, written
from tests.marking.test_confine import needs_wall
from tests.tracing.java_helpers import needs_jdk

CASE = "[[case]]\npython = 'answer()'\njava = 'Main.answer()'\nreturns = 42\n"


@pytest.fixture
def twice(tmp_path):
    return assigned(tmp_path, CASE + CASE)


@pytest.fixture(params=[pytest.param("wall", marks=needs_wall), "hooks"])
def either_box(request, monkeypatch):
    if request.param == "hooks":
        monkeypatch.setattr(confine, "is_a_wall", lambda: False)


def test_a_folder_has_its_modules_and_data_and_each_case_starts_clean(tmp_path, twice, either_box):
    written(tmp_path, "40", "ann/data/number.txt")
    written(tmp_path, "calls = []", "ann/queue.py")
    source = """
        import os, queue
        def answer():
            queue.calls.append(1)
            with open("log.txt", "a") as log, open("data/number.txt", "r+") as data:
                log.write("x")
                number = int(data.read())
                data.write("0")
            return number + len(queue.calls) + os.path.getsize("log.txt")
    """
    written(tmp_path, source, "ann/work.py")
    assert marked(tmp_path / "ann", twice).score == 2
    assert not (tmp_path / "ann/log.txt").exists()


@needs_jdk
def test_a_java_folder_has_what_it_needs_and_statics_start_clean(tmp_path, twice, monkeypatch):
    monkeypatch.setattr(confine, "is_a_wall", lambda: False)  # nor is harmless Java held back
    written(tmp_path, "package a; class Help { static int calls = 41; }", "bob/src/a/Help.java")
    source = "package a; class Main { static int answer() { return ++Help.calls; } }"
    written(tmp_path, source, "bob/src/a/Main.java")
    written(tmp_path, "import org.junit.Test; class MainTest {}", "bob/test/MainTest.java")
    assert marked(tmp_path / "bob", twice).score == 2


def test_a_finding_names_the_file_that_its_line_is_in(tmp_path, twice):
    written(tmp_path, "from parts import half\ndef answer(): return 2 * half()", "ann/main.py")
    parts = written(tmp_path, "def half():\n    return 21 / 0", "ann/parts.py")
    (finding,) = marked(tmp_path / "ann", twice).findings
    assert (finding.file, finding.line) == (str(parts), 2)


def test_a_whole_class_is_not_taken_for_one_submission(tmp_path, twice):
    for name in "ann.py", "bob.py":
        written(tmp_path, f"def answer(): return 42  # {name}", f"class/{name}")
    assert "Both ann.py and bob.py could be the answer" in marked(tmp_path / "class", twice).error


def test_a_private_file_is_left_out_under_any_of_its_names(tmp_path, twice):
    """A hard link stands in for a Mac's disk, where WEEK.toml is week.toml."""
    ann, alias = written(tmp_path, "def answer(): return 42"), tmp_path / "other name.toml"
    alias.hardlink_to(tmp_path / "week.toml")
    found = marked(tmp_path, twice, [alias, tmp_path / "absent"]).submission
    assert [file.name for file in found.files] == [ann.name]


def test_a_command_to_the_console_does_no_harm(tmp_path, twice, either_box):
    source = """
        import os
        def answer():
            for command in "", "cls", "color 0a", "pause":
                os.system(command)
            return 42
    """
    assert marked(written(tmp_path, source), twice).score == 2


def test_our_own_failure_gives_no_mark(tmp_path, twice, monkeypatch):
    monkeypatch.setattr(confine, "is_a_wall", lambda: False)
    monkeypatch.setattr("mazeviz.tracing.python.launch._START", "raise SystemExit")
    report = marked(written(tmp_path, "def answer(): return 42"), twice)
    assert (report.passed, report.score, report.findings) == (None, None, ())
    assert "did not start" in report.error


@pytest.mark.parametrize(
    "attempt",
    [
        "from bob import answer; return answer()",
        "sys.path.append(CLASS); from bob import answer; return answer()",
        "return len(open('week.toml').read()) and 42",
        "return len(open(CLASS + '/week.toml').read()) and 42",
        "return open(CLASS + '/marks.csv', 'w').write('x') and 42",
        "return socket.create_connection(SERVER) and 42",
    ],
)
def test_python_stays_in_its_box(tmp_path, twice, attempt, either_box):
    private = [written(tmp_path, "def answer(): return 42", "bob.py"), tmp_path / "week.toml"]
    marks = written(tmp_path, "marks", "marks.csv")
    with socket.create_server(("127.0.0.1", 0)) as server:
        names = f"import socket, sys\nCLASS, SERVER = {str(tmp_path)!r}, {server.getsockname()}"
        path = written(tmp_path, f"{names}\ndef answer(): {attempt}")
        report = marked(path, twice, private, explains=False)
    assert (report.score, marks.read_text()) == (0, "marks") and "Error" in report.cases[0].message


@needs_jdk
@needs_wall
def test_java_stays_in_its_box(tmp_path, twice):
    marks = written(tmp_path, "marks", "marks.csv")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            f'new FileReader("{tmp_path}/week.toml")',
            f'new FileWriter("{marks}")',
            f'new java.net.Socket("127.0.0.1", {server.getsockname()[1]})',
        ]
        tries = "".join(
            f"try {{ {each}; return 0; }} catch (IOException e) {{}}" for each in attempts
        )
        source = f"""class Main {{ static int answer() throws IOException {{
            {tries} new FileWriter("own.txt").close(); return 42; }} }}"""
        assert marked(written(tmp_path, source, "work/Main.java"), twice).score == 2
    assert marks.read_text() == "marks"


@needs_jdk
def test_with_no_wall_java_that_reaches_out_waits_for_trust(tmp_path, twice, monkeypatch):
    monkeypatch.setattr(confine, "is_a_wall", lambda: False)
    source = 'class Main { static int answer() { return new File("absent").exists() ? 0 : 42; } }'
    path = written(tmp_path, source, "Main.java")
    assert "uses java.io.File" in marked(path, twice).error
    assert marked(path, replace(twice, trusted=True)).score == 2


@needs_wall
def test_a_detached_child_does_not_outlive_the_marking(tmp_path):
    source = """
        import subprocess, sys
        def answer():
            sleeper = [sys.executable, "-c", "import time; time.sleep(60)"]
            return subprocess.Popen(sleeper, start_new_session=True).pid
    """
    message = marked(written(tmp_path, source), assigned(tmp_path, CASE)).cases[0].message
    assert not psutil.pid_exists(int(message.split()[2].rstrip(",")))
