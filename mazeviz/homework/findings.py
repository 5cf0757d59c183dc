"""What `check` can say about a file."""

from dataclasses import dataclass
from enum import StrEnum

from mazeviz.problems.maze.maze import Maze


class Kind(StrEnum):
    """Causes come before what they can lead to."""

    ROW_COL_SWAP = "row-col-swap"
    NO_VISITED_MARK = "no-visited-mark"
    NEGATIVE_INDEX = "negative-index"
    ILLEGAL_MOVE = "illegal-move"
    RESULT_IGNORED = "result-ignored"
    MISSING_DIRECTION = "missing-direction"
    NO_UNDO = "no-undo"
    START_UNMARKED = "start-unmarked"
    CRASH = "crash"
    TIMEOUT = "timeout"
    WRONG_ANSWER = "wrong-answer"
    EXPONENTIAL = "exponential"


@dataclass(frozen=True)
class Finding:
    kind: Kind
    message: str
    line: int | None = None
    maze: Maze | None = None
    step: int = 0  # the first that goes wrong on that maze


def passes(findings: list[Finding]) -> bool:
    return all(finding.kind is Kind.EXPONENTIAL for finding in findings)
