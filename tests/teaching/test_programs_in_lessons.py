"""Stops with a teacher's own program, with text alone or with a chart; and handouts."""

import io
import re
from pathlib import Path

import pytest

from mazeviz import cli
from mazeviz.errors import MazevizError
from mazeviz.teaching import lesson as lessons

FIB = """
import sys
open("ran.txt", "a").write("x")
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
if __name__ == "__main__":
    print(fib(int(sys.argv[1]) + int(input())))
"""
LESSON = """
title = "<b>Mine</b>"
[[stop]]
text = "Words <i>alone</i>."
question = "Ready?"
choices = ["yes", "no & never"]
answer = "yes"
reason = "A secret reason."
[[stop]]
program = "fib.py"
call = "fib(5)"
step = "second call fib(3)"
predict = true
text = "Again."
[[stop]]
picture = false
text = "A pause."
[[stop]]
step = "return of fib(4)"
tree = true
text = "Back."
[[stop]]
args = [1]
input = "2"
step = "end"
text = "As a script."
[[stop]]
call = "fib(3..5)"
text = "It grows."
"""


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("week").mkdir()
    Path("week/fib.py").write_text(FIB)
    Path("week/mine.toml").write_text(LESSON)
    return "week/mine.toml"


def typing(monkeypatch, text, is_terminal=True):
    stdin = io.StringIO(text)
    stdin.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stdin", stdin)


def test_each_kind_of_stop_shows_what_it_names_and_a_run_is_made_once(lesson):
    words, asked, pause, back, script, grows = (
        stop.cue() for stop in lessons.load(lesson, may_run=bool).stops
    )
    assert not (words.problem or pause.problem) and words.question.prompt == "Ready?"
    (timeline,) = asked.timelines
    assert timeline.seek(asked.step).counts.records == 11  # fib(5), the 9 of fib(4), and itself
    assert asked.question.answers[asked.question.right].text == "2"
    assert back.timelines == [timeline] and back.step == asked.step - 1
    assert script.timelines[0].search.trace.output == "2\n"
    assert grows.chart.curves["fib.py"].costs == {3: 5, 4: 9, 5: 15}
    assert Path("week/ran.txt").read_text() == "x" * 5


@pytest.mark.parametrize(("typed", "is_terminal"), [("\n", True), ("", True), ("y\n", False)])
def test_nothing_runs_without_consent(lesson, monkeypatch, capsys, typed, is_terminal):
    typing(monkeypatch, typed, is_terminal)
    assert cli.main(["lesson", lesson, "-o", "out.html"]) == 2
    said = capsys.readouterr().err
    assert "fib.py  fib(5)" in said and "--yes" in said
    assert cli.main(["lesson", lesson, "--source", "-o", "copy.toml"]) == 0
    with pytest.raises(MazevizError, match="not run"):
        lessons.load(lesson)
    assert Path("copy.toml").read_text() == LESSON
    assert not (Path("week/ran.txt").exists() or Path("out.html").exists())


def test_a_program_that_does_not_compile_is_refused_by_its_stop(lesson):
    Path("week/fib.py").write_text("def fib(n:\n")
    with pytest.raises(MazevizError, match=r"stop 2, key 'program': .*SyntaxError"):
        lessons.load(lesson, may_run=bool)
    Path("week/fib.py").write_text("def fib(n):\n    return n and fib(n - 1)\nfib(2)")
    Path(lesson).write_text(LESSON.replace('"fib(5)"', '"fib(5"'))
    with pytest.raises(MazevizError, match=r"stop 2, key 'program': The call is not Python"):
        lessons.load(lesson, may_run=bool)


def test_a_handout_has_each_stop_and_then_the_answers(lesson, monkeypatch):
    typing(monkeypatch, "Y\n")
    assert cli.main(["lesson", lesson, "-o", "out.html"]) == 0
    stops, answers = Path("out.html").read_text(encoding="utf-8").split("<section")[1:]
    assert stops.count("<article") == 6 and stops.count("<svg") == 4
    assert "&lt;i&gt;alone" in stops and "no &amp; never" in stops and "<b>Mine" not in stops
    assert "secret" in answers and "secret" not in stops
    ids = re.findall(r' id="(.*?)"', stops)
    assert len(ids) == len(set(ids))


def test_a_handout_without_its_key_gives_nothing_away(tmp_path):
    out = tmp_path / "out.html"
    assert cli.main(["lesson", "backtracking", "-o", str(out), "--no-key"]) == 0
    page = out.read_text(encoding="utf-8")
    assert page.count("<section") == 1 and page.count("<article") == 11
    assert not re.search("134,166|Twelve routes|step [0-9]+ of", page)
