"""The few parts of Python that a traced program is given our own versions of."""

import collections
import functools
import sys
from collections.abc import Iterable, Mapping
from inspect import signature, unwrap
from typing import Any

from mazeviz.tracing import journal
from mazeviz.tracing.python.loading import Loader
from mazeviz.tracing.python.recorder import Recorder
from mazeviz.tracing.python.rewrite import NUMBER, RESULT

_cache_wrapper: Any = functools._lru_cache_wrapper
_defaultdict: Any = collections.defaultdict


def watch_libraries(recorder: Recorder, loader: Loader) -> None:
    """A cache answers without a call, and a defaultdict changes when it is only read."""

    def caching(function: Any, *settings: Any) -> Any:
        cache, number = (
            _cache_wrapper(function, *settings),
            loader.function_number(unwrap(function)),
        )
        if number is None:
            return cache
        parameters, head = signature(unwrap(function)), journal.head(journal.CACHED, number)

        def ask(*given: Any, **named: Any) -> Any:
            misses = cache.cache_info().misses
            result = cache(*given, **named)
            if cache.cache_info().misses == misses and function is unwrap(function):
                bound = parameters.bind(*given, **named)
                bound.apply_defaults()
                recorder.record(head, *bound.arguments.values(), result)
            return result

        vars(ask).update(cache_info=cache.cache_info, cache_clear=cache.cache_clear)
        return ask

    class defaultdict(_defaultdict):  # type: ignore[misc]
        __slots__, __module__, __qualname__ = (), "collections", "defaultdict"

        def __missing__(self, key: Any) -> Any:
            item = super().__missing__(key)
            recorder.changes.called(self, "missing", [key])
            return item

    vars(functools)["_lru_cache_wrapper"] = caching
    vars(collections)["defaultdict"] = defaultdict


def _visible(variables: Any) -> Any:
    """What `locals()` or `dir()` gives, without the variables that we have added."""
    if not isinstance(variables, Mapping | list) or RESULT not in variables:
        return variables
    names = [name for name in variables if name not in (RESULT, NUMBER)]
    return names if isinstance(variables, list) else {name: variables[name] for name in names}


def _caught() -> None:
    """Take our own frames out of the traceback of the exception that is being handled."""
    entry = sys.exc_info()[2]
    while entry and entry.tb_next:
        if entry.tb_next.tb_frame.f_globals.get("__package__") == __package__:
            entry.tb_next = entry.tb_next.tb_next
        else:
            entry = entry.tb_next


def _nameless(function: Any) -> Any:
    """A lambda that is assigned to a name has been rewritten as a `def`."""
    function.__qualname__ = function.__qualname__.removesuffix(function.__name__) + "<lambda>"
    function.__name__ = "<lambda>"
    return function


def _deep(function: Any) -> Any:
    """From 3.12 on, recursion through the built-in `any` cannot go deep."""
    return _any if function is any else function


def _any(items: Iterable[Any]) -> bool:
    for item in items:
        if item:
            return True
    return False


HOOKS = {
    "__visible__": _visible,
    "__caught__": _caught,
    "__nameless__": _nameless,
    "__deep__": _deep,
}
