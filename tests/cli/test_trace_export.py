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
