"""How the cost of a problem grows with its size."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from mazeviz.drawing.chart import Chart, Curve
from mazeviz.engine.events import Status
from mazeviz.engine.problem import Problem
from mazeviz.engine.race_results import Standing
from mazeviz.engine.result import solve
from mazeviz.engine.search import SHORT_LIMIT, Search
from mazeviz.errors import MazevizError
from mazeviz.shelf.rivals import Rivals
from mazeviz.text import printable, shortened
from mazeviz.tracing.sandbox import Sandbox

Series = Mapping[int, Problem]  # one problem, at each size of a range

_UNMEASURED = {Status.STEP_LIMIT: "stopped", Status.ERROR: "error", Status.GAVE_UP: "gave up"}


class Growth(NamedTuple):
    name: str
    unit: str  # the key of the rows that is taken for the cost
    sizes: range
    rows: Sequence[Standing]  # each with its `n`
    faults: Mapping[str, str]  # for each solver that failed, how it first did

    def chart(self) -> Chart:
        curves = {
            solver: Curve(
                {row["n"]: row[self.unit] for row in rows if row["status"] not in _UNMEASURED},
                [row["n"] for row in rows if row["status"] is Status.STEP_LIMIT],
            )
            for solver, rows in self._by_solver().items()
        }
        return Chart(self.name, self.unit, self.sizes, curves)

    def table(self) -> list[str]:
        """A line for each size, with each solver's cost and its ratio to the cost before."""
        columns = [["", "n", *map(str, self.sizes)]]
        for solver, rows in self._by_solver().items():
            costs = [_UNMEASURED.get(row["status"]) or f"{row[self.unit]:,}" for row in rows]
            ratios = [f"×{row['ratio']:.2f}" if row["ratio"] else "" for row in rows]
            columns.append([f"  {shortened(printable(solver), 24)}", self.unit, *costs])
            columns.append(["", "ratio", *ratios])
        padded = [[text.rjust(max(map(len, column))) for text in column] for column in columns]
        return ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]

    def _by_solver(self) -> dict[str, list[Standing]]:
        solvers = dict.fromkeys(row["solver"] for row in self.rows)
        return {each: [row for row in self.rows if row["solver"] == each] for each in solvers}


def measure(
    name: str,
    series: Series,
    solvers: Sequence[str] = (),
    *,
    unit: str | None = None,
    max_steps: int | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> Growth:
    """Run each solver, or those named, at every size."""
    first = series[min(series)]
    solvers, judge = [*dict.fromkeys(map(first.known, solvers or first.solvers))], first.judge()
    unit = unit or judge.columns[0]
    if unit not in judge.columns:
        raise MazevizError(f"There are no '{unit}' to count. Use {', '.join(judge.columns)}.")
    rows: list[Standing] = []
    faults: dict[str, str] = {}
    for solver in solvers:
        before = None
        for n, search in _searches(series, solver):
            result = solve(search, max_steps or search.limit(SHORT_LIMIT))
            row = {"n": n, **judge.standing(result)}
            cost = None if result.status in _UNMEASURED else row[unit]
            rows.append(row | {"ratio": cost / before if before and cost is not None else None})
            before = cost
            if result.status is Status.ERROR:
                faults.setdefault(solver, f"{solver}, at n = {n}: {result.outcome.reason}")
            progress(len(rows) / len(series) / len(solvers))
    if all(row["status"] is Status.ERROR for row in rows):
        raise MazevizError(faults[solvers[0]])
    rows.sort(key=lambda row: row["n"])
    return Growth(name, unit, range(min(series), max(series) + 1), rows, faults)


def _searches(series: Series, solver: str) -> Iterator[tuple[int, Search]]:
    """A program is compiled and started once, for all the sizes."""
    programs = {n: each for n, each in series.items() if isinstance(each, Rivals)}
    if not programs:
        yield from ((n, problem.search(solver)) for n, problem in series.items())
        return
    sized = [each.traced(solver).program for each in programs.values()]
    calls = tuple(call for program in sized for call in program.calls)
    with Sandbox(replace(sized[0], calls=calls)) as sandbox:
        yield from ((n, problem.search(solver, sandbox)) for n, problem in programs.items())
