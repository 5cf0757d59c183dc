"""What the Python tracer says of a program's tests, workings and caches."""

from mazeviz.tracing import journal
from mazeviz.tracing.guards import parts_of
from mazeviz.tracing.journal import KINDS, MOST_PARTS, TEST, Working
from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.sandbox import Sandbox
from tests.tracing.traced import traced, written


def decided(trace):
    """The text and the truth of the part that decided each test."""
    found = []
    for _, word, _ in trace.log.between(0, trace.moments[-1]):
        if word > 0 and word % KINDS == TEST:
            rest, truth = divmod(word // KINDS, 2)
            test, part = divmod(rest, MOST_PARTS)
            found.append(([*parts_of(trace.tests[test].condition)][part][0].text, bool(truth)))
    return found


def test_a_test_names_the_part_that_decided_it(tmp_path):
    source = """
        class Loud:
            def __init__(self, truth): self.truth = truth
            def __bool__(self): print("asked"); return self.truth
        def pick(a, b, c):
            if a and not (b or  # a comment
                          c>0):
                return [n for n in (0, 1) if n]
            return not a or (b and c)
        def last(a, b):
            return a or b
        print(pick(1, 0, 0), pick(0, 0, 0), pick(1, 7, 9), last(Loud(False), Loud(True)).truth)
    """
    trace = traced(tmp_path, source)
    assert trace.output == "asked\n[1] True 9 True\n"
    assert decided(trace) == [
        *[("c>0", False), ("n", False), ("n", True)],
        *[("a", False), ("a", False), ("b", True), ("c", True)],
    ]
    assert "a and (not (b or c > 0))" in [test.condition.text for test in trace.tests]


def test_an_outline_finds_the_guards(tmp_path):
    source = """
        def free(cols, col): return col not in cols
        def count(cols, n):
            if len(cols) == n:
                return 1
            return sum(count([*cols, col], n) for col in range(n) if free(cols, col))
    """
    trace = traced(tmp_path, source, "count([], 2)")
    loop = ["loop", [["if", 2, [["call", "count"]], []]]]
    assert trace.functions[1].outline == [
        *[["if", 1, [["return"]], []], ["call", "range"], loop, ["call", "sum"], ["return"]]
    ]
    assert trace.sources[0].lines == [1, 3, 4, 5]
    assert trace.tests[2].condition[3:] == (["cols", "col"], ["free"])
    assert [trace.guards[head] for head in trace.guard_heads] == [1, 0, 1, 1, 1, 0]
    assert trace.plain(trace.variables(trace.left[1])["col"], 0) == 1


def test_a_working_has_its_operands_and_a_cache_its_answers(tmp_path):
    source = """
        from functools import cache
        @cache
        def fib(n, step=1):
            return n if n < 2 else fib(n-1) + 1*(fib(n-2) - 0)
    """
    trace = traced(tmp_path, source, "fib(4), fib.cache_info().hits")
    assert (trace.ending.value, trace.calls) == ([3, 2], 5)
    assert trace.functions[0].workings == [Working(4, ["", " + 1 * (", " - 0)"])]
    operands = trace.locals(1, trace.moments[trace.left[1]], operands=True)
    assert operands == {"#0.0": journal.ZERO + 2, "#0.1": journal.ZERO + 1}
    cached = [step for step in range(trace.steps) if trace.kind(step) == journal.CACHED]
    answers = [[trace.plain(word, step) for word in trace.step(step).values] for step in cached]
    assert answers == [[1, 1, 1], [2, 1, 1]]


def test_unsaved_text_and_arguments_and_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("SIZE", "7")
    file = written(tmp_path, "print('saved')")
    text = "import os, sys\nprint(sys.argv[1:], os.environ.get('SIZE'))"
    for bare, size in (True, None), (False, 7):
        with Sandbox(Program((file,), texts={file: text}, bare=bare)) as sandbox:
            assert sandbox.run(Case(args=["a b", "-x"])).output == f"['a b', '-x'] {size}\n"


def test_an_empty_set_does_not_look_like_a_map(tmp_path):
    trace = traced(tmp_path, "def f(*given): pass", "f(set(), {}, {1})")
    assert trace.show(trace.call(1).arguments["given"], 1) == "(set(), {}, {1})"


def test_a_long_run_stops_describing_what_only_helpers_use(tmp_path):
    source = """
        def moves(n):
            found = [[n]]
            return found
        def go(n, board):
            for (move,) in moves(n) if n else ():
                kept = [move]
                go(n - 1, kept)
        many = [[] for _ in range(200_000)]
        go(1, []); go(1, [])
    """
    trace = traced(tmp_path, source)
    assert trace.show(trace.variables(trace.left[2])["found"], trace.left[2]) == "<list>"
    assert trace.plain(trace.result(2), trace.left[2]) == [[1]]
    assert trace.heap.shape(trace.variables(trace.left[1])["kept"]) == journal.LIST
