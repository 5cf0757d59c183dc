"""Every kind of text reads as the same maze, however it was saved."""

import re
from dataclasses import replace

import pytest

from mazeviz.problems.maze.formats import parse
from tests.helpers import drawn
from tests.problems.maze.formats.samples import LINE_BASED, MAZE, TEXTS

SAVED = {
    "clean": lambda text: text,
    "windows": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no last line end": lambda text: text.rstrip("\n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "lines of spaces": lambda text: "  \n" + text.replace("\n", "\n  \n", 2) + " \n",
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "indented by tabs": lambda text: "\t" + text.replace("\n", "\n\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "titles": lambda text: "Maze 3 (hard)\nMade by Ann, 2024-05-01\n\n" + text,
    "legacy title": lambda text: "迷宫一\n".encode("gbk") + text.encode(),
    "code fence": lambda text: f"```text\n{text}\n```\n",
}
AROUND_A_GRID = {
    "size": lambda text: "7 7\n" + text,
    "headers": lambda text: "7\n1 1\n5,5\n" + text,
    "title and size": lambda text: "Level 2\n7x7\n" + text,
    "footer": lambda text: text + "\nGood luck!\n",
}


@pytest.mark.parametrize("kind", TEXTS)
def test_kind_reads_the_same_however_it_is_saved(kind):
    expected = replace(MAZE, start=(5, 5), goals=((1, 1),)) if "pyamaze" in kind else MAZE
    for how, save in SAVED.items():
        assert parse(save(TEXTS[kind]), how).maze == expected, how


@pytest.mark.parametrize(
    "kind", sorted(LINE_BASED.keys() - {"map", "pyamaze", "pyamaze, rearranged"})
)
def test_lines_around_a_grid_are_skipped_and_reported(kind):
    for how, save in AROUND_A_GRID.items():
        text = save(TEXTS[kind])
        reading = parse(text.replace("1 1\n5,5", "0 0\n2,2") if "fence" in kind else text, how)
        assert reading.maze == MAZE, how
        assert re.search("header line|text line", reading.note)


@pytest.mark.parametrize("kind", ["csv", "blank cells", "pandas", "digits", "spaced digits"])
def test_what_spreadsheets_add(kind):
    assert parse(TEXTS[kind].replace("\n", ",\n") + ",,,,,,,\n", "m").maze == MAZE
    assert parse("sep=,\nMy maze,,,,,,\n,,,,,,\n" + TEXTS[kind], "m").maze == MAZE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("##B#\n#\nA###", "##G# #... S###"),
        (" #B\n # \nA  ", ".#G .#. S.."),
        ("A#B\n   \n###", "S#G ... ###"),
        ("S.#\t\t\n#.G", "S.# #.G"),
        ("A B", "S.G"),
        ("A # #\n#   B", "S.#.# #...G"),
        ("%%%%%\n%PGo%\n%. .%\n%%%%%", "##### #S..# #G.G# #####"),
        ("%%%%\n%SG%\n%%%%", "#### #SG# ####"),
        ("#####\n#S .#\n#..G#\n#####", "##### #S..# #..G# #####"),
        ("Sc#\n#cG", "S.# #.G"),
        ("10\n" + "0000000000\n" * 10, " ".join(["." * 10] * 10)),
        ("0 1 0 0", ".#.."),
        ("2 3", "SG"),
        ("3 3\n010\n000\n110", ".#. ... ##."),
        ("0\t1\t0\n0 0 0", ".#. ..."),
        (",0.0,1.0\n0.0,0.0,1.0\n1.0,0.0,0.0", ".# .."),
        ("%%%%%\n%PG %\n%%%%%", "##### #S.G# #####"),
        ('{"maze": [[0, 1], [0, 0]], "start": {"row": 1, "col": 0}, "goal": "0,0"}', "G# S."),
        ("0\n1\n0", ". # ."),
        ("0,1\n0,0", ".# .."),
        ("0,1,2\n3,0,0", ".#S G.."),
        ("[0, 1, 0]", ".#."),
        ("+ +-+\n|   |\n+-+ +", "#S### #...# ###G#"),
        ("+--+--+\nS     |\n+--+ E+", "##### S...# ###G#"),
        ("+-+-+\n\n+ + +\n|   |\n+-+-+", "##### S...G #.#.# #...# #####"),
        ("height 2\nwidth 3\nmap\nT.W\nSGO", "#S# .G#"),
    ],
)
def test_small_cases(text, expected):
    assert parse(text, "m").maze == drawn(expected)


def test_colour_codes_from_a_terminal_are_dropped():
    assert parse("\x1b[1;32mS\x1b[0m.#\n..G", "saved.txt").maze == drawn("S.# ..G")
