"""What if this line were different? Opening the code on show in the editor, and running it.

The user's own program gives way to the edited one. A built-in search stays a key away from the run
of its edited copy.
"""

import asyncio
import os
from pathlib import Path

from mazeviz.engine.listing import Listing
from mazeviz.errors import MazevizError
from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.show.search import TracedProgram
from mazeviz.ui.dialogs import save_dialogs
from mazeviz.ui.draft import Draft
from mazeviz.ui.screens import rerunning
from mazeviz.ui.screens.code_editor import CodeEditor, Running
from mazeviz.ui.stage import Stage


async def edit(stage: Stage, picked: int | None = None) -> None:
    """At the line that is picked, or else at the one that is running."""
    session, at = stage.session, stage.session.snapshots()[0]
    listing, line = session.search.listing(at), picked or session.search.active(at).number or 1
    if files := rerunning.files(session):
        shown = (path for path, text in files.items() if listing and text == listing.source)
        await edit_file(stage, next(shown, next(iter(files))), line)
    elif script := session.searches[0].script(session.language):
        await _edit_copy(stage, Draft.copying(script), line + _lines_above(listing, script))
    else:
        raise MazevizError(f"{session.search.name} has no program to change, as backtrack has.")


def _lines_above(listing: Listing | None, script: Listing) -> int:
    """A listing may be only one function of its script."""
    first = script.source.find(listing.source.partition("\n")[0]) if listing else 0
    return script.source.count("\n", 0, max(first, 0))


async def edit_file(stage: Stage, path: Path, line: int = 1) -> None:
    session, old = stage.session, stage.session.search
    draft, step = stage.shared.drafts.get(os.path.realpath(path)), session.playback.step
    if not (draft and draft.stands_in):
        draft = rerunning.opened(session, path)
    if await _in_editor(stage, draft, line, rerunning.rerun):
        rerunning.compare(stage, old, step)


async def _edit_copy(stage: Stage, original: Draft, line: int) -> None:
    """Unless an earlier edit is on show, the original is started while the user types."""

    def traced(draft: Draft) -> TracedProgram:
        program = Program((draft.path,), texts={draft.path: draft.source()}, bare=False)
        return TracedProgram(program, Case(stdin=None))

    async def run(editor: Stage) -> bool:
        source = traced(draft := stage.shared.drafts[original.origin])
        if searches := await rerunning.start(editor, source, [source]):
            session.show_copy(searches[0], draft.text != original.text)
        return bool(searches)

    session, old, loop = stage.session, stage.session.search, asyncio.get_running_loop()
    baseline = (
        None if old is session.edited else loop.run_in_executor(None, traced(original).search)
    )
    if await _in_editor(stage, stage.shared.drafts.get(original.origin, original), line, run):
        rerunning.compare(stage, await baseline if baseline else old, was_right=bool(baseline))
    elif baseline:
        baseline.add_done_callback(lambda made: None if made.exception() else made.result().close())


async def _in_editor(stage: Stage, draft: Draft, line: int, run: Running) -> bool:
    """Whether it was left by running the code."""

    def restore(text: str) -> None:
        drafts[draft.origin] = draft.edited(text)

    drafts = stage.shared.drafts
    drafts.pop(draft.origin, None)  # the latest is the last
    drafts[draft.origin] = draft
    await save_dialogs.offer_recovery(stage, draft, restore)
    editor = CodeEditor(stage.shared, stage.session, draft.origin, line, run)
    was_run: bool = await stage.app.push_screen_wait(editor)
    if not was_run and drafts[draft.origin].unsaved and drafts[draft.origin] is not draft:
        stage.session.notice = "The edits are not saved, and have not been run. E returns to them."
    return was_run
