"""What a solver can say. One event is one step."""

from collections.abc import Generator
from dataclasses import dataclass
from enum import StrEnum

Cell = int  # a place on a Grid; `cell + move` is a neighbour

# Plain numbers rather than an enum: millions are yielded a second, and each is logged in a byte.
TRY = 0  # look at a neighbour
RECORD = 1  # enter a cell, or take it from the frontier
UNDO = 2  # give a cell up
ENQUEUE = 3  # a cell joins the frontier
WRITE = 4  # a student's solver writes into its grid
CARVE = 5  # a generator opens a cell,
BUILD = 6  # or walls it up,
FLOOD = 7  # or turns it to mud
REST = 8  # no step at all: a deep search draws breath while it returns its answer
KIND_NAMES = ("try", "record", "undo", "enqueue", "write", "carve", "build", "flood")

Event = tuple[int, Cell]


class Status(StrEnum):
    SOLVED = "solved"
    NO_PATH = "no-path"
    STEP_LIMIT = "step-limit"
    GAVE_UP = "gave-up"
    ERROR = "error"  # a student's code crashed, ran away or gave an impossible answer
    BUILT = "built"  # a generator has finished


@dataclass(frozen=True)
class Outcome:
    status: Status
    path: list[Cell] | tuple[()] = ()
    reason: str = ""  # a sentence, where the status does not say it all


# A search yields events and returns its path, None if there is none, or a fuller Outcome.
Search = Generator[Event, None, list[Cell] | Outcome | None]
