"""A trace shows some mistakes by itself, and a right program is never accused of one."""

from pathlib import Path

import pytest

from mazeviz.tracing.mistakes import first_mistake
from mazeviz.tracing.request import Case, Patch, Program
from mazeviz.tracing.sandbox import Sandbox

FILE = Path(__file__).with_name("mistakes.txt")
SECTIONS = [part.split("\n", 1) for part in FILE.read_text(encoding="utf-8").split("\n=== ")[1:]]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """One worker runs every program, each as an edit of an empty one."""
    path = tmp_path_factory.mktemp("mistakes") / "program.py"
    path.write_text("pass")
    with Sandbox(Program((path,))) as sandbox:
        yield lambda source: sandbox.run(Case(edit=Patch("pass", 0, 4, source)))


@pytest.mark.parametrize(("heading", "source"), SECTIONS, ids=[h[:24] for h, _ in SECTIONS])
def test_a_program_gets_its_message_or_none(heading, source, run):
    trace = run(source)
    mistake = first_mistake(trace)
    assert trace.recursion()
    assert (mistake.message if mistake else "") == heading.partition(": ")[2]
    assert not mistake or len(mistake.message) <= 110
