"""A 9×9 Sudoku. A square is row * 9 + column, and a choice is square * 9 + digit - 1."""

import pathlib
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from mazeviz.drawing.picture import CellPicture, Key, Picture, Position, Shape, Square, State
from mazeviz.engine.events import FOUND, RECORD, TRY, UNDO, Choice, Events
from mazeviz.engine.recursion import Recursive, recurse
from mazeviz.problems import sudoku_reader
from mazeviz.problems.puzzle import Objection, Path, Puzzle, Scene, Solver
from mazeviz.problems.sudoku_reader import UNIT_NAMES, UNITS
from mazeviz.text import count

EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

CHOICES = [range(square * 9, square * 9 + 9) for square in range(81)]
BITS = [1 << choice % 9 for choice in range(81 * 9)]  # each choice's digit, as one of nine bits
LEGAL = [9 - barred.bit_count() for barred in range(1 << 9)]  # how many digits those bits leave


class Board:
    """The digits that each row, column and box holds, as nine bits."""

    def __init__(self, givens: Sequence[int]) -> None:
        self.held = [0] * 27
        for square, digit in enumerate(givens):
            if digit:
                self.flip(square * 9 + digit - 1)

    def flip(self, choice: Choice) -> None:
        """Write a digit, or rub it out."""
        for unit in UNITS[choice // 9]:
            self.held[unit] ^= BITS[choice]

    def barred(self, square: int) -> int:
        row, col, box = UNITS[square]
        return self.held[row] | self.held[col] | self.held[box]

    def fewest(self, squares: list[int]) -> int:
        """The index of the first square with the fewest legal digits."""
        held, units = self.held, map(UNITS.__getitem__, squares)
        legal = [LEGAL[held[row] | held[col] | held[box]] for row, col, box in units]
        return legal.index(min(legal))


def backtrack(puzzle: "Sudoku") -> Events:
    board, guesses = Board(puzzle.givens), list[Choice]()

    def solve(empty: list[int]) -> Recursive:
        if not empty:
            yield FOUND, guesses[:]
            return not puzzle.seeks_all
        square, others = empty[0], empty[1:]
        barred = board.barred(square)
        for choice in CHOICES[square]:
            yield TRY, choice
            if BITS[choice] & barred:
                continue
            board.flip(choice)
            guesses.append(choice)
            yield RECORD, choice
            if (yield solve(others)):
                return True
            board.flip(guesses.pop())
            yield UNDO, choice
        return False

    return recurse(solve(puzzle.empty))


def fewest_first(puzzle: "Sudoku") -> Events:
    board, guesses = Board(puzzle.givens), list[Choice]()

    def solve(empty: list[int]) -> Recursive:
        if not empty:
            yield FOUND, guesses[:]
            return not puzzle.seeks_all
        others = empty[:]
        square = others.pop(board.fewest(empty))
        barred = board.barred(square)
        for choice in CHOICES[square]:
            yield TRY, choice
            if BITS[choice] & barred:
                continue
            board.flip(choice)
            guesses.append(choice)
            yield RECORD, choice
            if (yield solve(others)):
                return True
            board.flip(guesses.pop())
            yield UNDO, choice
        return False

    return recurse(solve(puzzle.empty))


_FIRST = "Take the first empty square in reading order. Try 1 to 9 in turn."
_FEWEST = "Take the square with the fewest legal digits, the first if they tie. Try 1 to 9 in turn."
_PRUNING = "Reject a digit that its row, column or box has already. Otherwise write it."
_UNDO = "When a square has no digits left, rub out the last guess, and go on with its next digit."

_LEGEND = [
    Key(State.GIVEN, "given", "5"),
    Key(State.CHOSEN, "guess", "5"),
    Key(State.TRYING, "trying"),
    Key(State.REJECTED, "rejected"),
    Key(State.CLASH, "its clash", "5"),
    Key(State.FOUND, "solution", "5"),
]


class SudokuStep(NamedTuple):
    kind: str
    row: int
    col: int
    digit: int
    reason: str | None


def digit_of(choice: Choice) -> int:
    return choice % 9 + 1


def _label(choice: Choice) -> str:
    return "{} at ({},{})".format(digit_of(choice), *divmod(choice // 9, 9))


@cache
def _rivals(choice: Choice) -> list[tuple[str, set[Choice]]]:
    """For its row, column and box: the choices that put the same digit there."""
    same_digit = range(choice % 9, 81 * 9, 9)
    return [
        (name, {other for other in same_digit if unit in UNITS[other // 9]})
        for name, unit in zip(UNIT_NAMES, UNITS[choice // 9], strict=True)
    ]


@cache
def _objection(unit: str, rival: Choice) -> Objection:
    return Objection(unit, f"its {unit} already has {_label(rival)}", rival)


class Sudoku(Puzzle):
    SOLVERS = {  # noqa: RUF012
        "backtrack": Solver("takes the first empty square", backtrack, (_FIRST, _PRUNING, _UNDO)),
        "fewest-first": Solver(
            "takes the square with the fewest legal digits",
            fewest_first,
            (_FEWEST, _PRUNING, _UNDO),
        ),
    }
    marking = "Write the guesses in the grid, and cross out those that are undone"
    listing = "sudoku"

    def __init__(self, givens: Sequence[int], title: str = "", note: str = "") -> None:
        super().__init__()
        self.givens, self.title, self.note = givens, title, note
        self.arguments = ["".join(map(str, givens))]
        self.empty = [square for square, digit in enumerate(givens) if not digit]
        self.name, self.size, self.choices, self.depth = "sudoku", "9×9", 81 * 9, len(self.empty)
        self.task = f"Fill {count(self.depth, 'square')}, so each row, column and box holds 1 to 9"
        self._given = {square * 9 + digit - 1 for square, digit in enumerate(givens) if digit}

    def siblings(self, choice: Choice) -> Sequence[Choice]:
        return CHOICES[choice // 9]

    def objection(self, path: Path, choice: Choice) -> Objection | None:
        for name, rivals in _rivals(choice):
            if clash := rivals & self._given or rivals.intersection(path):
                return _objection(name, clash.pop())
        return None

    def position(self, choice: Choice) -> Position:
        return divmod(choice // 9, 9)

    def answer(self, path: Path) -> list[list[int]]:
        digits = list(self.givens)
        for choice in path:
            digits[choice // 9] = digit_of(choice)
        return [digits[row * 9 : row * 9 + 9] for row in range(9)]

    def label(self, choice: Choice) -> str:
        return _label(choice)

    def brief(self, choice: Choice) -> str:
        return str(digit_of(choice))

    def in_full(self, choice: Choice) -> str:
        return "{},{}={}".format(*self.position(choice), self.brief(choice))

    def spelled(self, path: Path) -> str:
        return " ".join("".join(map(str, row)) for row in self.answer(path))

    def step(self, kind: str, choice: Choice, reason: str | None) -> SudokuStep:
        return SudokuStep(kind, *self.position(choice), digit_of(choice), reason)

    def call(self, path: Path) -> str:
        return "solve()"

    def variables(self, path: Path, choice: Choice | None) -> dict[str, Any]:
        if choice is None:
            return {}
        row, col = self.position(choice)
        return {"at": choice // 9, "row": row, "col": col, "digit": digit_of(choice)}

    def allowed(self, path: Path, choice: Choice) -> str:
        return f"its row, column and box have no {digit_of(choice)}"

    def chosen(self, path: Path, choice: Choice) -> str:
        legal = [self.brief(c) for c in self.siblings(choice) if not self.objection(path, c)]
        among = f"of the legal {', '.join(legal)}" if len(legal) > 1 else "the only legal digit"
        return f"Write {self.label(choice)}, {among}"

    def unchosen(self, path: Path, choice: Choice) -> str:
        return f"rub out the {self.label(choice)}"

    def picture(self, scene: Scene) -> Picture:
        guess = State.FOUND if scene.solved else State.CHOSEN
        cells = {self.position(each): Square(State.GIVEN, self.brief(each)) for each in self._given}
        cells |= {self.position(each): Square(guess, self.brief(each)) for each in scene.path}
        focus = self.position(scene.path[-1] if scene.path else 0)
        if scene.tried is not None:
            focus, digit = self.position(scene.tried), self.brief(scene.tried)
            cells[focus] = Square(State.TRYING, f" {digit}?")
            if scene.objection and scene.objection.culprit is not None:
                clash = self.position(scene.objection.culprit)
                cells = _sight(focus, clash) | cells
                cells[focus] = Square(State.REJECTED, f" {digit}!")
                cells[clash] = Square(State.CLASH, f">{digit}<")
        shape, empty = Shape(9, 9, text_width=3, box=3), Square(State.OPEN)
        return CellPicture(shape, _LEGEND, lambda position: cells.get(position, empty), focus)


def _sight(square: Position, clash: Position) -> dict[Position, Square]:
    """The line between two squares of one row or column."""
    (top, left), (bottom, right) = sorted([square, clash])
    if top == bottom:
        return {(top, col): Square(State.SIGHT, "─") for col in range(left, right)}
    if left == right:
        return {(row, left): Square(State.SIGHT, "│") for row in range(top, bottom)}
    return {}


def parse(argument: str, folder: pathlib.Path) -> Sudoku:
    return Sudoku(*sudoku_reader.load(argument or EXAMPLE, folder))
