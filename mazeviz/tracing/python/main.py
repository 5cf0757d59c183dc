"""The Python worker. It runs each case, and then puts everything back."""

import _signal  # type: ignore[import-not-found]  # `signal` is slow, as it makes enums
import _thread
import atexit
import builtins
import collections
import functools
import gc
import json
import os
import random
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from mazeviz.tracing import journal
from mazeviz.tracing.journal import Ending, How
from mazeviz.tracing.python import running, stand_ins
from mazeviz.tracing.python.loading import Loader, OtherPlaces
from mazeviz.tracing.python.recorder import BATCH, Recorder
from mazeviz.tracing.python.streams import Streams
from mazeviz.tracing.python.writer import Writer
from mazeviz.tracing.request import MEGABYTE, Case, Detail, Limits, Patch

SLOW_LINE = 0.3  # seconds, after which what led up to it is sent
STACK = 255 * MEGABYTE  # the most that Windows gives a thread
_SIGNALS = _signal.valid_signals()
_sleep, _exit = time.sleep, os._exit


def main(settings: str) -> None:
    server = _Server(Path(settings))
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    time.sleep = lambda seconds: None  # an animation's pauses are the player's business
    if box := os.environ.pop("MAZEVIZ_BOX", None):
        from mazeviz.tracing.confine import guard

        guard(box)
    _thread.start_new_thread(server.watch, ())  # `threading` would show it to the program
    gc.freeze()
    for line in server.requests:
        fields = json.loads(line)
        edit = fields["edit"] and Patch(*fields["edit"])
        server.serve(Case(**fields | {"limits": Limits(**fields["limits"]), "edit": edit}))


class _Server:
    def __init__(self, settings: Path) -> None:
        self.requests, self._pipe = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._settings, self._scratch = json.loads(settings.read_bytes()), settings.parent
        self._has_stack = _set_limits(2 * self._settings["memory"] + 512 * MEGABYTE)
        self._loaders = {detail: Loader(self._settings, detail) for detail in Detail}
        self._own_names = self._loaders[Detail.RESULT].own_names()
        self._writer: Writer | None = None
        os.environ["PYTHONPATH"] = os.pathsep.join(self._settings["first"])
        if not self._settings["first"]:
            del os.environ["PYTHONPATH"]

    def watch(self) -> None:
        """So that a run which is ended before it fills a batch still has its steps."""
        before = None
        while True:
            _sleep(SLOW_LINE)
            if writer := self._writer:
                now = writer, writer.lines  # which grows with each batch
                if now == before or len(writer.words) > 10 * BATCH:
                    writer.flush()
                before = now

    def serve(self, case: Case) -> None:
        loader = self._loaders[case.detail]
        if case.edit:
            loader = Loader(self._settings, case.detail, case.edit)
        writer = self._writer = Writer(self._pipe, recording=case.detail != Detail.RESULT)
        declared, tidying = {"sources": 0, "functions": 0, "tests": 0}, atexit._ncallbacks()

        def declare() -> None:
            new = {kind: getattr(loader, kind)[count:] for kind, count in declared.items()}
            declared.update({kind: len(getattr(loader, kind)) for kind in declared})
            writer.send(journal.DECLARE, new)

        def exit_at_once(status: int) -> None:
            if not writer.is_forked:
                streams.collect()
                writer.end(running.failure(SystemExit(status), case, loader)._replace(spent=True))
            _exit(status)

        with self._clean_slate(loader):
            streams = Streams(writer, case.stdin, self.requests, self._scratch)
            recorder = Recorder(writer, case, loader)
            vars(builtins).update(recorder.hooks() | stand_ins.HOOKS)
            vars(sys).update(
                setrecursionlimit=recorder.set_depth, getrecursionlimit=lambda: recorder.depth
            )
            vars(os).update(_exit=exit_at_once)
            if case.detail:
                stand_ins.watch_libraries(recorder, loader)
            loader.on_compiled = declare
            writer.send(journal.START)
            declare()
            run = functools.partial(running.run, case, loader, recorder)
            may_go_deep = not self._has_stack and (case.limits.depth or loader.sets_depth())
            ending = _on_large_stack(run) if may_go_deep else run()
            # A library that tidies up at exit, such as a pool of threads, may not work afterwards.
            spent = atexit._ncallbacks() != tidying or bool(vars(threading)["_threading_atexits"])
            running.shut_down(loader, recorder)
            streams.finish()
            if writer.is_forked:
                _exit(ending.how is not How.FINISHED)
        spent = spent or threading.active_count() > 1 or ending.how is How.TOO_BIG
        writer.end(ending._replace(spent=spent))

    @contextmanager
    def _clean_slate(self, loader: Loader) -> Iterator[None]:
        changed = builtins, sys, random, os, collections, functools
        namespaces = [(vars(module), vars(module).copy()) for module in changed]
        handlers = {number: _signal.getsignal(number) for number in _SIGNALS}
        folder, first, settings = Path.cwd(), sys.modules["__main__"], self._settings
        hidden = {name: sys.modules.pop(name) for name in self._own_names if name in sys.modules}
        sys.path = [*map(str, loader.folders), *settings["first"], *sys.path, *settings["last"]]
        finders: list[Any] = [loader if each is PathFinder else each for each in sys.meta_path]
        sys.meta_path = [*finders, OtherPlaces(loader, settings["modules"])]
        random.seed(0)  # so that a run can be repeated
        try:
            yield
        finally:
            sys.modules.update(hidden, __main__=first)
            for namespace, saved in namespaces:
                namespace.update(saved)
                for name in namespace.keys() - saved.keys():
                    del namespace[name]
            if sys.platform != "win32":
                _signal.setitimer(_signal.ITIMER_REAL, 0)
            for number, handler in handlers.items():
                if _signal.getsignal(number) != handler:
                    _signal.signal(number, handler)
            os.chdir(folder)


def _set_limits(memory: int) -> bool:
    """The sandbox watches our size, but one huge allocation would be too quick for it.

    Says whether the main thread has a large stack. macOS and Windows do not give it one."""
    threading.stack_size(64 * MEGABYTE)
    if sys.platform == "win32":
        return False
    import resource

    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    return sys.platform == "linux" and resource.getrlimit(resource.RLIMIT_STACK)[0] >= STACK


def _on_large_stack(run: Callable[[], Ending]) -> Ending:
    """Only for a program that needs it, as signals and windows want the main thread."""
    endings, usual = [], threading.stack_size(STACK)
    thread = threading.Thread(target=lambda: endings.append(run()), name="MainThread")
    thread.start()
    threading.stack_size(usual)
    thread.join()
    return endings[0]
