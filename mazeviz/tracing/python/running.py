"""Running one case, and saying how it ended."""

import _io
import ast
import atexit
import builtins
import gc
import math
import re
import sys
import threading
import traceback
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import Enum
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any
from weakref import ref

from mazeviz.tracing import journal
from mazeviz.tracing.journal import Ending, How
from mazeviz.tracing.python import loading, on_maze
from mazeviz.tracing.python.recorder import Recorder
from mazeviz.tracing.python.rewrite import with_watched_calls
from mazeviz.tracing.python.shadows import fields_of, literal
from mazeviz.tracing.request import Case, Detail

THE_CALL = "<call>"  # as a file name
DEEPEST_VALUE = 100
LONGEST_MESSAGE = 500


def run(case: Case, loader: loading.Loader, recorder: Recorder) -> Ending:
    errors: list[Ending] = []

    def note(error: BaseException | None) -> None:
        if error and not isinstance(error, SystemExit):  # which ends only its thread
            errors.append(failure(error, case, loader))

    threading.excepthook = lambda thread: note(thread.exc_value)
    ending = Ending(How.FINISHED)
    if case.detail >= Detail.READS:
        vars(builtins).update(on_maze.hooks(recorder, case.values["grid"]))
    try:
        try:
            _count_lines(loader, recorder)
            module = _load(case, loader)
            if case.call:
                value = _call(case, module, recorder)
                ending = Ending(How.FINISHED, value=_plain(value, []), type=type(value).__name__)
        except SystemExit as error:
            ending = failure(error, case, loader)
        _join_threads()
        for shadow in [*recorder.shadows.known.values()]:  # a library may have kept hold of one
            shadow.compare()
    except BaseException as error:
        errors.insert(0, failure(error, case, loader))
    sys.settrace(None)
    if recorder.writer.muted:
        return Ending(How.ENDLESS, f"It was stopped after {case.limits.lines:,} lines")
    return errors[0] if errors else ending


def _count_lines(loader: loading.Loader, recorder: Recorder) -> None:
    """For files that are not rewritten."""

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        if event == "line":
            recorder.loop(-1)
        return on_line

    if loader.plain:
        sys.settrace(lambda at, *_: on_line if at.f_code.co_filename in loader.numbers else None)


def _join_threads() -> None:
    for end_pool in reversed(vars(threading)["_threading_atexits"]):
        end_pool()
    ours = threading.current_thread(), threading.main_thread()
    while others := [each for each in threading.enumerate() if not (each.daemon or each in ours)]:
        others[0].join()


def shut_down(loader: loading.Loader, recorder: Recorder) -> None:
    """What Python does at exit: the program's objects are finalised, and its files closed."""
    atexit._run_exitfuncs()
    # Files are kept out of the collection, which might close one before its buffer.
    files = [each for each in gc.get_objects() if issubclass(type(each), _io._IOBase)]
    for name in loader.modules:
        sys.modules.pop(name, None)
    recorder.shadows.known.clear()
    recorder.shadows.arrays.clear()
    gc.collect()
    survivors = list(map(ref, files))
    files.clear()
    for survivor in survivors:
        with suppress(Exception):  # it may be gone, or closed
            survivor().flush()  # type: ignore[union-attr]
    loader.modules.clear()


def _load(case: Case, loader: loading.Loader) -> ModuleType:
    code = loader.code(loader.main)
    if "Solution" in code.co_names:
        vars(builtins).update(loading.judges_names() | vars(builtins))
    name = "__main__" if case.call is None else "submission"
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(__file__=loader.main, __package__=loader.package(), __builtins__=builtins)
    loader.modules |= {name, loading.__name__}
    sys.argv = [Path(loader.main).name, *case.args]
    exec(code, vars(module))
    return module


def _call(case: Case, module: ModuleType, recorder: Recorder) -> Any:
    def variable(match: re.Match[str]) -> str:
        return f"__{match[1]}" if match[1] in case.values else match[0]

    tree = ast.parse(re.sub(r"\$(\w+)", variable, case.call or "").strip(), THE_CALL, "eval")
    code = compile(with_watched_calls(tree) if case.detail else tree, THE_CALL, "eval")
    values: dict[str, Any] = {f"__{name}": value for name, value in case.values.items()}
    recorder.writer.keep(journal.BEGIN)
    value = eval(code, vars(module) | values)
    return vars(builtins)["__drive__"](value) if case.detail == Detail.EVENTS else value


def _plain(value: Any, within: list[int]) -> Any:
    """As JSON can hold it."""
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int):
        return value if value.bit_length() < 14_000 else hex(value)  # Python will not print more
    if id(value) in within or len(within) > DEEPEST_VALUE:
        return "…"
    within = [*within, id(value)]
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        return [_plain(item, within) for item in value]
    if isinstance(value, Mapping) or fields_of(value):
        pairs = value if isinstance(value, Mapping) else fields_of(value)
        return {str(key): _plain(item, within) for key, item in pairs.items()}
    return literal(value)


def failure(error: BaseException, case: Case, loader: loading.Loader) -> Ending:
    name = type(error).__name__
    frames = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    own = [(loader.numbers[path], line) for path, line in frames if path in loader.numbers]
    source, line = own[-1] if own else (0, None)
    how, message = How.CRASHED, _summary(error)
    match error:
        case SystemExit(code=None | 0) if case.call is None:
            return Ending(How.FINISHED)
        case SystemExit(code=code):
            message = f"It ends the program with exit({'' if code is None else repr(code)})"
        case SyntaxError(filename=path) if path == THE_CALL:
            how, message = How.MISSING, f"The call is not Python: {error.msg}"
        case SyntaxError(filename=path) if path is None or path in loader.numbers:
            how, message = How.INVALID, f"{name}: {error.msg}"
            source, line = loader.numbers.get(path or "", 0), error.lineno
        case RecursionError():
            how = How.TOO_DEEP
            if own[1:] and frames[-1][0] == Recorder.loop.__code__.co_filename:  # at the call
                source, line = own[-2]
        case MemoryError():
            how, message = How.TOO_BIG, "It ran out of memory"
        case NameError() | AttributeError() | TypeError() if frames[-1][0] == THE_CALL:
            how = How.MISSING
    return Ending(how, message[:LONGEST_MESSAGE], source, line, type=name)


def _summary(error: BaseException) -> str:
    try:
        words = str(error)
    except Exception:
        words = ""
    return f"{type(error).__name__}: {words}" if words else type(error).__name__
