"""Running code that has changed, here or on disk, and showing what difference that makes."""

import asyncio
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from time import monotonic

from mazeviz.engine.problem import Problem, SolverSource
from mazeviz.engine.search import Search
from mazeviz.errors import MazevizError
from mazeviz.teaching.session import Session
from mazeviz.tracing.comparison import Comparison, Traced
from mazeviz.tracing.journal import How
from mazeviz.tracing.maze.solver_file import SolverFile
from mazeviz.tracing.show.search import TracedProgram, TracedSearch
from mazeviz.tracing.show.sentences import fault
from mazeviz.ui import gc_control
from mazeviz.ui.dialogs import save_dialogs
from mazeviz.ui.dialogs.basic import work
from mazeviz.ui.draft import Draft, showable
from mazeviz.ui.stage import Stage

FIRST_LOOK = 0.15  # seconds of comparing, before a long run is shown
PAUSE = 0.002  # seconds between its later turns, for keys and frames


class Invalid(MazevizError):
    """The code does not compile."""

    def __init__(self, search: Traced) -> None:
        super().__init__(fault(search.trace))
        sources, ending = search.trace.sources, search.trace.ending
        assert ending
        self.line = ending.line
        self.origin = os.path.realpath(sources[ending.source].path) if sources else None


async def start(stage: Stage, problem: Problem, sources: Sequence[SolverSource]) -> list[Search]:
    """Their searches, once each is known to compile. Esc stops one, and keeps what it has done."""

    def begun(source: SolverSource, stop: Event) -> Search:
        search = source.on(problem, stage.session.max_steps, stop)
        while isinstance(search, TracedSearch) and not (search.trace.steps or search.settled):
            search.stop() if stop.is_set() else search.read_on()
        ending = search.trace.ending if isinstance(search, Traced) else None
        if isinstance(search, Traced) and ending and ending.how is How.INVALID:
            search.close()
            raise Invalid(search)
        return search

    heading = f"Running {', '.join(source.name for source in sources if source.is_file)}"
    searches = await work(
        stage.app, heading, lambda _, stop: [begun(each, stop) for each in sources], "Esc stops it"
    )
    return searches or []


async def rerun(stage: Stage) -> bool:
    """Play the user's files from their start as they are now, with any unsaved edits."""
    session = stage.session
    own = (each for each in stage.shared.drafts.values() if each.stands_in)
    texts = {draft.path: draft.source() for draft in own if draft.origin == draft.real_path}
    problem, sources = session.problem, list(session.sources)
    for lane, source in enumerate(sources):
        if isinstance(source, SolverFile):
            sources[lane] = source._replace(texts=texts)
        elif isinstance(source, TracedProgram):
            sources[lane] = edited = replace(source, program=replace(source.program, texts=texts))
            problem = edited if problem is source else problem
    if searches := await start(stage, problem, sources):
        session.adopt(problem, sources, searches)
    return bool(searches)


def compare(stage: Stage, old: Search, step: int = 0, was_right: bool = False) -> None:
    """Go to where the run on show differs from an old one, or else to a step. Say what changed."""
    session, new = stage.session, stage.session.search
    assert isinstance(old, Traced) and isinstance(new, Traced)
    comparison, session.edited = Comparison(old, new), new

    async def follow() -> None:
        look_until, told = monotonic() + FIRST_LOOK, None
        while session.edited is new:
            try:
                comparison.work()
            except MazevizError as error:
                return stage.complain(error)
            done = comparison.done
            if not done and monotonic() < look_until:
                continue
            news = comparison.step, new.trace.ending, done
            if news != told and session.search is new:
                playback = session.playback
                if (comparison.step is not None or done) and not (playback.step or playback.moving):
                    first = step if comparison.step is None else comparison.step
                    playback.go_to(first, line=comparison.line)
                told, session.notice = news, comparison.sentence()
                stage.wake()
            if done:
                if was_right and isinstance(new, TracedSearch):
                    new.mistake = comparison.lost_undo() or new.mistake
                break
            await asyncio.sleep(PAUSE)
        old.close()
        stage.call_after_refresh(gc_control.collect)

    stage.app.clear_notifications()
    stage.run_worker(follow())


async def reload(stage: Stage) -> None:
    """From the disk, and at the same step. If that fails, the old run stays."""
    session, step, drafts = stage.session, stage.session.playback.step, stage.shared.drafts
    origins = {os.path.realpath(path) for path in files(session)} & drafts.keys()
    if await save_dialogs.may_discard(stage, [drafts[origin] for origin in origins]):
        for origin in origins:
            del drafts[origin]
        opened(session, next(iter(files(session))))  # it says why, if the file cannot be read
        if await rerun(stage):
            session.playback.go_to(step)
            session.notice = "Reloaded."


async def catch_up(stage: Stage) -> None:
    """With a file that another program has saved."""
    session, old, step = stage.session, stage.session.search, stage.session.playback.step
    if await rerun(stage) and not session.racing:
        compare(stage, old, step)


def is_behind(stage: Stage, stamps: dict[Path, object]) -> bool:
    """Whether a file now differs from what ran. It is read only if its stamp has changed."""
    for path, ran in files(stage.session).items():
        try:
            stat = path.stat()
            stamp, stamps[path] = stamps.get(path), (stat.st_mtime_ns, stat.st_size)
            if stamp == stamps[path]:
                continue
            draft = stage.shared.drafts.get(os.path.realpath(path))
            if draft and draft.stands_in:
                if draft.is_overtaken:
                    stage.session.notice = f"{draft.name} has changed on disk too. u reloads it."
                    stage.wake()
            elif (stamp or ran) and opened(stage.session, path).text != showable(ran or ""):
                return True
        except (OSError, MazevizError):  # an editor may be replacing it
            continue
    return False


def files(session: Session) -> dict[Path, str | None]:
    """The user's files that are played, each with the text that ran if it was reached."""
    found: dict[Path, str | None] = {}
    for source, search in zip(session.sources, session.searches, strict=True):
        if isinstance(source, SolverFile):
            found[source.path.absolute()] = None
        elif source.is_file and isinstance(search, TracedSearch):
            found |= dict.fromkeys(path.absolute() for path in search.traced.program.files)
        if source.is_file and isinstance(search, Traced):
            found |= {Path(each.path).absolute(): each.text for each in search.trace.sources}
    return found


def opened(session: Session, path: Path) -> Draft:
    traced = [each.traced.program for each in session.searches if isinstance(each, TracedSearch)]
    return Draft.opening(path, traced[-1].encoding if traced else None)
