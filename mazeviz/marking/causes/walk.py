"""Where in the maze a run's recursive calls stand."""

from typing import NamedTuple

from mazeviz.marking.examiner import Attempt
from mazeviz.problems.maze.maze import Position
from mazeviz.tracing.maze.answer import Route
from mazeviz.tracing.reading.reading import Reading

MOST_CALLS = 2000  # that are studied


class Footstep(NamedTuple):
    """A call that stands on a cell."""

    route: Route  # the cells of the open calls, its own last
    entered: int  # steps
    left: int
    place: tuple[int, int]  # the source and the line that make it
    goes_on: bool  # whether it makes such a call itself

    @property
    def cell(self) -> Position:
        return self.route[-1]


def footsteps(attempt: Attempt) -> list[Footstep]:
    """In order. There are none without a maze, or without a recursion from its start."""
    trace, maze = attempt.trace, attempt.maze
    if not (maze and trace.recursion()):
        return []
    positions = Reading(trace, trace.recursion()).positions
    found: dict[int, Footstep] = {}
    nearest = {0: 0}  # for each call, the footstep that it is or is within
    for call in range(1, min(trace.calls, MOST_CALLS) + 1):
        above = nearest[call] = nearest[trace.parents[call]]
        step, route = trace.entered[call], found[above].route if above else []
        if step > trace.begun and (cell := positions.of(call)) and route[-1:] != [cell]:
            place, nearest[call] = trace.step(step)[2:4], call
            found[call] = Footstep([*route, cell], step, trace.left[call], place, False)
            if above:
                found[above] = found[above]._replace(goes_on=True)
    walk = [*found.values()]
    return walk if walk and walk[0].cell == maze.start else []
