"""Whatever could be part of the maze is used, or refused with the flag that cures it."""

import json

import pytest

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats import Hints, load, parse
from tests.helpers import drawn
from tests.problems.maze.formats.samples import MAZE, ROWS, lines, redrawn

ARRAY = "maze = [[0,0,0,1],[1,1,0,1],[0,0,0,0]]\n"
DIGITS = "0 0 0 1\n1 1 0 1\n0 0 0 0\n"
SQUARE = "....\n.##.\n....\n....\n"


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "picture",
    [
        "S.... ..... ....# ..#.. ....G",
        "S#G .#. ...",
        "... .#. S#G",
        ".... .S#. .#G. ....",
        "S.. .#. ..G",
        "S#.. ##.. #... ...G",
        "S... .... ...G",
        "##.S. ##... #.... G....",
    ],
)
@pytest.mark.parametrize("symbols", ["1SG", "XSE", "123", "#AB", "WSF"])
def test_a_spreadsheet_keeps_its_blank_rows_and_columns(picture, separator, symbols):
    written = dict(zip("#SG.", [*symbols, ""], strict=True))
    text = lines(separator.join(written[cell] for cell in row) for row in picture.split())
    assert parse(text, "m").maze == drawn(picture)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sxxe\noxxo\noooo", "S##G .##. ...."),
        ("oooo\noxxo\nsxxe", ".... .##. S##G"),
        ("sxoe\noxox\nooox", "S#.G .#.# ...#"),
        ("wscw\nwwcw\nwecw", "#S.# ##.# #G.#"),
        ("11111\n    1\n1 1 1\n1 1  \n11111", "##### S...# #.#.# #.#.G #####"),
        ("1 1 1 1 1\n1 S   E 1\n1 1 1 1 1", "##### #S.G# #####"),
        ("#######\nS+++# #\n# #+++E\n#######", "####### S...#.# #.#...G #######"),
        (" 111  1\n 11E1S \n111  11", ".###..# .##G#S. ###..##"),
        ("4 3\nB##\n# #\n# A\n###", "G## #.# #.S ###"),
        ("PPS\nPPP\nPPP\nEWP", "..S ... ... G#."),
        ('"S","1","G"\n"","1",""\n"","",""', "S#G .#. ..."),
        ('"   "\n"S#G"', "... S#G"),
        ("Week 3,,\n,,\nS,1,G\n,1,\n,,", "S#G .#. ..."),
        ("(3,4)\n(2,0)\n(0,0)\n[0,0,0,1]\n[1,1,0,1]\n[0,0,0,0]", "G..# ##.# S..."),
        ("[0,1],[0,0]", ".# .."),
        ('[{"row": "S.#"}, {"row": "#.G"}]', "S.# #.G"),
        ('{"rows": [{"id": 0, "cells": [2,0,1]}, {"id": 1, "cells": [1,0,3]}]}', "S.# #.G"),
    ],
)
def test_every_row_is_read(text, expected):
    assert parse(text, "m").maze == drawn(expected)


