"""The app in a real pseudo-terminal of 200×50. A frame counts when its step number arrives."""

import re
import sys
import time
from functools import partial
from itertools import pairwise
from random import Random
from tempfile import TemporaryDirectory

import psutil

from mazeviz import catalog
from tests.benchmarks import inputs
from tests.benchmarks.measure import percentile, row, table
from tests.terminal import Terminal, app

SIZE = 200, 50
MINIMAL = """
from textual.app import App
from textual.widgets import Static
class Minimal(App):
    def compose(self):
        yield Static("step 0 of")
Minimal().run()
"""
RACE = [word for name in ("backtrack", "bfs", "astar", "greedy") for word in ("--solver", name)]
PAN = "\x1b[1;2C", "\x1b[1;2D"
STEP = re.compile(rb"step (\d+) of")


def first_paint(start, text="step 0 of"):
    times = []
    for _ in range(8):
        began = time.perf_counter()
        with start() as terminal:
            terminal.expect(text)
            times.append(time.perf_counter() - began)
    return min(times)


def frame_times(terminal, seconds):
    times, last, tail = [], None, b""
    deadline = time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        text = tail + terminal.read(0.05)
        for step in STEP.findall(text):
            if step != last:
                times.append(time.perf_counter())
            last = step
        tail = text[-24:]
    return times


def key_times(terminal, labels, before=("", "")):
    """From pressing - or + to the new speed on the screen."""
    times, random = [], Random(inputs.SEED)
    for press in range(60):
        frame_times(terminal, random.uniform(0.01, 0.04))
        began = time.perf_counter()
        terminal.send(before[press % 2] + "-+"[press % 2])
        terminal.expect(labels[press % 2])
        times.append(1000 * (time.perf_counter() - began))
    return f"{percentile(times, 0.95):.0f} ms"


def playing(title, name, speed, *args, keys="", command=()):
    """It plays from early on, so the search is being computed ahead all the while."""
    is_puzzle = catalog.is_puzzle(name)
    step = 20_000 if is_puzzle or inputs.maze(name).rows > 500 else 0
    options = "--speed", speed, "--step", step, "--play"
    problem = name if is_puzzle else inputs.file(name)
    labels = {60: ("30/s", "60/s"), "max": ("250k/s", "max")}[speed]

    def afresh(measure):
        """Each measure gets a run of its own, as at full speed a search is soon over."""
        with app(*command, problem, *args, *options, size=SIZE) as terminal:
            terminal.expect("playing")
            terminal.send(keys)
            frame_times(terminal, 0.3)
            return measure(terminal)

    times = afresh(lambda terminal: frame_times(terminal, 3))
    rate = (len(times) - 1) / (times[-1] - times[0])
    gap = 1000 * max(later - earlier for earlier, later in pairwise(times))
    waits = [afresh(partial(key_times, labels=labels, before=pan)) for pan in (("", ""), PAN)]
    row(title, name, speed, f"{rate:.1f}", f"{gap:.0f} ms", *waits)


def paused():
    with app(size=SIZE) as terminal:
        terminal.expect("step 0 of 259")
        frame_times(terminal, 2)
        process = psutil.Process(terminal.process.pid)
        before, written = sum(process.cpu_times()[:2]), terminal.read(10)
        share = (sum(process.cpu_times()[:2]) - before) / 10
    row("Paused for 10 s", f"{share:.1%} CPU, {len(written)} bytes written")


def edited(language):
    """From Ctrl+R, with `queens.pop()` deleted, to the new run and its outcome."""
    times = []
    for _ in range(3):
        args = "queens:6", "--step", 3, "--language", language
        with TemporaryDirectory() as state, app(*args, env={"XDG_STATE_HOME": state}) as terminal:
            terminal.expect("step 3 of")
            terminal.send("E")
            terminal.expect("a copy")
            frame_times(terminal, 3)
            terminal.send("\x1b[B" * 5 + "\x18")
            terminal.expect("unsaved")
            began = time.perf_counter()
            terminal.send("\x12")
            terminal.expect("Before:")
            times.append(time.perf_counter() - began)
    row(f"An edit to its first paint, {language}", f"{1000 * min(times):.0f} ms")


def exponential():
    with app("field", "--solver", "all-paths", "--speed", "max", "--play", size=SIZE) as terminal:
        terminal.expect("playing")
        keys = key_times(terminal, ("250k/s", "max"))
        terminal.expect("Stopped at the limit of 10,000,000 steps", patience=120)
        memory = psutil.Process(terminal.process.pid).memory_info().rss / 1e6
        terminal.send("\x1b[D")
        terminal.expect("step 9999999 of")
    row("`all-paths` at full speed to the limit", f"keys in {keys}, {memory:.0f} MB")


def run():
    table("Starting and idling", "Case", "Result")
    minimal = first_paint(lambda: Terminal(sys.executable, "-c", MINIMAL, size=SIZE))
    for name in "classic", "queens", "perfect 2001":
        problem = inputs.file(name) if " " in name else name
        own = first_paint(lambda problem=problem: app(problem, size=SIZE))
        row(
            f"First paint, {name}",
            f"{1000 * own:.0f} ms, {own / minimal:.2f}× a minimal Textual app",
        )
    for language in "python", "java":
        args = "hanoi", "--language", language, "--step", 2
        own = first_paint(lambda args=args: app(*args, size=SIZE), "step 2 of")
        row(f"First paint, hanoi in {language}", f"{1000 * own:.0f} ms")
    paused()
    edited("python")
    edited("java")
    exponential()
    table(
        "Playing",
        "View",
        "Problem",
        "Speed",
        "Frames a second",
        "Longest gap",
        "Key",
        "Key, panning",
    )
    playing("whole", "classic", 60)
    playing("tree", "queens:11", 60, "--all")
    playing("tree", "queens:13", "max", "--all")
    playing("whole tree", "queens:13", "max", "--all", keys="O")
    playing("tree", "winding 2001", "max", "--tree")
    playing("overview", "field 2001", "max", "--solver", "bfs")
    playing("half blocks", "winding 2001", "max", keys="z" * 5)
    playing("glyphs", "winding 2001", "max", keys="z" * 7)
    playing("distances", "field 2001", "max", "--solver", "dijkstra", keys="z" * 8)
    playing("race of four", "perfect 2001", "max", *RACE, command=["race"])
