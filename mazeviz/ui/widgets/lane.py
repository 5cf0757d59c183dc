"""The panes of one search. The player has one lane, and a race has one for each solver."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from textual.geometry import Region, Size

from mazeviz.drawing.picture import Picture, Position, Shape
from mazeviz.engine.listing import Listing
from mazeviz.engine.offer import Offer
from mazeviz.engine.picks import Output, Pick, Pickable
from mazeviz.engine.search import Search
from mazeviz.engine.snapshot import Snapshot
from mazeviz.teaching.session import Session
from mazeviz.text import count
from mazeviz.ui import layout
from mazeviz.ui.camera import clarity, fitting
from mazeviz.ui.styles import Styles, paragraph, title
from mazeviz.ui.widgets import code
from mazeviz.ui.widgets.memory import MemoryPane
from mazeviz.ui.widgets.output import OutputPane
from mazeviz.ui.widgets.pane import Pane
from mazeviz.ui.widgets.picture import PicturePane
from mazeviz.ui.widgets.tree import TreePane
from mazeviz.ui.widgets.variables import VariablesPane, in_rows

NO_SHAPE = Shape(0, 0)
AT_ONCE = 20_000  # steps of the tree to index before its first drawing; the rest follow in frames


class Lane:
    def __init__(self, session: Session, number: int) -> None:
        self.session, self.number = session, number
        self.title, self.sentence = Pane(), Pane()
        self.picture, self.tree = PicturePane(number), TreePane()
        self.memory, self.code = MemoryPane(), code.CodePane()
        self.variables, self.output = VariablesPane(), OutputPane()
        self._search: Search | None = None

    def draw(
        self,
        body: Region,
        at: Snapshot,
        picture: Picture | None,
        styles: Styles,
        offered: Mapping[Position, str],
        pick: Pick | None = None,
    ) -> Iterator[Pane]:
        session, timeline = self.session, self.session.timelines[self.number]
        search = timeline.search
        if search is not self._search:
            self._search = search
            self.picture.forget()
        listing = None if session.presenting or session.racing else search.listing(at)
        output = search.output(at) if listing else None
        code_size = code.size(listing, output is not None) if listing else None
        places = self._places(body, search, at, picture.shape if picture else NO_SHAPE, code_size)
        if picture and places.picture:
            if cell := _key(pick, Pickable.CELL):
                offered = {cell: "", **offered}
            self.picture.aim(picture, places.picture, cell or picture.focus)
            yield self.picture.draw(places.picture, picture, styles, offered)
        memory = partial(search.memory, at, width=places.data.width)
        if places.data and (table := memory(places.data.height)):
            frame = _key(pick, Pickable.FRAME)
            yield self.memory.draw(places.data, at, table, memory, frame, styles)
        if listing and places.code:
            yield from self._draw_code(places.code, at, listing, output, pick, styles)
        if places.tree:
            tree, rule = timeline.grown_tree(min(at.step, AT_ONCE)), places.tree.x > body.x
            yield self.tree.draw(places.tree, tree, at, session.whole_tree, styles, rule)
        else:
            timeline.tree = None
            self.tree.forget()

    def _draw_code(
        self,
        place: Region,
        at: Snapshot,
        listing: Listing,
        output: Output | None,
        pick: Pick | None,
        styles: Styles,
    ) -> Iterator[Pane]:
        """The variables, the listing and the output. The variables spread out for a pick."""
        search, half = self.session.timelines[self.number].search, place.height // 2
        if output:
            index = _key(pick, Pickable.OUTPUT)
            lines = output.printed if index is None else output.total
            height = min(code.OUTPUT_HEIGHT, place.height // 4, lines + 1)
            place, below = place.split_horizontal(place.height - height)
            if height:
                yield self.output.draw(below, output, index, styles)
        variables, name = search.variables(at), _key(pick, Pickable.VARIABLE)
        height = 2 if listing.numbered and half > 4 else 1
        # The variables take the title's place, unless there is room for both.
        is_roomy = place.height > code.size(listing, False).height
        height = max(height, min(half, len(in_rows(variables, place.width))) if name else 0)
        above, place = place.split_horizontal(min(place.height, height + is_roomy))
        heading = listing.title if is_roomy or not variables else ""
        yield self.variables.draw(above, heading, variables, name, styles)
        number, active = _key(pick, Pickable.LINE), search.active(at)
        runs = search.runs(at) if number else None
        yield self.code.draw(place, listing, active, styles, number, runs)

    def _places(
        self, body: Region, search: Search, at: Snapshot, shape: Shape, code_size: Size | None
    ) -> layout.Panes:
        session = self.session
        if session.races_trees:
            return layout.Panes(layout.NOWHERE, tree=body)
        if not search.memory(at, 0, 0):
            return layout.Panes(body)
        without = layout.panes(body, shape, code_size, session.racing)
        if Offer.TREE not in search.offers or session.shows_tree is False:
            return without
        with_tree = partial(
            layout.with_tree, body, shape, racing=session.racing, levels=search.deepest
        )
        if not session.shows_tree and shape.rows:  # unasked, it may not spoil the picture
            with_tree = partial(with_tree, least_zoom=min(1, clarity(shape, without.picture.size)))
        if not (session.shows_tree or Offer.TREE_FIRST in search.offers):  # only in room to spare
            least = layout.large_zoom(shape, without.picture) if shape.rows else 0
            return (with_tree(code_size, least_zoom=least) if code_size else None) or without
        if with_both := with_tree(code_size):
            return with_both
        if session.code_first and without.code:
            return without
        alone = layout.Panes(layout.NOWHERE, tree=body) if session.shows_tree else without
        return with_tree(None) or alone

    def draw_racing(
        self, place: Region, at: Snapshot, picture: Picture | None, styles: Styles
    ) -> Iterator[Pane]:
        """With a title and a sentence of its own."""
        search = self.session.timelines[self.number].search
        body, shape = place, picture.shape if picture else NO_SHAPE
        if place.height >= 3 and place.width >= 4:
            top, body = place.shrink((0, 1, 0, 0)).split_horizontal(1)
            # The sentence gets its lines unless they would cost the picture its glyphs.
            glyphs = not fitting(shape, body.size).scale
            heights = (
                h
                for h in (2, 1)
                if body.height > (4 if h == 1 or not self.session.shows_tree else 12) + h
            )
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
        yield from self.draw(body, at, picture, styles, {})


def _key(pick: Pick | None, part: Pickable) -> Any:
    return pick.key if pick and pick.part is part else None
