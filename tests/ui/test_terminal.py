import os
import re
import shutil
import signal
import sys
import time

import psutil
import pyte
import pytest

from tests.terminal import Terminal, app

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
ENTER, LEAVE, HIDE, SHOW = b"\x1b[?1049h", b"\x1b[?1049l", b"\x1b[?25l", b"\x1b[?25h"


def restored(terminal):
    output = terminal.output
    screen_is_back = output.rfind(LEAVE) > output.rfind(ENTER) and output.rfind(
        SHOW
    ) > output.rfind(HIDE)
    return screen_is_back and terminal.modes == terminal.first_modes and b"Traceback" not in output


@pytest.mark.parametrize("key", ["q", "\x03", "qqq q"])
def test_a_lesson_in_a_real_terminal(key):
    with app() as terminal:
        terminal.expect("step 0 of 259")
        terminal.send("\x1b[6~\x1b[C")
        terminal.expect("step 2 of 259")
        terminal.send("\x1b[F")
        terminal.expect("step 259 of 259")
        screen = pyte.Screen(80, 24)
        pyte.ByteStream(screen).feed(bytes(terminal.output))
        assert "Found a path of 18 moves" in "".join(screen.display)
        terminal.send(key)
        assert terminal.finish() == 0 and restored(terminal)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_restores_the_terminal(name):
    with app("field", "--solver", "all-paths", "--play") as terminal:
        terminal.expect("playing")
        terminal.process.send_signal(number := getattr(signal, name))
        assert terminal.finish() == 128 + number and restored(terminal)


@pytest.mark.skipif(sys.platform != "linux", reason="sets the state folder as Linux does")
@pytest.mark.parametrize("ending", ["hang up", "terminate"])
def test_edits_outlive_the_terminal(ending):
    with app("edit", "classic") as terminal:
        terminal.expect("brush")
        terminal.send("\x1b[C ")
        terminal.expect("unsaved")
        terminal.hang_up() if ending == "hang up" else terminal.process.terminate()
        terminal.finish()
    with app() as terminal:
        terminal.expect("Restore them")
        terminal.send("\r")
        terminal.expect("7×13 unsaved")


def test_a_hangup_leaves_no_part_of_an_export(tmp_path):
    argv = "export", "field", "--solver", "all-paths", "-o", "out.gif"
    with app(*argv, cwd=tmp_path) as terminal:
        terminal.expect("Writing")
        assert [path.suffix for path in tmp_path.iterdir()] == [".part"]
        terminal.hang_up()
        terminal.finish()
    assert not list(tmp_path.iterdir())


def test_playing_paints_frames_with_no_key_pressed():
    with app("--play", "--speed", 60) as terminal:
        terminal.expect("step 259 of 259")
        assert len(set(re.findall(rb"step (\d+) of", terminal.output))) > 10


@pytest.mark.parametrize("ending", ["hang up", "terminate", "quit"])
def test_no_child_outlives_the_app(tmp_path, ending):
    solver = tmp_path / "mine.py"
    solver.write_text("def solve(grid, start, goal): pass")
    with app("--code", solver) as terminal:
        terminal.expect("quit")
        solver.write_text("import threading\ndef solve(*maze): threading.Event().wait(600)")
        terminal.send("u")
        terminal.expect("Running mine.py")
        family = [main := psutil.Process(terminal.process.pid)]
        deadline = time.monotonic() + 60
        while len(family) == 1:
            assert time.monotonic() < deadline, "the solver never started"
            time.sleep(0.05)
            family += main.children(recursive=True)
        if ending == "hang up":
            terminal.hang_up()
        else:
            terminal.send("\x03") if ending == "quit" else main.terminate()
            terminal.finish()
            assert restored(terminal)
        terminal.process.wait(60)
        deadline = time.monotonic() + 60
        while alive := [p for p in family if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]:
            assert time.monotonic() < deadline, alive
            time.sleep(0.05)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
def test_suspending_and_coming_back():
    with Terminal(
        "bash", "--norc", "--noediting", "-i", env={"PS1": "ready> ", "HISTFILE": ""}
    ) as terminal:
        terminal.expect("ready> ")
        terminal.send(f"'{sys.executable}' -m mazeviz --step 5\n")
        terminal.expect("step 5 of 259")
        terminal.send("\x1a")
        terminal.expect("ready> ")
        assert restored(terminal)
        terminal.send("fg\n")
        terminal.expect("step 5 of 259")
        terminal.send("q")
        terminal.expect("ready> ")
        assert restored(terminal)


def test_a_terminal_without_unicode_gets_ascii():
    plain = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "COLORTERM": "",
        "TERM": "xterm",
    }
    with app("--step", 99, env=plain) as terminal:
        terminal.expect("step 99 of 259")
        terminal.send("q")
        assert (
            terminal.finish() == 0 and terminal.output.isascii() and b"38;2;" not in terminal.output
        )


def test_solve_is_coloured_on_a_terminal_unless_asked_not_to_be():
    for env, coloured in ({}, True), ({"NO_COLOR": "1"}, False), ({"NO_COLOR": ""}, True):
        with app("solve", env=env) as terminal:
            assert terminal.finish() == 0 and (b"\x1b[" in terminal.output) == coloured
