"""What is on the shelf: each program's solvers, its argument and its limits."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

MOST_ITEMS, LARGEST_ITEM, LONGEST_WORD = 64, 999, 16

Given = tuple[int | str | list[int], ...]


class Seeks(Enum):
    VALUE = auto()
    FIRST_SOLUTION = auto()
    ALL_SOLUTIONS = auto()


class ShelfEntry(NamedTuple):
    """The first solver of `word-search` is word_search.py, and a solver `x` is word_search_x.py."""

    summary: str
    example: str  # the argument of a bare name
    takes: str  # the arguments that `read` accepts, in words
    read: Callable[[str], Given]  # raises ValueError for any other
    call: str  # in either language, with {} for each of the arguments
    seeks: Seeks
    solvers: Mapping[str, str]
    mistakes: Mapping[str, str] = {}


def _number(text: str, low: int, high: int) -> int:
    if not low <= int(text) <= high:
        raise ValueError(text)
    return int(text)


def _numbers(*bounds: tuple[int, int]) -> Callable[[str], Given]:
    def read(text: str) -> Given:
        parts = zip(text.split(","), bounds, strict=True)
        return tuple(_number(part, *each) for part, each in parts)

    return read


def _items(text: str) -> list[int]:
    items = [_number(each, 0, LARGEST_ITEM) for each in text.strip("[] ").split(",")]
    if len(items) > MOST_ITEMS:
        raise ValueError(text)
    return items


def _sorted_items_and_key(text: str) -> Given:
    """Given only a length, it seeks the last item, which takes the most calls."""
    if "=" not in text:
        items = list(range(1, _number(text, 1, MOST_ITEMS) + 1))
        return items, items[-1]
    listed, key = text.split("=")
    items = _items(listed)
    if items != sorted(items):
        raise ValueError(text)
    return items, _number(key, 0, LARGEST_ITEM)


def _items_to_sort(text: str) -> Given:
    """Given only a length, it has the numbers up to that, always in the same disorder."""
    if "," in text:
        return (_items(text),)
    return (sorted(range(1, _number(text, 1, MOST_ITEMS) + 1), key=lambda n: n * 41 % 67),)


def _word(text: str) -> Given:
    if not re.fullmatch(f"[A-Za-z]{{1,{LONGEST_WORD}}}", text):
        raise ValueError(text)
    return (text.upper(),)


_LIST = f"a length from 1 to {MOST_ITEMS}, or up to {MOST_ITEMS} numbers from 0 to {LARGEST_ITEM}"

ENTRIES = {
    "factorial": ShelfEntry(
        "factorial:N · a base case and a smaller problem",
        "5",
        "a whole number from 0 to 20",
        _numbers((0, 20)),
        "factorial({})",
        Seeks.VALUE,
        {"plain": "multiplies n by the factorial of n - 1"},
        {"no-base-case": "never stops calling itself"},
    ),
    "fibonacci": ShelfEntry(
        "fibonacci:N · two calls each, and what a memo saves",
        "6",
        "a whole number from 0 to 90",
        _numbers((0, 90)),
        "fib({})",
        Seeks.VALUE,
        {"plain": "works out every call afresh", "memo": "remembers each answer"},
    ),
    "hanoi": ShelfEntry(
        "hanoi:N · move a tower of N discs",
        "3",
        "a number of discs from 1 to 16",
        _numbers((1, 16)),
        "moves({})",
        Seeks.VALUE,
        {"plain": "moves the smaller discs aside, and then back on top"},
    ),
    "binary-search": ShelfEntry(
        "binary-search:N or :2,3,5,8=5 · halve a sorted list",
        "2,3,5,8,13,21,34,55,89=21",
        f"{_LIST} in rising order and one to find",
        _sorted_items_and_key,
        "find({}, {})",
        Seeks.VALUE,
        {"plain": "looks at the middle, and then in one half"},
    ),
    "merge-sort": ShelfEntry(
        "merge-sort:N or :5,2,7,4 · sort each half, then merge",
        "5,2,7,4,8,1,6,3",
        _LIST,
        _items_to_sort,
        "ordered({})",
        Seeks.VALUE,
        {"plain": "sorts each half, and merges the two"},
    ),
    "flood-fill": ShelfEntry(
        "flood-fill:ROW,COL · paint a region of a grid",
        "1,1",
        "a row from 0 to 3 and a column from 0 to 5",
        _numbers((0, 3), (0, 5)),
        "fill({}, {})",
        Seeks.VALUE,
        {"plain": "paints a cell, and then its four neighbours"},
    ),
    "dice": ShelfEntry(
        "dice:N · every roll of N dice",
        "2",
        "a number of dice from 1 to 6",
        _numbers((1, 6)),
        "roll({})",
        Seeks.ALL_SOLUTIONS,
        {"backtrack": "tries each face of each die"},
    ),
    "combinations": ShelfEntry(
        "combinations:N,K · every way to pick K of N",
        "5,2",
        "N and K, each from 1 to 16",
        _numbers((1, 16), (1, 16)),
        "pick(1, {}, {})",
        Seeks.ALL_SOLUTIONS,
        {"backtrack": "picks only items after the last one picked"},
    ),
    "parentheses": ShelfEntry(
        "parentheses:N · every balanced string of N pairs",
        "3",
        "a number of pairs from 1 to 10",
        _numbers((1, 10)),
        'build("", {0}, {0})',
        Seeks.ALL_SOLUTIONS,
        {"backtrack": "closes only a bracket that is open"},
    ),
    "word-search": ShelfEntry(
        "word-search:WORD · spell it through a grid of letters",
        "STACK",
        f"a word of 1 to {LONGEST_WORD} letters, A to Z",
        _word,
        "find({})",
        Seeks.FIRST_SOLUTION,
        {"backtrack": "steps to a neighbour that holds the next letter"},
    ),
    "knights-tour": ShelfEntry(
        "knights-tour:N · visit each square of an N×N board once",
        "5",
        "a whole number from 1 to 6",
        _numbers((1, 6)),
        "solve({})",
        Seeks.FIRST_SOLUTION,
        {"backtrack": "tries the eight jumps clockwise"},
    ),
    "colouring": ShelfEntry(
        "colouring:N · N colours for a graph, no neighbours alike",
        "3",
        "a number of colours from 1 to 5",
        _numbers((1, 5)),
        "paint(0, {})",
        Seeks.FIRST_SOLUTION,
        {"backtrack": "rejects a colour that a neighbour has"},
    ),
}
