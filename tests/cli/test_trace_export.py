from pathlib import Path

from mazeviz.shelf.problem import FOLDER


def test_a_program_is_exported_without_the_app(run):
    argv = "trace", FOLDER / "factorial.py", "--call", "factorial(4)", "--listing", "-o", "a.svg"
    assert run(*argv)[0] == 0 and "24" in Path("a.svg").read_text(encoding="utf-8")
    assert "--force" in run(*argv)[2]
    assert run(*argv, "--force", "--step", 2)[0] == 0
    assert "step 2 of" in Path("a.svg").read_text(encoding="utf-8")


def test_a_crash_is_exported_but_a_program_that_never_began_is_not(run):
    Path("a.py").write_text("def f(n):\n    return f(n - 1) // n\nf(int(input()) // 0)")
    status, _, err = run("trace", "a.py", "-o", "a.svg")
    assert status == 2 and "--input" in err and not Path("a.svg").exists()
    status, _, err = run("trace", FOLDER / "factorial_no_base_case.py", "-o", "a.svg")
    assert status == 2 and "RecursionError" in err and Path("a.svg").exists()


def test_a_worksheet_names_the_call_and_keeps_its_result_for_the_key(run):
    Path("a.py").write_text("def f(s):\n    return 1 if len(s) > 4 else 777 + f(s + '.')\n")
    assert run("trace", "a.py", "--call", "f('<i>')", "-o", "a.html")[0] == 0
    sheet, key = Path("a.html").read_text(encoding="utf-8").split("<body>")[1].split("Answer key")
    assert "Answer for f(&#x27;&lt;i&gt;&#x27;)" in sheet and "= 1555" not in sheet
    assert "What it returns: <b>1555</b>" in key and "Calls made: <b>3</b>" in key
