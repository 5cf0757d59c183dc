"""From what a user typed to a maze or a solver."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from mazeviz import solvers
from mazeviz.errors import MazevizError
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.maze import Maze
from mazeviz.solver import Solver

if TYPE_CHECKING:
    from threading import Event


def maze(source: str, hints: formats.Hints) -> formats.Reading:
    """A file, a bundled name, or a name that `mazeviz check` printed."""
    if source.startswith("check:") and not os.path.lexists(source):
        from mazeviz.homework import check_maze

        if found := check_maze(source):
            return formats.parse(formats.dumps(found), "check", hints)
    return formats.load(source, hints)


@dataclass(frozen=True)
class BuiltIn:
    solver: Solver

    @property
    def name(self) -> str:
        return solvers.spec_of(self.solver)

    def on(self, maze: Maze, max_steps: int | None, cancel: "Event | None" = None) -> Solver:
        return self.solver


@dataclass(frozen=True)
class Program:
    """A user's file. It has to be run anew, in a child process, for each maze."""

    path: Path
    generator: bool

    @property
    def name(self) -> str:
        return self.path.name

    def on(self, maze: Maze, max_steps: int | None, cancel: "Event | None" = None) -> Solver:
        from mazeviz.homework import trace

        return trace(self.path, maze, generator=self.generator, max_steps=max_steps, cancel=cancel)


Entrant = BuiltIn | Program


def solver(spec: str, order: str | None = None) -> Entrant:
    """`NAME`, `NAME:ORDER` or a generator's file."""
    if spec.lower().endswith(".py"):
        return Program(_existing(Path(spec)), generator=True)
    return BuiltIn(solvers.find(spec, order))


def homework(spec: str) -> Program:
    """A student's ordinary `solve` function: a file, or one of the shipped bugs."""
    from mazeviz.homework import bugs

    path = Path(spec) if os.path.lexists(spec) else bugs().get(spec, Path(spec))
    return Program(_existing(path), generator=False)


def _existing(path: Path) -> Path:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise MazevizError(f"{path} is a folder. Name the files in it, as in {path / '*.py'}.")
    if not os.path.isfile(path):  # noqa: PTH113
        raise MazevizError(f"{path}: there is no such file.")
    return path
