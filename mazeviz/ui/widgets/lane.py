"""The panes of one search. The player has one lane, and a race has one for each solver."""

from collections.abc import Iterator, Mapping

from textual.geometry import Region

from mazeviz.drawing.picture import Picture, Position, Shape
from mazeviz.engine.search import Search
from mazeviz.engine.snapshot import Snapshot
from mazeviz.text import count
from mazeviz.ui import layout
from mazeviz.ui.camera import fitting
from mazeviz.ui.styles import Styles, paragraph, title
from mazeviz.ui.widgets import code
from mazeviz.ui.widgets.memory import MemoryPane
from mazeviz.ui.widgets.pane import Pane
from mazeviz.ui.widgets.picture import PicturePane

NO_SHAPE = Shape(0, 0)


class Lane:
    def __init__(self, number: int) -> None:
        self.title, self.sentence = Pane(), Pane()
        self.picture = PicturePane(number)
        self.memory = MemoryPane()
        self.code = code.CodePane()
        self._search: Search | None = None

    def draw(
        self,
        body: Region,
        search: Search,
        at: Snapshot,
        picture: Picture | None,
        styles: Styles,
        offered: Mapping[Position, str],
        shows_code: bool,
        racing: bool = False,
    ) -> Iterator[Pane]:
        if search is not self._search:
            self._search = search
            self.picture.forget()
        listing = search.listing(at) if shows_code else None
        output = search.output(at, code.OUTPUT_HEIGHT) if listing else None
        code_size = code.size(listing, output is not None) if listing else None
        places = layout.Panes(body)
        if search.memory(at, 0, 0):
            places = layout.panes(body, picture.shape if picture else NO_SHAPE, code_size, racing)
        if picture and places.picture:
            self.picture.aim(picture, places.picture, picture.focus)
            yield self.picture.draw(places.picture, picture, styles, offered)
        if places.data and (table := search.memory(at, places.data.height, places.data.width)):
            yield self.memory.draw(places.data, table, styles, not at.lens.hide_order)
        if listing and places.code:
            line = search.lines(at)[at.lens.line]
            yield self.code.draw(places.code, listing, line, output, styles)

    def draw_racing(
        self, place: Region, search: Search, at: Snapshot, picture: Picture | None, styles: Styles
    ) -> Iterator[Pane]:
        """With a title and a sentence of its own."""
        body, shape = place, picture.shape if picture else NO_SHAPE
        if place.height >= 3 and place.width >= 4:
            top, body = place.shrink((0, 1, 0, 0)).split_horizontal(1)
            # The sentence gets its lines unless they would cost the picture its glyphs.
            glyphs = not fitting(shape, body.size).scale
            heights = (h for h in (2, 1) if body.height > 4 + h)
            rooms = (
                h for h in heights if not (glyphs and fitting(shape, body.size - (0, h)).scale)
            )
            body, below = body.split_horizontal(body.height - next(rooms, 0))
            progress = f"records {at.counts.records}"
            if at.outcome:
                progress = ("✓ " if at.success else "") + count(at.step, "step")
            heading = title(search.caption, progress if top.width >= 36 else "", top.width, styles)
            yield self.title.show(top, [heading], styles)
            words = paragraph(search.sentence(at), *below.size, styles.verdict(at.success))
            yield self.sentence.show(below, words, styles)
        yield from self.draw(body, search, at, picture, styles, {}, shows_code=False, racing=True)
