"""A traced program as a Search, so that the player, the tree and the exports can show it."""

import threading
import time
import weakref
from bisect import bisect_right
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, repeat
from pathlib import Path
from typing import Any

from mazeviz.drawing.picture import Picture, Position
from mazeviz.engine.events import RECORD, REST, UNDO, WRITE, Choice, Events, Outcome, Status
from mazeviz.engine.history import History
from mazeviz.engine.jumps import LANDMARKS, Landmark
from mazeviz.engine.listing import Line, Listing
from mazeviz.engine.offer import Offer
from mazeviz.engine.problem import DEFAULT_SOLVER, Problem
from mazeviz.engine.run import BATCH
from mazeviz.engine.search import LOOK_AHEAD, Answer, Question, Search, Story, Table
from mazeviz.engine.snapshot import Snapshot
from mazeviz.errors import MazevizError
from mazeviz.text import count
from mazeviz.tracing import journal
from mazeviz.tracing.journal import LINES_A_SOURCE, How
from mazeviz.tracing.languages import language_of
from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.sandbox import Sandbox
from mazeviz.tracing.show.advice import nothing_to_show
from mazeviz.tracing.show.director import Director
from mazeviz.tracing.show.narrator import Narrator, fault, without_escapes
from mazeviz.tracing.show.plot import RECEIVERS, SAMPLE, Plot
from mazeviz.tracing.show.views import RowsView, View
from mazeviz.tracing.trace import Trace

SLICE = 0.001  # seconds of reading at a time
MOST_CHOICES = 40  # in a solution
MOST_ENTRIES = 2000  # lines and variables, between two steps
MOST_PRINTS = 500  # that are looked through for the last lines
STATUSES = {How.FINISHED: Status.FINISHED, How.ENDLESS: Status.STEP_LIMIT}


@dataclass
class TracedProgram(Problem):
    """A program is its own problem, and the source of its only search."""

    program: Program
    case: Case
    function: str | None = None  # to follow, if not the one that is found
    is_file = True
    offers = frozenset()

    def __post_init__(self) -> None:
        self.name, self.solvers = self.program.files[0].name, {}

    def search(self, solver: str = DEFAULT_SOLVER) -> "TracedSearch":
        return TracedSearch(self)

    def on(
        self, problem: Problem, max_steps: int | None, cancel: threading.Event | None = None
    ) -> Search:
        if problem is not self:
            raise MazevizError(f"{self.name} runs only on its own data.")
        return self.search()


