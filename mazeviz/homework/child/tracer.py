"""Following a program line by line: writing its journal, and stopping it at its limits."""

import io
import threading
from collections.abc import Callable
from inspect import CO_GENERATOR, CO_VARARGS
from types import CodeType, FrameType
from typing import Any, NoReturn

from mazeviz.homework import journal as entry
from mazeviz.homework.child import values
from mazeviz.homework.journal import LINE, Journal
from mazeviz.homework.protocol import Ending, How, Job

MOST_PRINTED = 2_000_000  # characters kept
CHARACTERS_A_LINE = 200  # printing this many costs as much as running a line
LONGEST_PAUSE = 5  # seconds


class Tracer:
    def __init__(self, job: Job, journal: Journal, finish: Callable[[Ending], None]) -> None:
        self.job = job
        self.journal = journal
        self.lines_run = 0
        self.noted_at = 0  # `lines_run` at the latest read, write, call or event
        self.follows_calls = False
        self._finish = finish
        self._shared = journal.shared
        self._most_lines, self._deepest = job.lines, job.depth
        self._verdict = How.ENDLESS, f"It was stopped after running {job.lines:,} lines"
        self._depth = 0
        self._functions: dict[tuple[Any, ...], int] = {}
        self._raised_at = -1
        self._waking: FrameType | None = None  # a generator that may only be getting closed
        self._printed = 0
        self.returned_from = 0  # the line of the latest `return`

    @property
    def line(self) -> int:
        return self._shared[LINE]

    def note(self, kind: int, *numbers: int) -> None:
        if self._waking:
            self._wake()
        self.noted_at = self.lines_run
        self.journal.add(kind, self._shared[LINE], *numbers)

    def interrupt(self, how: How, message: str) -> None:
        """Stop the program at its next line. Any thread may ask."""
        self._verdict = how, message
        self._most_lines = 0

    def stop(self, how: How, message: str, frame: FrameType | None = None) -> NoReturn:
        """Put the program's thread to sleep for good: an exception could be caught."""
        pile = values.overgrown_pile(frame, self.job.cells) if frame else []
        self._finish(Ending(how, self.line or None, message, pile=pile))
        while True:
            threading.Event().wait()

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        """For `sys.settrace`. It returns the function that follows the new frame."""
        code = frame.f_code
        if code.co_filename != self.job.path:
            self.lines_run += 1  # a library at work is a sign of life
            return None
        if code.co_name.startswith("<") and code.co_name != "<lambda>":
            return self._on_line  # a comprehension belongs to the function around it
        if self._waking:
            self._wake()
        if self.follows_calls and code.co_flags & CO_GENERATOR:
            self._waking = frame
        elif self.follows_calls:
            self.note_call(frame)
        self._depth += 1
        self.check_depth(self._depth)
        self._shared[LINE] = frame.f_lineno or 1  # a generator resumes in the middle of a line
        return self._on_event

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "line":
            self._on_event(frame, event, arg)
        return self._on_line

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        if self._waking is frame and event == "exception" and arg[0] is GeneratorExit:
            self._waking = frame.f_trace = None  # it is dropped, and searches no more
            self._depth -= 1
            return None
        if self._waking:
            self._wake()
        if event == "line":
            self._shared[LINE] = frame.f_lineno or 0
            self.lines_run += 1
            if self.lines_run > self._most_lines:
                self.stop(*self._verdict, frame)
        elif event == "exception":
            self._raised_at = self.lines_run
        elif event == "return":
            self.returned_from = self._shared[LINE]
            if self.follows_calls:
                raised = arg is None and self._raised_at == self.lines_run
                self.note(entry.RETURN, entry.RAISED if raised else values.is_truthy(arg))
            self._depth -= 1
            if (caller := frame.f_back) and caller.f_code.co_filename == self.job.path:
                self._shared[LINE] = caller.f_lineno or 0
        return self._on_event

    def _wake(self) -> None:
        frame, self._waking = self._waking, None
        if frame:
            self.note_call(frame)

    def check_depth(self, depth: int) -> None:
        if depth > self._deepest:
            self.stop(How.TOO_DEEP, f"The recursion does not end: it is {depth:,} calls deep")

    def note_call(self, frame: FrameType) -> None:
        code, variables = frame.f_code, frame.f_locals
        numbers: dict[str, int] = {}
        for name in _parameters(code):
            values.numbers_in(variables.get(name), name, numbers)
        if len(numbers) < 2:  # the position may live in the enclosing function
            for name in code.co_freevars:
                values.numbers_in(variables.get(name), name, numbers)
        key = code.co_name, code.co_firstlineno, *numbers
        if key not in self._functions:
            self._functions[key] = len(self._functions)
            text = " ".join([code.co_name, *numbers])[: entry.LONGEST_ENTRY]
            self.journal.add_text(entry.FUNCTION, code.co_firstlineno, text)
        self.note(entry.CALL, self._functions[key], *numbers.values())

    def note_print(self, text: str) -> None:
        self.lines_run += len(text) // CHARACTERS_A_LINE
        room = MOST_PRINTED - self._printed
        self._printed += len(text)
        if room >= 0:
            cut = "" if len(text) <= room else "\n(the rest of the output is not kept)"
            self.journal.add_text(entry.PRINT, self.line, text[:room] + cut)

    def sleep(self, seconds: float) -> None:
        """Stands in for `time.sleep`: the player sets the pace."""
        if seconds >= LONGEST_PAUSE:
            self.stop(How.STUCK, f"It sleeps for {seconds:,g} seconds")


def _parameters(code: CodeType) -> tuple[str, ...]:
    starred = bool(code.co_flags & CO_VARARGS)
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


class Output(io.RawIOBase):
    """Where the program's standard output and error go."""

    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._tracer.note_print(str(data, "utf-8", "replace"))
        return len(data)
