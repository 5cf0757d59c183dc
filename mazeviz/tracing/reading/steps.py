"""A trace as the steps of a search: tries, records and undos, and what else is worth a step.

A record takes in the changes that choose its call and the marks that the call makes on entry. An
undo takes in the changes that take a choice back. Set-up is one step, and so is a run of prints.
"""

from array import array
from collections import deque
from collections.abc import Iterator

from mazeviz.engine.events import FOUND, RECORD, TRY, UNDO, WRITE, Choice, Event
from mazeviz.tracing.journal import YIELD
from mazeviz.tracing.reading import decisions
from mazeviz.tracing.reading.calls import ACCEPT, CHANGE, ENTER, HIT, LEAVE, REJECT, TELL, Walk
from mazeviz.tracing.reading.choices import Chosen
from mazeviz.tracing.reading.decisions import Cursor
from mazeviz.tracing.reading.reading import Reading

# An event's choice is a call's number; or one of these, plus a trace's step or a guard's number.
CACHED_CALL, REJECTED_TRY = 1 << 30, 1 << 31
BEFORE_CALL = 1 << 30


class Steps:
    """What is known of the steps so far. Each run of `events` finds the same ones."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.trace = reading, reading.trace
        self.origins = array("i", [0])  # each one's step of the trace, or one of the forms below
        self.pauses: set[int] = set()  # steps of the trace at which the program waited for input
        self._own: StepMaker | None = None

    def read_past(self, trace_step: int, last: int) -> None:
        """Find the origins beyond a step of the trace, for a caller that plays no events."""
        self._own = self._own or StepMaker(self)
        while self.trace_step(len(self.origins) - 1) <= trace_step and self._own.walk.done < last:
            deque(self._own.events(min(last, self._own.walk.done + 1000)), maxlen=0)

    def trace_step(self, step: int) -> int:
        origin = self.origins[step]
        return origin % BEFORE_CALL if origin >= 0 else self.trace.guard_steps[~origin]

    def guard(self, step: int) -> int | None:
        """The one that decides a try. Its origin is that number with every bit flipped."""
        return ~self.origins[step] if self.origins[step] < 0 else None

    def is_before_call(self, step: int) -> bool:
        """Set-up ends just before a call, and so does a try whose own test goes on to make it."""
        return self.origins[step] >= BEFORE_CALL

    def chosen(self, choice: Choice) -> Chosen | None:
        """What an event's choice stands for."""
        if choice >= REJECTED_TRY:
            return self.reading.tries.of(choice - REJECTED_TRY)
        choices = self.reading.choices
        return (
            choices.of_step(choice - CACHED_CALL) if choice >= CACHED_CALL else choices.of(choice)
        )

    def cursor(self, step: int) -> Cursor:
        if (guard := self.guard(step)) is not None:
            return decisions.of_guard(self.trace, guard).cursor
        last = self.trace_step(step)
        entries = self.trace.entries(last + 1) if self.is_before_call(step) else ()
        return Cursor(last, sum(1 for _ in entries))


