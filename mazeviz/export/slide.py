"""A whole slide: the heading, the figure, the sentence and the legend."""

from collections.abc import Sequence

from mazeviz.drawing.picture import Key, Picture
from mazeviz.engine.heat import Heat
from mazeviz.engine.snapshot import Lens, Snapshot
from mazeviz.errors import MazevizError
from mazeviz.export import font
from mazeviz.export.figure import SWATCH, Figure
from mazeviz.export.job import Job
from mazeviz.export.shapes import Box, Point, Scene, Shape, Sprite, Text
from mazeviz.text import printable

NARROWEST = 1200
EDGE = 40  # the blank border
HEADING, SENTENCE, COUNTER, BAR = 108, 44, 28, 6  # heights
SMALL_TEXT = 20


class Slide:
    """The layout is settled once, so that nothing moves between the frames of a GIF."""

    def __init__(self, job: Job, last: Snapshot) -> None:
        self.timeline, self.search, self.theme = job.timeline, job.timeline.search, job.theme
        heated = job.heat and "heat" in self.search.offers
        self._heat = Heat(last.history, len(last.marks)) if heated else None
        picture = self._picture(self._seek(last.step))
        self.figure = figure = Figure(picture.shape, job.theme)
        width = max(NARROWEST, figure.width + EDGE)
        figure.origin = (width - figure.width) // 2, HEADING
        self._room = width - 2 * EDGE
        self._sentence_top = HEADING + figure.height
        self._swatches: dict[Point, Sprite] = {}
        title, details = job.heading()
        details = " · ".join(filter(None, (details, figure.explained(picture))))
        legend_top = self._sentence_top + SENTENCE + COUNTER + 18
        shapes = (
            Text(
                EDGE,
                44,
                *font.fitted(title, 34, self._room, font.BOLD),
                self.theme.text,
                face=font.BOLD,
            ),
            Text(EDGE, 82, *font.fitted(details, SMALL_TEXT, self._room), self.theme.quiet),
            *figure.backdrop(),
            *self._lay_out(picture.legend, legend_top),
        )
        height = max(y for _, y in self._swatches) + SWATCH + 26
        self.backdrop = Sprite(width, height, self.theme.background, shapes)

    def scene(self, step: int) -> Scene:
        at = self._seek(step)
        scene = self.figure.scene(self.backdrop, self._picture(at))
        scene.tiles.update(self._swatches)
        scene.tiles[EDGE, self._sentence_top] = self._sentence(at)
        scene.tiles[EDGE, self._sentence_top + SENTENCE] = self._counter(step)
        return scene

    def _seek(self, step: int) -> Snapshot:
        return self.timeline.seek(step, Lens(heat=self._heat and self._heat.seek(step)))

    def _picture(self, at: Snapshot) -> Picture:
        if picture := self.search.picture(at):
            return picture
        raise MazevizError(f"{self.search.name} has no picture to export.")

    def _sentence(self, at: Snapshot) -> Sprite:
        theme, face = self.theme, font.BOLD if at.outcome else font.SANS
        words, size = font.fitted(printable(self.search.sentence(at)), 28, self._room - 4, face)
        text = Text(1, 20, words, size, theme.verdict(at.success), face=face)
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

    def _lay_out(self, legend: Sequence[Key], y: int) -> list[Text]:
        """Place the legend's swatches in rows, and return their labels."""
        labels = []
        x, indent = EDGE, SWATCH + 8
        widths = [indent + round(font.width(key.label, SMALL_TEXT)) for key in legend]
        gap = max(12, min(28, (self._room - sum(widths)) // len(widths)))
        for key, width in zip(legend, widths, strict=True):
            if x + width > EDGE + self._room:
                x, y = EDGE, y + SWATCH + 10
            self._swatches[x, y] = self.figure.swatch(key)
            middle = y + SWATCH / 2
            labels.append(Text(x + indent, middle, key.label, SMALL_TEXT, self.theme.text))
            x += width + gap
        return labels
