"""Words for the class, under the picture: a race's table, a lesson's text, or a question."""

import re
from typing import Self

from rich.segment import Segment
from textual.geometry import Offset, Region

from mazeviz.engine.search import Question
from mazeviz.teaching.modes import Overlay
from mazeviz.teaching.questions import verdict
from mazeviz.text import printable
from mazeviz.ui.styles import Segments, Styles, fit, length, paragraph, title
from mazeviz.ui.widgets.pane import Pane

TALL = 99  # more lines than any text gets


class Banner(Pane):
    """Its height decides the layout, so it is written first and placed afterwards."""

    def __init__(self) -> None:
        super().__init__()
        self._written: list[Segments] = []
        self._answers: list[Region] = []

    def write(self, table: list[str], overlay: Overlay, width: int, styles: Styles) -> int:
        """Gives the height that it needs."""
        lines, self._answers = _table(table, width, styles), []
        if overlay.title:
            lines.append(title(overlay.title, overlay.aside, width, styles))
        needs = [_height(*each, width, styles) for each in overlay.room_for]
        end = len(lines) + max(needs, default=2 if overlay.idle else 0)
        lines += _text(overlay.text, width, styles)
        if overlay.question:
            asking, self._answers = _asking(overlay.question, len(lines), width, styles)
            lines += asking
        elif overlay.verdict:
            lines += _verdict(overlay.verdict, width, styles)
        elif overlay.idle:
            lines += paragraph(overlay.idle, width, 1, styles.quiet)
        self._written = lines
        return max(end, len(lines))

    def draw(self, place: Region, styles: Styles) -> Self:
        return self.show(place, self._written, styles)

    def clicked(self, point: Offset) -> None:
        for number, answer in enumerate(self._answers):
            if answer.contains(*point):
                self.run("answer", number)


def _text(text: str, width: int, styles: Styles) -> list[Segments]:
    return [
        line for each in text.splitlines() for line in paragraph(each, width, TALL, styles.text)
    ]


def _height(text: str, question: Question | None, width: int, styles: Styles) -> int:
    """The most lines that a text takes, with its question or with any verdict."""
    height = len(_text(text, width, styles))
    if question:
        wrong = _verdict(verdict(question, question.right - 1), width, styles)
        height += max(len(wrong), len(_asking(question, 0, width, styles)[0]))
    return height


def _asking(
    question: Question, top: int, width: int, styles: Styles
) -> tuple[list[Segments], list[Region]]:
    """The prompt and the numbered answers, and the place of each if they begin at `top`."""
    prompt = paragraph(question.prompt, width, TALL, styles.accent)
    lines: list[Segments] = [[]]
    places = []
    for number, answer in enumerate(question.answers, 1):
        entry = [Segment(" ", styles.text), Segment(f"[{number}]", styles.offered)]
        entry.append(Segment(f" {printable(answer.text)} ", styles.text))
        if lines[-1] and length(lines[-1] + entry) > width:
            lines.append([])
        places.append(
            Region(length(lines[-1]), top + len(prompt) + len(lines) - 1, length(entry), 1)
        )
        lines[-1] += entry
    return prompt + [fit(line, width, styles.text) for line in lines], places


def _verdict(text: str, width: int, styles: Styles) -> list[Segments]:
    return paragraph(text, width, TALL, styles.verdict({"✓": True, "✗": False}.get(text[0])))


def _table(rows: list[str], width: int, styles: Styles) -> list[Segments]:
    lines = [fit([Segment(f" {row}", styles.bar_strong)], width, styles.bar) for row in rows[:1]]
    for row in rows[1:]:
        parts = enumerate(re.split("([━╸]+)", f" {row}"))
        styled = [Segment(part, styles.accent if at % 2 else styles.text) for at, part in parts]
        lines.append(fit(styled, width, styles.text))
    return lines