@pytest.mark.parametrize(
    "text",
    [
        "3 4\n2 0\n0 1\n" + DIGITS,
        "4 3\n0 2\n1 0\n" + DIGITS,
        "2 0\n0 1\n" + DIGITS,
        "0,2\n1,0\n" + DIGITS.replace("0 0 0 1", "0 0 1 1").replace("1 1 0 1", "1 0 0 1"),
        "3\n4\n2\n0\n0\n1\n" + DIGITS,
        "3 4 2 0 0 1\n" + DIGITS,
        "3 4\n" + DIGITS + "2 0\n0 1\n",
        "3 4\n2 0\n0 1\n" + ARRAY,
        "Entry: (2, 0)\nTarget: (0, 1)\n" + DIGITS,
        "start 2 0\nfinish 0 1\n" + DIGITS,
        DIGITS + "Start point: 2,0\nEnd point: 0,1\n",
        'maze = """\n' + DIGITS + '"""\nstart = (2, 0)\ngoal = (0, 1)',
        ARRAY + "start, end = (2, 0), (0, 1)",
        ARRAY + "start = 2, 0  # here\nend = 0, 1\n# end = 1, 2",
        ARRAY + "start: tuple[int, int] = (2, 0); goal: Cell = (0, 1)",
        ARRAY + "START_POS = [2, 0]\nEXIT_POS = [0, 1]",
        ARRAY + "start_row, start_col = 2, 0\nend_row = 0\nend_col = 1",
        ARRAY + "int startX = 0, startY = 2, endX = 1, endY = 0;",
        ARRAY + "int startX = 2, startY = 0, endX = 0, endY = 1; if (maze[x][y] == 0) {}",
        ARRAY + "int[] src = new int[]{2, 0};\nPoint dest = new Point(0, 1);",
        ARRAY + "int start[2] = {2, 0}, target[2] = {0, 1};",
        ARRAY + "solve(maze, start=(2, 0), goal=Cell(col=1, row=0))",
        ARRAY + "sr, sc, er, ec = 2, 0, 0, 1",
        ARRAY + "self.start = (2, 0)\nself.goal = (0, 1)\nend = goal\nmid = (n // 2)",
        ARRAY + "start = time.time()\nstart = (2, 0)\ngoal = (0, 1)\nprint(1, end='1')",
        '{"entrance": {"y": 2, "x": 0}, "exit": {"x": 1, "y": 0}, "g": ' + ARRAY[7:] + "}",
        '{"startRow": 2, "startCol": 0, "endRow": 0, "endCol": 1, "g": ' + ARRAY[7:] + "}",
    ],
)
def test_stated_endpoints_are_used(text):
    maze = parse(text, "m", Hints(("1",))).maze
    assert (maze.size, maze.start, maze.goals) == ("3×4", (2, 0), ((0, 1),))


def test_pairs_that_fit_only_as_x_and_y():
    assert parse(ARRAY + "start = (0, 0)\nend = (3, 2)", "m").maze.goals == ((2, 3),)


@pytest.mark.parametrize(
    ("text", "expected", "cure"),
    [
        ("0 1\n3 2\n" + SQUARE, "both as row,col and as x,y.*--start", Hints((), "0,1", ("3,2",))),
        ("4 4\n1 1\n0 0\n" + SQUARE, "cannot place.*--start", Hints((), "0,1")),
        (ARRAY + "goal = (rows - 1, cols - 1)", "`goal`.*--goal", Hints(goals=("2,3",))),
        (ARRAY + "goal = (0, 1)\ngoal = (2, 1)", "`goal`.*--goal", Hints(goals=("2,3",))),
        (ARRAY + "goal = (0, 1)\ngoal = (n - 1, 1)", "`goal`.*--goal", Hints(goals=("2,3",))),
        (ARRAY + "start_row = 2", "`start_row`.*--start", Hints(start="2,0")),
        (ARRAY + "entry = find(maze)", "`entry`.*--start", Hints(start="2,0")),
        (ARRAY + 'start = "top left"', "`start`.*--start", Hints(start="2,0")),
        ("S.E\n#.G", "E or G.*--goal", Hints(goals=("G",))),
        ("S#\n##", "--goal", Hints(goals=("0,0",))),
        ("4 4 4\n1 0 1\n1 1 7\n0 0 0", "'4' at .0,0., '7' at .2,2.", Hints(("4", "7", "1"))),
        ("Start,0,1\n1,0,1\n1,0,End", "'Start'.*'End'", Hints((), "start", ("end",))),
    ],
)
def test_a_refusal_names_the_flag_that_cures_it(text, expected, cure):
    with pytest.raises(MazevizError, match=expected):
        parse(text, "m")
    assert parse(text, "m", cure).maze.goals


def test_a_marker_makes_up_for_a_formula():
    text = f"maze = {ROWS}\nstart = find(maze, 'S')\ngoal = find(maze, 'G')"
    assert parse(text, "m").maze == MAZE


@pytest.mark.parametrize(
    ("text", "hints", "expected"),
    [
        ("S..\n...\n..#", Hints(), "S.. ... .G#"),
        ("#..\n...\n..G", Hints(), "#S. ... ..G"),
        ("#..\n...\n...", Hints(goals=("2,2",)), "#S. ... ..G"),
        ("#E#\n#.#\n#S#", Hints(start="E"), "#S# #.# #G#"),
        ("2 0 1\n1 0 3", Hints(start="1,2"), "G.# #.S"),
        ("2 0 1\n1 0 0", Hints(goals=("0,0",)), "G.# #.S"),
        ("##S##\n#....\n#.###\n#.###", Hints(), "##S## #...G #.### #G###"),
    ],
)
def test_a_guess_avoids_walls_and_the_other_endpoint(text, hints, expected):
    assert parse(text, "m", hints).maze == drawn(expected)


