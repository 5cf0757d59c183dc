"""The search tree. A click on a node goes to its step, and one on a fold opens it."""

from typing import Self

from rich.segment import Segment
from textual.geometry import Offset, Region

from mazeviz.drawing.lettering import Lettering, Target
from mazeviz.engine.snapshot import Snapshot
from mazeviz.engine.tree import Tree, TreeView
from mazeviz.ui.styles import Segments, Styles, ruled
from mazeviz.ui.widgets.pane import Pane

MARGIN = Offset(2, 1)  # the rule, and the heading


def lettered(paper: Lettering, styles: Styles) -> list[Segments]:
    return [[Segment(text, getattr(styles, tone)) for text, tone in row] for row in paper.lines()]


class TreePane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.targets: list[Target] = []
        self.opened: int | None = None  # a fold, which stays open while the step stays
        self._moment: object = None
        self._drawn: object = None

    def draw(
        self, place: Region, tree: Tree, at: Snapshot, whole: bool, styles: Styles, rule: bool
    ) -> Self:
        ready = tree.built >= at.step
        if self._moment != (tree, at.step):
            self._moment, self.opened = (tree, at.step), None
        view = TreeView(whole, self.opened)
        wanted = place, self._moment, at.outcome is None, ready or tree.built, view, styles
        if wanted == self._drawn:
            return self
        self._drawn, self.targets = wanted, []
        heading, rows = f"tree · growing, {tree.built / max(1, at.step):.0%}", []
        width, height = max(0, place.width - MARGIN.x), max(0, place.height - MARGIN.y)
        if ready:
            paper = tree.draw(at, width, height, view)
            heading, rows, self.targets = paper.heading, lettered(paper, styles), paper.targets
        while len(heading) > width and " · " in heading:
            heading = heading.rpartition(" · ")[0]
        edge = Segment("│ " if rule else "  ", styles.rule)
        lines = [[edge, *row] for row in rows]
        top = ruled([Segment(heading, styles.accent)], place.width, styles, rule)
        return self.show(place, [top, *lines] if width else [top], styles)

    def forget(self) -> None:
        self._drawn = self._moment = None

    def open_next(self) -> None:
        """Open the first fold that shows after the one that is open. After the last, none is."""
        folds = [target.fold for target in self.targets if target.fold]
        self.opened = min((fold for fold in folds if fold > (self.opened or 0)), default=None)

    def clicked(self, point: Offset) -> None:
        x, y = point - MARGIN
        for target in reversed(self.targets):
            if x in target.x and y in target.y:
                self.opened = target.fold
                return self.run("pause") if target.fold else self.run("step", target.step)
