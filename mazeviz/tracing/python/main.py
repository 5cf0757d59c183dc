"""The Python worker. It runs each case on its main thread, and then puts everything back."""

import _thread
import builtins
import functools
import gc
import json
import os
import random
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import BinaryIO

from mazeviz.tracing import journal
from mazeviz.tracing.journal import How
from mazeviz.tracing.python import running
from mazeviz.tracing.python.loading import Loader
from mazeviz.tracing.python.recorder import Recorder
from mazeviz.tracing.python.streams import Streams
from mazeviz.tracing.python.writer import Writer
from mazeviz.tracing.request import MEGABYTE, Case, Detail, Limits

SLOW_LINE = 0.3  # seconds, after which what led up to it is sent
_sleep = time.sleep


def main(argument: str) -> None:
    settings = json.loads(Path(argument).read_bytes())
    files = [Path(file) for file in settings["files"]]
    requests, pipe = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    _limit_memory(2 * settings["memory"] + 512 * MEGABYTE)
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    time.sleep = lambda seconds: None  # an animation's pauses are the player's business
    texts, encoding = settings["texts"], settings["encoding"]
    loaders = {detail: Loader(files, texts, encoding, detail) for detail in Detail}
    if box := os.environ.pop("MAZEVIZ_BOX", None):
        from mazeviz.tracing.confine import guard

        guard(box)
    gc.freeze()
    for line in requests:
        fields = json.loads(line)
        case = Case(**fields | {"limits": Limits(**fields["limits"])})
        _serve(files[0], case, loaders[case.detail], requests, pipe)
        gc.collect()


def _limit_memory(most: int) -> None:
    """The sandbox watches our size, but one huge allocation would be too quick for it."""
    if sys.platform != "win32":
        import resource

        threading.stack_size(64 * MEGABYTE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def _serve(file: Path, case: Case, loader: Loader, requests: BinaryIO, pipe: BinaryIO) -> None:
    writer = Writer(pipe, recording=case.detail != Detail.RESULT)
    declared = {"sources": 0, "functions": 0, "tests": 0}

    def declare() -> None:
        new = {kind: getattr(loader, kind)[count:] for kind, count in declared.items()}
        declared.update({kind: len(getattr(loader, kind)) for kind in declared})
        writer.send(journal.DECLARE, new)

    with _clean_slate(loader), _flushing(writer):
        streams = Streams(writer, case.stdin, requests)
        recorder = Recorder(writer, case, loader.modules)
        vars(builtins).update(recorder.hooks())
        vars(sys).update(
            setrecursionlimit=recorder.set_depth, getrecursionlimit=lambda: recorder.depth
        )
        vars(functools)["_lru_cache_wrapper"] = lambda function, *settings: recorder.caching(
            loader.function_number(function) if case.detail else None, function, *settings
        )
        loader.on_compiled = declare
        process = os.getpid()
        writer.send(journal.START)
        declare()
        ending = running.run(file, case, loader, recorder)
        if os.getpid() != process:
            os._exit(0)  # a forked copy
        streams.finish()
        writer.flush()
        writer.muted = True
    spent = threading.active_count() > 1 or ending.how is How.TOO_BIG
    writer.send(journal.END, ending._replace(spent=spent, lines=writer.lines)._asdict())


@contextmanager
def _flushing(writer: Writer) -> Iterator[None]:
    """So that a run which has to be ended in the middle of a line still has its steps."""
    running = _thread.allocate_lock()

    def watch() -> None:
        lines = None
        while not running.acquire(timeout=SLOW_LINE):
            if lines == writer.lines:
                writer.flush()
            lines = writer.lines

    with running:
        _thread.start_new_thread(watch, ())  # `threading` would show it to the program
        yield


@contextmanager
def _clean_slate(loader: Loader) -> Iterator[None]:
    namespaces = [(vars(module), vars(module).copy()) for module in (builtins, sys, random)]
    handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
    folder, first = Path.cwd(), sys.modules["__main__"]
    hidden = {name: sys.modules.pop(name) for name in loader.hidden_modules()}
    sys.path = [*map(str, loader.folders), *sys.path]
    sys.meta_path = [loader if finder is PathFinder else finder for finder in sys.meta_path]
    random.seed(0)  # so that a run can be repeated
    try:
        yield
    finally:
        for name in loader.modules:
            sys.modules.pop(name, None)
        loader.modules.clear()
        sys.modules.update(hidden, __main__=first)
        for namespace, saved in namespaces:
            namespace.update(saved)
            for name in namespace.keys() - saved.keys():
                del namespace[name]
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_REAL, 0)
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, handler)
        os.chdir(folder)
