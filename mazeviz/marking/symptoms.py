"""What one failed run shows, whatever the problem. Each test says nothing without its evidence."""

import re
from collections.abc import Iterator
from typing import Any

from mazeviz.marking.answers import judge_maze, lines_of, quoted, same
from mazeviz.marking.assignment import FixedCase
from mazeviz.marking.examiner import MOST_TRACED, STOPPED, Attempt, Clue
from mazeviz.marking.findings import Kind
from mazeviz.marking.search import MOST_STEPS, CallTree, TreeCall
from mazeviz.tracing import journal
from mazeviz.tracing.journal import OBJECTS, How
from mazeviz.tracing.trace import Call

MARK_CELLS = "Mark a place as visited before moving on from it, and never enter a marked one"
DEEP = 200  # calls
VERY_DEEP = 10_000


def spelled(search: CallTree, call: Call) -> str:
    """Such as `place(2, [0, 3])`."""
    words = [word for name, word in call.arguments.items() if name not in ("self", "this")]
    arguments = ", ".join(search.trace.show(word, call.entered, 16) for word in words)
    return f"`{call.function.name}({arguments})`"


def endless_recursion(attempt: Attempt) -> Clue | None:
    """Calls that come round again lack a mark. Calls that stand still or run off lack an end."""
    search, trace = attempt.search, attempt.trace
    if attempt.ending.how is not How.TOO_DEEP or not search.visits:
        return None
    chain = search.visits[-1].lineage()
    if len(chain) < DEEP:
        return None

    def state(visit: TreeCall) -> tuple[str, ...]:
        words = visit.call.arguments.values()
        fixed = [word for word in words if trace.heap.shape(word) in (None, journal.TUPLE)]
        return tuple(trace.show(word, visit.call.entered, 200) for word in fixed)

    varieties = [len(set(column)) for column in zip(*map(state, chain[-DEEP:]), strict=False)]
    if not any(1 < variety < DEEP / 2 for variety in varieties):
        deeper = attempt.examiner.run(attempt.part, attempt.maze, MOST_TRACED, depth=VERY_DEEP)
        if deeper.ending and deeper.ending.how is How.FINISHED:
            return None
        message = (
            f"`{chain[0].call.function.name}` calls itself {len(chain):,} deep and never reaches "
            "a base case. It needs one that returns without a further call, and each call must "
            "come nearer to it"
        )
        place = search.place(chain[-1].call.entered)
        step = next(v.call.entered for v in chain[2:] if search.place(v.call.entered) == place)
        return Clue(Kind.NO_BASE_CASE, message, attempt, step)
    firsts: dict[tuple[str, ...], TreeCall] = {}
    for visit in chain if max(varieties) < DEEP / 2 else ():
        if firsts.setdefault(state(visit), visit) is not visit:
            again = f"It calls {spelled(search, visit.call)} while that same call is still open"
            message = f"{again}, and so goes in circles. {MARK_CELLS}"
            return Clue(Kind.NO_VISITED_MARK, message, attempt, visit.call.entered)
    return None


def _results(attempt: Attempt) -> Iterator[tuple[int, int]]:
    """The values that it stores or yields, each with its step."""
    trace = attempt.trace
    yield from attempt.search.stores()
    for step in range(trace.begun + 1, min(trace.steps, MOST_STEPS)):
        if trace.kind(step) == journal.YIELD:
            yield step, trace.step(step).values[0]


def _is_spoilt(attempt: Attempt, then: Any, now: Any) -> bool:
    """Whether a value was the answer, or one of its solutions, and is now a wrong one."""
    part, answer = attempt.part, attempt.ending.value
    if isinstance(part, FixedCase):
        if isinstance(part.returns, list) and isinstance(answer, list):
            if any(same(then, each) for each in part.returns):
                return any(same(now, each) for each in answer)
        return same(then, part.returns) and same(now, answer)
    assert attempt.maze
    ending = attempt.ending._replace(value=_as_lists(then), type="")
    return bool(then) and same(now, answer) and not judge_maze(part, attempt.maze, ending, "python")


def _as_lists(value: Any) -> Any:
    return [*map(_as_lists, value)] if isinstance(value, list | tuple) else value


