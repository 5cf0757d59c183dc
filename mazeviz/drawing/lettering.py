"""A drawing made of characters and box lines, which a terminal or an export then colours."""

from itertools import groupby
from typing import Literal, NamedTuple

from mazeviz.drawing.tiles import text_columns

# Each is a colour of a Theme, but for `active`, which is that of the current cell.
Tone = Literal["text", "quiet", "accent", "keyword", "constant", "good", "bad", "active"]

# By the weight of the line on each side: 0 none, 1 light, 2 heavy. They count in threes.
UP, LEFT, DOWN, RIGHT = 1, 3, 9, 27
BOX_LINES = " ╵╹╴┘┚╸┙┛╷│╿┐┤┦┑┥┩╻╽┃┒┧┨┓┪┫╶└┖─┴┸╾┵┹┌├┞┬┼╀┭┽╃┎┟┠┰╁╂┱╅╉╺┕┗╼┶┺━┷┻┍┝┡┮┾╄┯┿╇┏┢┣┲╆╊┳╈╋"


class Target(NamedTuple):
    """Where a click goes to a step, or opens a fold."""

    x: range
    y: range
    step: int
    fold: int | None = None  # the number of its node


class Lettering:
    """What falls outside it is left out."""

    def __init__(self, width: int, height: int, heading: str = "") -> None:
        self.width, self.height, self.heading = width, height, heading
        self.targets: list[Target] = []
        self._chars = [[" "] * width for _ in range(height)]
        self._tones: list[list[Tone]] = [["quiet"] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, tone: Tone) -> None:
        if 0 <= y < self.height and x < self.width:
            columns = text_columns(text)
            if len(columns) > self.width - x:
                columns = [part if part.isascii() and part else " " for part in columns]
                columns[self.width - x - 1 :] = ["…"]
            self._chars[y][x : x + len(columns)] = columns
            self._tones[y][x : x + len(columns)] = [tone] * len(columns)

    def join(self, x: int, y: int, sides: tuple[int, ...], heavy: bool = False) -> None:
        """Add lines from the middle of a character to some of its sides. Heavy ones stand out."""
        if 0 <= y < self.height and x < self.width:
            lines = BOX_LINES.find(self._chars[y][x])
            if lines >= 0:
                for side in sides:
                    lines += side * max(0, (2 if heavy else 1) - lines // side % 3)
                self._chars[y][x] = BOX_LINES[lines]
            if heavy:
                self._tones[y][x] = "accent"

    def across(self, y: int, one: int, other: int, heavy: bool = False) -> None:
        left, right = min(one, other), min(max(one, other), self.width)
        if left < right:
            self.join(left, y, (RIGHT,), heavy)
            self.join(right, y, (LEFT,), heavy)
        for x in range(left + 1, right):
            self.join(x, y, (LEFT, RIGHT), heavy)

    def down(self, x: int, top: int, bottom: int, heavy: bool = False) -> None:
        if top < bottom:
            self.join(x, top, (DOWN,), heavy)
            self.join(x, bottom, (UP,), heavy)
        for y in range(top + 1, bottom):
            self.join(x, y, (UP, DOWN), heavy)

    def lines(self) -> list[list[tuple[str, Tone]]]:
        """Each line's stretches of one tone."""
        lines = []
        for chars, tones in zip(self._chars, self._tones, strict=True):
            line, x = [], 0
            for tone, stretch in groupby(tones):
                begin, x = x, x + len(list(stretch))
                line.append(("".join(chars[begin:x]), tone))
            lines.append(line)
        return lines

    def __str__(self) -> str:
        return "\n".join("".join(chars).rstrip() for chars in self._chars).rstrip()
