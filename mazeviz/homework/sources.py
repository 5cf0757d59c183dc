"""A student's file as the source of a solver."""

import os
from pathlib import Path
from threading import Event
from typing import NamedTuple

from mazeviz.engine.problem import Problem
from mazeviz.engine.search import Search
from mazeviz.errors import MazevizError
from mazeviz.homework import bugs, trace
from mazeviz.problems.maze.problem import MazeProblem


class SolverFile(NamedTuple):
    """It has to be run anew, in a child process, for each maze."""

    path: Path
    generator: bool
    is_file: bool = True

    @property
    def name(self) -> str:
        return self.path.name

    def on(self, problem: Problem, max_steps: int | None, cancel: Event | None = None) -> Search:
        if not isinstance(problem, MazeProblem):
            raise MazevizError(f"{self.name} can solve only a maze. Try `mazeviz trace` instead.")
        return trace(
            self.path, problem.maze, generator=self.generator, max_steps=max_steps, cancel=cancel
        )


def generator(name: str) -> SolverFile:
    return SolverFile(_existing(Path(name)), generator=True)


def homework(name: str) -> SolverFile:
    """A student's ordinary `solve` function: a file, or one of the shipped bugs."""
    path = Path(name) if os.path.lexists(name) else bugs().get(name, Path(name))
    return SolverFile(_existing(path), generator=False)


def _existing(path: Path) -> Path:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise MazevizError(f"{path} is a folder. Name the files in it, as in {path / '*.py'}.")
    if not os.path.isfile(path):  # noqa: PTH113
        raise MazevizError(f"{path}: there is no such file.")
    return path
