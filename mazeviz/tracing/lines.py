"""The lines that a program ran, and its local variables.

They are most of a journal and are seldom looked at, so each batch of words is compressed,
and kept in a temporary file.
"""

import marshal
import weakref
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from tempfile import SpooledTemporaryFile

from mazeviz.tracing.journal import KINDS, LOCAL, TEST, VALUES

Locals = dict[int, int]  # each variable's value, by the head of its records


# The moment of the record that comes next; a line, or the head of a TEST or a LOCAL; and a LOCAL's
# value, or else 0.
Entry = tuple[int, int, int]
IN_MEMORY = 2**20  # bytes
UNCOMPRESSED = 8 * IN_MEMORY  # a short run is not worth the time


class LineLog:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY)
        weakref.finalize(self, self._file.close)
        self._ends = array("q", [0])  # in the file: of each batch, and of the variables after it
        self._starts = array("i")  # the moment at which each batch begins
        self._saved = bytearray()  # the numbers of the calls whose variables each batch saved
        self._saved_ends = array("q", [0])
        self._newest = array("i", [0])  # of those calls, before each batch
        self._unpacked = lru_cache(maxsize=4)(self._unpack)
        self._lengths: dict[int, int] = {}  # in entries, of the batches that have been unpacked
        # An index of the lines. It is made afterwards, so tracing does not pay for it.
        self.runs = Counter[int]()
        self._running: dict[int, array[int]] = {}  # the batches in which each ran
        self._indexed = 0

    def add(self, batch: "array[int]", start: int, changed: dict[int, Locals]) -> None:
        """`changed` has the variables, after the batch, of the open calls that ran in it."""
        self._saved += array("i", changed)
        self._saved_ends.append(len(self._saved))
        self._newest.append(max([self._newest[-1], *changed]))
        self._starts.append(start)
        self._file.seek(self._ends[-1])
        level = 0 if self._ends[-1] < UNCOMPRESSED else 1
        for part in zlib.compress(batch, level), marshal.dumps(changed):
            self._ends.append(self._ends[-1] + self._file.write(part))

    def _part(self, number: int) -> bytes:
        self._file.seek(self._ends[number])
        return self._file.read(self._ends[number + 1] - self._ends[number])

    def _bytes(self, number: int) -> bytes:
        return zlib.decompress(self._part(2 * number))

    def _unpack(self, number: int) -> list[Entry]:
        words = iter(array("i", self._bytes(number)))
        entries, moment = [], self._starts[number]
        for word in words:
            if word < 0 or (word < VALUES and word % KINDS == TEST):
                entries.append((moment, word, 0))
            elif word < VALUES and word % KINDS == LOCAL:
                entries.append((moment, word, next(words)))
            else:
                moment += 1
        self._lengths[number] = len(entries)
        return entries

    def _length(self, number: int) -> int:
        return self._lengths.get(number) or len(self._unpacked(number))

    def _batch_of(self, moment: int) -> int:
        return max(bisect_right(self._starts, moment) - 1, 0)

    def _saving(self, call: int, before: int) -> Iterator[int]:
        """The batches that saved a call's variables, from just before one backwards."""
        wanted, ends = array("i", [call]).tobytes(), self._saved_ends
        start, end = ends[max(bisect_left(self._newest, call) - 1, 0)], ends[before]
        while (at := self._saved.rfind(wanted, start, end)) >= 0:
            end = at + 3
            if at % 4 == 0:
                yield bisect_right(ends, at) - 1

    def leading_to(self, call: int, moment: int) -> tuple[Locals, list[Entry]]:
        """A call's variables as a moment's batch began, and every call's entries since."""
        number = self._batch_of(moment)
        return self._saved_before(call, number), self._before(number, moment)

    def _saved_before(self, call: int, number: int) -> Locals:
        last = next(self._saving(call, number), -1)
        saved: Locals = marshal.loads(self._part(2 * last + 1))[call] if last >= 0 else {}
        return saved

    def _before(self, number: int, moment: int) -> list[Entry]:
        """Those of a batch that come before a moment's record."""
        entries = self._unpacked(number) if self._starts else []
        return entries[: bisect_right(entries, moment, key=itemgetter(0))]

    def between(self, after: int, until: int) -> Iterator[Entry]:
        """Those between the records of two moments."""
        for number in range(self._batch_of(after), bisect_right(self._starts, until)):
            entries = self._before(number, until)
            yield from entries[bisect_right(entries, after, key=itemgetter(0)) :]

    def count(self, after: int, until: int) -> int:
        """How many are between the records of two moments."""
        first, last = self._batch_of(after), self._batch_of(until)
        within = len(self._before(last, until)) - len(self._before(first, after))
        return sum(map(self._length, range(first, last))) + within

    def _nth(self, after: int, until: int, wanted: int) -> tuple[int, int]:
        """The batch of the nth entry between two moments, and its place there, from 1."""
        number, last = self._batch_of(after), self._batch_of(until)
        wanted += len(self._before(number, after))
        while number < last and wanted > self._length(number):
            number, wanted = number + 1, wanted - self._length(number)
        return number, wanted

    def entry(self, after: int, until: int, wanted: int) -> Entry | None:
        number, place = self._nth(after, until, wanted)
        return next(iter(self._before(number, until)[place - 1 :]), None)

    def first(self, after: int, until: int, wanted: int, call: int) -> list[Entry]:
        """So many of those between two moments, while a call runs. If they fill many batches, the
        earlier ones are cut down to the last value of each variable."""
        number, place = self._nth(after, until, wanted)
        if number - self._batch_of(after) < 2:
            return list(islice(self.between(after, until), wanted))
        values = [(after + 1, *each) for each in self._saved_before(call, number - 1).items()]
        return [*values, *self._unpacked(number - 1), *self._before(number, until)[:place]]

    # Finding

    @property
    def is_indexed(self) -> bool:
        return self._indexed == len(self._starts)

    def index_more(self) -> None:
        for word, times in Counter(array("i", self._bytes(self._indexed))).items():
            if word < 0:
                self.runs[word] += times
                self._running.setdefault(word, array("i")).append(self._indexed)
        self._indexed += 1

    def batches_of_line(self, line: int) -> list[int]:
        """Those in which it may have run."""
        return [*self._running.get(line, ()), *range(self._indexed, len(self._starts))]

    def batches_of_call(self, call: int, end: int) -> list[int]:
        """Those in which it may have set a variable. `end` is the moment at which it ends."""
        return sorted({*self._saving(call, len(self._starts)), self._batch_of(end)})

    def beyond(self, batches: list[int], after: int, until: int, forwards: bool) -> list[int]:
        """Of some batches, those from one moment on or back from another, the nearest first."""
        if forwards:
            return batches[bisect_left(batches, self._batch_of(after)) :]
        return batches[: bisect_right(batches, self._batch_of(until))][::-1]

    def find(self, word: int, number: int) -> list[tuple[int, Entry]]:
        """A batch's entries that have a word, each with its index."""
        if not self._starts or array("i", [word]).tobytes() not in self._bytes(number):
            return []
        return [each for each in enumerate(self._unpacked(number)) if each[1][1] == word]

    def count_to(self, after: int, number: int, index: int) -> int:
        """How many there are from a moment's record to an entry of a batch, that one included."""
        first = self._batch_of(after)
        passed = bisect_right(self._unpacked(first), after, key=itemgetter(0))
        return sum(map(self._length, range(first, number))) + index + 1 - passed
