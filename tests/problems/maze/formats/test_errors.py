"""Bad input gives one line with the file, the place and the cure."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats import Hints, dumps, parse
from mazeviz.problems.maze.formats.readers import MAX_BYTES
from tests.problems.maze.formats.samples import FENCE, MAP, PYAMAZE, TEXTS, hinted

BAD = [
    ("S.#\n.?.\n..G", "line 2, column 2: unknown symbol '?'"),
    ("S.?\n..G", "line 1, column 3: unknown symbol '?'"),
    ("S.cuk.#\n#.....G", "line 1, column 3: unknown symbols 'c' at (0,2), 'u' at (0,3), 'k'"),
    ("S.#\n.@.\n#.G", "line 2, column 2: unknown symbol '@'"),
    ("\n  0 1 0\n  0 7 0\n  1 0 0", "line 3, column 5: unknown symbol '7'"),
    ("0 0 0\n0 0 9", "line 2, column 5: unknown symbol '9'"),
    ("NaN,1,0\n0,1,0\n0,0,0", "line 1, column 1: unknown symbol 'NaN'"),
    ("0,1,0\n0,1,0\n0,0,#DIV/0!", "line 3, column 5: unknown symbol '#DIV/0!'"),
    ("0,1,0\n0,,0\n0,0,0", "line 2, column 3: the cell at (1,1) is blank"),
    ("0,0,0\n0,,0\n0,0,0", "line 2, column 3: the cell at (1,1) is blank"),
    ("3 3\n0 1\n0 1 0\n0 0 0", "line 2, column 4: this row has 2 cells"),
    ("2 4\n010\n0100\n0000", "line 2, column 4: this row has 3 cells"),
    ("┌─┬─┐\n├─┘ │\n└───┘", "line 2, column 1: expected a line of cells"),
    ("0 1 0\n0 1\n0 0 0", "line 2, column 4: this row has 2 cells where others have 3"),
    ("0 1\n0 1 0\n0 0 0", "line 1, column 4: this row has 2 cells"),
    ("0 1 0\n0 1 0 0\n0 0 0 0", "line 1, column 6: this row has 3 cells"),
    ("010\n0100\n0000", "line 1, column 4: this row has 3 cells"),
    ("101\n0100\n0000", "line 1, column 4: this row has 3 cells"),
    ("0 1 0\n0 1 0\n0 0", "line 3, column 4: this row has 2 cells"),
    ("1 1 1\n1 1\n1 1 1", "line 2, column 4: this row has 2 cells"),
    ("S..#\n.#.\n...G", "line 2, column 4: this row has 3 cells"),
    ("[[0, 1, 0],\n [0, 1],\n [0, 0, 0]]", "line 2, column 7: this row has 2 cells"),
    ("[[0, 1], [], [0, 0]]", "line 1"),
    ("[[0, 1],\n [0, 0]", "line 1, column 1: this bracket is never closed"),
    ("[[0] * 5 for _ in range(5)]", "line 1, column 6: expected a row"),
    ("[[0, 1], ..., [0, 0]]", "line 1, column 10: expected a row"),
    ("[[0, null], [0, 0]]", "line 1, column 6: unknown symbol 'null'"),
    ('{"width": 3}', "not a layout"),
    ("[]", "not a layout"),
    ('{"width": 5, "walls": [[0, 1], [1, 1], [1, 0]]}', "not a layout"),
    ("0 1 0 # first\n0 0 0\n1 1 0", "line 1, column 7: this row has 5 cells"),
    ("#S### <- start\n#...#\n###G#", "line 1, column 6: this row has 14 cells"),
    ("SFFF\nFHFH\nFFFH\nHFFG", "--wall F or --wall H"),
    ("S.\nSG", "line 2, column 1: there are two starts"),
    ("start: 0,1\nS.\n.G", "two starts"),
    ("goal: 2,0\nS.\n..", "line 1, column 7: the goal (2,0) is outside the 2×2 maze"),
    ("start: here\n..\n..", "line 1, column 8: no cell holds 'here'"),
    ("S.G\n...\nsecond maze\nS.G", "line 3"),
    (FENCE.replace("|           |", "|    |      |"), "line 4, column 6: this wall is not in line"),
    (FENCE[:-14], "line 6, column 1: the fence has no bottom"),
    (MAP[:-8], "the map is 6×7, but its header says otherwise"),
    (PYAMAZE.replace('"(2, 2)",1,1,1,0\n', ""), "cell (2, 2) is missing"),
    (
        PYAMAZE.replace('2)",1,1,1,0', '2)",1,0,1,0'),
        "cell (2, 2) and a neighbour",
    ),
    (PYAMAZE.replace('2)",1,1,1,0', '2)",1,1'), "line 6, column 2: expected a line"),
    (b"", "empty"),
    (" \r\n\n", "empty"),
    (b"PK\3\4\0\0", "binary"),
    (b"\x89PNG\r\n\x1a\nxx", "damaged"),
    ("title: Nothing", "not a layout"),
]
TOO_BIG = {
    "rows": lambda: "0\n" * 4097,
    "columns": lambda: "#" * 4097,
    "csv rows": lambda: "0,0\n" * 4097,
    "csv columns": lambda: "0," * 4097,
    "ragged": lambda: "A B\n" + "#" * 4097,
    "json rows": lambda: str([[0]] * 4097),
    "json columns": lambda: str([[0] * 4097]),
    "one line": lambda: "0" * 1_000_000,
    "fence": lambda: "+-+\n| |\n" * 2048 + "+-+",
    "pyamaze": lambda: PYAMAZE + '"(2048, 1)",0,0,0,0',
}


def refusal(data, **hints):
    with pytest.raises(MazevizError) as error:
        parse(data, "m.txt", hinted(**hints))
    assert str(error.value).startswith("m.txt: ")
    assert str(error.value).isprintable()
    return str(error.value)


@pytest.mark.parametrize(("data", "expected"), BAD)
def test_error_names_the_place_and_the_cause(data, expected):
    assert expected in refusal(data)


@pytest.mark.parametrize(
    "text",
    [
        *"hello go box a ok I 42 3.14 e.g. ??? maze.txt /home/ann/maze C:\\maze 你好 BOX".split(),
        "Please solve this maze.\nIt is a hard one (really).",
        "hi\nho",
        "print('hello')",
        "(see above)",
        "https://example.com/a?b=[1]",
    ],
)
def test_stray_text_is_not_a_maze(text):
    assert "either" not in refusal(text)


def test_bad_flags():
    assert "--start 5,0: the start (5,0) is outside" in refusal("S.G", start="5,0")
    assert "--goal -1,0: the goal (-1,0) is outside" in refusal("S.G", goals=("-1,0",))
    assert "no cell holds 'q'" in refusal("S.G", goals=("q",))
    assert "Use --wall 0 or 1" in refusal("01\n00", wall="#")


@pytest.mark.parametrize("kind", TOO_BIG)
def test_over_the_size_limit(kind):
    assert "4096" in refusal(TOO_BIG[kind]())


def test_other_limits():
    assert "128 MB" in refusal(bytes(MAX_BYTES + 1))
    assert "nested too deeply" in refusal("[" * 100_000 + "0" + "]" * 100_000)


def test_at_the_size_limit():
    assert parse("0\n" * 4096, "m").maze.size == "4096×1"
    assert parse("0," * 4096, "m").maze.size == "1×4096"
    assert parse("\n" * 1_000_000 + "S.G", "m").maze.size == "1×3"


SCRAPS = [*"01 23#.SGAB%P+-|o,;\t\n\n[]{}()\"'\\:~x█\x1b", "title:", "start: 0,0", "wall:", "//"]
scraps = st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join)
flag = st.none() | st.sampled_from(["0", "1", "#", " ", "", "S", "0,0", "9,9", "~"])
hints = st.just(Hints()) | st.builds(hinted, flag, flag, st.tuples() | st.tuples(scraps))


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(sorted(TEXTS.values())))
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(scraps)[:4] + text[start + draw(st.integers(0, 20)) :]


@settings(max_examples=600)
@given(st.binary() | st.text() | scraps | damaged(), hints)
def test_a_maze_or_a_clean_error(data, hints):
    try:
        reading = parse(data, "m", hints)
    except MazevizError as error:
        assert str(error).isprintable()
    else:
        assert parse(dumps(reading.maze), "m").maze == reading.maze
        assert reading.swapped().swapped() == reading
