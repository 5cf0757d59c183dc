"""Playing a student's file on a maze."""

from textwrap import dedent, indent

from mazeviz.engine.timeline import Timeline
from mazeviz.problems.maze.problem import MazeProblem
from mazeviz.tracing.maze.solver_file import SolverFile


def solve_that(body):
    """A file whose `solve` has this body, from line 2 on."""
    return "def solve(grid, start, goal):\n" + indent(dedent(body), "    ")


def played(folder, source, maze, generator=False, max_steps=None):
    path = folder / "solver.py"
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    timeline = Timeline(SolverFile.at(path, generator).on(MazeProblem.of(maze), max_steps))
    timeline.finish()
    return timeline


def events(timeline):
    cells = map(timeline.search.grid.position, timeline.history.choices)
    return list(zip(timeline.history.kinds, cells, strict=True))


def line(timeline, step):
    return timeline.search.lines(timeline.seek(step))[0].number


def calls(timeline, step):
    return [name for name, _ in timeline.search.memory(timeline.seek(step), 9, 40).rows]


def printed(timeline, step, most=9):
    output = timeline.search.output(timeline.seek(step))
    return output and [*map(output.line, range(output.printed))][-most:]


def sentences(timeline):
    return [timeline.search.sentence(timeline.seek(step)) for step in range(len(timeline) + 1)]
