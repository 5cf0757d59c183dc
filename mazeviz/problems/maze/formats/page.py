"""The lines of a text file, parted into the grid and what people write around it."""

import re
from dataclasses import dataclass

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.lines import LIMIT, Line, split_lines
from mazeviz.problems.maze.formats.sketch import Setting, Sketch
from mazeviz.problems.maze.formats.surroundings import is_header, surroundings
from mazeviz.problems.maze.maze import MAX_SIDE
from mazeviz.text import count

SETTING = r"(?i)\s*(?:(?:#|//)\s*)?(title|start|goal|end|exit|wall)\s*:\s*"
GOAL_WORDS = "goals", "end", "exit", "finish", "target"


@dataclass
class Page:
    body: list[Line]
    settings: list[Setting]
    skipped: dict[str, int]  # how many lines of each kind

    @classmethod
    def of(cls, text: str) -> "Page":
        page = cls([], [], {"text line": 0, "header line": 0})
        for line in split_lines(text):
            if found := re.match(SETTING, line.text):
                value = line.part(found.end()).strip()
                page.settings.append(setting(found[1], value))
            else:
                page.body.append(line)
        page._skip_surroundings()
        if not any(line.text.strip() for line in page.body):
            raise MazevizError(
                "there is no maze in this text. Draw one with # for walls, . for corridors, "
                "S and G, or as rows of 0 and 1."
            )
        return page

    def annotate(self, sketch: Sketch) -> Sketch:
        """Add what was found around the grid."""
        skipped = [count(number, kind) for kind, number in self.skipped.items() if number]
        sketch.settings += self.settings
        sketch.notes += [f"skipped {' and '.join(skipped)}"] if skipped else []
        return sketch

    def _skip_surroundings(self) -> None:
        filled = [line for line in self.body if line.text.strip()]
        if len(filled) > 4 * MAX_SIDE:  # too many even for a fence with tall cells
            raise filled[MAX_SIDE].error(f"too many rows. {LIMIT}")
        above, below = surroundings(filled)
        headers = [*filter(is_header, above)]
        texts = [line for line in above + below if not re.match(r'[,;"\s]*$', line.text)]
        self.skipped = {"text line": len(texts) - len(headers), "header line": len(headers)}
        top = above[-1].offset if above else -1
        bottom = below[0].offset if below else float("inf")
        self.body = [line for line in self.body if top < line.offset < bottom]


def setting(key: str, value: Line) -> Setting:
    """A setting under our name for it. A value in double quotes is read as in JSON."""
    text = value.text
    if len(text) > 1 and text[0] == text[-1] == '"':
        import json

        try:
            text = json.loads(text)
        except ValueError:
            pass  # the quotes are part of it
    return Setting("goal" if key.lower() in GOAL_WORDS else key.lower(), text, value.place)
