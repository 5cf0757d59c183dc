"""Where two runs of nearly the same program part.

Runs are compared by what happened: calls and their arguments, results, changes, prints and the
ending. An edit shifts the numbers of lines, functions, texts and objects, so none of those counts.
"""

from collections.abc import Hashable, Iterator
from itertools import count, islice
from operator import ne

from mazeviz.tracing import journal
from mazeviz.tracing.heap import DEEPEST
from mazeviz.tracing.journal import KINDS, OBJECTS, TEXTS, VALUES
from mazeviz.tracing.reading.calls import RECEIVERS
from mazeviz.tracing.trace import ENDING, Trace


def first_difference(old: Trace, new: Trace) -> int | None:
    """The first step that differs, in either trace. None if they agree as far as both have run."""
    return next((step for step, differs in enumerate(differences(old, new)) if differs), None)


def differences(old: Trace, new: Trace, old_from: int = 0, new_from: int = 0) -> Iterator[bool]:
    """For each step from those two on, whether it differs. The traces may grow meanwhile."""
    return map(ne, _Meanings(old).steps(old_from), _Meanings(new).steps(new_from))


class _Meanings(dict[int, Hashable]):
    """What each word of a trace stands for, in terms that another run shares.

    An object stands for its place in the order in which steps mention objects, and for what it
    held then. So a copy differs from its original, and later mentions cost nothing.
    """

    def __init__(self, trace: Trace) -> None:
        self.trace, self.heap = trace, trace.heap
        self._moment = self._depth = 0
        self._order = count()

    def steps(self, first: int) -> Iterator[object]:
        """If the first is a method's call, its object counts as a scope, which set-up filled."""
        words, meaning = self.heap.words, self.__getitem__
        arguments = self.trace.call(self.trace.running[first]).arguments if first else {}
        self.update({word: "scope" for name, word in arguments.items() if name in RECEIVERS})
        for moment in islice(self.trace.moments, first, None):
            self._moment, end = moment, moment + 1
            while end < len(words) and words[end] >= VALUES:
                end += 1
            yield tuple(map(meaning, words[moment:end]))

    def __missing__(self, word: int) -> Hashable:
        if word < VALUES:
            self[word] = self._head(word)
        elif word < TEXTS:
            self[word] = word
        elif word < OBJECTS:
            self[word] = self.heap.text(word - TEXTS)
        elif self._depth < DEEPEST:
            self._describe(word)
        return self.get(word)

    def _head(self, word: int) -> Hashable:
        operand, kind = divmod(word, KINDS)
        if kind in (journal.CALL, journal.CACHED):
            return kind, self.trace.functions[operand].name
        if kind == journal.RAISE:
            return kind, self.heap.text(operand)
        if kind == ENDING and (ending := self.trace.ending):
            return kind, ending.how, ending.message, repr(ending.value)
        return word

    def _describe(self, target: int) -> None:
        """A tuple cannot change, so only its items count. Of a scope, only what is changed."""
        shape = self.heap.shape(target)
        self[target] = identity = shape, None if shape == journal.TUPLE else next(self._order)
        if target in self.trace.scopes:
            return
        contents = self.heap.contents(target, self._moment)
        self._depth += 1
        if isinstance(contents, list):
            held: Hashable = tuple(map(self.__getitem__, contents))
        else:
            held = frozenset((self[key], self[value]) for key, value in contents.items())
        self._depth -= 1
        self[target] = hash((identity, held))
