"""The journal's tests, outlines and workings, for Java."""

import pytest

from mazeviz.tracing import journal
from mazeviz.tracing.guards import parts_of
from mazeviz.tracing.java import jdk
from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.sandbox import Sandbox
from tests.tracing.java_helpers import needs_jdk, traced

pytestmark = needs_jdk

SOURCE = """\
class Main {
    static final int SIZE = 2;
    static boolean[] used = new boolean[SIZE];
    static boolean safe(int col) { return !(col < 0 || used[col]) /* free */
        && col != 5; }
    static void place(int row) {
        if (row == SIZE) return;
        for (int col = 0; col < SIZE; col++) {
            switch (col) { default: break; }
            if (!safe(col)) continue;
            used[col] = true; place(row + 1); used[col] = false;
        }
    }
    static long fact(int n) { return n < 2 ? 1 : (n * fact(n - 1) + 0); }
    public static void main(String[] args) {
        while (SIZE > 1) { place(0); break; }
        System.out.print(fact(args.length) + String.join("|", args));
    }
}
"""


@pytest.fixture(scope="module")
def trace(tmp_path_factory):
    path = tmp_path_factory.mktemp("java") / "Unsaved.java"
    with Sandbox(Program((path,), texts={path: SOURCE})) as sandbox:
        return sandbox.run(Case(args=["a b", "é", ""]))


def decided(trace):
    """Each test's deciding part, with its truth."""
    words = [word for step in range(trace.steps + 1) for _, word, _ in trace.entries(step)]
    for word in words:
        if word > 0 and word % journal.KINDS == journal.TEST:
            number, truth = divmod(word // journal.KINDS, 2)
            test, part = divmod(number, journal.MOST_PARTS)
            yield list(parts_of(trace.tests[test].condition))[part][0].text, bool(truth)


def test_unsaved_text_runs_with_its_arguments(trace):
    assert trace.output == "6a b|é|"


def test_tests_are_declared_as_written(trace):
    first = trace.tests[0]
    assert (first.line, first.last_line) == (4, 5)
    assert first.condition.text == "!(col < 0 || used[col]) && col != 5"
    assert [(part.text, part.names, negated) for part, negated in parts_of(first.condition)] == [
        ("col < 0", ["col"], True),
        ("used[col]", ["used", "col"], True),
        ("col != 5", ["col"], False),
    ]
    others = [test.condition.text for test in trace.tests[1:]]
    assert others == ["row == SIZE", "!safe(col)", "n < 2"]


def test_the_lines_that_can_be_recorded_are_named(trace):
    assert trace.sources[0].lines == [4, 7, 8, 9, 10, 11, 14, 16, 17]


def test_outlines(trace):
    assert trace.functions[0].outline == [["if", 0, [], []], ["return"]]
    assert trace.functions[1].outline == [
        ["if", 1, [["return"]], []],
        ["loop", [["if", 2, [["continue"]], []], ["call", "place"]]],
    ]
    assert len(trace.guard_heads) == 6


def test_only_the_deciding_part_is_recorded(trace):
    assert list(decided(trace))[:6] == [
        *(("row == SIZE", False), ("col != 5", True), ("safe(col)", True)),
        *(("row == SIZE", False), ("used[col]", True), ("safe(col)", False)),
    ]


def test_a_working_has_its_operands(trace):
    assert [tuple(each) for each in trace.functions[2].workings] == [(14, ["", " * ", " + 0"])]
    call = trace.call(trace.calls - 2)
    operands = trace.locals(call.number, trace.moments[call.left], operands=True)
    assert {name: trace.plain(word, call.left) for name, word in operands.items()} == {
        "#0.0": 3,
        "#0.1": 2,
    }


def test_patterns_keep_their_variables(tmp_path):
    if jdk.find().version < 17:
        pytest.skip("patterns are newer than this JDK")
    source = """int size(Object o) {
        if (o instanceof Integer n && n > 1) return n;
        if (!(o instanceof String s)) return 0;
        return s.length();
    }"""
    trace = traced(tmp_path, source, 'size(1) + size(7) + size("ab")')
    assert trace.ending.value == 9
    assert list(decided(trace)) == [
        *(("n > 1", False), ("o instanceof String s", False), ("n > 1", True)),
        *(("o instanceof Integer n", False), ("o instanceof String s", True)),
    ]
