"""The pictures of a program's variables, with the one that its author would know best first."""

from mazeviz.tracing.reading.reading import Reading
from mazeviz.tracing.show.boards import BoardView, MazeView
from mazeviz.tracing.show.columns import ColumnsView
from mazeviz.tracing.show.graph import GraphView, graph_in
from mazeviz.tracing.show.rows import BarsView, RowsView, TowersView
from mazeviz.tracing.show.scene import View


def views_of(reading: Reading) -> list[View]:
    """First come those that the trace bears out, then the answer's variable, and then the rest."""
    if not reading.calls.main:
        return []
    variables, answer = reading.variables, reading.choices.answer
    boards = [BoardView(reading, board) for board in variables.boards]
    first: list[View] = []
    last: list[View] = []
    if reading.positions.walks:  # the ground comes before a record of where it has been
        boards.sort(key=lambda view: -len(view.begun))
        maze = MazeView(reading, boards)
        first += [maze] if maze.fits else boards[:1]
    graphs = (
        GraphView(reading, each, graph)
        for each in variables.all
        if (graph := graph_in(reading, each))
    )
    first += [view for view in graphs if view.fits][:1]
    towers, columns = TowersView(reading), ColumnsView(reading)
    first += [towers] if towers.fits else []
    (first if columns.is_borne_out else last).extend([columns] if columns.fits else [])
    for bars in (BarsView(reading, row) for row in variables.rows[:1]):
        (first if bars.is_borne_out else last).extend([bars] if bars.fits else [])
    rows = sorted(variables.rows, key=lambda row: row is not answer)
    rows += [each for each in variables.all if each.name == reading.choices.total and rows]
    plain: list[View] = [*boards, RowsView(reading, rows)] if rows else [*boards]
    if answer:
        plain.sort(key=lambda view: answer.name not in view.name.split(", "))
    return list(dict.fromkeys([*first, *plain, *last]))
