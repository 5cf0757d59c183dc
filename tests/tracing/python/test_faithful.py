"""Traced against plain: the same output, files and exit status, and the state that is printed."""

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
from mazeviz.tracing.journal import How
from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.sandbox import Sandbox
from tests.helpers import CASES
from tests.tracing.traced import traced, written

_, *PARTS = re.split(r"(?m)^=== (.*)\n", Path(__file__).with_name("programs.txt").read_text())
PROGRAMS = dict(zip(PARTS[::2], PARTS[1::2], strict=True))


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def run_both(folder, source, args=()):
    """Gives the trace, having checked it against a plain run."""
    source = re.sub(r'show\(("\w+"), ', r'print("state", \1, ', source)
    for name in "plain", "traced":
        (folder / name).mkdir()
        file = written(folder / name, source)
    plain = subprocess.run(
        [sys.executable, "-B", "main.py", *args],
        cwd=folder / "plain",
        env=os.environ | {"PYTHONHASHSEED": "0"},
        capture_output=True,
        text=True,
    )
    with Sandbox(Program((file,), bare=False)) as sandbox:
        trace = sandbox.run(Case(args=args))
        assert files_in(folder / "traced") == files_in(folder / "plain")
    assert trace.output == plain.stdout, trace.ending
    if plain.stderr.startswith("Traceback"):
        assert trace.ending.message == plain.stderr.splitlines()[-1]
    elif plain.returncode:
        assert trace.ending.message.endswith(f"exit({plain.returncode})")
    assert (trace.ending.how is How.FINISHED) == (plain.returncode == 0)
    for step in trace.prints:
        for name, text in re.findall(r"(?m)^state (\w+) (.*)", trace.printed_at(step).decode()):
            assert state(trace, trace.variables(step)[name], step) == as_recorded(text), name
    return trace


def state(trace, word, step):
    plain = trace.plain(word, step)
    if isinstance(plain, dict):
        plain = {key.strip("'"): item for key, item in plain.items()}
    return repr(sorted(plain, key=str) if trace.heap.shape(word) == journal.SET else plain)


def as_recorded(text):
    value = ast.literal_eval(text)
    if isinstance(value, dict):
        value = {str(key): item for key, item in value.items()}
    return repr(sorted(value, key=str) if isinstance(value, set) else value)


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_does_what_it_would(tmp_path, name):
    if name == "numpy":
        pytest.importorskip("numpy")
    trace = run_both(tmp_path, PROGRAMS[name], ["an argument"])
    assert trace.ending.how is How.FINISHED or name.startswith(("a crash", "an exit"))


CHANGES = """
    row.append(N) | row.pop() | row.pop(-N) | row.insert(N, 7) | row.insert(-N, M) | row[N] = False
    row[-1] += 1 | row.remove(N) | row.sort() | row.reverse() | row += [N, M] | row *= N
    row[N:M] = [9, N] | row[:N] = [] | row[::2] = row[::2][::-1] | del row[N] | del row[-M:]
    row.extend(range(M * 40)) | row.extend(6 // n for n in (N, M)) | push(N) | insort(row, N)
    row[0], row[N] = row[N], row[0] | shuffle(row) | heappush(heap, randrange(9)) | heappop(heap)
    heappush(heap, N) | heapreplace(heap, M) | heappushpop(heap, 5) | heap.extend([9] * 70)
    grid[N][0] = M | grid[0] = row[:3] | grid[1].append(str(N)) | grid[0] += [N] | grid.reverse()
    seen.add((N, 1)) | seen.discard((N, 1)) | seen.pop() | seen |= {N, 5} | seen -= {N, M}
    seen ^= {N, 7} | seen &= {0, 1, 5} | seen.remove(N) | seen.update([N], iter([M]))
    seen.difference_update(range(N)) | table[N] = [M] | table[N].append(0) | del table[N]
    table[M] | table.pop(N, 0) | table.update({N: 2.5}) | table.update(zip([N, M], "ab"))
    table |= {M: N} | table.setdefault(N, []).append(1) | table.popitem() | table.clear()
    box.x = N | box.x += 1 | box.y = grid[0] | box.y += [M] | del box.y | setattr(box, "z", N)
    line.appendleft(N) | line.popleft() | line.append(N) | line.rotate() | line.extendleft([N, M])
    line.extend([M]) | line.pop() | line[N] = M | line.clear() | N and len(row) > 99 and row.clear()
"""
STATEMENTS = [part.strip() for line in CHANGES.strip().splitlines() for part in line.split(" | ")]
CHANGER = """
from bisect import insort
from collections import defaultdict, deque
from heapq import *
from random import randrange, seed, shuffle
class Box: pass
def change(depth, row, heap, grid, seen, table, box, line):
    push = row.append
{}
    return depth and change(depth - 1, row, heap, grid, seen, table, box, line)
seed(1)
change(2, [3, 1, 2], [], [[0], [0]], set(), defaultdict(list), Box(), deque([1], 4))
"""
SHOWN = {"table": "dict(table)", "box": "vars(box)", "line": "list(line)"}


@pytest.mark.parametrize("seed", range(3))
def test_a_generated_program_does_what_it_would(tmp_path, seed):
    chance, body = random.Random(seed), ""
    for each in chance.choices(STATEMENTS, k=150):
        each = re.sub(r"\b[NM]\b", lambda _: str(chance.randrange(3)), each)
        body += f"    try: {each}\n    except Exception as error: print(repr(error))\n"
        for name in re.findall(r"\b(?:row|heap|grid|seen|table|box|line)\b", each) or ["row"]:
            body += f'    show("{name}", {SHOWN.get(name, name)})\n'
    assert run_both(tmp_path, CHANGER.format(body)).ending.how is How.FINISHED


def test_a_change_reads_only_what_it_changed(tmp_path):
    """Each key counts its hashes, and each list has an item that is changed out of sight."""
    source = """
        from collections import deque
        from heapq import *
        class Key:
            def __hash__(self): hashes.append(1); return 5000
        def go(row, line, seen, table):
            hashes.clear(), unseen(row), unseen(line)
            for n in range(5):
                row += [n]; row[n:n + 2] = n, n; heappush(row, -n); heappop(row); row.insert(3, n)
                seen.update([n]); seen |= {n}; seen -= {n - 1}; table.update({n: n})
                line.extendleft([n]); line.pop()
            print(len(hashes))
        unseen, hashes = eval("lambda items: items.__setitem__(555, 10**6)"), []
        go(list(range(1000)), deque(range(1000)), {Key()}, {Key(): 0})
    """
    trace = traced(tmp_path, source)
    row, line, *_ = trace.call(1).arguments.values()
    assert trace.output == "0\n"
    assert 10**6 not in trace.plain(row, trace.prints[0]) + trace.plain(line, trace.prints[0])
    assert 10**6 in trace.plain(line, trace.steps)  # all is compared once, at the end


def shared_rows():
    table = CASES / "faithful" / "faithful.tsv"
    rows = csv.DictReader(table.read_text().splitlines(), delimiter="\t") if table.exists() else ()
    return [pytest.param(row, id=row["file"]) for row in rows if row["file"].endswith(".py")]


@pytest.mark.parametrize("row", shared_rows())
def test_the_shared_programs(tmp_path, monkeypatch, row):
    monkeypatch.setenv("N", "7")
    trace = run_both(tmp_path, (CASES / "faithful" / row["file"]).read_text(), row["args"].split())
    shown = [trace.show(word, trace.steps) for word in trace.variables(trace.steps).values()]
    assert all(value in str(shown) for value in row["ends_showing"].split())
