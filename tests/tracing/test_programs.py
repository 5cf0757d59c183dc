"""The `trace` command, without a screen."""

import csv
import json
import shutil

import pytest

from tests.helpers import CASES, mazeviz
from tests.tracing.traced import written

PROGRAMS = CASES / "programs"
QUEENS = """
    n = int(input())
    cols = []
    def place(row):
        if row == n:
            print(cols)
            return True
        for col in range(n):
            if all(col != c and abs(col - c) != row - r for r, c in enumerate(cols)):
                cols.append(col)
                if place(row + 1):
                    return True
                cols.pop()
        return False
    place(0)
"""


def rows():
    if not PROGRAMS.is_dir():
        return []
    with (PROGRAMS / "programs.tsv").open(encoding="utf-8") as file:
        table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row for row in table if row["files"].endswith(".py")]


@pytest.mark.parametrize("row", rows(), ids=lambda row: row["files"])
def test_a_program_gives_its_known_result(row):
    flags = [word for name in ("call", "stdin") if row[name] for word in (f"--{name}", row[name])]
    done = mazeviz("trace", *row["files"].split(), *flags, "--format", "json", cwd=PROGRAMS)
    report = json.loads(done.stdout)
    assert done.returncode == {"finished": 0, "error": 2}[row["status"]]
    for name in "status", "function", "calls", "depth":
        assert str(report[name]) == row[name]
    assert report["returned"] == json.loads(row["returned"] or "null")
    assert str((report["error"] or {"line": ""})["line"]) == row["error_line"]
    if row["output"]:
        assert report["output"] == (PROGRAMS / row["output"]).read_text(encoding="utf-8")


def test_the_tree_gives_each_call_with_its_choice_and_result(tmp_path):
    done = mazeviz("trace", written(tmp_path, QUEENS), "--input", "4", "--format", "tree")
    assert done.stdout.splitlines() == [
        "place(row=0) → True",
        "  cols + 0; place(row=1) → False ×",
        "    cols + 2; place(row=2) → False ×",
        "    cols + 3; place(row=2) → False ×",
        "      cols + 1; place(row=3) → False ×",
        "  cols + 1; place(row=1) → True",
        "    cols + 3; place(row=2) → True",
        "      cols + 0; place(row=3) → True",
        "        cols + 2; place(row=4) → True ✓",
    ]


def test_without_a_screen_a_wait_for_input_names_the_flag(tmp_path):
    done = mazeviz("trace", written(tmp_path, QUEENS), "--format", "json")
    error = json.loads(done.stdout)["error"]
    assert (done.returncode, error["line"]) == (2, 1)
    assert "--stdin" in error["message"]


def test_input_may_come_from_a_pipe_or_a_file_that_powershell_wrote(tmp_path):
    program = written(tmp_path, QUEENS)
    (tmp_path / "in.txt").write_text("4\r\n", encoding="utf-16")
    for source in "-", tmp_path / "in.txt":
        done = mazeviz("trace", program, "--stdin", source, "--format", "json", stdin="4\n")
        assert json.loads(done.stdout)["output"] == "[1, 3, 0, 2]\n"


def test_a_bare_class_is_told_how_to_be_called(tmp_path):
    source = """
        class Solution:
            def helper(self, n): return n and self.helper(n - 1)
            def count(self, nums: List[int]): return self.helper(len(nums))
    """
    done = mazeviz("trace", written(tmp_path, source), "--format", "tree")
    assert "helper(n), count(nums)" in done.stderr
    assert "--call 'Solution().count(nums)'" in done.stderr


def test_an_encoding_can_be_named(tmp_path):
    program = tmp_path / "main.py"
    program.write_bytes("print('é')".encode("cp1252"))
    assert "--encoding" in mazeviz("trace", program, "--format", "json").stderr
    done = mazeviz("trace", program, "--format", "json", "--encoding", "cp1252")
    assert json.loads(done.stdout)["output"] == "é\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent.py"], "no such file"),
        (["."], "folder"),
        (["main.ipynb"], "notebook"),
        (["main.py", "Main.java"], "same language"),
        (["main.py", "--encoding", "klingon"], "no encoding"),
        (["main.py", "--stdin", "absent.txt"], "absent.txt"),
        (["main.py", "--stdin", "latin.txt"], "not UTF-8"),
        (["main.py", "--call", "place(("], "not Python"),
        (["main.py", "--input", "4", "--function", "plaec"], "Did you mean place?"),
    ],
)
def test_bad_usage_is_explained(tmp_path, arguments, words):
    program = written(tmp_path, QUEENS.replace("int(input())", "4"))
    for name in "main.ipynb", "Main.java":
        shutil.copy(program, tmp_path / name)
    (tmp_path / "latin.txt").write_bytes("é\n".encode("cp1252"))
    done = mazeviz("trace", *arguments, "--format", "tree", cwd=tmp_path)
    assert done.returncode == 2
    assert words in done.stderr
    assert "Traceback" not in done.stderr
