"""Puzzles against python-constraint2. Ours keep every event, as the player does."""

import time

import constraint

from mazeviz import catalog
from mazeviz.engine.run import collector_paused
from mazeviz.engine.timeline import Timeline
from tests.benchmarks.measure import row, table
from tests.problems.test_sudoku import by_constraint

# Three well-known hard ones, by Arto Inkala.
HARD = {
    "AI Escargot":
        "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
    "Inkala 2010":
        "..53.....8......2..7..1.5..4....53...1..7...6..32...8..6.5....9..4....3......97..",
    "Inkala 2012":
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
}  # fmt: skip


def recorded(puzzle, solver):
    with collector_paused():
        timeline = Timeline(puzzle.search(solver))
        timeline.finish()
    return timeline


def queens_by_constraint(n):
    problem = constraint.Problem()
    problem.addVariables(range(n), range(n))
    for row_a in range(n):
        for row_b in range(row_a):
            gap = row_a - row_b
            problem.addConstraint(lambda a, b, gap=gap: abs(a - b) not in (0, gap), (row_a, row_b))
    return problem


def race(name, ours, theirs):
    """They take turns, and each is given its best time on the processor."""
    best, results = [float("inf")] * 2, [None] * 2
    for _ in range(3):
        for side, job in enumerate([ours, theirs]):
            began = time.process_time()
            results[side] = job()
            best[side] = min(best[side], time.process_time() - began)
    times = (f"{seconds * 1000:,.0f} ms" for seconds in best)
    row(name, f"{len(results[0]):,}", *times, f"{best[1] / best[0]:.1f}×")
    return results


def sudoku(name, puzzle):
    ours, theirs = race(
        f"Sudoku, {name}",
        lambda: recorded(puzzle, "fewest-first"),
        lambda: by_constraint(puzzle.givens).getSolution(),
    )
    grid = puzzle.answer(ours.outcome.path)
    assert all(grid[r][c] == digit for (r, c), digit in theirs.items())


def run():
    table("Puzzles", "Problem", "Events", "mazeviz", "python-constraint2", "Ratio")
    for name, squares in HARD.items():
        sudoku(name, catalog.puzzle(f"sudoku:{squares}"))
    ours, theirs = race(
        "10 queens, all solutions",
        lambda: recorded(catalog.puzzle("queens:10").seeking_all(), "backtrack"),
        lambda: queens_by_constraint(10).getSolutions(),
    )
    assert len(ours.history.solutions) == len(theirs) == 724
