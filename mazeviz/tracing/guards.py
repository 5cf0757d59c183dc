"""Which of a program's tests stand between a candidate and the recursive call that would take it.

A guard is a test in the innermost loop around a recursive call, or an `if` around just some of a
function's recursive calls. A test with a recursive call on both sides only picks between them.
"""

from collections.abc import Collection, Iterator, Sequence

from mazeviz.tracing.journal import (
    KINDS,
    MOST_PARTS,
    Condition,
    Function,
    Outline,
    Test,
    place,
    test_head,
)

Guards = dict[int, bool]  # by the head of a TEST record: whether that lets the call go ahead
_LEAVING = "return", "break", "continue"


def find_guards(functions: Sequence[Function], tests: Sequence[Test]) -> Guards:
    """Calls are known only by name here, so a reading still checks where each guard ran."""
    callers: dict[str, set[str]] = {}
    for function in functions:
        for name in _calls(function.outline, tests, True):
            callers.setdefault(name, set()).add(function.name)
    guards: Guards = {}
    for function in functions:
        leading_back = [function.name]
        for name in leading_back:  # it grows meanwhile
            leading_back += callers.get(name, set()).difference(leading_back)
        guards |= _Finder(function, tests, set(leading_back)).within(function.outline, False)
    return guards


def parts_of(condition: Condition, negated: bool = False) -> Iterator[tuple[Condition, bool]]:
    """Its parts from left to right, each with whether an odd number of `not`s stand over it."""
    if not condition.operator:
        yield condition, negated
    for operand in condition.operands:
        yield from parts_of(operand, negated != (condition.operator == "not"))


def _calls(block: Outline, tests: Sequence[Test], into_loops: bool) -> Iterator[str]:
    for statement in block:
        match statement:
            case "call", name:
                yield name
            case "if", test, then, otherwise:
                yield from (n for part, _ in parts_of(tests[test].condition) for n in part.calls)
                yield from _calls([*then, *otherwise], tests, into_loops)
            case "loop", body if into_loops:
                yield from _calls(body, tests, into_loops)


def _leaves(block: Outline) -> bool:
    match block:
        case *_, ("if", _, then, otherwise):
            return _leaves(then) and _leaves(otherwise)
    return bool(block) and block[-1][0] in _LEAVING


class _Finder:
    def __init__(self, function: Function, tests: Sequence[Test], names: Collection[str]) -> None:
        self.tests, self.names = tests, names
        self.total = self.recursions(function.outline, True)

    def recursions(self, block: Outline, into_loops: bool) -> int:
        return sum(name in self.names for name in _calls(block, self.tests, into_loops))

    def within(self, block: Outline, looping: bool) -> Guards:
        guards: Guards = {}
        for at, statement in enumerate(block):
            match statement:
                case "loop", body:
                    guards |= self.within(body, True)
                case "if", test, then, otherwise:
                    guards |= self.of_test(test, then, otherwise, block[at + 1 :], looping)
                    guards |= self.within(then, looping) | self.within(otherwise, looping)
        return guards

    def of_test(
        self, test: int, then: Outline, otherwise: Outline, rest: Outline, looping: bool
    ) -> Guards:
        parts = list(parts_of(self.tests[test].condition))
        heads = [
            (test_head(test, part, truth), part, truth != negated)
            for part, (_, negated) in enumerate(parts)
            for truth in (False, True)
        ]
        for first, (condition, _) in enumerate(parts):
            if any(name in self.names for name in condition.calls):  # as in `safe(x) and go(x)`
                is_base_case = (
                    not looping
                    and self.recursions([("if", test, then, otherwise)], True) == self.total
                )
                return {head: False for head, part, _ in heads if part < first and not is_base_case}
        sides = [
            [*side, *(rest if _leaves(other) and not _leaves(side) else ())]
            for side, other in ((otherwise, then), (then, otherwise))
        ]
        for wanted, own in (False, otherwise), (True, then):
            guarded = self.recursions(sides[wanted] if looping else own, False)
            is_base_case = not looping and self.recursions(own, True) == self.total
            if guarded and not is_base_case and not self.recursions(sides[not wanted], True):
                return {head: outcome == wanted for head, _, outcome in heads}
        return {}


def picks_a_call(block: Outline, test: int, name: str, tests: Sequence[Test]) -> bool:
    """Whether a function is called on both ways on from a test."""
    for at, statement in enumerate(block):
        if statement[0] == "if":
            _, number, then, otherwise = statement
            ways = then, otherwise or (block[at + 1 :] if _leaves(then) else [])
            if number == test:
                return all(name in _calls(way, tests, False) for way in ways)
            if any(picks_a_call(side, test, name, tests) for side in (then, otherwise)):
                return True
    return False


def calls_itself(function: Function, tests: Sequence[Test]) -> bool:
    return function.name in _calls(function.outline, tests, True)


def loops_around(function: Function, group: Sequence[Function], tests: Sequence[Test]) -> bool:
    """Whether a function calls one of a group from inside a loop."""
    finder = _Finder(function, tests, {each.name for each in group})
    return finder.total > finder.recursions(function.outline, False)


def returns_on(block: Outline, test: int, outcome: bool) -> bool:
    """Whether that outcome of a test leads straight to a `return`, past a loop or another way."""
    for at, statement in enumerate(block):
        match statement:
            case "if", number, then, otherwise if number == test:
                side, other = (then, otherwise) if outcome else (otherwise, then)
                is_way = _leaves(other) or any(each[0] in ("loop", "if") for each in other)
                onward = [*side, *(block[at + 1 :] if is_way else ())]
                first = next((each[0] for each in onward if each[0] != "call"), "")
                return first == "return" or [*side[-1:]] == [["return"]]
            case "if", _, then, otherwise:
                if returns_on(then, test, outcome) or returns_on(otherwise, test, outcome):
                    return True
            case "loop", body if returns_on(body, test, outcome):
                return True
    return False


def calling_lines(guards: Guards, tests: Sequence[Test]) -> set[int]:
    """The places of the guards that go on to make the call, and so are never seen to accept."""
    numbers = {head: head // KINDS // 2 // MOST_PARTS for head in guards}
    accepting = {numbers[head] for head, accepts in guards.items() if accepts}
    calling = (tests[number] for number in set(numbers.values()) - accepting)
    return {place(source, at) for source, line, last, _ in calling for at in range(line, last + 1)}
