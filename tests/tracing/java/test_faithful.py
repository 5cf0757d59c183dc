"""Traced or plain, a Java program gives the same output, files and exit status, and its trace
holds the state that it really had."""

import ast
import csv
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mazeviz.tracing import journal
from mazeviz.tracing.java import jdk
from mazeviz.tracing.journal import How
from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.sandbox import Sandbox
from tests.helpers import CASES, needs_cases
from tests.tracing.java_helpers import needs_jdk, traced

pytestmark = needs_jdk
HERE = Path(__file__).parent
SEED = int(os.environ.get("JAVA_SEED", 1))

# In a statement, each # becomes one of the numbers, which may itself change something.
NUMBERS = [
    *["0", "1", "2", "any()"] * 4,
    *(
        "adding()",
        "list.remove(0) % 3",
        "(int) list.set(1, 2) % 3",
        "board[0][#]++ % 3",
        "count++ % 3",
    ),
    *("(set.add(#) ? 1 : 0)", "map.merge(#, 1, Integer::sum) % 3", "deque.pollLast() % 3"),
    *("text.append(#).length() % 3", "deeper(#, list.subList(0, 2))", "stack.pop() % 3"),
]
STATEMENTS = """
list.add(#); list.add(#, #); list.remove((int) #); list.remove((Integer) (int) (#)); list.set(#, #)
list.addAll(List.of(#, 2, 0, 1, 2, 0, 1, 2, 0)); list.addAll(#, List.of(1, #)); list.sort(null)
list.removeIf(x -> x == 1); list.replaceAll(x -> (x + any()) % 3); list.removeAll(set)
list.subList(1, 3).clear(); list.subList(1, 4).set(#, #); list.subList(1, 3).add(#)
list.subList(1, 5).subList(1, 3).remove(0); Collections.reverse(list.subList(1, 4))
swap(list, #, #); swap(list.subList(1, 5), #, #); Collections.rotate(list, #); shuffle(list, random)
Collections.addAll(list, #, #); Collections.copy(list, List.of(#, #)); Collections.fill(stack, #)
for (var it = list.iterator(); it.hasNext(); ) if (it.next() == 2) it.remove()
for (var it = list.listIterator(); it.hasNext(); ) it.set((it.next() + 1) % 3)
dropFirst(list.iterator()); dropFirst(set.iterator()); dropFirst(map.values().iterator())
set.forEach(list::add); stack.forEach(set::add); list.forEach(x -> count += x)
IntStream.range(0, 90).forEach(i -> list.set(i % 3, any()))
list.stream().limit(2).forEach(deque::push)
Stream.of(#).collect(Collectors.toCollection(() -> list)); list.sort((a, b) -> a < b ? 1 : b - a)
deque.push(#); deque.add(#); deque.addLast(deque.pollLast()); deque.remove(); deque.remove(#)
deque.addFirst(deque.poll()); deque.addAll(stack); deque.removeLastOccurrence(#)
linked.add(#); linked.push(#); linked.add(#, #); linked.remove((int) #); linked.pollLast()
linked.poll()
stack.push(#); stack.push(stack.pop()); stack.insertElementAt(#, 0); stack.removeElement(#)
heap.add(#); heap.poll(); heap.addAll(set)
set.add(#); set.remove(#); set.addAll(list); set.clear(); set.removeAll(List.of(#))
set.retainAll(stack)
sorted.add(#); sorted.pollFirst(); sorted.pollLast(); sorted.headSet(#).clear()
sorted.descendingSet().add(#)
map.put(#, #); map.remove(#); map.keySet().remove(#); map.values().remove(#)
map.putAll(Map.of(#, #))
map.replaceAll((k, v) -> k); map.computeIfAbsent(#, k -> adding()); map.replace(#, #)
keys.remove(#)
for (var entry : map.entrySet()) entry.setValue(any())
text.append(#).append("ab"); text.deleteCharAt(#); text.setLength(#); text.reverse().insert(#, 'x')
text.replace(0, #, "yz"); text.delete(#, 3); text.setCharAt(#, 'q'); formatter.format("%d", #)
board[#][#] += #; board[0][#] = board[0][#] = #; board[#] = board[#].clone(); fill(board[#], #)
Arrays.fill(board[#], #, 5, #); System.arraycopy(board[0], #, board[1], #, 3)
Arrays.sort(board[#], 1, 4)
Arrays.stream(board).forEach(Arrays::sort); Arrays.setAll(board[#], i -> any())
Arrays.setAll(Stream.of(board).filter(r -> r.length > 0).findFirst().get(), i -> any())
IntBuffer.wrap(board[#]).put(#); buffer.put(#, #); java.lang.reflect.Array.setInt(board[#], #, #)
Arrays.asList(row).set(#, #); view.set(#, #); row[#] = #; swap(view, #, #); view.sort(null)
List.of(#, #).toArray(row); "ab".getChars(0, 2, letters, #)
new StringReader("pq").read(letters, #, 1)
rows.get(#).add(#); rows.forEach(List::clear); rows.forEach(r -> r.add(any()))
rows.forEach(Collections::reverse)
bits.set(#); bits.flip(#); bits.clear(#); bits.set(#, 4); total.addAndGet(#); total.set(#)
cell.n = #; cell.n++; cell.grow(#); cell.later.run(); Cell.class.getDeclaredField("n").set(cell, #)
Generated.count = #
"""
KEPT = "adder.accept(#); rows.forEach(clearer); stack.forEach(adder)"
SHOWN = "list fixed deque linked stack heap view rows row board letters text map count total cell"
SETS = "set sorted keys bits"
PROGRAM = """
import static java.util.Arrays.fill;
import static java.util.Collections.*;
import java.io.*; import java.nio.*; import java.util.*; import java.util.function.*;
import java.util.stream.*; import java.util.concurrent.atomic.*;
public class Generated {
    static class Cell {
        int n; Runnable later = () -> n += 2;
        void grow(int by) { n += by; }
    }
    static Random random = new Random(1);
    static List<Integer> list = new ArrayList<>(), fixed = unmodifiableList(list);
    static Deque<Integer> deque = new ArrayDeque<>();
    static LinkedList<Integer> linked = new LinkedList<>();
    static Stack<Integer> stack = new Stack<>();
    static Queue<Integer> heap = new PriorityQueue<>();
    static Map<Integer, Integer> map = new LinkedHashMap<>(4, 1, true);
    static Set<Integer> set = new HashSet<>(), keys = map.keySet();
    static TreeSet<Integer> sorted = new TreeSet<>();
    static BitSet bits = new BitSet();
    static StringBuilder text = new StringBuilder();
    static Formatter formatter = new Formatter(text);
    static int[][] board = new int[3][12];
    static IntBuffer buffer = IntBuffer.wrap(board[2]);
    static Integer[] row = {0, 1, 2};
    static List<Integer> view = Arrays.asList(row);
    static List<List<Integer>> rows = List.of(new ArrayList<>(), new ArrayList<>(), new Stack<>());
    static char[] letters = "wxyz".toCharArray();
    static AtomicInteger total = new AtomicInteger();
    static Cell cell = new Cell();
    static int count;
    FIELDS
    static int any() { return random.nextInt(3); }
    static int adding() { list.add(any()); return any(); }
    static void dropFirst(Iterator<Integer> items) { items.next(); items.remove(); }
    static int deeper(int n, List<Integer> part) {
        part.set(0, n);
        list.set(1, n);
        show();
        return n == 0 ? 0 : deeper(n - 1, part);
    }
    static String quoted(Object text) {
        return "'" + text.toString().replace("\\0", "\\\\x00") + "'";
    }
    static void show() {
        System.out.println(List.of(list, fixed, deque, linked, stack, heap, view, rows,
            Arrays.toString(row), Arrays.deepToString(board), quoted(new String(letters)),
            quoted(text), map.toString().replace('=', ':'), count, total, cell.n,
            set, sorted, keys, Arrays.toString(bits.stream().toArray())));
    }
    METHODS
}
"""


