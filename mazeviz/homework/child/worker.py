"""Takes jobs from standard input, runs each on a thread of its own, and says how it ended."""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import Empty, SimpleQueue

from mazeviz.homework.child import memory, program
from mazeviz.homework.child.tracer import Tracer
from mazeviz.homework.journal import PULSE, Journal, fitted
from mazeviz.homework.protocol import MEGABYTE, Ending, How, Job

WATCH_EVERY = 0.02  # seconds
STACK_A_CALL = 2048  # bytes; recursion through `map` or `max` uses the machine's own stack
LARGEST_STACK = 255 * MEGABYTE  # the most that Windows allows

_set_recursion_limit, _sleep = sys.setrecursionlimit, time.sleep


def serve(scratch: Path) -> None:
    jobs, endings = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1:
        os.dup2(nowhere, stream)
    vars(sys).update(setrecursionlimit=lambda limit: None)  # ours fits the maze
    journal = Journal(scratch)
    if hasattr(os, "register_at_fork"):  # a forked copy must not write in our name
        os.register_at_fork(after_in_child=lambda: _disown(journal))
    for line in jobs:
        ending = work(Job(**json.loads(line)), journal)
        endings.write(json.dumps(vars(ending)).encode() + b"\n")


def work(job: Job, journal: Journal) -> Ending:
    endings: SimpleQueue[Ending] = SimpleQueue()
    tracer = Tracer(job, journal, endings.put)
    _make_room(job)
    threading.settrace(None)
    deadline = time.process_time() + job.seconds
    threading.Thread(target=lambda: endings.put(program.run(tracer)), daemon=True).start()
    while True:
        with suppress(Empty):
            ending = endings.get(timeout=WATCH_EVERY)
            tracer.interrupt(
                How.STUCK, "It is over"
            )  # for any threads that the program has left running
            idle = tracer.lines_run - tracer.noted_at
            return replace(ending, lines_run=tracer.lines_run, idle=idle, memory=memory.peak())
        journal.shared[PULSE] = fitted(tracer.lines_run)
        if memory.peak() > job.memory:
            tracer.interrupt(How.TOO_BIG, f"It needs over {job.memory // MEGABYTE:,} MB of memory")
        elif journal.full:
            tracer.interrupt(How.STUCK, "It was stopped: the search is too long to record")
        elif time.process_time() > deadline:
            tracer.interrupt(How.STUCK, f"It was stopped after {job.seconds:.0f} seconds of work")


def _make_room(job: Job) -> None:
    megabytes = 8 + job.depth * STACK_A_CALL // MEGABYTE
    threading.stack_size(min(megabytes * MEGABYTE, LARGEST_STACK))
    _set_recursion_limit(3 * job.depth)
    memory.limit(2 * job.memory + LARGEST_STACK)
    folder = str(Path(job.path).parent)
    if folder not in sys.path:
        sys.path.append(folder)  # last, so that a classmate's queue.py hides nothing


def _disown(journal: Journal) -> None:
    sys.settrace(None)
    vars(time).update(sleep=_sleep)
    vars(journal).update(add=lambda *entry: None)


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
