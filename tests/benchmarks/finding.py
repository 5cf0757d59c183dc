"""How long the debugger takes to answer, from the key to the step, at its worst."""

import time

from mazeviz.engine.picks import Pick, Pickable
from mazeviz.teaching.picker import Picker
from mazeviz.teaching.session import Session
from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.show.search import TracedProgram
from tests.benchmarks.measure import row, table
from tests.benchmarks.tracing import KNIGHT, written

# From (0, 0) a tour of 5×5 has 1.7 million calls; the second program stops each after 12 squares.
PROGRAMS = {"short.py": KNIGHT.replace("if 0 <=", "if number < 13 and 0 <="), "long.py": KNIGHT}
QUESTIONS = {
    "A line that runs once, at the far end": Pick(Pickable.LINE, 13),
    "A line that never runs": Pick(Pickable.LINE, 1),
    "A variable": Pick(Pickable.VARIABLE, "board"),
    "A cell that was written at the far end": Pick(Pickable.CELL, (0, 0)),
    "A frame": Pick(Pickable.FRAME, 3),
    "A call that is never made": Pick(Pickable.TEXT, "tour(4, 4, 26)"),
    "A result at the far end": Pick(Pickable.TEXT, "= 304"),
}


def finish(session):
    while session.busy:
        session.advance(0, lambda: False)


def times(name):
    """Of each question, from the middle of the run: the slower of forwards and back."""
    program = TracedProgram(Program((written(name, PROGRAMS[name]),)), Case())
    session = Session(program, [program])
    finish(session)
    yield f"{session.search.trace.calls:,} calls"
    for pick in QUESTIONS.values():
        taken = []
        for forwards in True, False:
            session.playback.go_to(session.playback.total // 2)
            began, picker = time.process_time(), Picker(session)
            picker.choose(pick)
            picker.find(forwards)
            finish(session)
            taken.append(time.process_time() - began)
        yield f"{1000 * max(taken):.0f} ms"
    session.close()


def run():
    heading, *lines = zip(["Question", *QUESTIONS], *map(times, PROGRAMS), strict=True)
    table("Finding", *heading)
    for line in lines:
        row(*line)
