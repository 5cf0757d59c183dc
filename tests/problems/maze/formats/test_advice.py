"""Following a refusal's own advice gives the right maze, and so does a file that needs none."""

import re
import shlex

import pytest

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats import Hints, parse
from tests.helpers import CASES, drawn, needs_cases
from tests.problems.maze.formats.test_cases import shortest
from tests.problems.maze.formats.test_pictures import painted, saved

FLAG = r"--(?:wall|start|goal) (?:'[^']+'|(?!ROW)[^\s,.;]+)"


def outcomes(data, flags=()):
    """The maze that each chain of advice ends in, by its flags. Every flag named must help."""
    given = {
        name: [value for flag, value in flags if flag == name] for name in ("--wall", "--goal")
    }
    start = dict(flags).get("--start")
    try:
        maze = parse(data, "m", Hints(tuple(given["--wall"]), start, tuple(given["--goal"]))).maze
    except MazevizError as error:
        found = {}
        for cure in re.findall(rf"{FLAG}(?: {FLAG})*", str(error)):
            words = shlex.split(cure)
            more = [*zip(words[::2], words[1::2], strict=True)]
            assert not set(more) & set(flags), error
            found |= outcomes(data, (*flags, *more))
        return found
    return {" ".join(map(" ".join, flags)): maze}


PATHS = "       \n ##### \n # # # \n ### $ \n       \n"
ADVISED = [
    ("#####\n#D.S#\n#F###", "--start D --goal S", "##### #S.G# #.###"),
    ("#####\n#D.S#\n#####", "--start D --goal S", "##### #S.G# #####"),
    ("#####\n#E.T#\n#####", "--goal T --start E", "##### #S.G# #####"),
    ("#####\n#S-O#\n###|#\n#E-O#", "--wall #", "##### #S..# ###.# #G..#"),
    ("S,R,W\nW,D,W\nD,R,E", "--wall W", "S.# #.# ..G"),
    ("S.#.\n@.#.\n@..G\n##..", "--wall # --wall @", "S.#. #.#. #..G ##.."),
    (PATHS, "--goal $ --wall space", "##### S.... .#.#. ...#G #####"),
    ("01\n11", "--wall 0", None),
]


@pytest.mark.parametrize(("text", "flags", "expected"), ADVISED)
def test_advice_leads_to_the_maze(text, flags, expected):
    found = outcomes(text)
    assert found[flags] == (drawn(expected) if expected else drawn("#. .."))


@pytest.mark.parametrize(("text", "flags", "expected"), ADVISED[:3] + ADVISED[6:7])
def test_half_of_the_advice_is_not_made_up_for_by_a_guess(text, flags, expected):
    assert " ".join(flags.split()[:2]) not in outcomes(text)


def test_a_picture_is_cured_by_the_colours_that_it_has():
    inside = ["#########", "#S..#...#", "#.#...#G#", "#########"]
    rows = ["." * 13] * 2 + [f"..{row}.." for row in inside] + ["." * 13] * 2
    rows = ["#" * 15, *(f"#{row}#" for row in rows), "#" * 15]
    colours = {"#": "black", ".": "white", "S": "red", "G": "lime"}
    image = painted([row.replace("G", ".") for row in rows], (8, 8), colours)
    with pytest.raises(MazevizError, match="--start red --goal ROW,COL"):
        parse(saved(image), "m")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("00000\n11100\n00111\n00001\n00000", "##### S..## ##..G ####. #####"),
        (" - -\n|S|G|\n\n|   |\n - -", "##### #S#G# #.#.# #...# #####"),
        (" --- ---\n| S     |\n ---\n| G     |\n --- ---", "##### #S..# ###.# #G..# #####"),
        ('[[{"isWall": false, "isStart": true}, {"isWall": true}]]', None),
    ],
)
def test_what_needs_no_advice(text, expected):
    hints = Hints() if expected else Hints(goals=("0,1",))
    assert parse(text, "m", hints).maze == drawn(expected or "S#")


def test_once_the_wall_is_named_other_ground_is_open_and_listed():
    assert parse("S,R,W\nW,D,W\nW,R,E", "m", Hints(("W",))).note.startswith("open: D R;")
    costs = parse("2 3 1\n2 0 3\n1 2 0", "m", Hints(("1",)))
    assert costs.maze == drawn("..# ... #..") and costs.note.startswith("open: 0 2 3;")


FIRST = "#S###\n#...#\n###G#\n"


@pytest.mark.parametrize(
    "text",
    [
        FIRST + "\n######\n#S..G#\n######",
        FIRST + "\n" + FIRST.replace("...", ".#.") + "\n" + FIRST,
        f"2\n3 5\n{FIRST}2 3\nS..\n..G",
        f"Maze one\n{FIRST}Maze two\n#S###\n#G..#",
        f"title: One\n{FIRST}title: Two\n{FIRST}",
        "1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n\n1 0 1 1 1\n1 0 1 0 1\n1 1 1 0 1",
        "3 5\n#.###\n#...#\n###.#\n0 1\n2 3\n2 4\n#..#\n#..#\n0 1\n1 1",
        f"maze1 = {FIRST.split()}\nmaze2 = {(FIRST * 2).split()}",
        str([FIRST.split(), (FIRST * 2).split()]),
    ],
)
def test_of_several_mazes_the_first_opens_with_a_note(text):
    reading = parse(text, "m")
    assert (reading.maze.terrain, reading.maze.goals) == (drawn(FIRST).terrain, ((2, 3),))
    assert re.search("several mazes|of 2 arrays", reading.note) and reading.maze.title != "Two"


@pytest.mark.parametrize(
    "text", ["S.#\n..#\n...\n\n#..\n...\n#.G", "001\n000\n\n100\n000\n100\n000"]
)
def test_a_stray_blank_line_parts_no_maze(text):
    assert parse(text, "m").maze.rows == 6


@needs_cases
@pytest.mark.parametrize(
    ("file", "flags", "moves"),
    [
        ("wide-exit.csv", "", 5),
        ("depart-sortie.txt", "--start D --goal S", 3),
        ("no-posts.txt", "", 12),
        ("hash-is-path.txt", "--goal $ --wall space", 9),
        ("wall-objects.json", "", 2),
        ("two-open-symbols.txt", "--wall #", 10),
        ("terrain.csv", "--wall W", 4),
        ("two-mazes.dat", "", 2),
        ("two-mazes-blank.txt", "", 4),
    ],
)
def test_the_shared_files(file, flags, moves):
    assert shortest(outcomes((CASES / "more-files" / file).read_bytes())[flags]) == str(moves)
