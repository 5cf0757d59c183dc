"""What one failed run shows. Each test looks for evidence of one mistake, and else says nothing."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from mazeviz.engine.events import TRY
from mazeviz.homework import journal as entry
from mazeviz.homework.examiner import Attempt, Examiner
from mazeviz.homework.findings import Finding, Kind
from mazeviz.homework.mazes import cut
from mazeviz.homework.paths import distance, fault_in_path, is_diagonal, shortest_path
from mazeviz.homework.plain_teller import wrapped
from mazeviz.homework.protocol import RUNAWAYS, How
from mazeviz.problems.maze.maze import Position, label

_MARK_CELLS = "Mark a cell as visited before moving on from it, and never enter a marked cell"
_MARK_START = "Mark the start as visited before the search begins"
_UNDO = "Take a cell off the path when no move from it succeeds"


class Symptoms:
    """Where a run has no recursion to watch, its answer is weak evidence. So a mistake is named
    from an answer only if none of the file's other failures speaks against it."""

    def __init__(self, examiner: Examiner, failures: list[Attempt]) -> None:
        self._examiner = examiner
        paths = [failure.path for failure in failures if failure.is_complete]
        self._never_jumps = all(_is_near(a, b) for path in paths for a, b in pairwise(path))
        self._always_depth_first = all(map(_is_depth_first, paths))
        self._repeats_only_start = all(_repeated(path) <= {path[0]} for path in paths) and all(
            _circles_start(failure) for failure in failures if _circle(failure)
        )

    def cause(self, attempt: Attempt) -> Finding:
        return (
            self._negative_index(attempt)
            or _crosses_own_path(attempt)
            or _result_ignored(attempt)
            or _keeps_dead_end(attempt)
            or _enters_illegally(attempt)
            or self._goes_in_circles(attempt)
            or self._cause_in_answer(attempt)
            or plain_failure(attempt)
        )

    def _negative_index(self, attempt: Attempt) -> Finding | None:
        """A wrapped read can be harmless. It must lead somewhere, or a fence must cure the run."""
        maze, teller = attempt.maze, attempt.teller
        outside = [cell for cell in attempt.path if wrapped(maze, cell)]
        entered = [visit for visit in teller.visits if visit.entered and wrapped(maze, visit.at)]
        wraps = teller.wraps
        if not wraps:  # its reads cannot be seen if it has made a grid of its own
            if not (outside and attempt.is_complete and _has_only_steps(attempt.path)):
                return None
        elif not (outside or entered or self._passes_when_fenced(attempt)):
            return None
        at = entered[0].at if entered else outside[0] if outside else next(iter(wraps))
        meant = wrapped(maze, at)
        assert meant
        message = (
            f"It steps off the edge to {label(at)}, which Python takes for {label(meant)}: a "
            "negative index counts from the end. Check that the row and the column are at least 0"
        )
        return attempt.finding(Kind.NEGATIVE_INDEX, message, wraps.get(at, 0))

    def _passes_when_fenced(self, attempt: Attempt) -> bool:
        maze, examiner = attempt.maze, self._examiner
        fenced = cut(maze, range(-1, maze.rows), range(-1, maze.cols))
        return not examiner.exhausted and not examiner.attempt(fenced).fault

    def _goes_in_circles(self, attempt: Attempt) -> Finding | None:
        if not (cells := _circle(attempt)):
            return None
        if _is_searching(attempt):
            at = min(cells)
            message = f"It comes back to {label(at)} again and again, for ever. {_MARK_CELLS}"
            return attempt.finding(Kind.NO_VISITED_MARK, message, _last_news(attempt))
        if self._repeats_only_start:
            message = "The search comes back to the start, so the way back from the goal never ends"
            return attempt.finding(Kind.START_UNMARKED, f"{message}. {_MARK_START}")
        return None

    def _cause_in_answer(self, attempt: Attempt) -> Finding | None:
        maze, path, arrival = attempt.maze, attempt.path, attempt.teller.arrival
        if not attempt.is_complete or (arrival and not fault_in_path(maze, arrival.route())):
            return None
        walls = not all(maze[cell] for cell in path)
        shortcut = not 0 < len(shortest_path(maze)) <= len(path)
        if self._never_jumps and shortcut and (walls or not _has_only_steps(path)):
            return _illegal_move(attempt)
        if walls:
            return None
        if _has_only_steps(path):
            if self._repeats_only_start and _repeated(path) == {maze.start}:
                message = f"Its path comes back through the start. {_MARK_START}"
                return attempt.finding(Kind.START_UNMARKED, message)
        elif self._always_depth_first and _is_depth_first(path):
            if dead_end := next((a for a, b in pairwise(path) if distance(a, b) > 1), None):
                message = f"The dead end {label(dead_end)} is still in its path. {_UNDO}"
                return attempt.finding(Kind.NO_UNDO, message)
        return None


def plain_failure(attempt: Attempt) -> Finding:
    """The failure as it is, with no cause."""
    how, fault = attempt.ending.how, str(attempt.fault)
    if how is How.RETURNED:
        return attempt.finding(Kind.WRONG_ANSWER, fault)
    if how not in (How.ENDLESS, How.STUCK):
        return attempt.finding(Kind.CRASH, fault)
    step = _last_news(attempt) if attempt.recording.was_busy(attempt.teller.story.steps) else 0
    message = "It never finishes: look for a loop around this line that cannot end"
    endless = how is How.ENDLESS
    return attempt.finding(Kind.TIMEOUT, message if endless else fault, step, attempt.ending.line)


