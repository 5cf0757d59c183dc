"""What is known of a mistake before it is put into a finding."""

from collections.abc import Callable
from typing import NamedTuple

from mazeviz.marking.examiner import Attempt
from mazeviz.marking.findings import Kind

NO_LINE = 0, 0


class Clue(NamedTuple):
    """A mistake, and where one run shows it."""

    kind: Kind
    message: str
    attempt: Attempt
    step: int
    place: tuple[int, int] | None = None  # a source and a line; by default, the step's
    edit: str | None = None
    hint: str = ""  # for students, in place of the edit


Symptom = Callable[[Attempt], Clue | None]  # a test of one run
