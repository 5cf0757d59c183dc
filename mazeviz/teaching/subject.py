"""What a stop of a lesson is about: a problem with its solvers, a program, or a range of sizes."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from mazeviz import catalog
from mazeviz.engine.playback import MOST_LANES
from mazeviz.engine.problem import BuiltIn, Problem, SolverSource
from mazeviz.errors import MazevizError, suggestion
from mazeviz.growth import Series
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.problem import MazeProblem
from mazeviz.ranges import filled, sizes_in
from mazeviz.shelf.rivals import Rivals
from mazeviz.teaching.toml_file import TEXT, Expected, blaming, need
from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.show.search import TracedProgram

Keys = dict[str, Any]

OF_A_MAZE = {
    "wall": Expected((str, int, list), "a symbol, or a list of them"),
    "start": TEXT,
    "goal": TEXT,
}
OF_A_PROGRAM = {
    "program": Expected((str, list), "a file's name, or a list of them"),
    "call": TEXT,
    "input": Expected((str, int, list), "text, or a list of lines"),
    "args": Expected((list,), 'a list such as ["6"]'),
}


class Subject(NamedTuple):
    problem: Problem | None = None
    solvers: tuple[str, ...] = ()
    program: TracedProgram | None = None  # the teacher's own that was named last
    series: Series | None = None  # for a chart, which leaves the problem as it was

    @property
    def sources(self) -> tuple[SolverSource, ...]:
        if isinstance(self.problem, TracedProgram):
            return (self.problem,)
        return tuple(map(BuiltIn, self.solvers))


def read_subject(keys: Keys, folder: Path, previous: Subject) -> Subject:
    """A stop that names no problem or solver keeps those of the one before."""
    program = _program(keys, folder, previous.program)
    if series := _series(keys, folder, program):
        return previous._replace(program=program, series=series)
    problem = _problem(keys, folder, program, previous.problem)
    return Subject(problem, _solvers(keys, problem, previous.solvers) if problem else (), program)


def listed(keys: Keys, key: str) -> list[str]:
    """A key that holds one value or several."""
    value = keys.get(key, [])
    return list(map(str, value if isinstance(value, list) else [value]))


def _program(keys: Keys, folder: Path, previous: TracedProgram | None) -> TracedProgram | None:
    """The teacher's own. With `call`, `input` or `args` alone, the last one runs again."""
    named = [key for key in ("problem", "maze", "program") if key in keys]
    need(len(named) < 2, "".join(named[-1:]), "this stop names a problem already. Keep only one")
    given = [key for key in OF_A_PROGRAM if key in keys]
    need(not given or set(named) <= {"program"}, "".join(given[:1]), "it is only for a program")
    if not given:
        return previous
    files = tuple((folder / name).absolute() for name in listed(keys, "program"))
    files = files or (previous.program.files if previous else ())
    need(files, given[0], 'it needs a program, such as program = "fib.py"')
    for file in files:
        need(os.path.isfile(file), "program", f"{file.name} is not beside the lesson")  # noqa: PTH113
    lines = "".join(line.removesuffix("\n") + "\n" for line in listed(keys, "input"))
    return _traced(files, keys.get("call", ""), lines, listed(keys, "args"))


def _traced(files: tuple[Path, ...], call: str, stdin: str, args: list[str]) -> TracedProgram:
    program = Program(files, (call,) if call else (), bare=False)
    return TracedProgram(program, Case(call or None, stdin=stdin, args=tuple(args)))


def _series(keys: Keys, folder: Path, program: TracedProgram | None) -> Series:
    """A range in place of a size asks for a chart. Without one, this is empty."""
    if program and keys.keys() & OF_A_PROGRAM:
        case = program.case
        with blaming("call"):
            sizes = sizes_in(case.call or "", case.stdin or "", *case.args) or ()
        return {n: Rivals(program.name, own={program.name: _at_size(program, n)}) for n in sizes}
    name = keys.get("problem", "")
    with blaming("problem"):
        sizes = sizes_in(catalog.growing_part(name)) or ()
        series = {n: catalog.puzzle(catalog.at_size(name, n), folder) for n in sizes}
        return {n: each.seeking_all() if keys.get("all") else each for n, each in series.items()}


def _at_size(traced: TracedProgram, n: int) -> TracedProgram:
    call, stdin = (filled(text or "", n) for text in (traced.case.call, traced.case.stdin))
    return _traced(traced.program.files, call, stdin, [filled(arg, n) for arg in traced.case.args])


def _problem(
    keys: Keys, folder: Path, program: TracedProgram | None, previous: Problem | None
) -> Problem | None:
    """`problem` and `maze` are two words for one key."""
    key = "maze" if "maze" in keys or keys.keys() & OF_A_MAZE else "problem"
    key = "problem" if "problem" in keys else key
    problem = program if keys.keys() & OF_A_PROGRAM else previous
    if keys.keys() & OF_A_MAZE or (not problem and keys.keys() & {"all", "solver"}):
        need(key in keys, key, "it is missing; name a bundled maze, a puzzle or a file")
    with blaming(key):
        problem = _named(keys, key, folder) if key in keys else problem
    if problem and keys.get("all", problem.seeks_all) != problem.seeks_all:
        with blaming("all"):
            return problem.seeking_all(keys["all"])
    return problem


def _named(keys: Keys, key: str, folder: Path) -> Problem:
    """A file beside the lesson, a puzzle or a bundled maze; never a file in the current folder."""
    name, goals = keys[key], tuple(listed(keys, "goal"))
    hints = formats.Hints(tuple(listed(keys, "wall")), keys.get("start"), goals)
    if os.path.isfile(folder / name):  # noqa: PTH113 (Path.is_file raises on odd names)
        return catalog.load(str((folder / name).absolute()), hints)
    if catalog.is_puzzle(name):
        return catalog.puzzle(name, folder)
    if name not in formats.bundled_names():
        hint = suggestion(name, catalog.names())
        raise MazevizError(f"'{name}' is neither beside the lesson nor bundled. {hint}")
    return MazeProblem(formats.load_bundled(name, hints))


def _solvers(keys: Keys, problem: Problem, previous: tuple[str, ...]) -> tuple[str, ...]:
    def known(name: str) -> str:
        need(problem.solvers, "solver", "a program is its own solver")
        need(not name.lower().endswith(".py"), "solver", "a file of your own goes in program")
        with blaming("solver"):  # making a program's search would run it
            return problem.known(name) if problem.is_program else problem.search(name).name

    if "solver" in keys:
        names = listed(keys, "solver")
        need(1 <= len(names) <= MOST_LANES, "solver", f"name 1 to {MOST_LANES} solvers")
        return tuple(map(known, names))
    try:
        return tuple(map(known, previous)) or (problem.usual,)
    except MazevizError:
        return (problem.usual,)
