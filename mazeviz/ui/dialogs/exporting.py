"""Exporting what the player shows."""

import re
from collections.abc import Callable
from pathlib import Path
from threading import Event

from mazeviz import export
from mazeviz.engine.timeline import Timeline
from mazeviz.ui.dialogs import save_dialogs
from mazeviz.ui.dialogs.basic import choose, work
from mazeviz.ui.screens.stage import Stage

_KINDS = [
    (".png", "this step, as a picture"),
    (".svg", "this step, as a drawing"),
    (".gif", "the whole search, animated"),
    (".html", "a worksheet to print, with its answer key"),
]


async def export_shown(stage: Stage) -> None:
    session = stage.session
    lanes = {f"{at}. {each.search.name}": each for at, each in enumerate(session.timelines, 1)}
    lane: str | None = next(iter(lanes))
    if session.racing:
        lane = await choose(stage.app, "Export which solver?", [(name, "") for name in lanes])
    if not lane or not (suffix := await choose(stage.app, "Export", _KINDS)):
        return
    search, limit = lanes[lane].search, lanes[lane].limit
    names = dict.fromkeys(Path(name).stem for name in (session.problem.name, search.name))
    suggested = save_dialogs.free_name(re.sub(r"[ :]", "-", "-".join(names)), suffix)
    chosen = await save_dialogs.ask_path(
        stage, "Export to", suggested, lambda path: export.check(path, True)
    )
    if not chosen:
        return
    path, force = chosen
    if session.aside and path.suffix.lower() == ".html":  # dice cannot be followed by hand
        search = session.problem.search()

    def write(report: Callable[[float], None], _: Event) -> bool:
        export.write(
            session.problem,
            Timeline(search, limit),  # the thread's own
            path,
            step=session.playback.step if path.suffix.lower() in (".png", ".svg") else None,
            theme=stage.shared.styles.theme,
            heat=session.heated,
            force=force,
            progress=report,
        )
        return True

    if await work(stage.app, f"Writing {path.name}", write):
        session.notice = f"Wrote {path}"
