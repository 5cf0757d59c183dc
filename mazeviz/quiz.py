"""Questions about what a search does next. They are read off its events, so any maze will do."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from mazeviz.board import Board
from mazeviz.events import RECORD, UNDO, Cell
from mazeviz.landmarks import dead_end, exits
from mazeviz.narration import direction, name
from mazeviz.solver import Family
from mazeviz.text import count
from mazeviz.timeline import Timeline

LOOK_AHEAD = 10_000  # steps; a longer retreat makes no question
MOST_CHOICES = 4


class Choice(NamedTuple):
    text: str
    cell: Cell | None = None


@dataclass(frozen=True)
class Question:
    prompt: str
    choices: tuple[Choice, ...]
    answer: int  # an index into choices
    reason: str
    shown_at: int | None = None  # the step at which the answer can be seen


def question_at(timeline: Timeline, step: int) -> Question | None:
    """The question to ask at a step, if something is about to be decided there."""
    kinds = timeline.log.kinds
    while len(timeline) < step + LOOK_AHEAD and not timeline.outcome:
        timeline.compute()
    if not 0 < step < len(timeline):
        return None
    family, latest, coming = timeline.solver.family, kinds[step - 1], kinds[step]
    if family is Family.FRONTIER:
        return _taken_next(timeline, step) if coming == RECORD else None
    if family is Family.STACK and coming == UNDO:
        return _how_far_back(timeline, step) if dead_end(timeline, step + 1) else None
    return _entered_next(timeline, step) if latest in (RECORD, UNDO) else None


def _entered_next(timeline: Timeline, step: int) -> Question | None:
    grid, kinds = timeline.grid, timeline.log.kinds
    entry = kinds.find(RECORD, step, step + LOOK_AHEAD)
    if entry < 0 or kinds.find(UNDO, step, entry) >= 0:
        return None
    board, answer = timeline.seek(step), timeline.log.cells[entry]
    if not (here := board.here) or exits(grid, here) < 2:
        return None
    walks = timeline.solver.family is Family.TRAIL
    around = sorted(here + move for move in grid.compass)
    ways = [
        near for near in around if (grid.cost[near] if walks else board.verdict(near) == "open")
    ]
    if len(ways) < 2 or answer not in ways:
        return None
    way = direction(grid, answer - here)
    if timeline.solver.commentary:
        reason = f"The program goes {way} first."
    elif walks:
        reason = f"Going {way} keeps its right hand on the wall, or heads for the first wall."
    else:
        order = ", ".join(str(direction(grid, move)) for move in grid.moves)
        reason = f"It tries {order}, and {way} is the first way left that is free."
    choices = tuple(
        Choice(f"{direction(grid, near - here)} {name(grid, near)}", near) for near in ways
    )
    return Question("Which cell is entered next?", choices, ways.index(answer), reason, entry + 1)


def _how_far_back(timeline: Timeline, step: int) -> Question | None:
    grid, kinds = timeline.grid, timeline.log.kinds
    entry = kinds.find(RECORD, step, step + LOOK_AHEAD)
    if entry < 0 and len(timeline) >= step + LOOK_AHEAD:
        return None
    end = entry if entry >= 0 else len(timeline)
    undos = kinds.count(UNDO, step, end)
    board = timeline.seek(step)
    stack = [frame.cell for frame in board.stack(undos + 12)]
    emptied = undos >= board.size
    if len(stack) < 2 or (not emptied and (entry < 0 or undos >= len(stack))):
        return None
    answer = None if emptied else stack[undos]
    # The likeliest wrong answers are other junctions; the shuffle hides the answer's place.
    others = [cell for cell in dict.fromkeys(stack[1:]) if cell != answer]
    Random(step).shuffle(others)
    others.sort(key=lambda cell: exits(grid, cell) < 2)
    offered = sorted([*filter(None, [answer]), *others][: MOST_CHOICES - 1], key=stack.index)
    choices = (*(Choice(f"to {name(grid, cell)}", cell) for cell in offered), Choice("all the way"))
    if answer:
        reason = f"{name(grid, answer)} is the nearest cell on the stack with a free way left"
    else:
        reason = "No cell on the stack has a free way left"
    return Question(
        "It is stuck. How far back does it go?",
        choices,
        [choice.cell for choice in choices].index(answer),
        f"{reason}: {count(undos, 'undo')}.",
        kinds.rfind(UNDO, step, end) + 1,
    )


def _taken_next(timeline: Timeline, step: int) -> Question | None:
    board, answer = timeline.seek(step), timeline.log.cells[step]
    rank = board.solver.rank
    # A rival that only its place in the maze ranks behind the answer would be an unfair choice.
    rivals = [
        cell
        for cell in board.queue(12)
        if cell != answer and not (rank and _key(board, cell) == _key(board, answer))
    ]
    if not rivals:
        return None
    Random(step).shuffle(rivals)
    offered = sorted([answer, *rivals[: MOST_CHOICES - 1]])
    if rank:
        priority = _key(board, answer)[0]
        tied = any(_key(board, cell)[0] == priority for cell in offered if cell != answer)
        tie = ", and of those the lowest h" if tied else ""
        reason = f"The heap serves the lowest {rank.name}, here {priority}{tie}."
    elif board.solver.commentary:
        reason = "That is the one the program takes."
    else:
        reason = "The queue serves the cell that has waited longest."
    choices = tuple(Choice(name(board.grid, cell), cell) for cell in offered)
    return Question("Which cell is taken next?", choices, offered.index(answer), reason, step + 1)


def _key(board: Board, cell: Cell) -> tuple[int, int]:
    distances = board.distances(cell)
    assert board.solver.rank and distances
    return board.solver.rank.key(*distances)


@dataclass
class Score:
    right: int = 0
    answered: int = 0

    def mark(self, question: Question, given: int | None) -> str:
        """Count an answer, and give the verdict with its reason. A skipped one does not count."""
        answer = question.choices[question.answer].text
        if given is None:
            return f"Answer: {answer}. {question.reason}"
        self.answered += 1
        self.right += given == question.answer
        verdict = "✓ Correct" if given == question.answer else "✗ No. Answer"
        return f"{verdict}: {answer}. {question.reason}"

    def __str__(self) -> str:
        return f"score {self.right} of {self.answered}"