class StepMaker:
    def __init__(self, steps: Steps) -> None:
        reading = steps.reading
        self.steps, self.trace, self.reading = steps, steps.trace, reading
        self.success, self.changes = reading.success, reading.changes
        self.walk = Walk(reading.calls)
        self._made = 0
        self._ready: list[Event] = []
        self._held: tuple[int, int, int] | None = None  # an event that changes may yet join
        self._joins = False
        self._finds = False  # the held event finds a solution
        self._pending = 0  # the last step of a run of prints or changes
        self._gives = 0  # the node that has given a result in that run
        self._accepted: int | None = None  # the guard that let the next call through
        self._ticked: set[int] = set()  # open nodes
        self._told: set[int] = set()  # those that have had a success from a child
        self._rejecting = self._guards_seen_to_reject()

    def events(self, last: int) -> Iterator[Event]:
        """Those up to a step of the trace, but for any that later steps could alter."""
        trace, walk = self.trace, self.walk
        while walk.done < last:
            stop = min(
                [last, walk.done + 1000, *(at for at in self.steps.pauses if at > walk.done)]
            )
            for kind, step, subject in walk.until(stop):
                if kind >= CHANGE:
                    self._act(kind, step, subject)
                else:
                    self._turn(kind, step, subject)
            if stop in self.steps.pauses:
                self._release()
            if trace.ending and stop == trace.steps:
                self._release()
                self._emit(WRITE, 0, stop)
            ready, self._ready = self._ready, []
            yield from ready

    def pause(self) -> Iterator[Event]:
        """The program waits for input, so all that it has done must show."""
        self.steps.pauses.add(self.walk.done)
        self._release()
        ready, self._ready = self._ready, []
        yield from ready

    def _emit(self, kind: int, choice: int, origin: int) -> None:
        self._made += 1
        if self._made == len(self.steps.origins):
            self.steps.origins.append(origin)
        self._ready.append((kind, choice))

    def _tick(self, node: int) -> None:
        if node not in self._ticked:
            self._ticked.add(node)
            self._ready.append((FOUND, [node]))

    def _release(self) -> None:
        if self._held:
            kind, choice, origin = self._held
            self._emit(kind, choice, origin)
            if self._finds:
                self._tick(choice)
            if kind == UNDO:
                self._ticked.discard(choice)
            self._held, self._finds = None, False
        if self._pending:
            self._emit(WRITE, 0, self._pending)
            if self._gives:
                self._tick(self._gives)
            self._pending = self._gives = 0
        self._joins = False

    def _act(self, kind: int, step: int, line: int) -> None:
        """A change joins the event before it, makes a step, or is left to the event after it."""
        nodes, success, changes, held = self.walk.nodes, self.success, self.changes, self._held
        node = nodes[-1]
        if self._joins and held and kind == CHANGE and node:
            if line in (changes.marks if held[0] == RECORD else changes.undoing):
                self._held = held[0], held[1], step
                return
        self._joins = False
        is_result = bool(node) and success.is_result(kind, step, line, nodes[1])
        never_returns = self.trace.ending and not self.trace.left[node]
        if is_result and node not in self._told and (not success.says_so or never_returns):
            self._gives = node
            self._doubt_rejection()
        if is_result or kind == TELL or not node or not success.searches:
            self._pending = step
        if kind == TELL and self.trace.kind(step) == YIELD:
            self._release()

    def _turn(self, kind: int, step: int, subject: int) -> None:
        """An act that shapes the tree."""
        node, accepted = self.walk.nodes[-1], self._accepted
        self._accepted = None
        if kind == LEAVE:
            self._leave(step, subject, node)
            return
        if kind == ENTER and not node and (self._pending or not self._made) and step > 1:
            self._pending = BEFORE_CALL + step - 1  # the set-up
        elif accepted is not None and kind in (ENTER, HIT) and not self._gives:
            self._pending = 0  # nothing may come between a try and its record
        is_same_try = (
            accepted is not None
            and not self._pending
            and self.trace.guard_heads[accepted] < self.trace.guard_heads[subject]
            if kind == ACCEPT
            else False
        )
        self._release()
        if kind == ACCEPT:
            self._accepted = accepted if is_same_try else subject
        elif kind == REJECT:
            self._held = TRY, REJECTED_TRY + subject, ~subject
        else:
            choice = subject if kind == ENTER else CACHED_CALL + step
            is_due = (
                accepted is not None
                and self.steps.trace_step(self._made) <= self.trace.guard_steps[accepted]
            )
            if accepted is not None and is_due:
                self._emit(TRY, choice, ~accepted)
            elif (
                tried := self.reading.tries.before_call(step, node)
            ) and tried.step >= self.steps.trace_step(self._made):
                self._emit(TRY, choice, BEFORE_CALL + tried.step)
            if kind == HIT:
                self._emit(RECORD, choice, step)
                self._held = UNDO, choice, step
                if (
                    node
                    and self.success.by_value
                    and self.success.is_find(self.trace.step(step).values[-1], step)
                ):
                    self._told.add(node)
            else:
                self._held = RECORD, choice, step
            self._joins = self.success.searches

    def _leave(self, step: int, node: int, above: int) -> None:
        finds = False
        if self.trace.left[node] == step and self.success.succeeded(node):
            if node in self._told or not self._is_beyond_the_end(node):
                finds = node not in self._told
                self._told.add(above)
        if finds:
            self._doubt_rejection()
        self._told.discard(node)
        self._told.discard(0)
        self._release()
        self._held, self._finds, self._joins = (UNDO, node, step), finds, self.success.searches

    def _guards_seen_to_reject(self) -> set[int]:
        """Those after which some node of the sample tried again, or failed."""
        success, heads = self.success, set()
        givers = {node for node, _ in success.results}
        for node, acts in self.reading.calls.acts.items():
            turns = [act for act in acts if act.kind < CHANGE]
            if node in givers or success.succeeded(node):
                turns = turns[:-1]
            heads |= {self.trace.guard_heads[act.subject] for act in turns if act.kind == REJECT}
        return heads

    def _doubt_rejection(self) -> None:
        """A test that only ever spares the call just before a success is a test for the goal."""
        held = self._held
        if held and held[0] == TRY and self.trace.guard_heads[~held[2]] not in self._rejecting:
            self._held = None

    def _is_beyond_the_end(self, node: int) -> bool:
        """A walk's call that succeeds without a look at its own cell leaves that to its caller."""
        positions, trace = self.reading.positions, self.trace
        if not (positions.walks and self.changes.marks and self.reading.calls.above(node)):
            return False
        reason = (
            decisions.of_return(trace, node)
            if trace.left[node] == trace.entered[node] + 1
            else None
        )
        return reason is not None and not positions.parameters(node) & decisions.names(reason)
