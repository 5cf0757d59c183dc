"""Each command as a whole process, and how it grows with the maze."""

import shutil
from pathlib import Path

from mazeviz.marking import bugs, templates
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
# A right program in each language, and changes to it, of which the first makes it endless.
PERMUTE = {
    "py": (
        """
def permute(word):
    if len(word) < 2:
        return [word]
    found, i = [], 0
    while i < len(word):
        for rest in permute(word[:i] + word[i + 1:]):
            found.append(word[i] + rest)
        i += 1
    return found
""",
        [("i += 1", "i += 0"), ("[], 0", "[], 1"), ("< 2", "< 3"), ("+ rest", "+ word")],
    ),
    "java": (
        """
class Solution {
    List<String> permute(String word) {
        if (word.length() < 2) return List.of(word);
        List<String> found = new ArrayList<>();
        for (int i = 0; i < word.length(); i++) {
            for (String rest : permute(word.substring(0, i) + word.substring(i + 1)))
                found.add(word.charAt(i) + rest);
        }
        return found;
    }
}
""",
        [
            ("i++) {", "i++) { while (i == 0) {}"),
            ("= 0", "= 1"),
            ("< 2", "< 3"),
            ("+ rest", "+ word"),
        ],
    ),
}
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


def checked(students, suffixes, wrong_every, endless):
    Path("week.toml").write_text(templates()["permutations.toml"].read_text())
    files = []
    for number in range(students):
        suffix = suffixes[number % len(suffixes)]
        source, mistakes = PERMUTE[suffix]
        if number % wrong_every == 0:
            is_endless = number // wrong_every < endless
            source = source.replace(*mistakes[0 if is_endless else 1 + number // wrong_every % 3])
        files.append(Path(f"student{number}.{suffix}"))
        files[-1].write_text(source)
    return command("check", *files, "--assignment", "week.toml")[0]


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
    row("`check` of 300 Python files, a fifth wrong", f"{checked(300, ['py'], 5, 0):.1f} s")
    mixed = checked(30, ["py", "java"], 3, 3)
    row("`check` of 30, half Java, a third wrong, 3 endless", f"{mixed:.1f} s")
    growth()
