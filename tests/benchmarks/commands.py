"""Each command as a whole process, and how it grows with the maze."""

import shutil
from pathlib import Path

from mazeviz.marking import bugs
from tests.benchmarks import inputs
from tests.benchmarks.measure import process, row, table

ENDLESS = "def solve(grid, start, goal):\n    while True:\n        pass\n"
COUNTER = """
def count(n, path):
    for part in (n // 2, n - 1 - n // 2) if n > 1 else ():
        path.append(part)
        count(part, path)
        path.pop()
count(int(input()), [])
"""
COMMANDS = [
    "solve {}",
    "solve {} --solver bfs",
    "solve {} --solver bfs --format events",
    "compare {}",
    "export {} --solver bfs -o out.png --force",
    "generate --size {side} --seed 1",
]
TENFOLD = {  # each with the smaller of its two sizes
    "solve queens:13 --all --max-steps {}": 1_000_000,
    "solve queens:13 --all --max-steps {} --format tree": 1_000_000,
    "export queens:13 --all --max-steps {} --tree -o out.png --force": 1_000_000,
    "trace counter.py --input {} --format json": 50_000,
}


def command(*args, repeats=1):
    return process("-m", "mazeviz", *args, repeats=repeats)


def growth():
    table("Ten times the work", "Command", "Small", "Large", "Time", "Memory")
    Path("counter.py").write_text(COUNTER)
    mazes = [(inputs.file(name), inputs.maze(name).rows) for name in ("field 633", "field 2001")]
    jobs = {line: [line.format(file, side=side) for file, side in mazes] for line in COMMANDS}
    jobs |= {line: [line.format(size), line.format(10 * size)] for line, size in TENFOLD.items()}
    for line, sizes in jobs.items():
        (small, little), (large, much) = (command(*each.split()) for each in sizes)
        shown = line.replace(" --force", "").format("N", side="N")
        growth = f"{large / small:.1f}×", f"{much / little:.1f}×"
        row(f"`{shown}`", f"{small:.2f} s", f"{large:.2f} s", *growth)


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
