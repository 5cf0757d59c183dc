"""Exporting what the player shows."""

from collections.abc import Callable
from pathlib import Path
from threading import Event

from mazeviz import export
from mazeviz.timeline import Timeline
from mazeviz.ui.screens import dialogs, keeping
from mazeviz.ui.screens.scene import Scene

_KINDS = [
    (".png", "this step, as a picture"),
    (".svg", "this step, as a drawing"),
    (".gif", "the whole search, animated"),
    (".html", "a worksheet to print, with its answer key"),
]


async def export_from(scene: Scene) -> None:
    timelines = {
        f"{at}. {lane.timeline.solver.name}": lane.timeline
        for at, lane in enumerate(scene.lanes, 1)
    }
    lane: str | None = next(iter(timelines))
    if scene.racing:
        lane = await dialogs.choose(scene.app, "Export which solver?", [(n, "") for n in timelines])
    if not lane or not (suffix := await dialogs.choose(scene.app, "Export", _KINDS)):
        return
    shown, name = timelines[lane], scene.setup.reading.name
    stem = f"{Path(name).stem}-{Path(shown.solver.name).stem}".replace(" ", "-")
    suggested = keeping.free_name(stem, suffix)
    chosen = await keeping.ask_path(scene, "Export to", suggested, lambda p: export.check(p, True))
    if not chosen:
        return
    path, force = chosen
    step = scene.playback.step if path.suffix.lower() in (".png", ".svg") else None

    def write(report: Callable[[float], None], _: Event) -> bool:
        export.write(
            Timeline(shown.maze, shown.solver, scene.setup.limit),  # the thread's own
            path,
            name=name,
            step=step,
            theme=scene.app.ink.theme,
            heat=scene.heated,
            force=force,
            progress=report,
        )
        return True

    if await dialogs.work(scene.app, f"Writing {path.name}", write):
        scene.notice = f"Wrote {path}"
