"""The tree of calls as indented text."""

from collections.abc import Iterator

from mazeviz.tracing.show.narrator import Narrator
from mazeviz.tracing.show.plot import Plot

DEEPEST_INDENT = 40  # past this, a line gives its depth as a number


def outline(plot: Plot) -> Iterator[str]:
    trace, narrator = plot.trace, Narrator(plot.trace, plot)
    deeds: dict[int, str] = {}
    for step in range(trace.entered[plot.first], trace.steps):
        if deed := plot.deed(step):
            deeds.setdefault(plot.node_of(trace.acting(step)), f"  * {deed}")
    above = [0]
    for node in filter(plot.is_node, range(plot.first, trace.calls + 1)):
        parent = plot.above(node)
        while len(above) > 1 and above[-1] != parent:
            above.pop()
        depth = len(above) - 1
        above.append(node)
        indent = "  " * min(depth, DEEPEST_INDENT) + (
            f"[{depth}] " if depth > DEEPEST_INDENT else ""
        )
        choice = plot.choice(node)
        made = f"{narrator.assignment(choice)}; " if choice else ""
        result = narrator.result(node)
        ending = f" → {result}" if result else ""
        yield f"{indent}{made}{narrator.call(node)}{ending}{deeds.get(node, '')}"
