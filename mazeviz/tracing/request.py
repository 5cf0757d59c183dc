"""What is asked of a sandbox, and what a language supplies to it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from mazeviz.errors import MazevizError
from mazeviz.tracing.journal import Ending, Function, Source, Test

MEGABYTE = 2**20


class Patch(NamedTuple):
    """New text for a stretch of whichever source reads `source`. Places count bytes of UTF-8."""

    source: str
    start: int
    end: int
    new: str

    @property
    def result(self) -> str:
        data = self.source.encode()
        return data[: self.start].decode() + self.new + data[self.end :].decode()


@dataclass(frozen=True)
class Program:
    """Source files in one language. The first is the one to start, where that is not plain."""

    files: tuple[Path, ...]
    calls: tuple[str, ...] = ()  # all that its cases will make, so that it is compiled once
    encoding: str | None = None
    memory: int = 1024 * MEGABYTE
    texts: Mapping[Path, str] = field(default_factory=dict)  # unsaved, in place of files' own
    bare: bool = True  # or else it has the user's environment, as under `python FILE`
    edits: tuple[Patch, ...] = ()  # all that its cases will make, for a language that is compiled

    @property
    def folder(self) -> Path:
        """Where it runs, and finds its modules and data."""
        return self.files[0].absolute().parent


class Detail(IntEnum):
    """How much a run records."""

    RESULT = 0  # only what it prints and how it ends. Lines are still counted.
    STEPS = 1
    READS = 2  # and each look at a cell of `$grid`, or mark on one
    EVENTS = 3  # or, as the call makes a generator, each thing that it yields


@dataclass(frozen=True)
class Limits:
    """The worker keeps to the first two, and the sandbox holds it to the rest."""

    lines: int = 60_000_000  # a count gives the same verdict on a busy machine
    depth: int | None = None  # open calls; by default, what the language itself would allow
    seconds: float = 120  # of processor time
    output: int = 16 * MEGABYTE
    journal: int = 320 * MEGABYTE


@dataclass(frozen=True)
class Case:
    """One run, from a clean start.

    With no `call` the program runs as a script. In a call, `$grid` stands for the matrix of
    integers in `values["grid"]`, and any other `$name` in `values` for an integer.
    """

    call: str | None = None
    values: Mapping[str, int | Sequence[Sequence[int]]] = field(default_factory=dict)
    stdin: str | None = ""  # with None, the program asks when it wants some
    detail: Detail = Detail.STEPS
    limits: Limits = Limits()
    args: Sequence[str] = ()  # of a script's command line
    edit: Patch | None = None  # made for this run alone


@dataclass(frozen=True)
class Launch:
    """How to start a worker, which runs one case after another and writes a journal for each."""

    command: Sequence[str]
    request: Callable[[Case], bytes]  # what to send to the worker's standard input
    folder: Path  # where it starts
    runtime: Sequence[Path] = ()  # what it must be able to read, besides the program and scratch
    environment: Mapping[str, str] = field(default_factory=dict)
    sources: Sequence[Source] = ()
    functions: Sequence[Function] = ()
    tests: Sequence[Test] = ()
    ready: Sequence[str] = ()  # a command that runs `forks.serve` for the last word of `command`
    box: str = ""  # that `command` enters. With both of these, the worker is a fork.


class Rejected(Exception):
    """From `prepare` or `request`: the program, or a case's call, does not compile."""

    def __init__(self, ending: Ending, sources: Sequence[Source] = ()) -> None:
        self.ending, self.sources = ending, sources


class TracerError(MazevizError):
    """Our own failure, or the machine's. It says nothing about the program, and earns no mark."""
