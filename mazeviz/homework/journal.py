"""What a program did, in order. The child writes it and mazeviz reads it.

The newest entries lie in memory that both processes share, so they survive a segfault or a kill.
Older ones spill into a file. An entry is a kind, a line, a count and that many numbers.
"""

import mmap
import struct
import threading
from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path

FUNCTION = 0  # as text, a function's name and the labels of its numbers; the line is its `def`
CALL = 1  # which FUNCTION, counted from 0, and its numbers; the line is the caller's
RETURN = 2  # one of FALSY, TRUTHY and RAISED
READ = 3  # row and column, as the program wrote them
WRITE = 4
NO_ROW = 5  # a row that the grid does not have
PRINT = 6  # text
YIELD = 7  # the kind of event, row and column

FALSY, TRUTHY, RAISED = range(3)

LARGEST = 2**31 - 1
LONGEST_ENTRY = 4096  # numbers
MOST_SPILLED = 256 * 2**20  # bytes

# The shared numbers begin with the line being run, a pulse, and the end of the entries.
LINE, PULSE, END, FIRST = range(4)
_SHARED = 65_536

Entry = tuple[int, int, Sequence[int]]


class Journal:
    def __init__(self, folder: Path) -> None:
        self._spill = folder / "spill"
        self._lock = threading.RLock()
        self.full = False
        with (folder / "shared").open("a+b") as file:
            if not file.tell():
                file.write(bytes(4 * _SHARED))
                file.flush()
            self._memory = mmap.mmap(file.fileno(), 0)
        self.shared = memoryview(self._memory).cast("i")

    def clear(self) -> None:
        self.shared[LINE], self.shared[END] = 0, FIRST
        self._spill.write_bytes(b"")

    def close(self) -> None:
        self.shared.release()
        self._memory.close()

    def add(self, kind: int, line: int, *numbers: int) -> None:
        with self._lock:
            end, size = self.shared[END], 3 + len(numbers)
            if end + size > _SHARED:
                with self._spill.open("ab") as file:
                    file.write(self.shared[FIRST:end])
                    self.full = file.tell() > MOST_SPILLED
                end = FIRST
            struct.pack_into(f"{size}i", self._memory, 4 * end, kind, line, size - 3, *numbers)
            self.shared[END] = end + size

    def add_text(self, kind: int, line: int, text: str) -> None:
        for begin in range(0, len(text), LONGEST_ENTRY):
            self.add(kind, line, *map(ord, text[begin : begin + LONGEST_ENTRY]))

    def entries(self) -> "Entries":
        return Entries(self._spill.read_bytes() + self.shared[FIRST : self.shared[END]].tobytes())


class Entries:
    """A finished journal, which stays packed however often it is read."""

    def __init__(self, packed: bytes) -> None:
        self._numbers = array("i", packed)

    def __iter__(self) -> Iterator[Entry]:
        numbers, at = self._numbers, 0
        while at < len(numbers):
            end = at + 3 + numbers[at + 2]
            yield numbers[at], numbers[at + 1], numbers[at + 3 : end]
            at = end


def text_of(numbers: Sequence[int]) -> str:
    return "".join(map(chr, numbers))


def fitted(number: int) -> int:
    return number if -LARGEST < number < LARGEST else LARGEST if number > 0 else -LARGEST
