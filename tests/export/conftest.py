import pytest

from mazeviz import export, solvers
from mazeviz.problems.maze import formats
from mazeviz.timeline import Timeline


@pytest.fixture
def exported(tmp_path):
    """Export a maze, a bundled name or a Timeline, and return the file."""

    def make(suffix, maze="classic", solver="backtrack", name="maze", **options):
        maze = formats.load(maze).maze if isinstance(maze, str) else maze
        solver = solvers.find(solver) if isinstance(solver, str) else solver
        timeline = maze if isinstance(maze, Timeline) else Timeline(maze, solver)
        path = tmp_path / f"out{suffix}"
        export.write(timeline, path, name=name, force=True, **options)
        return path

    return make
