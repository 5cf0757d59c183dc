"""Students' files for the tests."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from mazeviz.engine.timeline import Timeline
from mazeviz.homework import trace


class Style(NamedTuple):
    name: str
    family: str
    source: str
    kinds: list[str]


def _styles():
    text = Path(__file__).with_name("styles.txt").read_text(encoding="utf-8")
    for section in text.split("\n=== ")[1:]:
        heading, body = section.split("\n", 1)
        name, family = heading.split()
        source, *variants = body.rstrip("\n").split("\n--- ")
        yield Style(name, family, source, [])
        for number, variant in enumerate(variants, 1):
            kinds, edits = variant.replace("\\n", "\n").split(": ", 1)
            edited = source
            for edit in edits.split(" && "):
                old, new = re.split(" => ?", edit)
                assert old in edited, (name, old)
                edited = edited.replace(old, new, 1)
            yield Style(f"{name}-{number}", "", edited, kinds.replace("right", "").split())


STYLES = list(_styles())
RIGHT = {style.name: style for style in STYLES if style.family}


def written(folder, source, name="solver.py"):
    path = folder / name
    path.write_text(textwrap.dedent(source), encoding="utf-8")
    return path


def solve_that(body):
    """A file whose `solve` has this body, from line 2 on."""
    return "def solve(grid, start, goal):\n" + textwrap.indent(textwrap.dedent(body), "    ")


def played(folder, source, maze, **options):
    timeline = Timeline(trace(written(folder, source), maze, **options))
    timeline.finish()
    return timeline


def events(timeline):
    return list(
        zip(
            timeline.history.kinds,
            map(timeline.search.grid.position, timeline.history.choices),
            strict=True,
        )
    )
