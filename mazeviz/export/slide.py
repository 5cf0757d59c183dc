"""A whole picture: the heading, the maze, the sentence and the legend."""

from collections.abc import Callable

from mazeviz import narration
from mazeviz.board import Board
from mazeviz.export import font, legend
from mazeviz.export.figure import Figure
from mazeviz.export.heading import heading
from mazeviz.export.job import Job
from mazeviz.export.shapes import Box, Point, Scene, Shape, Sprite, Text
from mazeviz.heat import Heat
from mazeviz.look import State
from mazeviz.solver import Family
from mazeviz.text import printable

NARROWEST = 1200
EDGE = 40  # the blank border
HEADING, SENTENCE, COUNTER, BAR = 108, 44, 28, 6  # heights
SMALL_TEXT = 20


class Slide:
    """The layout is settled once, so that nothing moves between the frames of a GIF."""

    def __init__(
        self, job: Job, board: Board, can_show: Callable[[str], bool] = font.can_spell
    ) -> None:
        self.timeline, self.theme = job.timeline, job.theme
        heated = job.heat and board.solver.family is not Family.CARVING
        self.heat = Heat(job.timeline) if heated else None
        self.figure = figure = Figure(job.timeline.maze, job.theme)
        width = max(NARROWEST, figure.width + EDGE)
        figure.origin = (width - figure.width) // 2, HEADING
        self._room = width - 2 * EDGE
        self._sentence_top = HEADING + figure.height
        self._swatches: dict[Point, Sprite] = {}
        title, details = heading(job.name, board, can_show)
        if figure.shows_distances(board) and not heated:
            details += f" · {legend.numbers(board)}"
        legend_top = self._sentence_top + SENTENCE + COUNTER + 18
        shapes = (
            Text(EDGE, 44, *font.fitted(title, 34, self._room), self.theme.text, bold=True),
            Text(EDGE, 82, *font.fitted(details, SMALL_TEXT, self._room), self.theme.quiet),
            *figure.backdrop(),
            *self._lay_out(legend.labels(board, heated), legend_top),
        )
        height = max(y for _, y in self._swatches) + legend.SWATCH + 26
        self.backdrop = Sprite(width, height, self.theme.background, shapes)

    def scene(self, board: Board) -> Scene:
        heat = self.heat.seek(board.step) if self.heat else None
        scene = self.figure.scene(self.backdrop, board, heat)
        scene.tiles.update(self._swatches)
        scene.tiles[EDGE, self._sentence_top] = self._sentence(board)
        scene.tiles[EDGE, self._sentence_top + SENTENCE] = self._counter(board.step)
        return scene

    def _sentence(self, board: Board) -> Sprite:
        theme, outcome = self.theme, board.outcome
        colour = theme.text
        if outcome and board.solver.family is not Family.CARVING:
            colour = theme.good if outcome.path else theme.bad
        words, size = font.fitted(printable(narration.sentence(board)), 28, self._room - 4)
        text = Text(1, 20, words, size, colour, bold=bool(outcome))
        return Sprite(self._room, SENTENCE, theme.background, (text,))

    def _counter(self, step: int) -> Sprite:
        """The step, and a bar if the length of the search is known."""
        theme, steps = self.theme, len(self.timeline)
        total = f" of {steps:,}" if self.timeline.outcome else ""
        shapes: list[Shape] = [Text(1, 12, f"step {step:,}{total}", SMALL_TEXT, theme.quiet)]
        if total and steps:
            left = round(font.width(f"step {steps:,}{total}", SMALL_TEXT)) + 20
            length, top = self._room - left, 13 - BAR // 2
            shapes.append(Box(left, top, length, BAR, theme.panel))
            shapes.append(Box(left, top, length * step // steps, BAR, theme.accent))
        return Sprite(self._room, COUNTER, theme.background, tuple(shapes))

    def _lay_out(self, entries: dict[State, str], y: int) -> list[Text]:
        """Place the legend's swatches in rows, and return their labels."""
        labels = []
        x, indent = EDGE, legend.SWATCH + 8
        widths = [indent + round(font.width(label, SMALL_TEXT)) for label in entries.values()]
        gap = max(12, min(28, (self._room - sum(widths)) // len(widths)))
        for (state, label), width in zip(entries.items(), widths, strict=True):
            if x + width > EDGE + self._room:
                x, y = EDGE, y + legend.SWATCH + 10
            self._swatches[x, y] = legend.swatch(self.figure, state)
            middle = y + legend.SWATCH / 2
            labels.append(Text(x + indent, middle, label, SMALL_TEXT, self.theme.text))
            x += width + gap
        return labels