class TracedSearch(Search):
    enough_steps = 2**31  # the sandbox has limits of its own
    offers = frozenset({Offer.LINES, Offer.CALLS, Offer.TREE})
    root = ""

    def __init__(self, traced: TracedProgram) -> None:
        self.traced, self.name = traced, traced.name
        self.sandbox = Sandbox(traced.program)
        self.run = self.sandbox.start(traced.case)
        self.trace = self.run.trace
        self.director: Director | None = None
        self.narrator = Narrator(self.trace, None)
        self._known = 0  # steps that are sure to be shown as they would be now
        self._began: int | None = None  # the step by which a recursion was first seen
        self._watched = False
        weakref.finalize(self, self.sandbox.close)

    def close(self) -> None:
        self.sandbox.close()

    # Running.

    @property
    def settled(self) -> bool:
        return self.run.waiting or self.trace.ending is not None

    def read_on(self) -> None:
        """Steps are held back until it is clear which calls are the recursion, and which of its
        generators go on."""
        self.run.advance(SLICE)
        trace, wanted = self.trace, self.traced.function
        recursion = None if self.director else trace.recursion(wanted)
        if trace.ending and not (self.director or recursion or wanted):
            recursion = trace.outermost()
        if recursion and recursion.calls:
            self._began = self._began or trace.steps
            if not self.settled and trace.steps < self._began + SAMPLE:
                return
            self.director = Director(Plot(trace, recursion))
            self.narrator = self.director.narrator
            self.offers |= {Offer.VIEW} if len(self.director.views) > 1 else set()
        if trace.ending or self.traced.case.stdin is not None:
            self.offers |= {Offer.PREDICT}  # questions look ahead, past any wait for input
        held = 0 if self.settled or (self.director and not trace.suspended) else SAMPLE
        self._known = max(self._known, trace.steps - held)

    def events(self) -> Events:
        """Only the first to watch can answer the program, so the others do not wait with it."""
        can_wait, self._watched = not self._watched, True
        trace, done = self.trace, 0
        directed = None
        while True:
            if self.director and not directed:
                directed = self.director.events()
            if done < self._known:
                steps = range(done + 1, self._known + 1)
                done = steps[-1]
                yield from directed(steps) if directed else repeat((WRITE, 0), len(steps))
            elif trace.ending:
                return Outcome(STATUSES.get(trace.ending.how, Status.ERROR), (), self._ending())
            elif self.run.waiting and not can_wait:
                return Outcome(Status.GAVE_UP, (), "It waits for input")
            else:
                time.sleep(2 * SLICE if self.run.waiting else 0)
                self.read_on()
                yield from repeat((REST, 0), BATCH if done == self._known else 0)

    @property
    def prompt(self) -> Sequence[str] | None:
        return (
            last_printed(self.trace, self.trace.steps, 8, typed=True) if self.run.waiting else None
        )

    def answer(self, text: str) -> None:
        self.run.answer(text)

    # Words.

    @property
    def caption(self) -> str:
        followed = self.director.plot.function.name if self.director else ""
        return self.traced.case.call or followed or language_of(self.traced.program.files[0]).title

    def label(self, choice: Choice) -> str:
        """The change that a call stands for, if any, then the call, and then its result."""
        narrator, step = self.narrator, self.director and self.director.plot.choice(choice)
        made, result = f"{narrator.assignment(step)}; " if step else "", narrator.result(choice)
        return f"{made}{narrator.call(choice)} → {result}".removesuffix(" → ") if choice else ""

    def brief(self, choice: Choice) -> str:
        return self.director.labels.of(choice) if self.director else ""

    def result(self, choice: Choice) -> tuple[str, bool] | None:
        return self.director.labels.result(choice) if self.director else None

    def _ending(self) -> str:
        trace, traced = self.trace, self.traced
        assert trace.ending
        if trace.ending.how is not How.FINISHED:
            return fault(trace)
        called, java = bool(traced.case.call), language_of(traced.program.files[0]).name == "java"
        if not (called or trace.recursion(traced.function)):
            return nothing_to_show(trace, java, traced.function)
        return self.narrator.ending(called, java)

    def sentence(self, at: Snapshot) -> str:
        if at.outcome and at.outcome.reason:
            return at.outcome.reason
        return self.narrator.sentence(at.step) if at.step else f"{self.name} is about to run"

    def tallies(self, at: Snapshot) -> dict[str, int]:
        again = bisect_right(self.director.revivals, at.step) if self.director else 0
        is_leaving = at.event is not None and at.event[0] == UNDO  # and so still on the stack
        return {"calls": at.counts.records - again, "depth": at.depth + is_leaving}

    def landmarks(self) -> Mapping[str, Landmark]:
        return {**LANDMARKS, "call": LANDMARKS["record"]}

    def solution(self, history: History, step: int) -> str:
        """What it stored or printed, if that is one value or line; or else the choices so far."""
        trace, (kind, call, _, _, values) = self.trace, self.trace.step(step)
        if (change := trace.change(step)) and change.old is None:
            return trace.show(values[-1], step)
        if kind == journal.PRINT and trace.printed_at(step).find(b"\n") > 2:
            return last_printed(trace, step, 1)[0]
        assert self.director
        nodes = list(filter(self.director.plot.is_node, trace.ancestry(call)))
        return " ".join(map(self.brief, nodes[1:][-MOST_CHOICES:] or nodes))

    def story(self, at: Snapshot, position: Position) -> Generator[None, None, Story]:
        """The first step at which a call stands on a cell, or changes it."""
        view = self._view(at)
        if not (view and self.director) or isinstance(view, RowsView):
            return Story("")
        name = "{}[{}][{}]".format(view.name, *position)
        for step, cell in self.director.cells(at.step, view.name):
            if cell == position:
                return Story(f"{name} first comes into it at step {step:,}", step)
            yield None
        return Story(f"No call stands on {name} or changes it, in the steps that were looked at")

    def question(self, at: Snapshot) -> Question | None:
        """As a call begins: is it a base case or a dead end, or does it go deeper?"""
        history, node = at.history, at.here
        if not (node and at.event == (RECORD, node)):
            return None
        ahead = history.kinds[at.step : at.step + LOOK_AHEAD]
        step = next((s for s, kind in enumerate(ahead, at.step + 1) if kind != WRITE), None)
        if not step:
            return None
        answers = Answer("makes a recursive call"), Answer("ends without one")
        right = 0 if history.event(step)[0] == RECORD else 1
        prompt = f"What does {self.narrator.call(node)} do?"
        return Question(prompt, answers, right, f"{self.narrator.sentence(step)}.", step)

    # Panes.

    def picture(self, at: Snapshot) -> Picture | None:
        view = self._view(at)
        return view.picture(self.director.scene(at.step)) if view and self.director else None

    def _view(self, at: Snapshot) -> View | None:
        views = self.director.views if self.director else []
        return views[at.lens.view % len(views)] if views else None

    def memory(self, at: Snapshot, most: int, width: int) -> Table:
        calls = self.trace.stack(at.step) if most else []
        texts = self.narrator.stack(calls[::-1][:most], width - 2)
        heading = f"{'call stack' if width >= 26 else 'stack'} · {count(len(calls), 'frame')}"
        return Table([heading], [(text, "") for text in texts], len(calls))

    def listing(self, at: Snapshot) -> Listing | None:
        if not self.trace.sources:
            return None
        source = self.trace.sources[_Lines(self, at.step).place(at.lens.line)[0]]
        return Listing(
            Path(source.path).name, source.text, language_of(Path(source.path)).name, True
        )

    def lines(self, at: Snapshot) -> Sequence[Line]:
        return _Lines(self, at.step)

    def output(self, at: Snapshot, most: int) -> Sequence[str] | None:
        return last_printed(self.trace, at.step, most) or None