def _crosses_own_path(attempt: Attempt) -> Finding | None:
    ran_away = attempt.ending.how in RUNAWAYS
    if not (ran_away or _repeated(attempt.path)):
        return None
    start = attempt.maze.start
    crossings = [
        visit
        for visit in attempt.teller.visits
        if visit.crosses_path and visit.parent and visit.parent.at != visit.at
    ]
    if not crossings:
        return None
    first = crossings[0]
    message = f"It enters {label(first.at)} while that cell is already on the path"
    if ran_away and len(crossings) > len(attempt.maze.terrain) and crossings[-1].result is None:
        kind, message = Kind.NO_VISITED_MARK, f"{message}, and so goes in circles. {_MARK_CELLS}"
    elif any(visit.at != start for visit in crossings):
        kind, message = Kind.NO_VISITED_MARK, f"{message}. {_MARK_CELLS}"
    elif start in _repeated(attempt.path):
        kind, message = Kind.START_UNMARKED, f"{message}: it is the start. {_MARK_START}"
    else:
        return None
    return attempt.finding(kind, message, first.entered, first.call.line)


def _result_ignored(attempt: Attempt) -> Finding | None:
    """A call returned success from the goal, but the news did not get to the top."""
    ending, visit = attempt.ending, attempt.teller.arrival
    if ending.how is not How.RETURNED or not visit or visit.result != entry.TRUTHY:
        return None
    while visit.parent and visit.parent.result == entry.TRUTHY:
        visit = visit.parent
    if visit.parent:
        lost = not attempt.path or (
            attempt.path[0] == attempt.maze.start and not attempt.is_complete
        )
    else:
        lost = ending.value in ("None", "False")
    if not lost:
        return None
    message = f"It reaches the goal, and the call on {label(visit.at)} returns success, but "
    if visit.parent:
        message += "that result is dropped. Test it, and pass a success on with `return`"
    else:
        message += (
            f"`solve` still returns {ending.value}. When that call succeeds, `return` the path"
        )
    return attempt.finding(Kind.RESULT_IGNORED, message, visit.left, visit.call.line)


def _keeps_dead_end(attempt: Attempt) -> Finding | None:
    arrival, path = attempt.teller.arrival, attempt.path
    if not arrival or not attempt.is_complete:
        return None
    route, remaining = arrival.route(), iter(path)
    if not all(cell in remaining for cell in route):
        return None
    extra = set(path) - set(route)
    visits = attempt.teller.visits
    given_up = [
        visit
        for visit in visits
        if visit.left and visit.at in extra and not visit.found
        if visit.result == entry.FALSY or visit.left < visits[-1].entered
    ]
    if not given_up or not fault_in_path(attempt.maze, path):
        return None
    first = min(given_up, key=lambda visit: visit.left)
    message = f"It gives up on {label(first.at)}, but that cell is still in its path. {_UNDO}"
    return attempt.finding(Kind.NO_UNDO, message, first.left, first.return_line)


def _enters_illegally(attempt: Attempt) -> Finding | None:
    visit, culprit = attempt.teller.arrival, None
    if not visit or visit.route() != attempt.path:
        return None
    while visit.parent:
        if not attempt.maze[visit.at] or distance(visit.parent.at, visit.at) > 1:
            culprit = visit
        visit = visit.parent
    return _illegal_move(attempt, culprit.entered, culprit.call.line) if culprit else None


def _illegal_move(attempt: Attempt, step: int = 0, line: int | None = None) -> Finding:
    rule = "A move goes one cell up, down, left or right, to an open cell"
    message = f"{fault_in_path(attempt.maze, attempt.path)}. {rule}"
    return attempt.finding(Kind.ILLEGAL_MOVE, message, step, line)


def _circle(attempt: Attempt) -> set[Position]:
    """The cells that fill a runaway's overgrown list, if it has moved among them."""
    maze, pile = attempt.maze, attempt.ending.pile
    for place in range(min(map(len, pile), default=0) - 1):
        cells = [(numbers[place], numbers[place + 1]) for numbers in pile]
        side = max(maze.rows, maze.cols)
        if all(-1 <= number <= side for cell in cells for number in cell):
            often = {cell for cell, times in Counter(cells).items() if times > 4 and maze[cell]}
            if any(distance(a, b) == 1 for a in often for b in often):
                return often
    return set()


def _circles_start(attempt: Attempt) -> bool:
    cells = _circle(attempt)
    return not _is_searching(attempt) and len(cells) == 2 and attempt.maze.start in cells


def _is_searching(attempt: Attempt) -> bool:
    """Whether a runaway was still looking for the goal, rather than tracing its way back."""
    return attempt.recording.was_busy(attempt.teller.story.steps) or not shortest_path(attempt.maze)


def _last_news(attempt: Attempt) -> int:
    """The step after the last that tried a cell for the first time."""
    story, firsts = attempt.teller.story, dict[Position, int]()
    for step, kind in enumerate(story.kinds, 1):
        if kind == TRY:
            firsts.setdefault(story.position(step), step)
    return min(max(firsts.values(), default=0) + 1, story.steps)


def _is_near(a: Position, b: Position) -> bool:
    return distance(a, b) == 1 or is_diagonal(a, b)


def _has_only_steps(path: list[Position]) -> bool:
    return all(distance(a, b) == 1 for a, b in pairwise(path))


def _repeated(cells: Iterable[Position]) -> set[Position]:
    return {cell for cell, times in Counter(cells).items() if times > 1}


def _is_depth_first(path: list[Position]) -> bool:
    """Whether this is a path once the dead ends are popped from it."""
    stack = path[:1]
    for cell in path[1:]:
        while stack and distance(stack[-1], cell) != 1:
            stack.pop()
        if not stack:
            return False
        stack.append(cell)
    return True
