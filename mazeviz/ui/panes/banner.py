"""Words for the class, under the maze: a lesson's text, a question, or a race's table."""

import re

from rich.segment import Segment

from mazeviz.quiz import Question
from mazeviz.text import printable
from mazeviz.ui.ink import Ink, Line, fit, length, paragraph, spread

TALL = 99  # more lines than any text gets


def title(left: str, right: str, width: int, ink: Ink) -> Line:
    ends = [Segment(f" {left}", ink.bar_strong)], [Segment(f" {right} ", ink.bar)]
    return spread(*ends, width, ink.bar)


def choices(question: Question, width: int, ink: Ink) -> tuple[list[Line], list[tuple[int, range]]]:
    """The numbered answers, and the line and columns of each."""
    lines: list[Line] = [[]]
    places = []
    for number, choice in enumerate(question.choices, 1):
        entry = [Segment(" ", ink.text), Segment(f" {number} ", ink.choice)]
        entry.append(Segment(f" {printable(choice.text)} ", ink.text))
        if lines[-1] and length(lines[-1] + entry) > width:
            lines.append([])
        places.append((len(lines) - 1, range(length(lines[-1]), length(lines[-1] + entry))))
        lines[-1] += entry
    return [fit(line, width, ink.text) for line in lines], places


def verdict(text: str, width: int, ink: Ink) -> list[Line]:
    style = {"✓": ink.good, "✗": ink.bad}.get(text[0], ink.strong)
    return paragraph(printable(text), width, TALL, style)


def table(rows: list[str], width: int, ink: Ink) -> list[Line]:
    lines = [fit([Segment(f" {rows[0]}", ink.bar_strong)], width, ink.bar)]
    for row in rows[1:]:
        parts = re.split("([━╸]+)", f" {row}")
        styled = [
            Segment(part, ink.accent if at % 2 else ink.text) for at, part in enumerate(parts)
        ]
        lines.append(fit(styled, width, ink.text))
    return lines
