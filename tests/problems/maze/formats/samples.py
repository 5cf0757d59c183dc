"""One maze, as different people and programs would write it."""

import json

from mazeviz.problems.maze.formats import Hints
from tests.helpers import drawn

ROWS = ["#######", "#S..#.#", "###.#.#", "#.....#", "#.###.#", "#...#G#", "#######"]
MAZE = drawn(" ".join(ROWS))


def redrawn(symbols, separator=""):
    """The rows with other symbols for wall, corridor, start and goal."""
    table = dict(zip("#.SG", symbols, strict=True))
    return [separator.join(table[cell] for cell in row) for row in ROWS]


def lines(rows, form="{}"):
    return "".join(form.format(row) + "\n" for row in rows)


DIGITS = [[int(cell) for cell in row] for row in redrawn("1023")]
COMMAS = redrawn("1023", ", ")
FENCE = """\
+---+---+---+
| S     |   |
+---+   +   +
|           |
+   +---+   +
|       | G |
+---+---+---+
"""
PYAMAZE = """\
  cell  ,E,W,N,S
"(1, 1)",1,0,0,0
"(2, 1)",1,0,0,1
"(3, 1)",1,0,1,0
"(1, 2)",0,1,0,1
"(2, 2)",1,1,1,0
"(3, 2)",0,1,0,0
"(1, 3)",0,0,0,1
"(2, 3)",0,1,1,1
"(3, 3)",0,0,1,0
"""
MAP = "type octile\nheight 7\nwidth 7\nmap\n" + lines(redrawn("@.GS"))

LINE_BASED = {
    "ours": lines(ROWS),
    "digits": lines(redrawn("1023")),
    "digits, 0 wall": lines(redrawn("0111", " ")),
    "spaced digits": lines(redrawn("1000", " ")),
    "aligned digits": lines(redrawn(["  1", "  0", "  2", "  3"], " ")),
    "tabs": lines(redrawn("10SF", "\t")),
    "csv": lines(redrawn("1023", ",")),
    "semicolons": lines(redrawn("1023", ";")),
    "bars": lines(redrawn("1023", " | ")),
    "quoted csv": lines(redrawn(['"1"', '"0"', '"S"', '"E"'], ",")),
    "blank cells": lines(redrawn(["X", "", "S", "E"], ",")),
    "savetxt": lines(redrawn([f"{digit:.18e}" for digit in (1, 0, 0, 0)], " ")),
    "minus one": lines(redrawn(["-1", "0", "0", "0"], " ")),
    "booleans": lines(redrawn(["True", "False", "False", "False"], ",")),
    "pandas": ",0,1,2,3,4,5,6\n"
    + lines(f"{n},{row}" for n, row in enumerate(redrawn("1023", ","))),
    "pandas, no index": "0,1,2,3,4,5,6\n" + lines(redrawn("1023", ",")),
    "pandas, printed": "   0  1  2  3  4  5  6\n"
    + lines(f"{n}  {row}" for n, row in enumerate(redrawn("1023", "  "))),
    "R": '"","V1","V2","V3","V4","V5","V6","V7"\n'
    + lines(f'"{n}",{row}' for n, row in enumerate(redrawn("1023", ","), 1)),
    "cs50": lines(redrawn("# AB")),
    "blocks": lines(redrawn("█ AB")),
    "spread out": lines(redrawn("# SE", " ")),
    "spaced": lines(redrawn("#.SG", " ")),
    "x and o": lines(redrawn("XOAB")),
    "lower case": lines(redrawn("x.se")),
    "stars": lines(redrawn("* SF")),
    "ones and spaces": lines(redrawn("1 SE")),
    "w and c": lines(redrawn("wccc", " ")),
    "w and p": lines(redrawn("WPSE")),
    "emoji": lines(redrawn("⬛⬜SG")),
    "pacman": lines(redrawn("% P.")),
    "pacman, dashes": lines(redrawn("%-P.")),
    "cs106b": lines(redrawn("@---")),
    "runestone": lines(redrawn("+ S ")),
    "fence": FENCE,
    "micromouse": FENCE.replace("+", "o"),
    "airy fence": FENCE.replace("---", " - "),
    "narrow fence": "+-+-+-+\n|   | |\n+-+ + +\n|     |\n+ +-+ +\n|   | |\n+-+-+-+\n",
    "box fence": "┌─────┬──┐\n│S    │  │\n├──╴  ╵  │\n│        │\n"
    "│  ╶──┐  │\n│     │ G│\n└─────┴──┘\n",
    "tall fence": lines(
        line if "+" in line else f"{line}\n{line.replace('S', ' ').replace('G', ' ')}"
        for line in FENCE.splitlines()
    ),
    "pyamaze": PYAMAZE,
    "pyamaze, rearranged": "S;N;W;E;cell;by\n"
    + lines(f"{';'.join(row[:7:-2])};{row[:8]};Ann" for row in PYAMAZE.splitlines()[1:]),
    "map": MAP,
    "quoted rows": lines(redrawn("# SG"), '"{}",'),
    "triple quotes": 'maze = """\n' + lines(redrawn("# SG")) + '"""\n',
}

LITERALS = {
    "json": json.dumps(DIGITS),
    "indented json": json.dumps({"maze": DIGITS, "rows": 7}, indent=2),
    "json endpoints": json.dumps(
        {
            "start": [1, 1],
            "end": {"x": 5, "y": 5},
            "grid": [[*map(int, r)] for r in redrawn("1000")],
        }
    ),
    "json with a path": json.dumps({"path": [[1, 1]] * 40, "data": DIGITS}),
    "json strings": json.dumps({"name": "a [b", "layout": redrawn("█ SE")}),
    "json characters": json.dumps([list(row) for row in redrawn("█ SE")]),
    "json booleans": json.dumps([[cell == "#" for cell in row] for row in ROWS]),
    "python": "# It's a maze (7 by 7)\nmaze = [\n" + lines(COMMAS, "    [{}],  # a row") + "]\n",
    "python tuples": "MAZE = (\n" + lines(COMMAS, "    ({}),") + ")\n",
    "python characters": f"grid = {[list(row) for row in redrawn('# SE')]}",
    "python strings": "grid = [\n" + lines(redrawn("# SE"), "    '{}',  # it's a row") + "]",
    "python lists of strings": "grid = [\n" + lines(redrawn("# SE"), '    list("{}"),') + "]",
    "python program": f"import sys\nmoves = [(0, 1), (1, 0)]\nm = {DIGITS}\nprint(m[0][1])\n",
    "printed rows": lines(DIGITS),
    "numpy": f"maze = np.array({DIGITS}, dtype=np.uint8)",
    "printed numpy": "[" + lines(redrawn(["1.", "0.", "2.", "3."], " "), " [{}]").strip() + "]",
    "java": "private byte[][] grid = {\n" + lines(COMMAS, "\t{{{}}}, // row") + "};",
    "java new": "int[][] maze = new int[][] {\n" + lines(COMMAS, "new int[] {{{}}},") + "};",
    "java characters": "char[][] maze = {\n" + lines(ROWS, '"{}".toCharArray(),') + "};",
    "java printed": "[" + ", ".join(f"[{row}]" for row in redrawn("#.SG", ", ")) + "]",
    "c": "#define N 7\n/* the maze */\nint maze[N][N] = {\n" + lines(COMMAS, "{{ {} }},") + "};",
    "c strings": "char maze[7][8] = {\n" + lines(redrawn("* SE"), '  "{}",') + "};",
}
TEXTS = LINE_BASED | LITERALS


def hinted(wall=None, start=None, goals=()):
    return Hints(() if wall is None else (wall,), start, goals)
