"""The calls and the results that match what was typed: `fib(3)`, `row=2`, `= False`, `[1, 3`.

A number or a word is a whole argument or result, and a text with brackets is part of one. An
argument that the screen leaves out, as it never changes or holds the results, needs its name.

The journal's words are searched as bytes, and only what might match is looked at closely.
"""

import re
import sys
from array import array
from collections.abc import Iterator

from mazeviz.text import squeezed
from mazeviz.tracing import journal
from mazeviz.tracing.finding.cursor import Hit, Hits
from mazeviz.tracing.journal import CALL, OBJECTS, RETURN, TEXTS, VALUES, ZERO
from mazeviz.tracing.reading.decisions import Cursor
from mazeviz.tracing.reading.reading import Reading

STRETCH = 1024  # steps
QUOTES = "'\""
_GIVES = re.compile(r"(?:^|(?<=\)))=|→|->|returns")
_BRACKET = re.compile(r"[][(){},]")
_NEVER = b"(?!)"
_ANY = b"...[%c-\x7f]" if sys.byteorder == "little" else b"[%c-\x7f]..."  # word from a size on
_VALUE, _OBJECT = b"(?:%b)" % _ANY % (VALUES >> 24), _ANY % (OBJECTS >> 24)


def _bytes(word: int) -> bytes:
    return re.escape(array("i", [word]).tobytes())


def _terms(text: str) -> list[tuple[str, str]]:
    """Each value between commas, with the name that it is given, if any."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "([{") - (letter in ")]}")
        parts[-1:] = [parts[-1], ""] if letter == "," and depth <= 0 else [parts[-1] + letter]
    named = (re.fullmatch(r"(?:(\w+)=)?(.*)", part) for part in parts)
    return [(each[1] or "", each[2]) for each in named if each and each[2]]


class Query:
    def __init__(self, reading: Reading, typed: str) -> None:
        self.reading, trace = reading, reading.trace
        self.trace = trace
        call, self.result, *_ = *_GIVES.split(squeezed(typed)), ""
        name, _, inside = call.partition("(")
        names = {each: each.name.casefold() for each in trace.functions if name.isidentifier()}
        named = [each for each, own in names.items() if name == own]
        named = named or [each for each, own in names.items() if name in own]
        self.functions = named or trace.functions
        self.terms = _terms(inside.removesuffix(")") if named else call)
        patterns: list[bytes] = []
        if self.terms or (named and not self.result):
            patterns += map(self._call_pattern, range(len(trace.functions)))
        # A value by itself may be a result as well as an argument.
        is_lone = self.terms == [("", call)] and not self.result
        self.returned = call if is_lone else "" if self.terms else self.result
        if self.returned:
            patterns.append(_bytes(journal.head(RETURN)) + self._pattern(self.returned))
        self._patterns = [re.compile(each, re.DOTALL) for each in patterns if _NEVER not in each]

    def _pattern(self, value: str) -> bytes:
        """It matches any word that might be shown as that value."""
        if re.fullmatch(r"-?[0-9]{1,8}", value):
            return _bytes(int(value) + ZERO)
        heap, bare = self.trace.heap, value.strip(QUOTES)
        forms = [quote + bare + quote for quote in ("", *QUOTES)]
        words = [_bytes(TEXTS + number) for form in forms for number in heap.numbers(form, True)]
        type_names = re.findall(r"(\w+)\(", value)
        if _BRACKET.search(value) and all([*heap.numbers(name, True)] for name in type_names):
            words.append(_OBJECT)
        return b"(?:%b)" % b"|".join(words or [_NEVER])

    def _call_pattern(self, number: int) -> bytes:
        function = self.trace.functions[number]
        names = [name.casefold() for name in function.parameters]
        if function not in self.functions or any(n and n not in names for n, _ in self.terms):
            return _NEVER
        pattern = _bytes(journal.head(CALL, number))
        for name, value in self.terms:
            skip = b"{%d}" % names.index(name) if name else b"*?"
            pattern += b"(?=%b%b%b)" % (_VALUE, skip, self._pattern(value))
        return pattern

    def _shows(self, word: int | None, step: int, value: str) -> bool:
        is_part = bool(_BRACKET.search(value))
        if not word or (word >= OBJECTS and not is_part):
            return False
        shown = squeezed(self.trace.show(word, step, 2 * len(value) + 60))
        return value in shown if word >= OBJECTS else shown.strip(QUOTES) == value.strip(QUOTES)

    def _matches(self, step: int) -> bool:
        trace, number = self.trace, self.trace.acting(step)
        if trace.kind(step) == RETURN:
            is_named = trace.function(number) in self.functions
            return is_named and self._shows(trace.result(number), step, self.returned)
        call = trace.call(number)
        if self.result and not (call.left and self._shows(call.result, call.left, self.result)):
            return False
        given = {name.casefold(): word for name, word in call.arguments.items()}
        shown = self.reading.arguments.shown(step).values()
        stores = self.reading.success.stores
        others = (word for word in given.values() if word >= OBJECTS and word not in stores)
        in_order = filter({*shown, *others}.__contains__, given.values())
        return all(
            any(self._shows(word, step, value) for word in ([given[name]] if name else in_order))
            for name, value in self.terms
        )

    def _candidates(self, steps: range) -> Iterator[int]:
        trace, start = self.trace, self.trace.moments[steps.start]
        end = trace.moments[steps.stop] if steps.stop <= trace.steps else len(trace.heap.words)
        words = trace.heap.words[start:end].tobytes()
        for pattern in self._patterns:
            found = pattern.search(words)
            while found:
                if found.start() % 4 == 0:
                    yield trace.step_at(start + found.start() // 4)
                found = pattern.search(words, found.start() + 1)

    def find(self, steps: range) -> Hits:
        """The first of the steps, which run forwards or back, that matches."""
        for begin in range(0, len(steps) if self._patterns else 0, STRETCH):
            stretch = steps[begin : begin + STRETCH]
            ascending = range(min(stretch[0], stretch[-1]), max(stretch[0], stretch[-1]) + 1)
            # Even backwards they are looked at in order, as that is how objects are best replayed.
            if found := [*filter(self._matches, sorted(self._candidates(ascending)))]:
                return Hit(Cursor(found[0 if steps.step > 0 else -1]))
            yield None
        return None
