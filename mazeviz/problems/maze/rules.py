"""Each solver in words, exact enough for a student to get the same trace by hand."""

from mazeviz.problems.maze.grid import Grid
from mazeviz.problems.maze.maze import MUD, OPEN

NOTATION = "Mark the maze, and draw the path if there is one", "a cell is written (row,column)"

_START = "Record the start, S. Each cell that you record joins the path."
_TRY = "From the last cell of the path, try each neighbour in the order {order}."
_GO_ON = "Record the first that is not blocked. A try is blocked by a wall, the edge{marks}."
_UNDO = (
    "When a cell has no directions left, undo it: take it off the path {fate}. "
    "The cell before it goes on with its next direction."
)
_UNMARKING = (
    _START,
    _TRY,
    _GO_ON.format(marks=" or a cell on the path"),
    _UNDO.format(fate="and rub it out, so that it can be recorded again"),
)
_STOP_ON_RECORDING = "Stop on recording a goal, G. If you undo the start, there is no path."

_ADD = "Try its neighbours in the order {order}. Add each new one that is not a wall"
_STOP_ON_TAKING = (
    "Stop on taking a goal, G: the path leads back through the cell that added each. "
    "If nothing is left to take, there is no path."
)
_READING_ORDER = "the one nearest the top, then nearest the left"
_G = "g is the cost of the way from S: {costs}."
_H = "h is the rows plus the columns from a cell to the nearest goal, ignoring walls."

RULES = {
    "backtrack": (
        _START,
        _TRY,
        _GO_ON.format(marks=", a cell on the path or a dead end"),
        _UNDO.format(fate="and mark it × as a dead end"),
        _STOP_ON_RECORDING,
    ),
    "backtrack-unmark": (*_UNMARKING, _STOP_ON_RECORDING),
    "all-paths": (
        *_UNMARKING,
        "On recording a goal, G, count one route and undo the goal at once. "
        "Stop when you have undone the start. The path to draw is the first of the shortest.",
    ),
    "no-marks": (
        _START,
        _TRY,
        _GO_ON.format(marks="").replace("wall, the", "wall or the"),
        "Stop on recording a goal, G.",
    ),
    "bfs": (
        "Put the start, S, in a queue.",
        "Take the cell at the front of the queue: the one that has waited longest.",
        _ADD + " to the back of the queue.",
        _STOP_ON_TAKING,
    ),
    "dijkstra": (
        _G + " Put the start, S, in a heap with g = 0.",
        f"Take the cell with the lowest g. In a tie, take {_READING_ORDER}.",
        _ADD + ", with its g.",
        _STOP_ON_TAKING,
    ),
    "astar": (
        f"{_G} {_H}",
        "Put the start, S, in a heap. Each cell there has f = g + h.",
        f"Take the cell with the lowest f. In a tie, take the lowest h, then {_READING_ORDER}.",
        _ADD + ", with its f. If one is still waiting and this way gives it a lower g, "
        "add it again in place of the old entry.",
        _STOP_ON_TAKING,
    ),
    "greedy": (
        _H + " Put the start, S, in a heap.",
        f"Take the cell with the lowest h. In a tie, take {_READING_ORDER}.",
        _ADD + ", with its h.",
        _STOP_ON_TAKING,
    ),
    "bidirectional": (
        "Keep two queues. One begins with the start, S, and the other with each goal, G, "
        "in reading order. They take turns, the start's queue first.",
        "In its turn, a queue gives up the cells that it held when the turn began, front first.",
        "For each, try its neighbours in the order {order}. Add each that is new to both queues, "
        "and not a wall, to the back of this one.",
        "Stop on trying a cell that waits in the other queue, or on taking an S that is also a "
        "goal. If a queue is empty when its turn comes, there is no path.",
    ),
    "wall-follower": (
        "Stand on the start, S, facing {first}. Try the cell ahead, again and again.",
        "If a wall or the edge blocks it, turn left and stay where you are.",
        "Otherwise step into it. If you have ever been blocked, turn right after the step.",
        "Stop on a goal, G: the path leads back by the way that each cell was first entered.",
        "Give up if you are blocked in the same cell and direction as the very first time.",
    ),
}


def rules(solver: str, grid: Grid) -> list[str]:
    ways = list(map(grid.direction, grid.moves))
    costs = f"entering a cell costs {OPEN}" + (f", or {MUD} for mud" if MUD in grid.cost else "")
    return [
        rule.format(order=", ".join(ways), first=ways[0], costs=costs) for rule in RULES[solver]
    ]
