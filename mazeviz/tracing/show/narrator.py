"""A trace's steps in words."""

import json
import re
from pathlib import Path

from mazeviz.text import count
from mazeviz.tracing import journal
from mazeviz.tracing.heap import Change
from mazeviz.tracing.journal import TEXTS
from mazeviz.tracing.show.plot import RECEIVERS, Plot
from mazeviz.tracing.trace import Trace

ROOM = 56  # for a call's arguments
SHORT_LIST = 24  # characters
NO_RESULT = "None"
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")  # colours and cursor moves


def without_escapes(text: str) -> str:
    return _ESCAPES.sub("", text)


def fault(trace: Trace) -> str:
    """Why a run ended badly, and where."""
    ending = trace.ending
    assert ending
    if not ending.line or ending.source >= len(trace.sources):
        return ending.message
    name = Path(trace.sources[ending.source].path).name
    where = f"{name}, line" if len(trace.sources) > 1 else "Line"
    return f"{where} {ending.line}: {ending.message}"


class Narrator:
    def __init__(self, trace: Trace, plot: Plot | None) -> None:
        self.trace, self.plot = trace, plot
        self._names: dict[int, str] = {}

    def call(self, call: int, room: int = ROOM, named: bool = True, shared: bool = True) -> str:
        trace, made = self.trace, self.trace.call(call)
        if self.plot:
            shown = self.plot.arguments(call, room, shared)
        else:
            given = {name: word for name, word in made.arguments.items() if name not in RECEIVERS}
            shown = {name: trace.show(word, made.entered, 20) for name, word in given.items()}
        parts = [f"{name}={value}" if named else value for name, value in shown.items()]
        return f"{made.function.name}({', '.join(parts)})"

    def stack(self, calls: list[int], width: int) -> list[str]:
        """Each function's calls are written in the fullest way in which its top few fit."""
        texts: dict[int, str] = {}
        for function in set(map(self.trace.function, calls)):
            own = [call for call in calls if self.trace.function(call) == function]
            for style in (
                (ROOM, True),
                (ROOM, False),
                (ROOM, True, False),
                (width - 8, False, False),
            ):
                if (excess := max(len(self.call(call, *style)) for call in own[:6]) - width) <= 0:
                    break
            name = function.name
            brief = name[: max(len(name) - excess - 1, 5)] + "…"
            brief = brief if excess > 0 and len(brief) < len(name) else name
            texts |= {call: self.call(call, *style).replace(name, brief, 1) for call in own}
        return [texts[call] for call in calls]

    def result(self, call: int, room: int = 40) -> str:
        """Nothing for a call that has none, or does not end."""
        trace, made = self.trace, self.trace.call(call)
        if made.left and trace.kind(made.left) == journal.RAISE:
            return trace.heap.text(trace.operand(made.left))
        shown = trace.show(made.result, made.left, room) if made.result and made.left else ""
        return "" if shown == NO_RESULT else shown

    def _name(self, target: int, step: int) -> str:
        if target in self.trace.scopes:
            return ""
        return self.trace.name_of(target, step) or f"a {self.trace.heap.type_name(target)}"

    def assignment(self, step: int) -> str:
        """A change in brief. It is quick, as an object keeps the name that it first had."""
        trace, change = self.trace, self.trace.heap.change(self.trace.moments[step])
        if change.target not in self._names:
            self._names[change.target] = self._name(change.target, step)
        name = self._names[change.target]
        if change.key is None or change.new is None:
            return f"{name} = {trace.show(change.target, step, SHORT_LIST)}"
        if self._adds(change):
            return f"{name} + {trace.show(change.new, step, SHORT_LIST)}"
        part = trace.name_part(name, change.target, change.key, step)
        return f"{part} = {trace.show(change.new, step, SHORT_LIST)}"

    def _adds(self, change: Change) -> bool:
        keyless = self.trace.heap.shape(change.target) in (journal.LIST, journal.SET)
        return keyless and change.old is None

    def sentence(self, step: int) -> str:
        trace = self.trace
        kind, call, _, _, values = trace.step(step)
        match kind:
            case journal.CALL:
                return f"Call {self.call(call)}"
            case journal.RETURN:
                return f"{self.call(call)} returns {self.result(call)}".rstrip()
            case journal.RAISE:
                return f"{self.call(call)} is ended by {self.result(call)}"
            case journal.YIELD:
                return f"{self.call(call)} yields {trace.show(values[0], step, 30)}"
            case journal.RESUME:
                return f"{self.call(call)} goes on from where it yielded"
            case journal.PRINT:
                return self._print(step, trace.heap.text(values[0] - TEXTS))
        change = trace.change(step)
        return self._change(change, step) if change else ""

    def _print(self, step: int, text: str) -> str:
        verb = "Read" if self.trace.operand(step) == journal.TYPED else "Print"
        lines = without_escapes(text).strip().splitlines()
        if len(lines) > 1:
            return f"{verb} {len(lines):,} lines"
        return f"{verb} “{lines[0][:200]}”" if lines else f"{verb} white space"

    def _change(self, change: Change, step: int) -> str:
        trace, (target, key, old, new) = self.trace, change
        name = self._name(target, step)
        before, after = (trace.show(target, at, SHORT_LIST) for at in (step - 1, step))
        if key is None:
            words = f"{name} becomes {trace.show(target, step)}"
        elif old is not None and new is not None:
            part = trace.name_part(name, target, key, step)
            was, now = trace.show(old, step, 30), trace.show(new, step, 30)
            words = f"{part} stays {now}" if old == new else f"{part}: {was} → {now}"
        elif trace.heap.shape(target) not in (journal.LIST, journal.SET):
            part = trace.name_part(name, target, key, step)
            words = f"{part} = {trace.show(new, step, 30)}" if new else f"{part} is removed"
        elif self.plot and self.plot.stores(step):
            size = len(trace.heap.contents(target, trace.moments[step]))
            holds = f"which now holds {count(size, 'item')}"
            words = f"Store {trace.show(new or 0, step)} in {name}, {holds}"
        elif "…" not in before + after and trace.heap.born(target) < trace.moments[step - 1]:
            words = f"{name}: {before} → {after}"
        elif new:
            words = f"{trace.show(new, step, 30)} is added to {name}"
        else:
            words = f"{trace.show(old or 0, step, 30)} is removed from {name}"
        restored = old != new and self._restores(change, step)
        return f"{words}, as it was before the call" if restored else words

    def _restores(self, change: Change, step: int) -> bool:
        trace, heap = self.trace, self.trace.heap
        node = self.plot.node_of(trace.running[step]) if self.plot else 0
        began = trace.moments[trace.entered[node]]
        if heap.born(change.target) > began or change.key is None:
            return False
        then, now = (heap.contents(change.target, at) for at in (began, trace.moments[step]))
        if isinstance(then, dict) and isinstance(now, dict):
            return then.get(change.key) == now.get(change.key)
        index = change.key - journal.ZERO
        one_item = change.old is not None and change.new is not None and index < len(then)
        return then[index] == change.new if one_item else then == now

    def ending(self, called: bool, java: bool) -> str:
        """Of a run that has finished: a script, or a case's call."""
        value = self.trace.ending and self.trace.ending.value
        text = json.dumps(value, ensure_ascii=False) if java else repr(value)
        ended = "The call ends" if called else "The program ends"
        if called and value is not None:
            ended = f"It returns {text if len(text) <= 80 else text[:79] + '…'}"
        recursion = self.plot and self.trace.recursion(self.plot.function.name)
        if not recursion:
            return ended
        calls = f"{count(recursion.calls, 'call')} of {recursion.function.name}"
        return f"{ended}, after {calls}, at most {recursion.depth:,} deep"
