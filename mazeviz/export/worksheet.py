"""A worksheet to print: the picture, the rules and a table to fill in, and then the answer key."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files
from typing import BinaryIO

from mazeviz.drawing.picture import State
from mazeviz.drawing.theme import LIGHT
from mazeviz.engine.search import Search, Sheet
from mazeviz.engine.snapshot import Snapshot
from mazeviz.engine.timeline import Timeline
from mazeviz.export import svg
from mazeviz.export.exercise import exercise
from mazeviz.export.figure import Figure
from mazeviz.export.job import Job
from mazeviz.export.shapes import Scene
from mazeviz.text import printable

LARGEST = 45  # rows or columns; beyond it, a cell is too small for a pencil
PAGE_WIDTH, PICTURE_HEIGHT, SMALLEST_CELL, LARGEST_CELL = 182, 60, 4.5, 13  # millimetres
PRINT = LIGHT._replace(panel=LIGHT.colours(State.OPEN).ink)  # grid lines that survive a copier
BLANK = '<span class="blank"></span>'


def write(job: Job, file: BinaryIO) -> None:
    job.refuse_beyond(LARGEST, "a worksheet")
    if not _rules(job.timeline):  # nobody could follow it, so set the problem's usual search
        job = job._replace(timeline=Timeline(job.problem.search()))
    timeline, search = job.timeline, job.timeline.search
    job.progress(0.5)
    rows, task, step, answers = exercise(timeline)
    title, details = map(escape, job.heading())
    blanks = "".join(f"<li>{_text(question)}: {BLANK}</li>" for question in answers)
    key = "".join(
        f"<li>{_text(asked)}: <b>{_text(said)}</b></li>" for asked, said in answers.items()
    )
    css = files("mazeviz.export").joinpath("worksheet.css").read_text(encoding="utf-8")
    page = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Worksheet: {title}</title>
<style>{css}</style>
</head>
<body>
<section class="sheet">
<header><h1>{title}</h1><p>{details}</p><p class="name">Name {BLANK}</p></header>
{_figure(search, timeline.seek(0), blank=True)}
<h2>Rules</h2>{_rules(timeline)}
{_table(search.sheet(), rows, blank=True)}
<footer><h2>Result</h2><p>{task}</p><ul>{blanks}</ul></footer>
</section>
<section class="key">
<header><h1>Answer key: {title}</h1><p>{details}</p></header>
{_figure(search, timeline.seek(step), blank=False)}
{_table(search.sheet(), rows, blank=False)}
<footer><h2>Result</h2><ul>{key}</ul></footer>
</section>
</body>
</html>
"""
    file.write(page.replace("<style>", f"<style>{svg.font_faces(page)}\n").encode())


def _text(text: str) -> str:
    return escape(printable(text))


def _figure(search: Search, at: Snapshot, blank: bool) -> str:
    """The picture, as small as a pencil allows, with a legend of what is in it."""
    picture = search.picture(replace(at, event=None))  # a try leaves no mark
    if not picture:
        return ""
    rows, cols = picture.shape[:2]
    figure = Figure(picture.shape, PRINT)
    cell = min(LARGEST_CELL, max(SMALLEST_CELL, PICTURE_HEIGHT / rows))
    style = f"--width:{min(PAGE_WIDTH, cell * figure.width / figure.side):.0f}mm"
    drawn = svg.markup(figure.alone(picture), f"{rows}×{cols} cells", "sheet" if blank else "key")
    shown = set(picture.highlights.values()).union(*(picture.blocks(row, 1) for row in range(rows)))
    notes = [
        svg.markup(Scene(figure.swatch(key), {}, {}), key.label) + _text(key.label)
        for key in picture.legend
        if key.state in shown
    ]
    notes.append(_text(search.sheet().notation if blank else figure.explained(picture)))
    caption = "".join(f"<span>{note}</span>" for note in notes if note)
    return f'<figure style="{style}">{drawn}<figcaption>{caption}</figcaption></figure>'


def _rules(timeline: Timeline) -> str:
    """In words, or else as the program itself."""
    search = timeline.search
    if rules := search.sheet().rules:
        return "<ol>" + "".join(f"<li>{_text(rule)}</li>\n" for rule in rules) + "</ol>"
    if listing := search.listing(timeline.seek(0)):
        source = "\n".join(map(_text, listing.source.expandtabs(4).splitlines()))
        return f"<p>Do as {_text(search.name)} does:</p><pre>{source}</pre>"
    return ""


def _table(sheet: Sheet, answers: list[Sequence[str]], blank: bool) -> str:
    """Two halves, side by side. A blank table has its first row done, as an example."""
    if not answers:
        return ""
    head = "".join(
        f'<th style="width:{share}%">{name}</th>' for name, share in sheet.columns.items()
    )
    rows = []
    for number, row in enumerate(answers, 1):
        hidden = blank and (number > 1 or len(answers) == 1)
        entries = "".join(f"<td>{'' if hidden else _text(entry)}</td>" for entry in row)
        rows.append(f"<tr><td>{number}</td>{entries}</tr>\n")
    half = (len(rows) + 1) // 2
    parts = filter(None, ("".join(rows[:half]), "".join(rows[half:])))
    tables = "".join(f"<table><tr><th>#</th>{head}</tr>\n{part}</table>" for part in parts)
    guide = f"<p>{sheet.guide}</p>" if blank else ""
    return f'<h2>Trace</h2>{guide}<div class="trace">{tables}</div>'