def statements(table):
    """Each is on a line with others, unless it has semicolons of its own."""
    lines = table.strip().splitlines()
    return [each for line in lines for each in ([line] if "for (" in line else line.split("; "))]


def generated(choices, seed, fields=""):
    """Every statement, in several forms, run in a random order with the state shown after each."""
    chance = random.Random(seed)

    def filled(code):
        return re.sub("#", lambda _: filled(chance.choice(NUMBERS)), code)

    forms = [filled(each) for each in choices * 2]
    methods = [f"static void f{n}() throws Exception {{ {form}; }}" for n, form in enumerate(forms)]
    cases = " ".join(f"case {n}: f{n}(); break;" for n in range(len(forms)))
    main = f"""public static void main(String[] args) throws Exception {{
        for (int round = 0; round < {4 * len(forms)}; round++) {{
            while (list.size() < 5) list.add(any());
            try {{ switch (random.nextInt({len(forms)})) {{ {cases} }} }}
            catch (RuntimeException refused) {{ count++; }}
            show();
        }}
    }}"""
    return PROGRAM.replace("FIELDS", fields).replace("METHODS", "\n".join([*methods, main]))


def state(trace, step):
    now = {name: trace.plain(word, step) for name, word in trace.variables(step).items()}
    now |= {name: "".join(now[name]) for name in ("letters", "text")}
    now |= {"total": now["total"]["value"], "cell": now["cell"]["n"]}
    now["map"] = {int(key): value for key, value in now["map"].items()}
    return {name: now[name] for name in SHOWN.split()} | {n: set(now[n]) for n in SETS.split()}