def shared_list(attempt: Attempt) -> Clue | None:
    """A solution was stored and then changed, and what became of it is the wrong answer."""
    trace = attempt.trace
    if not (attempt.finished and attempt.search.visits):
        return None
    begun = attempt.search.visits[0].call.entered
    stored: set[tuple[int, int]] = set()
    for step, word in _results(attempt):
        if word < OBJECTS or trace.heap.shape(word) == journal.RECORD or step < begun:
            continue
        then, now = trace.plain(word, step), trace.plain(word, trace.steps)
        if then == now:
            continue
        change = trace.change(step)
        listed = (change.target, word) if change and trace.kind(step) == journal.INSERT else None
        if _is_spoilt(attempt, then, now) or (_prints(attempt) and listed in stored):
            shown = [trace.show(word, moment) for moment in (step, trace.steps)]
            what = "a list" if trace.heap.changes(word) else "the rows of a board"
            message = (
                f"It stores {what} that the search goes on changing, so {shown[0]} ends up as "
                f"{shown[1]}. Store a copy{'' if what == 'a list' else ' of each row'}"
            )
            return Clue(Kind.SHARED_LIST, message, attempt, step)
        if listed:
            stored.add(listed)
    return None


def early_return(attempt: Attempt, others: list[Attempt]) -> Clue | None:
    """No call gets to a second candidate, as a `return` in the loop does not wait for success."""
    search = attempt.search
    if not (attempt.finished and search.visits):
        return None
    if any(len(visit.children) > 1 for run in (attempt, *others) for visit in run.search.visits):
        return None
    source = search.visits[0].call.function.source
    exits = attempt.examiner.language.editor.loop_exits(
        search.trace.sources[source].text, search.names
    )
    for visit in sorted(search.visits, key=lambda each: (not each.children, each.call.left or 0)):
        file, line = search.place(visit.call.left or 0)
        found = any(search.succeeded(each.call) for each in (visit, *visit.children))
        if visit.call.left and file == source and line in exits and (exits[line] or not found):
            message = (
                f"{spelled(search, visit.call)} returns from inside its loop after one "
                "candidate, so the others are never tried. Return there only when the whole "
                "answer is known, and otherwise after the loop"
            )
            return Clue(Kind.EARLY_RETURN, message, attempt, visit.call.left)
    return None


def result_ignored(attempt: Attempt) -> Clue | None:
    """A call returns success, from a line that never passes one on, and the search gives up."""
    search, trace = attempt.search, attempt.trace
    stops_short = len(attempt.routes) == 1 and not attempt.whole_route
    successes = [visit for visit in search.visits if search.succeeded(visit.call)]
    if not (attempt.gave_up or stops_short):
        return None
    passed_on = [v for v in successes if v.parent and search.succeeded(v.parent.call)]
    good_places = {search.place(visit.call.entered) for visit in passed_on}
    for visit in successes:
        call, place = visit.call, search.place(visit.call.entered)
        caller = visit.parent.call if visit.parent else trace.call(call.parent)
        if not (call.left and caller.left) or place in good_places or search.succeeded(caller):
            continue
        given = search.result(caller)
        if _prints(attempt):  # then a solution that was printed, or stored, is not lost
            acts = any(map(trace.change, range(call.entered, call.left)))
            is_lost = (
                visit.parent
                and not acts
                and trace.output_after(call.entered) == (trace.output_after(caller.left))
            )
        else:
            is_lost = (
                visit.parent or given is None or (given is False and search.result(call) is True)
            )
        if is_lost and call.result:
            message = (
                f"{spelled(search, call)} returns {trace.show(call.result, call.left)}, but "
                f"`{caller.function.name}` drops that result and returns "
                f"{quoted(given, attempt.examiner.submission.language)}. Use what the call returns"
            )
            return Clue(Kind.RESULT_IGNORED, message, attempt, call.left, place)
    return None


def _prints(attempt: Attempt) -> bool:
    return isinstance(attempt.part, FixedCase) and attempt.part.prints is not None


