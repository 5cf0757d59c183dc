"""One sentence that says what just happened, and why."""

from mazeviz.board import Board
from mazeviz.events import BUILD, CARVE, ENQUEUE, RECORD, TRY, UNDO, Cell, Outcome, Status
from mazeviz.grid import Grid
from mazeviz.marks import FROM_GOAL
from mazeviz.problems.maze.maze import MUD, label
from mazeviz.solver import Family
from mazeviz.text import count

DIRECTION_NAMES = ("up", "left", "down", "right")  # in Grid.compass order
ARROWS = "↑←↓→"

_FOUND = {
    "outside": "is outside the maze",
    "wall": "is a wall",
    "on-path": "is already on the path",
    "dead-end": "is a known dead end",
    "queued": "is already waiting",
    "visited": "has been visited",
}


def sentence(board: Board) -> str:
    return outcome_sentence(board, board.outcome) if board.outcome else event_sentence(board)


def event_sentence(board: Board) -> str:
    commentary = board.solver.commentary
    if commentary and (own := commentary.sentence(board.step)):
        return own
    if not board.event:
        return _opening(board)
    kind, cell = board.event
    if board.solver.family is Family.CARVING:
        verb = {TRY: "Wander to", CARVE: "Carve", BUILD: "Build a wall at"}.get(kind, "Flood")
        return f"{verb} {name(board.grid, cell)}"
    describe = {TRY: _try, RECORD: _record, UNDO: _undo, ENQUEUE: _enqueue}.get(kind, _write)
    return describe(board, cell)


def cause(outcome: Outcome, steps: int) -> str:
    """Why a search ended as it did, where that needs saying."""
    if outcome.status is Status.STEP_LIMIT and not outcome.reason:
        return f"Stopped at the limit of {count(steps, 'step')}; --max-steps raises it"
    return outcome.reason


def outcome_sentence(board: Board, outcome: Outcome) -> str:
    if why := cause(outcome, board.step):
        return why
    if outcome.status is not Status.SOLVED:
        return "No path"
    moves = len(outcome.path) - 1
    if board.solver.counts_routes:
        return f"Found {count(board.routes, 'route')}; the shortest has {count(moves, 'move')}"
    cost = board.grid.cost_of(outcome.path)
    muddy = MUD in board.grid.cost
    return f"Found a path of {count(moves, 'move')}" + (f", costing {cost:,}" if muddy else "")


def tallies(board: Board) -> dict[str, int]:
    """The counters that mean something for this solver."""
    counts, family = board.counts, board.solver.family
    if family is Family.CARVING:
        return {}
    shown = {"tries": counts.tries, "records": counts.records}
    if family is Family.STACK:
        shown["undos"] = counts.undos
    elif family is Family.FRONTIER:
        shown["enqueues"] = counts.enqueues
    elif board.solver.commentary and not counts.records:
        shown = {"tries": counts.tries, "writes": board.step - counts.tries}
    return shown


def name(grid: Grid, cell: Cell) -> str:
    return label(grid.position(cell))


def direction(grid: Grid, move: int) -> str | None:
    return DIRECTION_NAMES[grid.compass.index(move)] if move in grid.compass else None


def arrows(grid: Grid, moves: tuple[int, ...]) -> str:
    return "".join(ARROWS[grid.compass.index(move)] for move in moves)


def structure(board: Board) -> str:
    """What the solver keeps its cells in."""
    if board.solver.family is not Family.FRONTIER:
        return "stack"
    return "frontier" if board.solver.commentary else "heap" if board.solver.rank else "queue"


def _opening(board: Board) -> str:
    maze = board.grid.maze
    if board.solver.family is Family.CARVING:
        return "Nothing is carved yet"
    goal = label(maze.goals[0]) if len(maze.goals) == 1 else f"any of {len(maze.goals):,} goals"
    return f"Find a way from {label(maze.start)} to {goal}"


def _try(board: Board, cell: Cell) -> str:
    way = direction(board.grid, cell - board.here) if board.here else None
    opening = f"Try {way}: {name(board.grid, cell)}" if way else f"Try {name(board.grid, cell)}: it"
    found = board.verdict(cell)
    ground = "mud" if board.grid.cost[cell] == MUD else "open"
    if board.solver.commentary:  # what the program will do about it is not known
        return f"{opening} {_FOUND.get(found, f'is {ground}')}"
    if board.solver.family is Family.TRAIL:
        blocked = not board.grid.cost[cell]
        return f"{opening} " + (f"{_FOUND[found]}, so turn left" if blocked else f"is {ground}")
    if found != "open":
        return f"{opening} {_FOUND[found]}"
    if board.solver.family is Family.FRONTIER:
        return f"{opening} is {ground} and new"
    return f"{opening} is {ground}, so go there"


def _record(board: Board, cell: Cell) -> str:
    at = name(board.grid, cell)
    if board.solver.family is Family.FRONTIER:
        rank, distances = board.solver.rank, board.distances(cell)
        if rank and distances:
            return f"Take {at} from the heap: its {rank.name} = {rank.key(*distances)[0]} is lowest"
        why = "" if board.solver.commentary else ": it has waited longest"
        return f"Take {at} from the {structure(board)}{why}"
    if board.solver.counts_routes and cell in board.grid.goals:
        return f"Route {board.routes:,} reaches {at} in {count(board.size - 1, 'move')}"
    if board.counts.records == 1:
        return f"Start at {at}"
    if board.solver.family is Family.TRAIL:
        return f"Step to {at}"
    return f"Enter {at} and record it on the path"


def _undo(board: Board, cell: Cell) -> str:
    at = name(board.grid, cell)
    verb = "unmark" if board.solver.unmarks else "undo"
    back = f" and return to {name(board.grid, board.here)}" if board.here else ""
    if board.solver.counts_routes and cell in board.grid.goals:
        return f"Look for more routes: unmark {at}{back}"
    return f"No way on from {at}: {verb} it{back}"


def _enqueue(board: Board, cell: Cell) -> str:
    at, place = name(board.grid, cell), structure(board)
    rank, distances = board.solver.rank, board.distances(cell)
    assert distances
    g, h = distances
    if not board.here:
        return f"Put the {'start' if cell == board.grid.start else 'goal'} {at} in the {place}"
    if not rank:
        origin = "goal" if board.marks[cell] & FROM_GOAL else "start"
        return f"Add {at} to the {place}, {count(g, 'move')} from the {origin}"
    why = {"g": f"g = {g}", "h": f"h = {h}", "f": f"f = g + h = {g} + {h} = {g + h}"}[rank.name]
    if board.requeued:
        return f"A cheaper way to {at}: now {why}"
    return f"Add {at} to the heap with {why}"


def _write(board: Board, cell: Cell) -> str:
    return f"Write to {name(board.grid, cell)}"
