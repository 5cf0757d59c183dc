"""Cost against size, and one's own programs side by side."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from mazeviz.shelf.problem import FOLDER

DOUBLING = "def f(n):\n    return 1 if n == 0 else f(n - 1) + f(n - 1)\n"


def column(out, key):
    return [row[key] for row in json.loads(out)]


def test_a_range_gives_a_row_for_each_size_and_solver(run):
    status, out, _ = run("compare", "queens:4..6", "--all", "--format", "json")
    assert status == 0 and column(out, "n") == [4, 4, 5, 5, 6, 6]
    assert column(out, "solutions") == [2, 2, 10, 10, 4, 4]
    single = json.loads(run("compare", "queens:5", "--all", "--format", "json")[1])[0]
    assert json.loads(out)[2] == {"n": 5, **single, "ratio": single["steps"] / 92}


def test_a_size_at_the_step_limit_has_no_cost_and_no_ratio(run):
    _, out, err = run("compare", "queens:4..6", "--all", "--max-steps", 2000)
    assert [line.split() for line in out.splitlines()[2:5]] == [
        ["4", "92", "1,020"],
        ["5", "326", "×3.54", "stopped"],
        ["6", "1,198", "×3.67", "stopped"],
    ]
    assert (out.count("●"), out.count("○"), out.count("↑")) == (4, 2, 3)  # with the legend's
    assert "--max-steps" in err


def test_a_list_grows_by_letters_and_only_a_steep_curve_gets_a_log_scale(run):
    _, out, _ = run("compare", "subsets:1..10", "--count", "solutions", "--ascii")
    assert out.isascii() and "1,024  x2.00" in out and "solutions against n . log scale" in out
    assert "log scale" not in run("compare", "subsets:1..3")[1]


def test_the_plot_is_saved(run):
    Path("a&b.py").write_text(DOUBLING)
    assert run("compare", "a&b.py", "--call", "f(1..2)", "-o", "plot.svg")[0] == 0
    assert "a&b.py" in [each.text for each in ElementTree.parse("plot.svg").iter()]
    assert run("compare", "queens:4..5", "-o", "plot.png")[0] == 0
    with Image.open("plot.png") as image:
        assert image.size == (2400, 1350)
    assert "--force" in run("compare", "queens:4..5", "-o", "plot.png")[2]


@pytest.mark.parametrize("given", [["--input", "1..3"], ["--", "1..3"]])
def test_a_scripts_size_may_be_in_its_input_or_its_arguments(run, given):
    Path("a.py").write_text(f"import sys\n{DOUBLING}f(int(''.join(sys.argv[1:]) or input()))")
    assert column(run("compare", "a.py", "--format", "json", *given)[1], "calls") == [3, 7, 15]


def test_a_file_joins_the_shelfs_solvers_and_a_crash_is_no_cost(run):
    Path("mine.py").write_text("def fib(n):\n    return [0, 1, 1, 2][n]\n")
    _, out, err = run("compare", "fibonacci:3..4", "mine.py", "--format", "json")
    assert column(out, "solver")[:3] == ["plain", "memo", "mine.py"]
    assert column(out, "calls")[:5] == [5, 5, 1, 9, 7]
    assert (column(out, "status")[5], column(out, "ratio")[5]) == ("error", None)
    assert "mine.py, at n = 4: Line 2: IndexError" in err


def test_a_program_that_makes_no_call_has_no_cost(run):
    Path("a.py").write_text(DOUBLING)
    status, out, err = run("compare", "a.py", "--input", "1..2")
    assert (status, out) == (2, "") and "--call" in err
    assert run("compare", "a.py", "--call", "f(1..2)", "--function", "g")[0] == 2


@pytest.mark.skipif(not shutil.which("javac"), reason="it needs a JDK")
def test_each_size_starts_with_an_empty_memo_in_either_language(run):
    files = FOLDER / "fibonacci_memo.py", FOLDER / "FibonacciMemo.java"
    _, out, _ = run("compare", *files, "--call", "fib(5..6)", "--format", "json")
    assert column(out, "calls") == [9, 9, 11, 11] and column(out, "returned") == [5, 5, 8, 8]


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        (["compare", "queens:9..4"], "goes upwards"),
        (["compare", "fibonacci:1..999"], "at most 100 sizes"),
        (["compare", "factorial:19..21"], "from 0 to 20"),
        (["compare", "combinations:3..5,1..2"], "single range"),
        (["compare", "queens:4..5", "--count", "calls"], "Use steps, tries"),
        (["compare", "queens:4..5", "-o", "plot.gif"], ".png or .svg"),
        (["compare", "queens:4", "-o", "plot.png"], "for a range"),
        (["compare", "a.py", "b.py", *["--call", "f()"] * 3], "one for each"),
        (["compare", "classic", "bfs"], "--solver"),
        (["solve", "queens:4..9"], "mazeviz compare queens:4..9"),
        (["solve", "knights-tour", "--all"], "first solution"),
        (["solve", "fibonaci:5"], "Did you mean fibonacci?"),
        (["solve", "search"], "word-search"),
        (["prunning"], "mazeviz lesson pruning"),
    ],
)
def test_a_refusal_names_the_cure(run, argv, words):
    status, out, err = run(*argv)
    assert (status, out) == (2, "") and words in err
