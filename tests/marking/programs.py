"""Students' programs for the tests, and a short way to mark one."""

import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from mazeviz.marking import locate
from mazeviz.marking.assignment import BUILT_IN
from mazeviz.marking.assignment_file import read_assignment
from mazeviz.marking.download import HandIn
from mazeviz.marking.files import identities
from mazeviz.marking.marks import Marking


class Style(NamedTuple):
    name: str
    family: str
    source: str
    kinds: list[str]
    line: int | None = None


def styles(file):
    """Each right program in one of the .txt files here, followed by its broken variants."""
    text = Path(__file__).with_name(file).read_text(encoding="utf-8")
    for section in text.split("\n=== ")[1:]:
        heading, body = section.split("\n", 1)
        name, family = heading.split()
        source, *variants = body.rstrip("\n").split("\n--- ")
        yield Style(name, family, source, [])
        for number, variant in enumerate(variants, 1):
            verdict, edits = variant.replace("\\n", "\n").split(": ", 1)
            edited = source
            for edit in edits.split(" && "):
                old, new = re.split(" => ?", edit)
                assert old in edited, (name, old)
                edited = edited.replace(old, new, 1)
            kinds, _, line = verdict.replace("right", "").partition(" at ")
            yield Style(f"{number}-{name}", family, edited, kinds.split(), int(line or 0) or None)


STYLES = list(styles("styles.txt"))
RIGHT = {style.name: style for style in STYLES if not style.name[0].isdigit()}


def written(folder, text, name="solver.py"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text), encoding="utf-8")
    return path


def assigned(folder, text):
    return read_assignment(written(folder, text, "week.toml"))


def marked(path, assignment=BUILT_IN, private=(), explains=True):
    hand_in = HandIn(str(path), locate(str(path)))
    return Marking(assignment, identities(private), explains=explains).mark(hand_in)


def kinds(report):
    assert not report.error
    return [finding.kind for finding in report.findings]
