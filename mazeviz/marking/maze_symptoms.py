"""What one failed run on a maze shows. Each test says nothing without its evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice, pairwise

from mazeviz.marking.assignment import MazeTask
from mazeviz.marking.examiner import RUNAWAYS, STOPPED, Attempt, Clue
from mazeviz.marking.findings import Kind
from mazeviz.marking.routes import moves_of, shortest_route
from mazeviz.marking.search import TreeCall
from mazeviz.marking.symptoms import MARK_CELLS, last_news, plain_failure
from mazeviz.problems.maze.maze import Maze, Position, label
from mazeviz.tracing.journal import INSERT
from mazeviz.tracing.maze.answer import WORDS, Route, as_cell, distance, flaw_in
from mazeviz.tracing.reading.values import Values

OFTEN = 50
_MARK_START = "Mark the start as visited before the search begins"
_UNDO = "Take a cell off the path when no move from it succeeds"


class MazeSymptoms:
    """Where a run has no recursion to watch, its answer is weak evidence. So a mistake is named
    from an answer only if none of the program's other failures speaks against it."""

    def __init__(self, task: MazeTask, failures: list[Attempt]) -> None:
        self._task = task
        routes = [failure.whole_route for failure in failures if failure.whole_route]
        moves = {move for route in routes for move in moves_of(route)}
        self._never_jumps = all(max(map(abs, move)) == 1 for move in moves)
        self._always_depth_first = all(map(_is_depth_first, routes))
        self._repeats_only_start = all(_repeated(route) <= {route[0]} for route in routes)

    def of_the_walk(self, attempt: Attempt, maze: Maze) -> Clue | None:
        """Mistakes that would bring about others."""
        return _negative_index(attempt, maze) or self._crosses_own_path(attempt, maze)

    def of_the_answer(self, attempt: Attempt, maze: Maze) -> Clue | None:
        return (
            _keeps_dead_end(attempt, maze)
            or self._enters_illegally(attempt, maze)
            or self._goes_in_circles(attempt, maze)
            or self._cause_in_route(attempt, maze)
        )

    def _crosses_own_path(self, attempt: Attempt, maze: Maze) -> Clue | None:
        repeated = {cell for route in attempt.routes for cell in _repeated(route)}
        ran_away = attempt.ending.how in RUNAWAYS
        if not (ran_away or repeated):
            return None
        crossings = [*islice(filter(_is_crossing, attempt.search.visits[:2000]), OFTEN)]
        if not crossings or not crossings[0].at:
            return None
        message = f"It enters {label(crossings[0].at)} while that cell is already on the path"
        if ran_away and len(crossings) == OFTEN:
            kind, message = Kind.NO_VISITED_MARK, f"{message}, and so goes in circles. {MARK_CELLS}"
        elif any(visit.at != maze.start for visit in crossings):
            kind, message = Kind.NO_VISITED_MARK, f"{message}. {MARK_CELLS}"
        elif maze.start in repeated:
            kind, message = Kind.START_UNMARKED, f"{message}: it is the start. {_MARK_START}"
        else:
            return None
        return Clue(kind, message, attempt, crossings[0].call.entered)

    def _enters_illegally(self, attempt: Attempt, maze: Maze) -> Clue | None:
        """It gets to the goal by a move that is not allowed, and counts that as a way."""
        if not attempt.finished or attempt.gave_up:
            return None
        for arrival in _arrivals(attempt, maze):
            route, lineage = arrival.route(), arrival.lineage()
            claimed = route in attempt.routes or not shortest_route(maze, self._task.moves)
            for visit, move in zip(lineage[1:], moves_of(route), strict=False) if claimed else ():
                if visit.at and not (maze[visit.at] and move in self._task.moves):
                    return self._illegal_move(attempt, maze, route, visit.call.entered)
        return None

    def _illegal_move(self, attempt: Attempt, maze: Maze, route: Route, step: int) -> Clue:
        *ways, last = [WORDS[move] for move in self._task.moves]
        rule = f"A move goes one cell {', '.join(ways)} or {last}, to an open cell"
        message = f"Its path {flaw_in(maze, route, self._task.moves)}. {rule}"
        return Clue(Kind.ILLEGAL_MOVE, message, attempt, step)

    def _goes_in_circles(self, attempt: Attempt, maze: Maze) -> Clue | None:
        """With no recursion, it puts the same neighbouring cells on a list again and again."""
        if attempt.ending.how not in STOPPED or attempt.search.visits:
            return None
        lists: dict[int, Route] = defaultdict(list)
        for step, cell in _stored_cells(attempt):
            if attempt.trace.kind(step) == INSERT:
                lists[attempt.trace.step(step).values[0]].append(cell)
        target = max(lists, key=lambda each: len(lists[each]), default=0)
        late = Counter(cell for cell in lists[target][len(lists[target]) // 2 :] if maze[cell])
        circle = {cell for cell, times in late.items() if times > 8}
        if not any(distance(a, b) == 1 for a in circle for b in circle):
            return None
        step = last_news(attempt)
        first = [*map(as_cell, attempt.trace.plain(target, 0)), *lists[target]][0]
        is_way_back = first == maze.goals[0]
        if is_way_back and len(circle) == 2 and maze.start in circle and self._repeats_only_start:
            message = "The search comes back to the start, so the way back from the goal never ends"
            return Clue(Kind.START_UNMARKED, f"{message}. {_MARK_START}", attempt, step)
        message = f"It comes back to {label(min(circle))} again and again. {MARK_CELLS}"
        return Clue(Kind.NO_VISITED_MARK, message, attempt, step)

    def _cause_in_route(self, attempt: Attempt, maze: Maze) -> Clue | None:
        route = attempt.whole_route
        if not route or _arrivals(attempt, maze):
            return None
        step = plain_failure(attempt).step
        walls = not all(maze[cell] for cell in route)
        only_moves = set(moves_of(route)) <= set(self._task.moves)
        shortcut = not 0 < len(shortest_route(maze, self._task.moves)) <= len(route)
        if self._never_jumps and shortcut and (walls or not only_moves):
            return self._illegal_move(attempt, maze, route, step)
        if walls:
            return None
        if only_moves and self._repeats_only_start and _repeated(route) == {maze.start}:
            message = f"Its path comes back through the start. {_MARK_START}"
            return Clue(Kind.START_UNMARKED, message, attempt, step)
        dead_end = next((a for a, b in pairwise(route) if distance(a, b) > 1), None)
        if dead_end and self._always_depth_first and _is_depth_first(route):
            message = f"The dead end {label(dead_end)} is still in its path. {_UNDO}"
            return Clue(Kind.NO_UNDO, message, attempt, step)
        return None


def _negative_index(attempt: Attempt, maze: Maze) -> Clue | None:
    """A look beyond the edge can be harmless. It must go on from there."""
    if attempt.examiner.submission.language != "python":
        return None
    entered = [(v.call.entered, v.at) for v in attempt.search.visits if v.children and v.at]
    route = attempt.whole_route
    walked = set(route) if all(distance(a, b) == 1 for a, b in pairwise(route)) else set()
    stored = _stored_cells(attempt)
    if not attempt.search.visits and any(min(cell) < -1 for _, cell in stored):
        walked = {cell for _, cell in stored}  # it could not be two cells out but by way of one
    entered += [(step, cell) for step, cell in stored if cell in walked]
    for step, (row, col) in entered:
        meant = row % maze.rows, col % maze.cols
        if min(row, col) < 0 and -maze.rows <= row < maze.rows and -maze.cols <= col < maze.cols:
            message = (
                f"It steps off the edge to {label((row, col))}, which Python takes for "
                f"{label(meant)}: a negative index counts from the end. Check that the row and "
                "the column are at least 0"
            )
            return Clue(Kind.NEGATIVE_INDEX, message, attempt, step) if maze[meant] else None
    return None


def _keeps_dead_end(attempt: Attempt, maze: Maze) -> Clue | None:
    answer, arrivals = attempt.whole_route, _arrivals(attempt, maze)
    if not (answer and arrivals):
        return None
    route, remaining = arrivals[0].route(), iter(answer)
    if not all(cell in remaining for cell in route):
        return None
    extra = set(answer) - set(route)
    given_up = [(v.call.left, v.at) for v in attempt.search.visits if v.call.left and v.at in extra]
    step, cell = min(given_up, default=(0, None))
    if not cell or step > arrivals[0].call.entered:
        return None
    message = f"It gives up on {label(cell)}, but that cell is still in its path. {_UNDO}"
    return Clue(Kind.NO_UNDO, message, attempt, step)


def _stored_cells(attempt: Attempt) -> list[tuple[int, Position]]:
    """A cell may be stored bare, at the end of a path, or after a cost."""
    trace, reader = attempt.trace, Values(attempt.trace.heap)
    stored = [
        (step, [*reader.numbers(word, trace.moments[step], 3).values()])
        for step, word in attempt.search.stores()
    ]
    return [(step, (numbers[-2], numbers[-1])) for step, numbers in stored if len(numbers) > 1]


def _arrivals(attempt: Attempt, maze: Maze) -> list[TreeCall]:
    return [visit for visit in attempt.search.visits if visit.at == maze.goals[0]]


def _is_crossing(visit: TreeCall) -> bool:
    """It goes on from a cell that an open call, other than its caller, is on already."""
    if not (visit.children and visit.parent and visit.at) or visit.at == visit.parent.at:
        return False
    return visit.at in visit.parent.route()


def _repeated(cells: Iterable[Position]) -> set[Position]:
    return {cell for cell, times in Counter(cells).items() if times > 1}


def _is_depth_first(route: Route) -> bool:
    """Whether this is a path once the dead ends are popped from it."""
    stack = route[:1]
    for cell in route[1:]:
        while stack and distance(stack[-1], cell) != 1:
            stack.pop()
        if not stack:
            return False
        stack.append(cell)
    return True
