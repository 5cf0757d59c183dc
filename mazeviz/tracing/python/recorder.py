"""What a rewritten program calls as it runs."""

import builtins
import sys
from collections.abc import Callable, Generator, Iterable
from itertools import count
from types import GeneratorType, ModuleType
from typing import Any, NamedTuple

from mazeviz.tracing import journal
from mazeviz.tracing.journal import LOCAL, PUT, RETURN, TEXTS, ZERO
from mazeviz.tracing.python.changes import ChangeWatcher
from mazeviz.tracing.python.loading import Loader
from mazeviz.tracing.python.rewrite import HELPER_HOOKS, NUMBER
from mazeviz.tracing.python.shadows import Shadows
from mazeviz.tracing.python.writer import Writer
from mazeviz.tracing.request import Case

BATCH = 16_000  # words
USUAL_DEPTH = 1000
DEEPEST = 200_000
_set_recursion_limit = sys.setrecursionlimit
_Word = Callable[[Any], int]
_PLAIN = {bool, int, float, str, type(None), list, tuple, set, frozenset, dict}


class OutOfLines(BaseException):
    """If the program catches it, its next call or pass of a loop raises it again."""


class _Raised(NamedTuple):
    name: str


class Recorder:
    def __init__(self, writer: Writer, case: Case, loader: Loader) -> None:
        self.writer = writer
        self.shadows = Shadows(writer, loader.modules, self._be_brief)
        self.changes = ChangeWatcher(self.shadows, self._set_global)
        self.word: _Word = self.shadows.word if case.detail else lambda _: ZERO
        self._loader = loader
        self._words = writer.words
        self._limits = case.limits
        self._batch = BATCH
        self._sweep_at = 1000  # objects
        self._open = [0]
        self._scopes: dict[int, int] = {}  # the word of each source's variables
        self._delegating: set[int] = set()  # calls that wait in a `yield from`
        self._suspended: dict[int, list[int]] = {}  # with those that were waiting for each
        self.set_depth(USUAL_DEPTH)

    def hooks(self) -> dict[str, Any]:
        own = "loop raised shared decided suspend delegate resume finish"
        hooks = {name: getattr(self, name) for name in own.split()}
        for name in "put", "items", "fields", "right", "augmented", "callee":
            hooks[name] = getattr(self.changes, name)
        hooks |= self._busiest_hooks(self.word, self.word)
        self._leave = hooks["leave"]
        hooks |= {f"helper_{name}": hooks[name] for name in HELPER_HOOKS}
        return {f"__{name}__": hook for name, hook in hooks.items()}

    def set_depth(self, depth: int) -> None:
        self.depth = self._limits.depth or min(depth, DEEPEST)
        self._most_open = self._limits.depth or self.depth - 1  # Python counts the module too
        # Leave room for frames that are not calls, unless only Python is counting them.
        _set_recursion_limit(self.depth + 50 if self._loader.plain else 4 * self.depth + 1000)

    def _pause(self) -> None:
        self.writer.flush()
        if len(self.shadows.known) > self._sweep_at:
            self.shadows.sweep()
            self._sweep_at = 1000 + 2 * len(self.shadows.known)
        if self.writer.lines > self._limits.lines:
            self.writer.muted, self._batch = True, -1
            raise OutOfLines

    def _be_brief(self) -> None:
        """In a long run, the collections that only helpers use are no longer described."""
        hooks = self._busiest_hooks(self.shadows.unfollowed, self.shadows.snapshot)
        vars(builtins).update({f"__helper_{name}__": hooks[name] for name in HELPER_HOOKS})

    def record(self, head: int, *values: Any) -> None:
        self._words += [head, *map(self.word, values)]

    # Lines, calls and variables

    def loop(self, line: int) -> None:
        self._words.append(line)
        if len(self._words) > self._batch:
            self._pause()

    def _busiest_hooks(self, word: _Word, result_word: _Word) -> dict[str, Any]:
        """They are closures, and look up small integers themselves, as that is quicker."""
        words, open_calls, text = self._words, self._open, self.writer.text
        small, new_call = list(range(ZERO, ZERO + 1024)), count(1).__next__
        heads: dict[str, int] = {}  # of each variable's records

        def head_of(name: str) -> int:
            return heads.setdefault(name, journal.head(LOCAL, text(name) - TEXTS))

        def local(name: str, value: Any) -> Any:
            new = small[value] if type(value) is int and 0 <= value < 1024 else word(value)
            words.extend((heads[name] if name in heads else head_of(name), new))
            return value

        def each(name: str, value: Any, line: int) -> None:
            """`loop` and `local` in one."""
            new = small[value] if type(value) is int and 0 <= value < 1024 else word(value)
            words.extend((line, heads[name] if name in heads else head_of(name), new))
            if len(words) > self._batch:
                self._pause()

        def enter(head: int, arguments: tuple[Any, ...]) -> int:
            if len(words) > self._batch:
                self._pause()
            if len(open_calls) > self._most_open:
                raise RecursionError("maximum recursion depth exceeded")
            record = [head]
            for value in arguments:
                new = small[value] if type(value) is int and 0 <= value < 1024 else word(value)
                record.append(new)
            words.extend(record)
            open_calls.append(call := new_call())
            return call

        def leave(result: Any) -> None:
            open_calls.pop()
            if type(result) is _Raised:
                words.append(journal.head(journal.RAISE, text(result.name) - TEXTS))
            else:
                words.extend((RETURN, result_word(result)))

        return {"words": words, "local": local, "each": each, "enter": enter, "leave": leave}

    def raised(self) -> _Raised:
        return _Raised(type(sys.exception()).__name__)

    def shared(self, source: int, name: str, value: Any) -> Any:
        """For a global, or a variable that a closure sets."""
        if source not in self._scopes:
            self._scopes[source] = self.shadows.new_word()
            self.shadows.send(journal.RECORD, self._scopes[source], "globals", ())
            self._words += journal.SCOPE, self._scopes[source]
        self._words += PUT, self._scopes[source], self.writer.text(name), self.word(value)
        return value

    def _set_global(self, module: ModuleType, name: str, value: Any) -> None:
        source = self._loader.numbers.get(vars(module).get("__file__", ""))
        if source is not None:
            self.shared(source, name, value)

    def decided(self, value: Any, if_false: int, if_true: int) -> None:
        """The last part of a returned test. Its truth is left out if asking would run code."""
        kind = type(value)
        if kind in _PLAIN or kind.__name__ in ("bool", "bool_"):  # the others are numpy's
            self._words.append(if_true if value else if_false)
        elif not (hasattr(kind, "__bool__") or hasattr(kind, "__len__")):
            self._words.append(if_true)

    # Generators

    def suspend(self, call: int, item: Any) -> Any:
        """The item passes straight through each `yield from` above, so those calls pause too."""
        self.resume(call, None)  # an exception may have woken it
        if self._open[-1] != call:  # it goes on after it was closed, or on another thread
            return item
        word, chain = self.word(item), [self._open.pop()]
        while self._open[-1] in self._delegating:
            chain.append(self._open.pop())
        self._words += [journal.YIELD, word] * len(chain)
        self._suspended[call] = chain
        return item

    def resume(self, call: int, sent: Any) -> Any:
        self._delegating.discard(call)
        for waiting in reversed(self._suspended.pop(call, [])):
            self._open.append(waiting)
            self._words += journal.RESUME, waiting + ZERO
        return sent

    def delegate(self, call: int, source: Any) -> Any:
        if isinstance(source, GeneratorType) and NUMBER in source.gi_code.co_varnames:
            self._delegating.add(call)
            return source
        return self._relay(call, source)

    def _relay(self, call: int, source: Iterable[Any]) -> Generator[Any, Any, Any]:
        """What `yield from` does, with a record of each item."""
        items: Any = iter(source)
        advance, given = next, items
        while True:
            try:
                item = advance(given)
            except StopIteration as stop:
                return stop.value
            try:
                sent = self.resume(call, (yield self.suspend(call, item)))
                advance, given = (next, items) if sent is None else (items.send, sent)
            except Exception as error:
                if not hasattr(items, "throw"):
                    raise
                advance, given = items.throw, self.resume(call, error)

    def finish(self, call: int, result: Any) -> None:
        if type(result) is not _Raised or result.name != "GeneratorExit":
            self.resume(call, None)  # an exception may have woken it
        self._delegating.discard(call)
        self._suspended.pop(call, None)
        if self._open[-1] == call:  # or else it was dropped half way
            self._leave(result)
