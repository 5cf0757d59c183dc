"""Talking to a terminal or a pipe."""

import codecs
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from time import monotonic

from mazeviz.drawing.glyphs import to_ascii
from mazeviz.text import printable

Progress = Callable[[float], None]  # told the fraction that is done, from 0 to 1
PROGRESS_DELAY = 0.3  # seconds before a progress bar appears


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lost = to_ascii(error.object[error.start : error.end])
    return lost.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error("mazeviz.ascii", _nearest_ascii)


def note(message: str) -> None:
    """One line on standard error. It may hold users' text."""
    if sys.stderr:
        print(printable(message), file=sys.stderr)


@contextmanager
def progress(task: str) -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal and the task is slow. It vanishes after."""
    due = monotonic() + PROGRESS_DELAY if sys.stderr and sys.stderr.isatty() else inf
    show: Progress | None = None

    def report(done: float) -> None:
        nonlocal show
        if not show and monotonic() > due:
            show = cleanup.enter_context(_bar(task))
        if show:
            show(done)

    with ExitStack() as cleanup:
        yield report


@contextmanager
def _bar(task: str) -> Iterator[Progress]:
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:
        bar = display.add_task(printable(task), total=1)
        yield lambda done: display.update(bar, completed=done)
