"""What each line that changes something is for, judged by when it runs.

A mark is made as a call begins, and stands for all of its children. Any other change before a call
chooses that call, and a different line that changes the same thing just after the call undoes it.
"""

from collections.abc import Hashable

from mazeviz.tracing.journal import PUT, RECORD
from mazeviz.tracing.reading.calls import CHANGE, ENTER, HIT, REJECT, Act, Calls


class Changes:
    def __init__(self, calls: Calls) -> None:
        self.calls, self.trace = calls, calls.trace
        self._stretches = [_stretches(acts) for acts in calls.acts.values()]
        self.lines = {act.subject for own in self._stretches for _, acts in own for act in acts}
        self.marks = self._find_marks()
        self.undoing = self._find_undoing()
        self.backtracks = bool(self.undoing) or self._unmarks()

    def subject(self, step: int) -> Hashable:
        """What a change is to: a collection, or a single variable or field."""
        heap, moment = self.trace.heap, self.trace.moments[step]
        target = heap.words[moment + 1]
        return (target, heap.words[moment + 2]) if heap.shape(target) == RECORD else target

    def _subjects(self, acts: list[Act]) -> set[Hashable]:
        return {self.subject(act.step) for act in acts}

    def _find_marks(self) -> set[int]:
        standing, others = set(), set()
        for (_, opening), *rest in self._stretches:
            others |= {act.subject for _, acts in rest for act in acts}
            if len(rest) > 1:
                touched = self._subjects(rest[0][1])
                standing |= {act.subject for act in opening}
                others |= {act.subject for act in opening if self.subject(act.step) in touched}
        return standing - others

    def _find_undoing(self) -> set[int]:
        lines = set[int]()
        for own in self._stretches:
            for at, (after, acts) in enumerate(own):
                if after != ENTER:
                    continue
                chosen = [a for a in own[at - 1][1] if a.subject not in self.marks | lines]
                goes_on = at + 1 < len(own) and own[at + 1][0] == ENTER
                owed = [self.subject(act.step) for act in chosen]
                for index, act in enumerate(acts):
                    subject = self.subject(act.step)
                    is_last = subject not in self._subjects(acts[index + 1 :])
                    chooses = goes_on and is_last and not index and self._overwrites(act)
                    if subject in owed and not chooses and all(a[2] != act[2] for a in chosen):
                        lines.add(act.subject)
                        owed.remove(subject)
        return lines

    def _overwrites(self, act: Act) -> bool:
        return self.trace.kind(act.step) == PUT and self.calls.changes[act.step].old is not None

    def _unmarks(self) -> bool:
        return any(
            self._subjects([act for act in own[0][1] if act.subject in self.marks])
            & self._subjects(own[-1][1])
            for own in self._stretches
            if len(own) > 1
        )


def _stretches(acts: list[Act]) -> list[tuple[int | None, list[Act]]]:
    """A node's changes, split at each child and rejected try, with the kind of act before each."""
    stretches: list[tuple[int | None, list[Act]]] = [(None, [])]
    for act in acts:
        if act.kind in (ENTER, HIT, REJECT):
            stretches.append((act.kind, []))
        elif act.kind == CHANGE:
            stretches[-1][1].append(act)
    return stretches
