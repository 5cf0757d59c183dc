"""A program's objects, as the journal last heard of them.

The rewritten program makes each change through the object's shadow, which passes it on and records
it. So a change costs the same however large the object is.
"""

import sys
from array import array
from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import islice
from typing import Any

from mazeviz.tracing import journal
from mazeviz.tracing.journal import INSERT, LONGEST_LITERAL, OBJECTS, PUT, REMOVE, ZERO
from mazeviz.tracing.python.writer import MOST_REMEMBERED, Writer

LARGEST = ZERO - journal.VALUES  # of the integers that fit in a word
SHORT = (
    4  # tuples up to this length are known by their items, as positions are made again and again
)
FEW_CHANGES = 8


class Shadows:
    def __init__(self, writer: Writer, modules: set[str]) -> None:
        self.writer = writer
        self.known: dict[int, Shadow] = {}  # by `id`
        self._modules = modules  # the program's own
        self._next = OBJECTS
        self._tuples: dict[tuple[int, ...], int] = {}
        self._undescribed: list[Shadow] = []
        self._sweep_at = 1000

    def word(self, value: Any) -> int:
        kind = type(value)
        if kind is int and -LARGEST < value < LARGEST:
            return value + ZERO  # type: ignore[no-any-return]
        if kind is bool or value is None:
            return self.writer.text(str(value))
        if shadow := self.known.get(id(value)):
            return shadow.mention()
        if kind is tuple and len(value) <= SHORT and tuple not in map(type, value):
            return self._tuple(tuple(map(self.word, value)))
        if kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            return self.word(value.item())
        if shadow_kind := self._shadow_kind(value):
            return self._describe(shadow_kind(self, value, self._new_word()))
        return self.writer.text(literal(value))

    def record(self, value: Any) -> "RecordShadow":
        shadow = RecordShadow(self, value, self._new_word())
        self._describe(shadow)
        return shadow

    def _new_word(self) -> int:
        self._next += 1
        return self._next - 1

    def _tuple(self, items: tuple[int, ...]) -> int:
        word = self._tuples.get(items)
        if word is None:
            if len(self._tuples) > MOST_REMEMBERED:
                self._tuples.clear()
            word = self._tuples[items] = self._new_word()
            self.send(journal.TUPLE, word, "tuple", items)
        return word

    def send(self, shape: int, word: int, name: str, items: Iterable[int]) -> None:
        head = journal.head(journal.OBJECT, shape)
        self.writer.words += [head, word, self.writer.text(name), *items]

    def _shadow_kind(self, value: Any) -> "type[Shadow] | None":
        if isinstance(value, str | Enum):
            return None
        if isinstance(value, list | tuple | deque | bytearray | array):
            return ListShadow
        if isinstance(value, dict):
            return MapShadow
        if isinstance(value, set | frozenset):
            return SetShadow
        if type(value).__name__ == "ndarray":
            return ArrayShadow
        owner = value if isinstance(value, type) else type(value)
        return RecordShadow if owner.__module__ in self._modules else None

    def _describe(self, shadow: "Shadow") -> int:
        """With a loop, not recursion, as a linked list may be long."""
        self.known[id(shadow.real)] = shadow
        self._undescribed.append(shadow)
        if len(self._undescribed) == 1:
            for waiting in self._undescribed:  # it grows meanwhile
                waiting.describe()
            self._undescribed.clear()
        return shadow.word

    def sweep(self) -> None:
        """Let go of the objects that the program has dropped, such as its many copies."""
        if len(self.known) > self._sweep_at:
            for key, shadow in list(self.known.items()):
                if sys.getrefcount(shadow.real) <= 2:  # the shadow's, and this call's
                    del self.known[key]
            self._sweep_at = 1000 + 2 * len(self.known)

    # What the rewritten program calls

    def items(self, value: Any) -> Any:
        shadow = self.known.get(id(value))
        if shadow is None and type(value).__name__ == "ndarray":
            return ArrayPart(self, value)
        return value if shadow is None or type(shadow) is RecordShadow else shadow

    def fields(self, value: Any) -> Any:
        shadow = self.known.get(id(value))
        return _Fields(shadow) if type(shadow) is RecordShadow else value

    def changed(self, value: Any) -> None:
        if shadow := self.known.get(id(value)):
            shadow.compare()

    def changing(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(first: Any, /, *others: Any, **named: Any) -> Any:
            result = function(first, *others, **named)
            self.changed(first)
            return result

        return call


def literal(value: Any) -> str:
    """Like `repr`, but short, and it runs none of the program's code."""
    kind = type(value)
    if kind in (str, bytes):
        return repr(value[:LONGEST_LITERAL]) + ("…" if len(value) > LONGEST_LITERAL else "")
    if kind in (float, complex, range) or (kind is int and value.bit_length() < 600):
        return repr(value)
    if isinstance(value, Enum):
        return value.name
    if kind.__module__ in ("fractions", "decimal"):
        return str(value)
    return f"<{kind.__name__}>"


class Shadow:
    shape = journal.RECORD

    def __init__(self, shadows: Shadows, real: Any, word: int) -> None:
        self.shadows, self.real, self.word = shadows, real, word
        self.seen: Any = None  # its contents, as words

    def describe(self) -> None:
        raise NotImplementedError

    def compare(self) -> None:
        """Record whatever differs, after a change that was made out of our sight."""
        raise NotImplementedError

    def mention(self) -> int:
        if self.seen is not None and len(self.seen) != len(self.real):
            self.compare()
        return self.word

    def _send(self, items: Iterable[int]) -> None:
        owner = self.real if isinstance(self.real, type) else type(self.real)
        shape = journal.TUPLE if isinstance(self.real, tuple) else self.shape
        self.shadows.send(shape, self.word, owner.__name__, items)

    def _record(self, kind: int, *values: int) -> None:
        self.shadows.writer.words += (kind, self.word, *values)

    def __getitem__(self, key: Any) -> Any:
        item = self.real[key]
        self.mention()
        return item

    def __setitem__(self, key: Any, item: Any) -> None:
        self.real[key] = item
        self.compare()

    def __delitem__(self, key: Any) -> None:
        del self.real[key]
        self.compare()

    def __getattr__(self, name: str) -> Any:
        """Any method that has no quicker way below."""
        method = getattr(self.real, name)

        def call(*arguments: Any, **named: Any) -> Any:
            result = method(*arguments, **named)
            self.compare()
            return result

        return call if callable(method) else method


class ListShadow(Shadow):
    shape = journal.LIST

    def describe(self) -> None:
        self.seen = list(map(self.shadows.word, self.real))
        self._send(self.seen)

    def compare(self) -> None:
        old, self.seen = self.seen, None  # it may hold itself
        self.seen = new = list(map(self.shadows.word, self.real))
        shorter = min(len(old), len(new))
        start = next((at for at in range(shorter) if old[at] != new[at]), shorter)
        growth = len(new) - len(old)
        if 0 <= growth <= FEW_CHANGES and old[start:] == new[start + growth :]:
            for at in range(start, start + growth):
                self._record(INSERT, at + ZERO, new[at])
        elif 0 < -growth <= FEW_CHANGES and old[start - growth :] == new[start:]:
            for at in reversed(range(start, start - growth)):
                self._record(REMOVE, at + ZERO)
        else:
            self._send(new)

    def __setitem__(self, index: Any, item: Any) -> None:
        real, seen = self.real, self.seen
        real[index] = item
        if type(index) is slice or len(real) != len(seen):
            return self.compare()
        word = self.shadows.word(item)
        if word == seen[index]:
            self.shadows.changed(item)  # as by `+=`
        seen[index] = word
        self._record(PUT, int(index) % len(seen) + ZERO, word)

    def append(self, /, *arguments: Any) -> Any:
        result = self.real.append(*arguments)
        if len(self.real) == len(self.seen) + 1:
            self.seen.append(ZERO)  # first, as the item may be the list
            self.seen[-1] = word = self.shadows.word(self.real[-1])
            self._record(INSERT, len(self.seen) - 1 + ZERO, word)
        else:
            self.compare()
        return result

    def pop(self, /, *arguments: Any) -> Any:
        return self._removed(self.real.pop(*arguments), arguments[0] if arguments else -1)

    def popleft(self) -> Any:
        return self._removed(self.real.popleft(), 0)

    def _removed(self, item: Any, index: Any) -> Any:
        if len(self.real) == len(self.seen) - 1:
            self._record(REMOVE, int(index) % len(self.seen) + ZERO)
            del self.seen[index]
        else:
            self.compare()
        return item


class MapShadow(Shadow):
    """What it has seen maps each real key to the words of that key and of its value."""

    shape = journal.MAP

    def _pairs(self) -> dict[Any, Any]:
        return self.real  # type: ignore[no-any-return]

    def _key(self, key: Any) -> int:
        return self.shadows.word(key)

    def _entry(self, key: Any, item: Any) -> tuple[int, int]:
        seen = self.seen and self.seen.get(key)
        return seen[0] if seen else self._key(key), self.shadows.word(item)

    def describe(self) -> None:
        self.seen = {key: self._entry(key, item) for key, item in list(self._pairs().items())}
        self._send(word for entry in self.seen.values() for word in entry)

    def compare(self) -> None:
        pairs = self._pairs()
        for key in [key for key in self.seen if key not in pairs]:
            self._drop(key)
        fresh = [key for key in pairs if key not in self.seen]
        self.seen |= {key: (self._key(key), None) for key in fresh}  # first, as it may hold itself
        for key, item in list(pairs.items()):
            if self._entry(key, item) != self.seen[key]:
                self._put(key, item)

    def _put(self, key: Any, item: Any) -> None:
        old = self.seen.get(key)
        self.seen[key] = old or (self._key(key), None)
        self.seen[key] = entry = self._entry(key, item)
        if entry == old:
            self.shadows.changed(item)  # as by `+=`
        self._record(PUT, *entry)

    def _drop(self, key: Any) -> None:
        if entry := self.seen.pop(key, None):
            self._record(REMOVE, entry[0])

    def mention(self) -> int:
        """A defaultdict grows as it is read, and its new keys are its last."""
        if self.seen is not None and isinstance(self.real, dict):
            grown = max(len(self.real) - len(self.seen), 0)
            for key in list(islice(reversed(self.real), grown))[::-1]:
                self._put(key, self.real[key])
        return super().mention()

    def setdefault(self, /, *arguments: Any) -> Any:
        item = self.real.setdefault(*arguments)
        self.mention()
        return item

    def __setitem__(self, key: Any, item: Any) -> None:
        self.real[key] = item
        self._put(key, item)

    def __delitem__(self, key: Any) -> None:
        del self.real[key]
        self._drop(key)

    def pop(self, /, *arguments: Any) -> Any:
        item = self.real.pop(*arguments)
        self._drop(arguments[0])
        return item


class SetShadow(MapShadow):
    shape = journal.SET

    def _pairs(self) -> dict[Any, Any]:
        return {member: member for member in self.real}

    def _entry(self, key: Any, item: Any) -> tuple[int, int]:
        seen = self.seen and self.seen.get(key)
        word = seen[0] if seen else self._key(key)
        return word, word

    def describe(self) -> None:
        self.seen = {member: self._entry(member, member) for member in self.real}
        self._send(word for word, _ in self.seen.values())

    def add(self, /, *arguments: Any) -> None:
        self.real.add(*arguments)
        if arguments[0] not in self.seen:
            self._put(arguments[0], arguments[0])

    def remove(self, /, *arguments: Any) -> None:
        self.real.remove(*arguments)
        self._drop(arguments[0])

    def discard(self, /, *arguments: Any) -> None:
        self.real.discard(*arguments)
        self._drop(arguments[0])

    def pop(self, /, *arguments: Any) -> Any:
        member = self.real.pop(*arguments)
        self._drop(member)
        return member


class RecordShadow(MapShadow):
    shape = journal.RECORD

    def _pairs(self) -> dict[Any, Any]:
        return fields_of(self.real)

    def _key(self, key: Any) -> int:
        return self.shadows.writer.text(str(key))

    def mention(self) -> int:
        return self.word

    def set(self, name: str, item: Any) -> None:
        setattr(self.real, name, item)
        if fields_of(self.real).get(name, self) is item:  # and not a property
            self._put(name, item)


def fields_of(value: Any) -> dict[str, Any]:
    if isinstance(value, type):
        return {
            name: item
            for name, item in vars(value).items()
            if not name.startswith("_") and not hasattr(item, "__get__")
        }
    if slots := getattr(type(value), "__slots__", ()):
        return {name: getattr(value, name) for name in slots if hasattr(value, name)}
    return getattr(value, "__dict__", {})


class _Fields:
    """Stands for an object while one of its fields is set."""

    def __init__(self, shadow: RecordShadow) -> None:
        object.__setattr__(self, "shadow", shadow)

    def __getattribute__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "shadow").real, name)

    def __setattr__(self, name: str, item: Any) -> None:
        object.__getattribute__(self, "shadow").set(name, item)

    def __delattr__(self, name: str) -> None:
        shadow = object.__getattribute__(self, "shadow")
        delattr(shadow.real, name)
        shadow.compare()


class ArrayShadow(Shadow):
    """A numpy array is recorded as nested lists, which are kept equal to it."""

    shape = journal.LIST

    def describe(self) -> None:
        self._copy = self.real.copy()
        self._lists = ListShadow(self.shadows, self.real.tolist(), self.word)
        self._lists.describe()

    def compare(self) -> None:
        differs = (self.real != self._copy) & (self.real == self.real)  # NaN equals nothing
        for place in zip(*differs.nonzero(), strict=True):
            row = self._lists
            for index in place[:-1]:
                row = self.shadows.items(row[index])
            row[place[-1]] = self._copy[place] = self.real[place]


class ArrayPart(Shadow):
    """Stands for a view, such as a row, while it is changed."""

    def __init__(self, shadows: Shadows, real: Any) -> None:
        super().__init__(shadows, real, 0)

    def compare(self) -> None:
        for shadow in list(self.shadows.known.values()):
            if type(shadow) is ArrayShadow and self.real.base is not None:
                if self.real.base is shadow.real or self.real.base is shadow.real.base:
                    shadow.compare()
