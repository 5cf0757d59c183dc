"""The state of a search at one step."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from mazeviz.engine.events import TRY, Choice, Outcome, Status
from mazeviz.engine.heat import Heat
from mazeviz.engine.history import Counts, History
from mazeviz.engine.marker import Marker

LANGUAGES = ("python", "java", "generator")


class Lens(NamedTuple):
    """How the viewer has asked to see a step."""

    language: str = LANGUAGES[0]
    line: int = 0  # how many lines of the listing past the step's own
    view: int = 0  # how often another view has been asked for
    heat: Heat | None = None  # it is at the same step
    hide_order: bool = False  # of the frontier, as that would give away what comes next
    frame: int = 0  # show the line of the call that is so many out from the innermost


@dataclass(frozen=True)
class Snapshot:
    """To stay quick on large mazes, a Timeline reuses `marks`: its next seek outdates them."""

    history: History  # it may go on past this step
    marker: Marker  # likewise
    step: int
    marks: bytearray
    counts: Counts
    solutions: int
    event: tuple[int, Choice] | None = None  # the one that led here
    outcome: Outcome | None = None  # only at the last step
    lens: Lens = Lens()  # noqa: RUF009 (it cannot change)

    @cached_property
    def here(self) -> Choice | None:
        """The latest choice that stands."""
        return next(self.history.stack(self.step), None)

    @property
    def trying(self) -> Choice | None:
        return self.event[1] if self.event and self.event[0] == TRY and not self.outcome else None

    @property
    def depth(self) -> int:
        return self.counts.records - self.counts.undos

    @property
    def finished(self) -> bool:
        """Whether the search has come to an end of its own."""
        return self.outcome is not None and self.outcome.status is not Status.STEP_LIMIT

    @property
    def success(self) -> bool | None:
        return self.outcome.success if self.outcome else None

    def stack(self, most: int | None = None) -> list[Choice]:
        """The choices that stand, the latest first."""
        return list(islice(self.history.stack(self.step), most))
