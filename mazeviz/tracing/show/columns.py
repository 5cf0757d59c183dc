"""A list of columns, drawn as the board that it stands for."""

import re

from mazeviz.drawing.picture import CellPicture, Key, Picture, Position, Shape, Square, State
from mazeviz.tracing.reading.choices import Chosen
from mazeviz.tracing.reading.reading import Reading
from mazeviz.tracing.show.boards import TRIES, chequered
from mazeviz.tracing.show.scene import Moment

LARGEST = 32


def _number(chosen: Chosen | None) -> int | None:
    text = chosen and (chosen.value or "".join(chosen.place[:1]))
    return int(text) if chosen and text and text.isdecimal() and len(chosen.place) < 2 else None


class ColumnsView:
    """Each level of the tree is a row, and chooses one of as many columns as there are rows."""

    def __init__(self, reading: Reading) -> None:
        self.reading, calls, choices = reading, reading.calls, reading.choices
        self.name = choices.answer.name if choices.answer else "choices"
        taken = {node: _number(choices.of(node)) for node in calls.main[:80] if calls.above(node)}
        rejected = [
            (each.node, _number(reading.tries.of(each.guard or 0)))
            for each in reading.tries.rejected
        ]
        columns = {
            number for number in [*taken.values(), *(n for _, n in rejected)] if number is not None
        }
        chosen = [choices.of(node) for node in taken]
        self._grows = all(each and each.name and not each.place for each in chosen)
        self.first = min(min(columns, default=0), 1)
        self.side = max(columns, default=0) + 1 - self.first
        levels = max((len(calls.branch(node)) - 1 for node in taken), default=0)
        self.fits = (
            reading.success.searches
            and not choices.are_arguments
            and None not in taken.values()
            and not reading.variables.writes
            and 2 < self.side <= LARGEST
            and self.side // 2 <= levels <= self.side
        )
        on_diagonal = any(
            number not in map(taken.get, calls.branch(node))
            and self._is_diagonal([taken.get(each) for each in calls.branch(node)[1:]], number)
            for node, number in rejected
        )
        says_so = re.search(
            r"queen|diag|abs\(",
            "\n".join(source.text for source in reading.trace.sources),
            re.IGNORECASE,
        )
        self.is_borne_out = self.fits and bool(says_so and (on_diagonal or not rejected))
        self.legend = [Key(State.CHOSEN, f"{self.name}: a column for each row")]
        self.legend += [*(TRIES if rejected else []), Key(State.FOUND, "found")]

    @staticmethod
    def _is_diagonal(columns: list[int | None], column: int | None) -> bool:
        rows = enumerate(reversed(columns), 1)
        return any(column is not None and each in (column - up, column + up) for up, each in rows)

    def _is_written(self, numbers: list[int | None], moment: Moment) -> bool:
        """Some programs add a column to the list, and only then test it."""
        return (
            self._grows
            and any(change.old is None for change in moment.changes[:1])
            and bool(numbers)
        )

    def place(self, moment: Moment, position: Position) -> tuple[str, tuple[int, ...]]:
        return self.name, position[:1]

    def picture(self, moment: Moment) -> Picture:
        numbers = [_number(self.reading.choices.of(node)) for node in moment.branch[1:]]
        if self._grows and (sample := moment.now.get(self.name)):  # with any that was left in it
            items = self.reading.variables.values.items(*sample) or ()
            numbers = [_number(Chosen(item)) for item in items[:LARGEST]]
        state = State.FOUND if moment.found else State.CHOSEN
        squares = {(row, n - self.first): state for row, n in enumerate(numbers) if n is not None}
        if moment.tried and (number := _number(moment.tried[0])) is not None:
            squares[len(numbers) - self._is_written(numbers, moment), number - self.first] = (
                moment.tried[1]
            )

        def cell_at(position: Position) -> Square:
            return Square(squares.get(position, chequered(*position)))

        return CellPicture(
            Shape(max(self.side, *(row + 1 for row, _ in [(0, 0), *squares])), self.side, 1),
            self.legend,
            cell_at,
        )
