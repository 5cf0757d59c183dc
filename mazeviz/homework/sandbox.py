"""Running a student's file in a child process, on one maze after another."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from shutil import rmtree
from typing import IO, NamedTuple, Self

import mazeviz
from mazeviz.errors import MazevizError
from mazeviz.homework.journal import LINE, PULSE, Entries, Journal
from mazeviz.homework.protocol import SPOILERS, Ending, How, Job
from mazeviz.problems.maze.maze import WALL, Maze

LINES = 2_000_000  # that any run may take,
LINES_A_CELL = 200  # and more for each open cell
LINES_A_STEP = 200  # at most, in a program that is getting somewhere
POLL = 0.02  # seconds. Waits are counted in polls, so time spent suspended does not count.
LONGEST_LINE = 5  # seconds
LONGEST_START = 60
WAIT_FOR_WORK = 3  # seconds on the clock for each second of processor time
MOST_JOBS_ABANDONED = 30  # each leaves a sleeping thread, and its memory, in the worker
LARGEST_FILE = 1_000_000  # bytes

WORKER = ["-m", "mazeviz.homework.child.worker"]
_KEEPER = Path(__file__).parent / "child" / "keeper.py"
_NEEDED_TO_START = "SYSTEMROOT", "LD_LIBRARY_PATH"  # by some builds of Python
_AS_DIGITS = bytes(ord("1" if ground == WALL else "0") for ground in range(256))


@dataclass(frozen=True)
class Program:
    path: Path
    source: str
    generator: bool = False

    @classmethod
    def read(cls, path: Path, generator: bool = False) -> Self:
        import webencodings

        try:
            if path.exists() and not path.is_file():
                raise MazevizError(f"{path}: this is not a file.")
            with path.open("rb") as file:
                data = file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise MazevizError(f"{path}: {error.strerror}.") from None
        if len(data) > LARGEST_FILE:
            raise MazevizError(f"{path}: this is too large to be a solver.")
        return cls(path, re.sub("\r\n?", "\n", webencodings.decode(data, "utf-8")[0]), generator)


class Recording(NamedTuple):
    entries: Entries
    ending: Ending

    def was_busy(self, steps: int) -> bool:
        """Whether it ran out of lines while making steps, rather than in a loop that makes none."""
        ending = self.ending
        steady = steps * LINES_A_STEP > ending.lines_run > 2 * ending.idle
        return ending.how is How.ENDLESS and steady


def lines_for(maze: Maze) -> int:
    return LINES + LINES_A_CELL * (len(maze.terrain) - maze.terrain.count(WALL))


class Sandbox:
    """A worker is started when one is needed, and replaced when a job has spoilt it."""

    def __init__(self, program: Program, cancel: threading.Event | None = None) -> None:
        self.program = program
        self._cancel = cancel or threading.Event()
        self._worker: _Worker | None = None
        self._abandoned = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker, self._abandoned = None, 0

    def run(self, maze: Maze, lines: int) -> Recording:
        """Call `solve` on the maze's first goal."""
        program = self.program
        rows = [maze.row(row).translate(_AS_DIGITS).decode() for row in range(maze.rows)]
        path = str(program.path.absolute())
        job = Job(path, program.source, program.generator, rows, maze.start, maze.goals[0], lines)
        try:
            self._worker = self._worker or _Worker()
            ending = self._worker.run(job, self._cancel)
            entries = self._worker.journal.entries()
        except OSError as error:
            raise MazevizError(f"Cannot run {program.path.name}: {error.strerror}.") from None
        self._abandoned += ending.how in (How.ENDLESS, How.TOO_DEEP)
        cluttered = self._abandoned > MOST_JOBS_ABANDONED or ending.memory > job.memory / 4
        if cluttered or ending.how in SPOILERS:
            self.close()
        return Recording(entries, ending)


class _Worker:
    def __init__(self) -> None:
        with ExitStack() as cleanup:
            scratch = Path(tempfile.mkdtemp(prefix="mazeviz-"))
            cleanup.callback(rmtree, scratch, ignore_errors=True)
            (scratch / "work").mkdir()
            self.journal = Journal(scratch)
            self._keeper = _start_keeper(scratch)
            self._cleanup = cleanup.pop_all()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._listen, args=[self._keeper.stdout], daemon=True).start()

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            for reply in pipe:
                self._replies.put(reply)
        self._replies.put(b"")

    def close(self) -> None:
        assert self._keeper.stdin
        self.journal.close()
        with suppress(OSError):
            self._keeper.stdin.close()
        self._keeper.wait()
        self._cleanup.close()

    def run(self, job: Job, cancel: threading.Event) -> Ending:
        assert self._keeper.stdin
        self.journal.clear()
        with suppress(OSError):  # a dead worker shows in its reply
            self._keeper.stdin.write(json.dumps(vars(job)).encode() + b"\n")
            self._keeper.stdin.flush()
        shared = self.journal.shared
        pulse, silent, waited = shared[PULSE], 0.0, 0.0
        while not cancel.is_set():
            with suppress(Empty):
                return self._ending(self._replies.get(timeout=POLL))
            silent = silent + POLL if shared[PULSE] == pulse else 0
            pulse, waited = shared[PULSE], waited + POLL
            if silent > (LONGEST_LINE if shared[LINE] else LONGEST_START):
                return self._cut_short(How.STUCK, f"It spent {silent:.0f} seconds on one line")
            if shared[LINE] and waited > WAIT_FOR_WORK * job.seconds:
                return self._cut_short(How.STUCK, f"It was stopped after {waited:.0f} seconds")
        raise MazevizError("The run was cancelled.")

    def _ending(self, reply: bytes) -> Ending:
        try:
            return Ending(**json.loads(reply))
        except (ValueError, TypeError):
            return self._cut_short(How.DIED, "Python itself crashed or was ended")

    def _cut_short(self, how: How, message: str) -> Ending:
        return Ending(how, self.journal.shared[LINE] or None, message)


def _start_keeper(scratch: Path) -> "subprocess.Popen[bytes]":
    worker = [sys.executable, "-P", "-B", *WORKER]
    needed = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
    return subprocess.Popen(
        [sys.executable, "-I", "-S", _KEEPER, scratch, *worker, scratch],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl+C or a closed terminal must not end it before its work
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        env={
            **needed,
            "PYTHONPATH": str(Path(mazeviz.__file__).parent.parent),
            "PYTHONHASHSEED": "0",  # sets keep one order, so every run is the same
            "PYTHONUTF8": "1",
            "PYTHONBREAKPOINT": "0",
            "TMPDIR": str(scratch / "work"),
        },
    )
