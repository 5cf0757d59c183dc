"""A lesson's stop that shows no search: its text alone, or below a chart."""

from collections.abc import Iterator

from rich.segment import Segment
from textual.geometry import Region

from mazeviz.teaching.modes import Overlay
from mazeviz.text import printable
from mazeviz.ui.styles import Styles, ruled
from mazeviz.ui.widgets.banner import Banner
from mazeviz.ui.widgets.pane import Pane
from mazeviz.ui.widgets.tree import lettered

WIDEST_TEXT = 72  # columns


def draw(
    place: Region, overlay: Overlay, banner: Banner, chart: Pane, styles: Styles
) -> Iterator[Pane]:
    width = place.width if overlay.chart else min(place.width, WIDEST_TEXT)
    height = min(place.height, banner.write([], overlay, width, styles))
    spare = place.height - height
    if overlay.chart:
        paper = overlay.chart.lettering(max(0, width - 4), max(0, spare - 2))
        heading = Segment(printable(f"{overlay.chart.name} · {paper.heading}"), styles.accent)
        lines = [
            ruled(line, width, styles, False) for line in [[heading], *lettered(paper, styles)]
        ]
        yield chart.show(Region(place.x, place.y, width, spare), lines, styles)
    top = place.y + (spare if overlay.chart else spare // 3)
    yield banner.draw(Region(place.x + (place.width - width) // 2, top, width, height), styles)
