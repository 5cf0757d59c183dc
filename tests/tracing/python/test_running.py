"""The Python tracer changes nothing, and misses nothing."""

import subprocess
import sys
from dataclasses import replace

import pytest

from mazeviz.tracing import journal
from mazeviz.tracing.journal import How
from mazeviz.tracing.request import Case, Detail, Program
from mazeviz.tracing.sandbox import Sandbox
from tests.tracing.traced import traced, written

AWKWARD = '''
    """A docstring."""
    from __future__ import annotations
    import atexit, contextlib, dataclasses, enum, heapq, io, os, signal, sys, threading
    from collections import Counter, defaultdict, namedtuple
    import queue

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    atexit.register(print, "at exit")
    Point = namedtuple("Point", "x y")
    class Colour(enum.Enum):
        RED = add = 1
    @dataclasses.dataclass(slots=True)
    class Box:
        items: list
        size: int = 0
    class Secret:
        made = 0
        def __init__(self):
            self.__value = 1
            Secret.made += 1
        @property
        def value(self): return self.__value
        @value.setter
        def value(self, new): self.__value = new
        def add(self, other): self.__value += other; return self
    def documented(a, /, b=2, *c, d=4, **e):
        "Its own."
        try:
            return a
        finally:
            print("finally")
    def echo():
        while True:
            try:
                print((yield))
            except KeyError:
                print("thrown")
    def outer():
        result = yield from echo()
    @contextlib.contextmanager
    def guard():
        try:
            yield
        except ZeroDivisionError:
            print("guarded")
    def counter():
        count = 0
        def up():
            nonlocal count
            count += 1
            return count
        return up
    factorial = lambda n: 1 if n < 2 else n * factorial(n - 1)
    def work(box, graph, heap):
        box.size += 1; box.items += [Point(1, 2), Colour.RED]
        graph[1].append(2); del graph[1][0]
        heapq.heappush(heap, 3)
        for box.size in range(2): pass
        else: print("else")
        match box:
            case Colour.add: pass
            case Box(size=size): print(size, type(box.items) is list)
        print(box, dict(graph), heap, Counter("aab").most_common(1))
    work(Box([]), defaultdict(list), [5])
    secret = Secret(); secret.value += 2
    print(secret.add(1).value, Secret.made, documented(1), documented.__doc__, __doc__)
    chain = outer(); next(chain); chain.send("sent"); chain.throw(KeyError); chain.close()
    with guard(): 1 / 0
    print(counter()(), factorial(20), queue.MINE, __name__, open("data.txt").read())
    print(sys.stdin.buffer.readline(), flush=True)
    os.write(1, b"by descriptor\\n")
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
    thread = threading.Thread(target=lambda: print(factorial(5))); thread.start(); thread.join()
'''


@pytest.mark.parametrize("detail", [Detail.RESULT, Detail.STEPS])
def test_a_program_prints_what_python_would(tmp_path, detail):
    written(tmp_path, "MINE = 'my own queue'", "queue.py")
    written(tmp_path, "data", "data.txt")
    trace = traced(tmp_path, AWKWARD, stdin="typed", detail=detail)
    plain = subprocess.run(
        [sys.executable, "-B", "main.py"],
        cwd=tmp_path,
        input="typed",
        capture_output=True,
        text=True,
    )
    assert (trace.ending.how, plain.returncode) == (How.FINISHED, 0)
    assert trace.output == plain.stdout


def test_a_long_run_can_be_read_at_any_step(tmp_path):
    source = """
        def fill(cells):
            for number in range(5000):
                cells[number % 7] = number
                square = number * number
        fill([0] * 7)
    """
    trace = traced(tmp_path, source)
    cells = trace.call(1).arguments["cells"]
    for number in 4999, 7, 2500, 64, 2499:
        step = number + 2
        assert trace.plain(cells, step)[number % 7] == number
        assert trace.change(step).old - journal.ZERO == number - 7
        variables = {name: trace.plain(word, step) for name, word in trace.variables(step).items()}
        assert (variables["number"], variables["square"]) == (number, (number - 1) ** 2)


def test_a_generators_resume_is_no_new_call(tmp_path):
    source = """
        def down(n):
            yield n
            if n:
                yield from down(n - 1)
    """
    trace = traced(tmp_path, source, "down(2)")
    assert (trace.ending.value, trace.recursion()[2:]) == ([2, 1, 0], (3, 3))
    yields = [trace.step(step) for step in range(trace.steps) if trace.kind(step) == journal.YIELD]
    assert [step.call for step in yields] == [1, 2, 1, 3, 2, 1]


def test_the_search_is_found_among_other_recursion(tmp_path):
    source = """
        def digits(n): return 1 if n < 10 else 1 + digits(n // 10)
        def move(n): return search(n - 1)
        def search(n):
            digits(123456), digits(1)
            return n and move(n) + move(n)
        def menu(times):
            if times: search(3), menu(times - 1)
        menu(2)
    """
    function, group, calls, depth = traced(tmp_path, source).recursion()
    assert (function.name, calls, depth) == ("search", 30, 4)
    assert {each.name for each in group} == {"search", "move"}


def test_a_crash_leaves_its_stack_on_the_last_step(tmp_path):
    source = """
        def fall(n):
            if n == 0:
                return [][0]
            try:
                int("x") if n == 9 else fall(9)
            except ValueError:
                pass
            return fall(n - 1) if n != 9 else [][1]
        fall(2)
    """
    trace = traced(tmp_path, source)
    assert trace.ending[:4] == (How.CRASHED, "IndexError: list index out of range", 0, 8)
    assert trace.stack(trace.steps) == [1, 2]


def test_a_syntax_error_in_a_module_names_it(tmp_path):
    written(tmp_path, "\nx = 1\ndef broken(:\n", "helper.py")
    trace = traced(tmp_path, "import helper")
    assert (trace.ending.how, trace.ending.line) == (How.INVALID, 2)
    assert trace.sources[trace.ending.source].path.endswith("helper.py")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the stack is always small")
def test_deep_recursion_has_room_where_the_main_stack_is_small(tmp_path):
    source = """
        import sys
        sys.setrecursionlimit(50_000)
        class Down:
            def __init__(self, n): self.below = n and Down(n - 1); len("")
        Down(40_000 if sys.version_info < (3, 12) else 300); print("deep")
    """

    def small(launch, scratch):
        command = ["sh", "-c", 'ulimit -s 1000; exec "$@"', "sh", *launch.command]
        return replace(launch, command=command)

    with Sandbox(Program((written(tmp_path, source),)), small) as sandbox:
        assert sandbox.run(Case(detail=Detail.RESULT)).output == "deep\n"


def test_each_case_starts_clean(tmp_path):
    written(tmp_path, "seen = []", "helper.py")
    source = """
        import builtins, os, random, sys, helper
        def look():
            found = [len(helper.seen), hasattr(builtins, "left"), sys.getrecursionlimit()]
            found += [os.getcwd(), random.random()]
            helper.seen.append(1); builtins.left = 1; sys.setrecursionlimit(50); os.chdir("..")
            return found
    """
    with Sandbox(Program((written(tmp_path, source),))) as sandbox:
        first, second = (sandbox.run(Case("look()")).ending.value for _ in range(2))
    assert first == second
    assert first[:3] == [0, False, 1000]
