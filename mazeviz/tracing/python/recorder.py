"""What a rewritten program calls as it runs."""

import functools
import sys
from collections.abc import Callable, Iterable, Iterator
from types import GeneratorType
from typing import Any, NamedTuple

from mazeviz.tracing import journal
from mazeviz.tracing.journal import KINDS, LOCAL, RETURN, TEXTS, ZERO
from mazeviz.tracing.python.rewrite import NUMBER
from mazeviz.tracing.python.shadows import RecordShadow, Shadows
from mazeviz.tracing.python.writer import Writer
from mazeviz.tracing.request import Case

BATCH = 8000  # words
USUAL_DEPTH = 1000
DEEPEST = 200_000
_set_recursion_limit = sys.setrecursionlimit
_cache_wrapper: Any = functools._lru_cache_wrapper
_PLAIN = {bool, int, float, str, type(None), list, tuple, set, frozenset, dict}


class OutOfLines(BaseException):
    """If the program catches it, its next call or pass of a loop raises it again."""


class _Raised(NamedTuple):
    name: str


class _Variables:
    """The globals of one source, and the variables that its closures set."""


class Recorder:
    def __init__(self, writer: Writer, case: Case, modules: set[str]) -> None:
        self.writer = writer
        self.shadows = Shadows(writer, modules)
        self.word: Callable[[Any], int] = self.shadows.word if case.detail else lambda _: ZERO
        self._words = writer.words
        self._limits = case.limits
        self._batch = BATCH
        self._calls = 0
        self._open = [0]
        self._scopes: dict[int, RecordShadow] = {}
        self._delegating: set[int] = set()  # calls that wait in a `yield from`
        self._suspended: dict[int, list[int]] = {}  # with those that were waiting for each
        self._locals: dict[str, int] = {}  # the heads of their records
        self.set_depth(USUAL_DEPTH)

    def hooks(self) -> dict[str, Callable[..., Any]]:
        own = "loop enter leave raised local shared operand decided any"
        own += " suspend delegate resume finish"
        hooks = {name: getattr(self, name) for name in own.split()}
        for name in "items", "fields", "changed", "changing":
            hooks[name] = getattr(self.shadows, name)
        hooks["line"] = self._words.append
        return {f"__{name}__": hook for name, hook in hooks.items()}

    def set_depth(self, depth: int) -> None:
        self.depth = self._limits.depth or min(depth, DEEPEST)
        _set_recursion_limit(4 * self.depth + 1000)  # room for frames that are not calls

    def _pause(self) -> None:
        self.writer.flush()
        self.shadows.sweep()
        if self.writer.lines > self._limits.lines:
            self.writer.muted, self._batch = True, -1
            raise OutOfLines

    # Lines, calls and variables

    def loop(self, line: int) -> None:
        self._words.append(line)
        if len(self._words) > self._batch:
            self._pause()

    def enter(self, head: int, *arguments: Any) -> int:
        if len(self._words) > self._batch:
            self._pause()
        if len(self._open) > self.depth:
            raise RecursionError("maximum recursion depth exceeded")
        self._words += [head, *map(self.word, arguments)]
        self._calls += 1
        self._open.append(self._calls)
        return self._calls

    def raised(self) -> _Raised:
        return _Raised(type(sys.exception()).__name__)

    def leave(self, result: Any) -> None:
        self._open.pop()
        if type(result) is _Raised:
            self._words.append(journal.head(journal.RAISE, self.writer.text(result.name) - TEXTS))
        else:
            self._words += RETURN, self.word(result)

    def local(self, name: str, value: Any) -> None:
        head = self._locals.get(name)
        if head is None:
            head = self._locals[name] = (self.writer.text(name) - TEXTS) * KINDS + LOCAL
        self._words += head, self.word(value)

    def shared(self, source: int, name: str, value: Any) -> None:
        if source not in self._scopes:
            self._scopes[source] = self.shadows.record(_Variables())
            self._words += journal.SCOPE, self._scopes[source].word
        self._scopes[source].set(name, value)

    def operand(self, name: str, value: Any) -> Any:
        self.local(name, value)
        return value

    def decided(self, value: Any, if_false: int, if_true: int) -> None:
        """The last part of a returned test. Its truth is left out if asking would run code."""
        kind = type(value)
        if kind in _PLAIN or kind.__name__ in ("bool", "bool_"):  # the others are numpy's
            self._words.append(if_true if value else if_false)
        elif not (hasattr(kind, "__bool__") or hasattr(kind, "__len__")):
            self._words.append(if_true)

    def caching(self, number: int | None, function: Any, *settings: Any) -> Any:
        """Stands for the wrapper that `functools.lru_cache` makes, and records its answers."""
        cache = _cache_wrapper(function, *settings)
        if number is None:
            return cache
        from inspect import signature

        parameters, head = signature(function), journal.head(journal.CACHED, number)

        def ask(*given: Any, **named: Any) -> Any:
            misses = cache.cache_info().misses
            result = cache(*given, **named)
            if cache.cache_info().misses == misses:
                bound = parameters.bind(*given, **named)
                bound.apply_defaults()
                self._words += [head, *map(self.word, [*bound.arguments.values(), result])]
            return result

        vars(ask).update(cache_info=cache.cache_info, cache_clear=cache.cache_clear)
        return ask

    # Generators

    def suspend(self, call: int, item: Any) -> Any:
        """The item passes straight through each `yield from` above, so those calls pause too."""
        self.resume(call, None)  # an exception may have woken it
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

    def _relay(self, call: int, source: Iterable[Any]) -> Iterator[Any]:
        for item in source:
            self.resume(call, (yield self.suspend(call, item)))

    def finish(self, call: int, result: Any) -> None:
        self._delegating.discard(call)
        self._suspended.pop(call, None)
        if self._open[-1] == call:  # or else it was dropped half way
            self.leave(result)

    @staticmethod
    def any(function: Any) -> Any:
        """From 3.12 on, recursion through the built-in `any` cannot go deep."""
        return _any if function is any else function


def _any(items: Iterable[Any]) -> bool:
    for item in items:
        if item:
            return True
    return False
