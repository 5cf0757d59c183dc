"""Loading a student's file and calling its `solve`, under a tracer."""

import io
import random
import sys
import threading
import time
import traceback
import warnings
from functools import lru_cache
from inspect import signature
from types import GeneratorType, ModuleType
from typing import Any

from mazeviz.homework.child import hooks, values
from mazeviz.homework.child.deep_any import DeepAny
from mazeviz.homework.child.driver import Driver
from mazeviz.homework.child.tracer import Output, Tracer
from mazeviz.homework.child.watched_grid import keeping_watch, watched_grid
from mazeviz.homework.protocol import Ending, How

_compiled = lru_cache(maxsize=1)(hooks.compiled)


def run(tracer: Tracer) -> Ending:
    job, driver = tracer.job, Driver(tracer)
    grid = watched_grid(job.rows, tracer.note)
    if job.generator:  # it says for itself what it tries
        grid = [list(row) for row in grid]  # type: ignore[assignment]
    failure = How.UNLOADABLE
    try:
        solve = _load(tracer, driver)
        if complaint := _complaint_about(solve):
            line = getattr(getattr(solve, "__code__", None), "co_firstlineno", None)
            return Ending(How.UNLOADABLE, line, complaint)
        failure = How.CRASHED
        tracer.follows_calls = not job.generator
        answer = solve(grid, tuple(job.start), tuple(job.goal))
        if job.generator:
            answer = driver.run(answer)
        ending = Ending(How.RETURNED, tracer.returned_from or None, value=_described(answer))
        ending.path = values.as_path(answer, longest=20 * job.cells + 1000)
    except BaseException as error:
        sys.settrace(None)
        ending = _crash(error, failure, tracer)
    ending.unstarted = driver.unstarted()
    return ending


def _load(tracer: Tracer, driver: Driver) -> Any:
    """Run the file's top level afresh, so that no maze sees what an earlier one left behind."""
    job = tracer.job
    warnings.simplefilter("ignore")
    code = _compiled(job.source, job.path, job.generator)
    module = sys.modules[values.MODULE] = ModuleType(values.MODULE)
    vars(module).update(
        {
            "__file__": job.path,
            "any": DeepAny(),
            hooks.CONVERT: keeping_watch,
            hooks.DELEGATE: driver.delegate,
            hooks.DECORATE: driver.decorate,
        }
    )
    sys.argv = [job.path]
    sys.stdin = io.StringIO()
    sys.stdout = sys.stderr = io.TextIOWrapper(
        Output(tracer), "utf-8", "backslashreplace", newline="\n", write_through=True
    )
    vars(time).update(sleep=tracer.sleep)
    random.seed(0)  # the player must see the run that `check` saw
    threading.settrace(tracer.on_call)
    sys.settrace(tracer.on_call)
    exec(code, vars(module))
    return vars(module).get("solve")


def _complaint_about(solve: Any) -> str | None:
    if not callable(solve):
        return "The file does not define solve(grid, start, goal) at its top level"
    try:
        signature(solve).bind("grid", "start", "goal")
    except (TypeError, ValueError):
        return "solve must take three arguments: grid, start and goal"
    return None


def _described(answer: Any) -> str:
    return "a generator" if isinstance(answer, GeneratorType) else values.brief(answer)


def _crash(error: BaseException, how: How, tracer: Tracer) -> Ending:
    path = tracer.job.path
    places = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in places if frame.f_code.co_filename == path]
    line = lines[-1] if lines else None
    match error:
        case SyntaxError() if not lines:
            line, message = error.lineno, f"Python cannot read this: {error.msg}"
        case SystemExit():
            message = "It calls exit(), which ends the program before there is an answer"
        case EOFError():
            message = "It waits for input(), but there is nobody to type"
        case MemoryError():
            return Ending(How.TOO_BIG, line, "It ran out of memory")
        case RecursionError() if how is How.CRASHED:
            return Ending(How.TOO_DEEP, line, "The recursion is deeper than Python can go")
        case _:
            message = f"It crashed with {_summary(error)}"
    if how is How.UNLOADABLE and lines and "solve" in vars(sys.modules[values.MODULE]):
        message += '; put test code under `if __name__ == "__main__":`'
    return Ending(how, line, message)


def _summary(error: BaseException) -> str:
    text = traceback.format_exception_only(error)[0].strip()
    return text.removeprefix(f"{values.MODULE}.")[:200]
