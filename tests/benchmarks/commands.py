"""Each command as a whole process, and how it grows with the maze."""

import shutil
from pathlib import Path

from mazeviz.marking import bugs
from tests.benchmarks import inputs
from tests.benchmarks.measure import process, row, table

ENDLESS = "def solve(grid, start, goal):\n    while True:\n        pass\n"
COMMANDS = [
    "solve {}",
    "solve {} --solver astar --format json",
    "solve {} --solver bfs --format events",
    "compare {}",
    "convert {} -o out.csv --force",
    "convert {} -o out.png --force",
    "export {} --solver bfs -o out.png --force",
    "export {} --solver bfs -o out.gif --force",
    "generate --size {side} --seed 1",
]


def command(*args, repeats=1):
    return process("-m", "mazeviz", *args, repeats=repeats)


def growth():
    names = ["classic", "field 101", "field 633", "field 1001", "perfect 1001", "field 2001"]
    table("Commands", "Command", *names, "633² to 2001²")
    for line in COMMANDS:
        runs = {}
        for name in names:
            words = [
                word.format(inputs.file(name), side=inputs.maze(name).rows) for word in line.split()
            ]
            runs[name] = command(*words)
        small, large = runs["field 633"], runs["field 2001"]
        grown = f"{large[0] / small[0]:.1f}× time, {large[1] / small[1]:.1f}× memory"
        shown = line.replace(" {}", "").replace(" --force", "").replace("{side}", "N")
        row(f"`{shown}`", *(f"{taken:.2f} s" for taken, _ in runs.values()), grown)


def run():
    table("Small jobs", "Job", "Result")
    bare, solve = process("-c", "pass", repeats=20)[0], command("solve", repeats=20)[0]
    row("`solve classic`", f"{1000 * solve:.0f} ms, {solve / bare:.1f}× `python -c pass`")
    for name in "classic", "perfect 201":
        taken, _ = command("export", inputs.file(name), "-o", "out.gif", "--force")
        row(f"GIF of {name}", f"{taken:.1f} s, {Path('out.gif').stat().st_size / 1e6:.2f} MB")
    row("Worksheet of classic", f"{command('export', '-o', 'out.html')[0]:.2f} s")
    samples = list(bugs().values())
    files = [shutil.copy(samples[n % len(samples)], f"student{n}.py") for n in range(30)]
    for name in files[:3]:
        Path(name).write_text(ENDLESS)
    row("`check` of 30 faulty files, 3 endless", f"{command('check', *files)[0]:.1f} s")
    growth()
