"""Pictures and worksheets of a search, as files.

A `slide` holds a `figure` made of `tiles`, the `code` and the `tree`, all described as `shapes`.
`painter` turns shapes into pixels and `svg` into markup.
They are imported on use, as Pillow is slow to load.
"""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from mazeviz.drawing.theme import LIGHT, Theme
from mazeviz.engine.offer import Offer
from mazeviz.engine.problem import Problem
from mazeviz.engine.snapshot import LANGUAGES, Lens
from mazeviz.engine.timeline import Timeline
from mazeviz.errors import MazevizError
from mazeviz.export import saving
from mazeviz.export.job import Job

_WRITERS = {".gif": "gif", ".png": "png", ".svg": "svg", ".html": "worksheet"}
SUFFIXES = tuple(_WRITERS)
SECONDS = 30.0


def check(path: Path, force: bool = False, suffixes: Sequence[str] = SUFFIXES) -> None:
    """Refuse a path that `write` would refuse. Call it before any long work."""
    if path.suffix.lower() not in suffixes:
        raise MazevizError(
            f"Cannot tell what to export from the name {path}. "
            f"End it in {', '.join(suffixes[:-1])} or {suffixes[-1]}."
        )
    saving.check_free(path, force)


def write(
    problem: Problem,
    timeline: Timeline,
    path: Path,
    *,
    step: int | None = None,
    theme: Theme = LIGHT,
    seconds: float = SECONDS,
    heat: bool = False,
    listing: bool = False,
    tree: bool = False,
    language: str = LANGUAGES[0],
    view: int = 0,
    key: bool = True,
    force: bool = False,
    progress: Callable[[float], None] = lambda done: None,
) -> None:
    """Write the kind of file that the suffix names. Raising from `progress` cancels it."""
    check(path, force)
    if tree and Offer.TREE not in timeline.search.offers:
        raise MazevizError(f"{timeline.search.name} has no tree to draw.")
    lens = Lens(language, view=view)
    job = Job(problem, timeline, step, theme, seconds, heat, listing, tree, lens, key, progress)
    writer = import_module(f"{__name__}.{_WRITERS[path.suffix.lower()]}")
    with saving.atomic(path, force) as file:
        writer.write(job, file)
        progress(1)
