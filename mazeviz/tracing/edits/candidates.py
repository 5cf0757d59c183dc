"""Every edit of one source that is worth trying, the likeliest first."""

from collections.abc import Iterator

from mazeviz.tracing.edits.body import Body
from mazeviz.tracing.edits.expressions import edits_of_expressions
from mazeviz.tracing.edits.fragments import Edit, Fragment, Idioms, Role
from mazeviz.tracing.edits.statements import edits_of_statements
from mazeviz.tracing.trace import Trace


def candidates(trace: Trace, source: int, idioms: Idioms) -> list[Edit]:
    """The trace is of a failed run. A function that it never calls cannot be why it failed."""
    text = trace.sources[source].text
    root, tallies = idioms.fragments(text), (trace.recursion(f.name) for f in trace.functions)
    idle = {tally.function.name for tally in tallies if tally and not tally.calls}
    bodies = [
        Body(each, idioms, trace) for each in [*_functions(root), root] if each.name not in idle
    ]
    edits = [
        edit
        for body in sorted(bodies, key=lambda body: not body.recurses(body.root))
        for edit in (*edits_of_expressions(body), *edits_of_statements(body))
    ]
    distinct: dict[str, Edit] = {}
    for edit in sorted(edits, key=lambda edit: edit.remedy):
        twins = distinct.get(result := edit.patch.result, edit), edit
        distinct[result] = min(twins, key=lambda each: (each.remedy, len(each.words)))
    return [edit for result, edit in distinct.items() if result != text]


def _functions(fragment: Fragment) -> Iterator[Fragment]:
    for part in fragment.parts:
        if part.role is Role.FUNCTION:
            yield part
        yield from _functions(part)