def test_a_bare_matrix_keeps_a_wall_in_its_corner():
    assert parse("1 0 0\n1 1 0\n0 1 0", "m", Hints(("0",))).maze == drawn(".## ..# #.#")


def test_joined_blocks_are_mentioned():
    assert "joined 2 blocks" in parse("S.#\n..#\n\n#.G", "m").note


SIDES = [(-1, 0), (0, 1), (1, 0), (0, -1)]
WALLS = [[[ROWS[r + dr][c + dc] == "#" for dr, dc in SIDES] for c in (1, 3, 5)] for r in (1, 3, 5)]
SUMS = [[sum(2**at for at in range(4) if cell[at]) for cell in row] for row in WALLS]
HEX = lines("".join(f"{cell:X}" for cell in row) for row in SUMS)


def objects(names, meaning=bool):
    return [[dict(zip(names, map(meaning, cell), strict=True)) for cell in row] for row in WALLS]


COMPASS = objects(["north", "east", "south", "west"])
CELLS = {
    "hex": HEX,
    "hex, small letters": HEX.lower(),
    "decimal": lines(" ".join(map(str, row)) for row in SUMS),
    "array of sums": json.dumps(SUMS),
    "compass": json.dumps({"maze": COMPASS}, indent=1),
    "open sides": json.dumps(objects("NESW", lambda wall: int(not wall))),
    "python": str(objects(["top_wall", "right_wall", "bottom_wall", "left_wall"])),
    "nested": json.dumps([[{"walls": cell} for cell in row] for row in COMPASS]),
    "x is the row": json.dumps(
        [{"x": x, "y": y, **COMPASS[x][y]} for x in range(3) for y in range(3)]
    ),
    "by columns": json.dumps([*zip(*COMPASS, strict=True)]),
    "one list": json.dumps(
        [{"x": x, "y": y, **COMPASS[y][x]} for x in range(3) for y in (2, 1, 0)]
    ),
}


@pytest.mark.parametrize("kind", CELLS)
def test_walls_given_for_each_cell(kind):
    assert parse(CELLS[kind], "m").maze == MAZE


@pytest.mark.parametrize("ending", ["\n2,0\n0,1\n", "\n2,0\n0,1\nSWW\n", "Entry: 2,0\nExit: 0,1"])
def test_hex_digits_end_with_x_and_y(ending):
    maze = parse(HEX + ending, "m").maze
    assert (maze.terrain, maze.start, maze.goals) == (MAZE.terrain, (1, 5), ((3, 1),))


@pytest.mark.parametrize(
    "text",
    [
        " _ _ _\n|_  | |\n|_ _ _|",
        "1: 2 3\n2: 1\n3: 1 4 5\n4: 3\n5: 3 6\n6: 5 7 8 9",
        "9\n" + lines(f"{n} {n + 1}" for n in range(20)),
        "3 3\n1 1\n0 2",
        "1,1\n1,2\n2,1",
        "3,4\n" + "1,0,0,1\n" * 3 + "1,2\n5,8\n" + "1,0,0,0,1,0,0,1\n" * 5,
        "0 1 0 0 N E S W\n0 0 1 0 N E S W",
        "[[4, 4], [0, 1], [3, 2]]",
        "import os\nfor name in os.listdir():\n    print(name)\n",
    ],
)
def test_a_layout_that_is_not_read_says_so(text):
    with pytest.raises(MazevizError, match="not a layout"):
        parse(text, "m")


def test_a_program_is_read_but_never_run(tmp_path):
    program = tmp_path / "walk.py"
    program.write_text(f"raise SystemExit\nmaze = {redrawn('# SE')}")
    assert load(program).maze == MAZE
    assert "`mazeviz trace FILE` runs it" in load(program).note
    program.write_text("def solve(grid, start, goal):\n    return []")
    with pytest.raises(MazevizError, match=r"mazeviz trace FILE.*--code"):
        load(program)


def test_wide_text_is_refused_before_it_is_all_decoded():
    with pytest.raises(MazevizError, match="limited to 34,000,000 characters"):
        parse("😀".encode() + b"0" * 35_000_000, "m")
