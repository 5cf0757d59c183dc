"""A worksheet to print: the maze, the rules and a table to fill in, and then the answer key."""

from dataclasses import replace
from html import escape
from importlib.resources import files
from typing import BinaryIO

from mazeviz import solvers
from mazeviz.board import Board
from mazeviz.export import legend, svg
from mazeviz.export.exercise import exercise
from mazeviz.export.figure import Figure
from mazeviz.export.heading import heading
from mazeviz.export.job import Job
from mazeviz.export.rules import rules
from mazeviz.export.shapes import Scene
from mazeviz.export.trace import Trace
from mazeviz.look import LIGHT, State
from mazeviz.solver import Family
from mazeviz.text import printable
from mazeviz.timeline import Timeline

LARGEST = 45  # rows or columns; beyond it, a cell is too small for a pencil
PAGE_WIDTH, MAZE_HEIGHT, SMALLEST_CELL, LARGEST_CELL = 182, 60, 4.5, 13  # millimetres
PRINT = replace(LIGHT, panel=LIGHT.colours(State.OPEN).ink)  # grid lines that survive a copier
BLANK = '<span class="blank"></span>'
_GIVEN = {State.START, State.GOAL, State.WALL, State.MUD}
_TRIES = {State.TRYING, State.REJECTED}


def write(job: Job, file: BinaryIO) -> None:
    job.refuse_beyond(LARGEST, "a worksheet")
    timeline = job.timeline
    if timeline.solver.family is Family.CARVING:  # dice cannot be traced, but their maze can
        carved = job._replace(step=None).last_board()
        maze = carved.grid.with_ground(carved.ground)
        timeline = Timeline(maze, solvers.find("backtrack"))
    job.progress(0.5)
    table, task, step, answers = exercise(timeline)
    title, details = map(escape, heading(job.name, timeline.seek(0)))
    blanks = "".join(f"<li>{question}: {BLANK}</li>" for question in answers)
    key = "".join(f"<li>{asked}: <b>{escape(answer)}</b></li>" for asked, answer in answers.items())
    css = files("mazeviz.export").joinpath("worksheet.css").read_text(encoding="utf-8")
    page = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Worksheet: {title}</title>
<style>{svg.font_face()}
{css}</style>
</head>
<body>
<section class="sheet">
<header><h1>{title}</h1><p>{details}</p><p class="name">Name {BLANK}</p></header>
{_figure(timeline.seek(0), blank=True)}
<h2>Rules</h2>{_rules(timeline.seek(0))}
{_table(table, blank=True)}
<footer><h2>Result</h2><p>{task}</p><ul>{blanks}</ul></footer>
</section>
<section class="key">
<header><h1>Answer key: {title}</h1><p>{details}</p></header>
{_figure(timeline.seek(step), blank=False)}
{_table(table, blank=False)}
<footer><h2>Result</h2><ul>{key}</ul></footer>
</section>
</body>
</html>
"""
    file.write(page.encode())


def _figure(board: Board, blank: bool) -> str:
    """The maze, as small as a pencil allows, with its legend."""
    maze, board = board.grid.maze, replace(board, event=None)  # a try leaves no mark
    figure = Figure(maze, PRINT)
    cell = min(LARGEST_CELL, max(SMALLEST_CELL, MAZE_HEIGHT / maze.rows))
    style = f"--width:{min(PAGE_WIDTH, cell * figure.width / figure.side):.0f}mm"
    picture = svg.markup(figure.alone(board), f"A {maze.size} maze", "sheet" if blank else "key")
    notes = [
        svg.markup(Scene(legend.swatch(figure, state), {}, {}), label) + label
        for state, label in legend.labels(board).items()
        if (state in _GIVEN if blank else state not in _TRIES)
    ]
    if blank:
        notes.append("a cell is written (row,column)")
    elif figure.shows_distances(board):
        notes.append(legend.numbers(board))
    caption = "".join(f"<span>{note}</span>" for note in notes)
    return f'<figure style="{style}">{picture}<figcaption>{caption}</figcaption></figure>'


def _rules(board: Board) -> str:
    """In words, or else as the program itself."""
    if known := rules(board):
        return "<ol>" + "".join(f"<li>{escape(rule)}</li>\n" for rule in known) + "</ol>"
    solver = board.solver
    source = solver.commentary.source if solver.commentary else ""
    lines = map(printable, (source or solver.summary).expandtabs(4).splitlines())
    listing = escape("\n".join(lines))
    return f"<p>Do as {escape(printable(solver.name))} does:</p><pre>{listing}</pre>"


def _table(table: Trace, blank: bool) -> str:
    """Two halves, side by side. A blank table has its first row done, as an example."""
    if not table.rows:
        return ""
    head = "".join(
        f'<th style="width:{share}%">{name}</th>' for name, share in table.columns.items()
    )
    rows = []
    for number, row in enumerate(table.rows, 1):
        hidden = blank and (number > 1 or len(table.rows) == 1)
        entries = "".join(f"<td>{'' if hidden else escape(entry)}</td>" for entry in row.entries)
        rows.append(f"<tr><td>{number}</td>{entries}</tr>\n")
    half = (len(rows) + 1) // 2
    parts = filter(None, ("".join(rows[:half]), "".join(rows[half:])))
    tables = "".join(f"<table><tr><th>#</th>{head}</tr>\n{part}</table>" for part in parts)
    guide = f"<p>{table.guide}</p>" if blank else ""
    return f'<h2>Trace</h2>{guide}<div class="trace">{tables}</div>'