def last_printed(trace: Trace, step: int, most: int, typed: bool = False) -> list[str]:
    """Input is left out, unless it is `typed` or ends the line of a prompt."""
    text = b""
    end = bisect_right(trace.prints, step)
    for index in reversed(range(max(end - MOST_PRINTS, 0), end)):
        earlier, before = trace.prints[index], trace.prints[index - 1]
        prompted = index and not trace.printed_at(before).endswith(b"\n")
        if trace.operand(earlier) == journal.TYPED and not (typed or prompted):
            continue
        text = bytes(trace.printed_at(earlier)[-20_000:]) + text
        if text.count(b"\n") > most or len(text) > 20_000:
            break
    lines = without_escapes(text.decode(errors="replace")).expandtabs().splitlines()
    return [line[:500] for line in lines[-most:]]


class _Lines(Sequence[Line]):
    """A step's own line, and those that follow it. Each is worked out only if it is shown."""

    def __init__(self, search: TracedSearch, step: int) -> None:
        self.search, self.trace, self.step = search, search.trace, step
        following = self.trace.entries(step + 1) if step < self.trace.steps else iter(())
        self._entries = list(islice(following, MOST_ENTRIES))
        self._lines = [0, *(at for at, (_, word, _) in enumerate(self._entries) if word < 0)]

    def __len__(self) -> int:
        return len(self._lines)

    def place(self, index: int) -> tuple[int, int]:
        trace = self.trace
        if index:
            _, word, _ = self._entries[self._lines[index]]
            return divmod(-word, LINES_A_SOURCE)
        kind, call, source, line, _ = trace.step(self.step)
        if kind == journal.CALL:
            return trace.function(call).source, trace.function(call).line
        return source, line

    def __getitem__(self, index: Any) -> Any:
        trace, moment = self.trace, self.trace.moments[self.step]
        later = self._entries[: self._lines[index]]
        source, number = self.place(index)
        call = trace.running[self.step] if index else trace.step(self.step).call
        shown = {
            name: trace.heap.show(word, moment, 20)
            for name, word in trace.locals(call, moment, later).items()
            if name not in RECEIVERS and not name.startswith("$")
        }
        briefest = sorted(shown, key=lambda name: len(shown[name]) > 8)
        variables = "  ".join(f"{name}={shown[name]}" for name in briefest)
        text = "".join(trace.sources[source].text.split("\n")[number - 1 : number]) if index else ""
        return Line(number or None, f"Line {number}: {text.strip()}" if index else "", variables)
