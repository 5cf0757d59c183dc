"""One trace, read once. Each part is worked out when it is first asked for."""

from functools import cached_property

from mazeviz.tracing.reading.arguments import Arguments
from mazeviz.tracing.reading.calls import Calls
from mazeviz.tracing.reading.changes import Changes
from mazeviz.tracing.reading.choices import Choices
from mazeviz.tracing.reading.positions import Positions
from mazeviz.tracing.reading.repeats import Repeats
from mazeviz.tracing.reading.success import Success
from mazeviz.tracing.reading.tries import Tries
from mazeviz.tracing.reading.variables import Variables
from mazeviz.tracing.recursion import Recursion
from mazeviz.tracing.trace import Trace


class Reading:
    """With no recursion it has no nodes, and the whole run is set-up."""

    def __init__(self, trace: Trace, recursion: Recursion | None) -> None:
        self.trace = trace
        self.calls = Calls(trace, recursion)

    @cached_property
    def changes(self) -> Changes:
        return Changes(self.calls)

    @cached_property
    def success(self) -> Success:
        return Success(self.changes)

    @cached_property
    def variables(self) -> Variables:
        return Variables(self.success)

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.variables)

    @cached_property
    def arguments(self) -> Arguments:
        return Arguments(self.positions)

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.positions, self.arguments)

    @cached_property
    def tries(self) -> Tries:
        return Tries(self.choices)

    @cached_property
    def repeats(self) -> Repeats:
        return Repeats(self.positions)