def java(*arguments, tool="java", **options):
    flags = [*jdk.QUICK_START, *jdk.UTF8]
    flags = [f"-J{flag}" for flag in flags] if tool == "javac" else flags
    command = [jdk.find().tool(tool), *flags, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


@pytest.mark.parametrize("keeps_methods", [False, True])
def test_generated_programs(tmp_path, keeps_methods):
    if keeps_methods:
        kept = "static Consumer<Integer> adder = list::add; "
        kept += "static Consumer<List<?>> clearer = List::clear;"
        source = generated(
            statements(KEPT) * 3 + ["rows.get(#).add(#)", "stack.push(#)"], SEED, kept
        )
    else:
        source = generated(statements(STATEMENTS), SEED)
    trace = traced(tmp_path, source, name="Generated.java")
    assert trace.ending.how is How.FINISHED, trace.ending.message
    assert keeps_methods or trace.output == java(tmp_path / "Generated.java").stdout
    assert len(trace.prints) > 80
    for step in (step for step in trace.prints if trace.printed_at(step).strip()):
        names = [*SHOWN.split(), *SETS.split()]
        values = ast.literal_eval(trace.printed_at(step).decode().replace("null", "None"))
        real = dict(zip(names, values, strict=True))
        real |= {name: set(real[name]) for name in SETS.split()}
        last = next(c for c in range(step, 0, -1) if trace.function(trace.acting(c)).name[0] == "f")
        assert state(trace, step) == real, trace.text_of(trace.function(trace.acting(last)))


def test_a_change_costs_what_it_changed(tmp_path):
    """The keys count how often they are looked at."""
    source = """import java.util.concurrent.atomic.*;
    class Main {
        static LongAdder looks = new LongAdder();
        static class Key { public int hashCode() { looks.add(1); return super.hashCode(); } }
        static long run(int n) {
            Set<Key> set = new HashSet<>();
            Map<Key, Integer> map = new HashMap<>();
            for (int i = 0; i < n; i++) {
                Key key = new Key();
                set.addAll(List.of(key, new Key()));
                set.removeAll(List.of(key));
                map.putAll(Map.of(key, i));
            }
            for (var entry : map.entrySet()) entry.setValue(-1);
            return looks.sum();
        }
    }"""
    assert traced(tmp_path, source, "run(1000)").ending.value < 60 * 1000


def test_a_program_that_counts_its_comparisons_counts_only_its_own(tmp_path):
    source = """int count;
    Set<Integer> set = new TreeSet<>((a, b) -> { count++; return a - b; });
    int run() { set.add(500); count = 0; set.add(600); set.remove(500); return count; }"""
    trace = traced(tmp_path, source, "run()")
    fields = trace.plain(trace.call(1).arguments["this"], trace.steps)
    assert (trace.ending.value, fields["set"]) == (2, [600])


@pytest.fixture(scope="module")
def endings(tmp_path_factory):
    plain, own = tmp_path_factory.mktemp("plain"), tmp_path_factory.mktemp("traced")
    java("-d", plain, HERE / "Endings.java", tool="javac", check=True)
    path = own / "Endings.java"
    texts = {path: (HERE / "Endings.java").read_text(encoding="utf-8")}
    with Sandbox(Program((path,), texts=texts, bare=False)) as sandbox:
        yield plain, sandbox


def status(ending):
    given = re.search(r"exit\((\d+)\)", ending.message)
    return int(given[1]) if given else int(ending.how is not How.FINISHED)


def files(folder):
    return {path.name: path.read_text() for path in folder.glob("*.txt")}


FOUND = {"unclosed": [9], "exit": [9], "halt": [], "crash": [5, 9], "threads": [1, 5]}


@pytest.mark.parametrize(("way", "found"), (FOUND | {"overflow": [2], "child": []}).items())
def test_it_ends_as_a_plain_run_does(endings, monkeypatch, way, found):
    monkeypatch.setenv("N", "7")
    (folder, sandbox), args = endings, [way, sys.executable]
    plain = java("-cp", ".", "Endings", *args, cwd=folder, input="typed\n")
    trace = sandbox.run(Case(stdin="typed\n", args=args))
    assert (trace.output, status(trace.ending)) == (plain.stdout, plain.returncode)
    assert files(sandbox.program.folder) == files(folder)
    assert trace.plain(trace.variables(trace.steps)["found"], trace.steps) == found


def test_awkward_java_prints_what_it_would_have():
    path = HERE / "Awkward.java"
    with Sandbox(Program((path,))) as sandbox:
        trace = sandbox.run(Case(stdin="a\nb\n"))
    plain = java(path, input="a\nb\n", check=True)
    assert (trace.ending.how, trace.output) == (How.FINISHED, plain.stdout)


def test_a_library_is_found_and_may_change_what_it_was_given(tmp_path, monkeypatch):
    (tmp_path / "Tally.java").write_text(
        "public class Tally { int[] kept; public Tally(int[] a) { kept = a; }"
        " public void next() { kept[0]++; } }"
    )
    java("-d", "library", "Tally.java", tool="javac", cwd=tmp_path, check=True)
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    monkeypatch.setenv("CLASSPATH", os.pathsep.join([".", "../library"]))
    assert jdk.libraries(bare=True) == [tmp_path / "library"]
    source = "int[] a = {6}; Tally tally = new Tally(a); tally.next(); System.out.print(a[0]);"
    trace = traced(work, source)
    step = trace.prints[0]
    assert (trace.output, trace.plain(trace.variables(step)["a"], step)) == ("7", [7])


def sample_rows():
    table = CASES / "faithful" / "faithful.tsv"
    lines = table.read_text(encoding="utf-8").splitlines() if table.exists() else []
    rows = csv.DictReader(lines, delimiter="\t")
    return [pytest.param(row, id=row["file"]) for row in rows if row["file"].endswith(".java")]


@needs_cases
@pytest.mark.skipif(os.name != "posix", reason="one of them runs printf")
@pytest.mark.parametrize("row", sample_rows())
def test_samples(row):
    path = CASES / "faithful" / row["file"]
    with Sandbox(Program((path,))) as sandbox:
        trace = sandbox.run(Case())
    printed = {"Overflow": "overflow\nafter\n", "Clears": "\f3\n\f2\n\f1\n\f0\n"}.get(path.stem, "")
    assert (trace.ending.how, trace.output) == (How.FINISHED, printed)
    shown = [trace.show(word, trace.steps) for word in trace.variables(trace.steps).values()]
    assert all(value in str(shown) for value in row["ends_showing"].split())
    assert not trace.output_after(0, journal.STDERR)