def plain_failure(attempt: Attempt) -> Clue:
    """The failure as it is, with no cause."""
    assert attempt.fault
    ending, text = attempt.ending, attempt.fault.text
    if attempt.finished:
        return Clue(Kind.WRONG_ANSWER, text, attempt, _step_of_wrong_answer(attempt))
    located = ending if ending.line else attempt.trace.ending or ending  # if its process was ended
    place = located.source, located.line or 0
    sources = attempt.trace.sources
    if attempt.examiner.assignment.built_in and sources and "solve" not in sources[0].text:
        message = "It has no solve(grid, start, goal). For other homework, give --assignment"
        return Clue(Kind.MISSING_FUNCTION, message, attempt, 0, (0, 0))
    if ending.how is How.MISSING and "NoneType" not in text:  # as from sorted(None)
        call = attempt.part.calls.get(attempt.examiner.submission.language, "the program")
        return Clue(Kind.MISSING_FUNCTION, f"The assignment runs {call}. {text}", attempt, 0, place)
    if ending.how is How.INVALID:
        return Clue(Kind.CRASH, f"It does not compile ({text})", attempt, 0, place)
    if ending.how in (How.ENDLESS, How.TOO_SLOW, How.TOO_LOUD):
        message = "It does not finish: look for a loop around this line that cannot end"
        if ending.how is not How.ENDLESS or attempt.search.visits:
            message = f"It does not finish. {text}"
        return Clue(Kind.TIMEOUT, message, attempt, last_news(attempt), place)
    if ending.type == "EOFError" and attempt.part.calls:
        text += '. It waits for input: put test code under `if __name__ == "__main__":`'
    step = last_news(attempt) if ending.how in STOPPED else attempt.trace.steps
    return _input_left_as_text(attempt) or Clue(Kind.CRASH, text, attempt, step, place)


def _input_left_as_text(attempt: Attempt) -> Clue | None:
    """A TypeError about a `str`, on a line that uses one whose text was read from the input."""
    ending, trace = attempt.ending, attempt.trace
    if ending.type != "TypeError" or "str" not in ending.message or not ending.line:
        return None
    names = re.findall(r"\w+", trace.sources[ending.source].text.split("\n")[ending.line - 1])
    for name, word in trace.variables(trace.steps).items():
        value = trace.plain(word, trace.steps) if name in names else ""
        for step in trace.prints if isinstance(value, str) and value.strip().isdigit() else ():
            if trace.operand(step) == journal.TYPED and value.encode() in trace.printed_at(step):
                message = (
                    f"{ending.message}, at line {ending.line}. There `{name}` is the text "
                    f"{value!r} that this line reads: make it a number with int()"
                )
                return Clue(Kind.CRASH, message, attempt, trace.steps, attempt.search.place(step))
    return None


def last_news(attempt: Attempt) -> int:
    """The step after which a run that was stopped only repeats itself."""
    trace, firsts = attempt.trace, dict[object, int]()
    for number in range(trace.begun + 1, trace.steps):
        kind, _, source, line, values = trace.step(number)
        shown = trace.show(values[-1], number) if values else ""
        firsts.setdefault((kind, source, line, shown), number)
    return max(min(max(firsts.values(), default=0) + 1, trace.steps - 1), 1)


def _step_of_wrong_answer(attempt: Attempt) -> int:
    """Where an extra solution is made, or a missing route is given up, or else the answer given."""
    trace, fault = attempt.trace, attempt.fault
    assert fault
    if fault.extra is not None:
        for step, word in _results(attempt):
            if same(trace.plain(word, step), fault.extra):
                return step
    if attempt.maze and fault.missing:
        visits = (visit for visit in attempt.search.visits if visit.at in fault.missing)
        on_the_way = [v for v in visits if (route := v.route()) == fault.missing[: len(route)]]
        if last := max(on_the_way, key=lambda visit: len(visit.route()), default=None):
            return last.call.left or last.call.entered
    prints = [s for s in trace.prints if s > trace.begun and trace.operand(s) == journal.STDOUT]
    if prints and _prints(attempt):
        unfinished = ""
        for step in prints:
            text = unfinished + trace.printed_at(step).decode(errors="replace")
            lines, _, unfinished = text.rpartition("\n")
            if fault.extra in lines_of(lines):
                return step
        return prints[-1]
    return max(trace.left) or trace.steps
