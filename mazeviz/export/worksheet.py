"""A worksheet to print: the maze, the rules and a table to fill in, and then the answer key."""

from dataclasses import replace
from html import escape
from importlib.resources import files
from typing import BinaryIO

from mazeviz import narration, solvers
from mazeviz.board import Board
from mazeviz.export import legend, svg
from mazeviz.export.figure import Figure
from mazeviz.export.heading import heading
from mazeviz.export.job import Job
from mazeviz.export.rules import rules
from mazeviz.export.shapes import Scene
from mazeviz.export.trace import MOST_STEPS, Trace, is_finished, trace
from mazeviz.look import LIGHT, LOOKS, State
from mazeviz.maze import MUD, Maze
from mazeviz.solver import Family
from mazeviz.text import printable
from mazeviz.timeline import Timeline

LARGEST = 45  # rows or columns; beyond it, a cell is too small for a pencil
TABLE_ROWS = 24
BY_HAND = 100  # the most rows that a student is asked to carry on with, on the maze alone
PAGE_WIDTH, MAZE_HEIGHT, SMALLEST_CELL, LARGEST_CELL = 182, 62, 5, 13  # millimetres
BLANK = '<span class="blank"></span>'

Question = tuple[str, str]  # with its answer


def write(job: Job, file: BinaryIO) -> None:
    job.refuse_beyond(LARGEST, "a worksheet")
    timeline = job.timeline
    if timeline.solver.family is Family.CARVING:  # dice cannot be traced, but their maze can
        maze = _carved(job._replace(step=None).last_board())
        timeline = Timeline(maze, solvers.find("backtrack"))
    job.progress(0.5)
    table, task, key_step = _exercise(timeline)
    questions = _questions(timeline.seek(key_step))
    title, details = map(escape, heading(job.name, timeline.seek(0)))
    css = files(__package__).joinpath("worksheet.css").read_text(encoding="utf-8")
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
<header><div><h1>{title}</h1><p>{details}</p></div><p class="name">Name {BLANK}</p></header>
{_figure(timeline.seek(0), blank=True)}
{_rules(timeline.seek(0))}
{_table(table, blank=True)}
<h2>Questions</h2>
<p>{task}</p>
{_list([f"{question} {BLANK}" for question, _ in questions], "questions")}
</section>
<section class="key">
<header><div><h1>Answer key: {title}</h1><p>{details}</p></div></header>
{_figure(timeline.seek(key_step), blank=False)}
{_table(table, blank=False)}
<h2>Answers</h2>
{_list([f"{question} <b>{escape(answer)}</b>" for question, answer in questions], "questions")}
</section>
</body>
</html>
"""
    file.write(page.encode())


def _carved(board: Board) -> Maze:
    maze = board.grid.maze
    firsts = (board.grid.cell((row, 0)) for row in range(maze.rows))
    return replace(maze, terrain=b"".join(board.ground[at : at + maze.cols] for at in firsts))


def _exercise(timeline: Timeline) -> tuple[Trace, str, int]:
    """The table, what to do after it, and the step at which the student then stands."""
    long = trace(timeline, BY_HAND + 1)
    table = long._replace(rows=long.rows[:TABLE_ROWS])
    if len(long.rows) <= BY_HAND and is_finished(timeline.seek(MOST_STEPS)):
        how = "Mark the search on the maze"
        how = how if table == long else "Carry on to the end without the table, on the maze alone"
        return table, f"{how}, and draw the path if there is one.", len(timeline)
    task = "The search goes on, but stop at the end of the table. Mark the maze as it is then."
    return table, task, table.rows[-1].step if table.rows else 0


def _questions(board: Board) -> list[Question]:
    family, counts = board.solver.family, board.counts
    questions = []
    if is_finished(board):
        questions.append(("How does the search end?", printable(narration.sentence(board))))
    elif board.here and family is not Family.FRONTIER:
        questions.append(("Which cell are you in?", narration.name(board.grid, board.here)))
    elif board.solver.rank and board.size:
        following = narration.name(board.grid, board.queue(1)[0])
        questions.append(("Which cell is taken next?", following))
    if family is Family.FRONTIER:
        found = str(counts.records + board.size)
        questions.append(("How many different cells were added, S included?", found))
    elif counts.records:
        questions.append(("How many times was a cell entered, S included?", str(counts.records)))
    if family is Family.STACK and counts.records:
        questions.append(("How many undos were there?", str(counts.undos)))
    return questions


def _figure(board: Board, blank: bool) -> str:
    """The maze, as small as a pencil allows, with its legend."""
    maze, prefix = board.grid.maze, "sheet" if blank else "key"
    figure = Figure(maze, LIGHT)
    cell = min(LARGEST_CELL, max(SMALLEST_CELL, MAZE_HEIGHT / maze.rows))
    width = min(PAGE_WIDTH, cell * figure.width / figure.side)
    picture = svg.markup(figure.alone(board), f"A {maze.size} maze", prefix)
    states = [State.START, State.GOAL, State.WALL] + [State.MUD] * (MUD in maze.terrain)
    given = {LOOKS[state].label for state in states}
    tries = {LOOKS[state].label for state in (State.TRYING, State.REJECTED)}
    notes = [
        svg.markup(Scene(swatch, {}, {}), label) + label
        for swatch, label in legend.entries(figure, board)
        if label in given or not (blank or label in tries)
    ]
    if blank:
        notes.append("a cell is written (row,column)")
    elif figure.shows_distances(board):
        notes.append(legend.numbers(board))
    caption = "".join(f"<span>{note}</span>" for note in notes)
    return f'<figure style="--width:{width:.0f}mm">{picture}<figcaption>{caption}</figcaption></figure>'


def _rules(board: Board) -> str:
    solver = board.solver
    if known := rules(board):
        return "<h2>Rules</h2>" + _list([escape(rule) for rule in known], "rules")
    source = solver.commentary.source if solver.commentary else ""
    lines = "\n".join(map(printable, (source or solver.summary).expandtabs(4).splitlines()))
    return (
        f"<h2>Rules</h2><p>Follow {escape(printable(solver.name))}:</p><pre>{escape(lines)}</pre>"
    )


def _table(table: Trace, blank: bool) -> str:
    """Two halves, side by side. A blank table has its first row done, as an example."""
    if not table.rows:
        return ""
    widths = {"Add": ' class="wide"', "Ent": ' class="medium"'}
    head = "".join(f"<th{widths.get(name[:3], '')}>{name}</th>" for name in ("#", *table.columns))
    rows = []
    for number, row in enumerate(table.rows, 1):
        hidden = blank and (number > 1 or len(table.rows) == 1)
        entries = "".join(f"<td>{'' if hidden else escape(entry)}</td>" for entry in row.entries)
        rows.append(f"<tr><td>{number}</td>{entries}</tr>\n")
    half = (len(rows) + 1) // 2
    parts = filter(None, ("".join(rows[:half]), "".join(rows[half:])))
    tables = "".join(f"<table><tr>{head}</tr>\n{part}</table>" for part in parts)
    guide = f"<p>{table.guide}</p>" if blank else ""
    return f'<h2>Trace</h2>{guide}<div class="trace">{tables}</div>'


def _list(items: list[str], kind: str) -> str:
    return f'<ol class="{kind}">' + "".join(f"<li>{item}</li>\n" for item in items) + "</ol>"
