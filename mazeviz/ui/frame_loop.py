"""Frames, sixty a second, for as long as a session has anything to do."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any

from textual.screen import Screen

from mazeviz.teaching.session import Session

FRAME = 1 / 60
LEAST_WORK, MOST_WORK = 0.001, 0.007  # seconds of computing in a frame


class FrameLoop:
    def __init__(self, screen: Screen[Any], session: Session, paint: Callable[[], None]) -> None:
        self.screen, self.session, self._paint = screen, session, paint
        self.running = False
        self._work = MOST_WORK

    def wake(self) -> None:
        """Repaint, and keep frames coming if there is more to do."""
        self._work = LEAST_WORK if self.running else MOST_WORK  # a key's frame comes first
        frame_is_due = self.running and self.session.playback.direction and self.screen.is_active
        if self.screen.is_attached and not frame_is_due:
            self._frame()
            if self.session.busy:
                self.want_frame()

    def want_frame(self) -> None:
        """Have at least one more."""
        if not self.running:
            self.running = True
            self.screen.run_worker(self._run())

    def _frame(self) -> None:
        self.session.catch_up()
        self._paint()

    async def _run(self) -> None:
        due, seconds = perf_counter(), 0.0
        while self.screen.is_active:
            now = perf_counter()
            self.session.advance(min(seconds, 0.25), partial(_before, now + self._work))
            self._frame()
            if not self.session.busy:
                break
            # Compute less when frames run late, and more again when they are on time.
            work = self._work + (-0.001 if now > due + 0.004 else 0.0002)
            self._work = max(LEAST_WORK, min(MOST_WORK, work))
            seconds = max(FRAME, now - due)
            due += seconds
            await asyncio.sleep(max(0.001, due - perf_counter()))
        self.running = False


def _before(deadline: float) -> bool:
    return perf_counter() < deadline
