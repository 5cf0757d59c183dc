import pytest

from mazeviz import catalog
from mazeviz.ranges import filled, sizes_in


def test_one_range_may_be_written_twice():
    call = 'build("1..9", 2..4, 2..4)'
    assert sizes_in(call) == range(2, 5) and filled(call, 3) == 'build("1..9", 3, 3)'


@pytest.mark.parametrize("text", ["f('1..3')", "1.5..3", "1...3", "a1..3", "../3"])
def test_what_is_no_range(text):
    assert sizes_in(text) is None and filled(text, 7) == text


def test_a_sudokus_dots_are_no_range():
    assert not catalog.growing_part("sudoku:53..7")
