"""Every edit of one source that is worth trying, the likeliest first."""

from collections.abc import Iterator
from itertools import islice

from mazeviz.tracing.edits.body import Body
from mazeviz.tracing.edits.expressions import edits_of_expressions
from mazeviz.tracing.edits.fragments import Edit, Fragment, Idioms, Role
from mazeviz.tracing.edits.statements import edits_of_statements
from mazeviz.tracing.trace import Trace

LARGEST_SOURCE = 40_000  # characters
MOST_EDITS = 3000  # of one function's expressions, and of its statements


def candidates(trace: Trace, source: int, idioms: Idioms) -> list[Edit]:
    """The trace is of a failed run. A function that it never calls cannot be why it failed."""
    text = trace.sources[source].text
    if len(text) > LARGEST_SOURCE:
        return []
    root, tallies = idioms.fragments(text), (trace.recursion(f.name) for f in trace.functions)
    idle = {tally.function.name for tally in tallies if tally and not tally.calls}
    roots = [each for each in [*_functions(root), root] if each.name not in idle]
    bodies = [Body(each, idioms, trace) for each in roots]
    edits = [
        edit
        for body in sorted(bodies, key=lambda body: not body.recurses(body.root))
        for maker in (edits_of_expressions, edits_of_statements)
        for edit in islice(maker(body), MOST_EDITS)
    ]
    distinct: dict[int, Edit] = {}  # by the hash of the result
    for edit in sorted(edits, key=lambda edit: edit.remedy):
        twins = distinct.get(result := hash(edit.patch.result), edit), edit
        distinct[result] = min(twins, key=lambda each: (each.remedy, len(each.words)))
    return [edit for result, edit in distinct.items() if result != hash(text)]


def _functions(fragment: Fragment) -> Iterator[Fragment]:
    for part in fragment.parts:
        if part.role is Role.FUNCTION:
            yield part
        yield from _functions(part)
