"""A solver's source, and the line in it that yielded an event."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from mazeviz.board import Board
from mazeviz.events import KIND_NAMES


@dataclass(frozen=True)
class Listing:
    source: str
    first_line: int  # its place in the file
    yields: dict[int, list[int]]  # the lines that yield each kind of event, from 1


@cache
def listing_of(search: Callable[..., object]) -> Listing:
    """The function that yields the events: the search itself, or the one inside it."""
    lines, first_line = inspect.getsourcelines(search)
    functions = [n for n in ast.walk(ast.parse("".join(lines))) if isinstance(n, ast.FunctionDef)]
    function = next(function for function in reversed(functions) if _yields(function))
    source = textwrap.dedent("".join(lines[function.lineno - 1 : function.end_lineno]))
    return Listing(source, first_line + function.lineno - 1, _yields(function))


def _yields(function: ast.FunctionDef) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for node in ast.walk(function):
        match node:
            case ast.Yield(ast.Tuple([ast.Name(kind), _])):
                line = node.lineno - function.lineno + 1
                found.setdefault(KIND_NAMES.index(kind.lower()), []).append(line)
    return found


def source(board: Board) -> str:
    solver = board.solver
    return solver.commentary.source if solver.commentary else listing_of(solver.search).source


def active_line(board: Board) -> int | None:
    """Where a solver yields a kind of event twice, the first is for setting out."""
    if board.solver.commentary:
        return board.solver.commentary.line(board.step)
    if not board.event:
        return None
    lines = listing_of(board.solver.search).yields[board.event[0]]
    return min(lines) if board.step == 1 or not board.here else max(lines)
