"""The application: themes, help, the command palette, and every way of ending."""

import os
import signal
import sys
from asyncio import get_running_loop
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from rich.segment import Segment
from textual import events
from textual.actions import ActionParseResult
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.screen import Screen
from textual.theme import Theme as TextualTheme

from mazeviz.drawing.theme import DARK, LIGHT, THEMES, Theme
from mazeviz.engine.offer import Offer
from mazeviz.errors import MazevizError
from mazeviz.teaching.session import Session
from mazeviz.text import printable
from mazeviz.ui import gc_control, keys
from mazeviz.ui.dialogs.save_dialogs import may_discard
from mazeviz.ui.screens.player import Opening, Player
from mazeviz.ui.stage import Stage, Surroundings
from mazeviz.ui.styles import styles_for
from mazeviz.ui.widgets.pane import ascii_segments

LAST_CHANCE = 5  # seconds for tidying up after the terminal has gone


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return ascii_segments(segments)


class MazevizApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    TITLE = "mazeviz"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "command_palette"),
        Binding("ctrl+c", "interrupt", priority=True),
    ]

    def __init__(self, session: Session, first: Opening, theme: Theme, ascii_only: bool) -> None:
        super().__init__()
        self.session, self.first = session, first
        self._own_filters = [AsciiFilter()] if ascii_only else []
        self._quitting = False
        self.animation_level = "none"
        for look in THEMES.values():
            self.register_theme(_textual_theme(look))
        self.theme = theme.name
        offers = frozenset({Offer.SUSPEND} if _has_job_control() else ())
        self.shared = Surroundings(styles_for(theme, not self.no_color, ascii_only), offers)

    def get_default_screen(self) -> Screen[Any]:
        return Player(self.shared, self.session, self.first)

    def on_mount(self) -> None:
        # Textual repaints after `fg` only if the window's size has changed meanwhile.
        self.app_resume_signal.subscribe(self, lambda _: self.refresh(layout=True))

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for control in keys.controls(self.stage.topics):
            for key in control.keys:
                run = partial(self.run_action, key.action, self.stage)
                yield SystemCommand(key.description or control.description, key.shown, run)

    @property
    def stage(self) -> Stage:
        """The topmost screen that is not a dialog."""
        return next(screen for screen in self.screen_stack[::-1] if isinstance(screen, Stage))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "command_palette":
            return self.screen is self.stage
        if action == "interrupt":  # with code selected, its key copies
            selected = getattr(self.focused, "selected_text", "")
            return not (self.screen is self.stage and selected)
        return action != "suspend_process" or Offer.SUSPEND in self.shared.offers

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Any action clears the notice and errors, and is followed by a repaint."""
        stage = self.stage
        if "page_" in str(action):  # an OptionList with no room raises KeyError when it pages
            if not all(each.scrollable_content_region for each in self.screen.query("OptionList")):
                return True
        notice = stage.session.notice
        if self.screen is stage:
            stage.session.notice = ""
            self.clear_notifications()
        handled = await super().run_action(action, default_namespace, namespaces)
        if not handled:
            stage.session.notice = notice
        stage.wake()
        return handled

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste) and self.screen is not self.stage:
            event.text = printable(" ".join(event.text.splitlines()))  # it goes into an Input
        await super().on_event(event)

    def action_next_theme(self) -> None:
        styles = self.shared.styles
        theme = LIGHT if styles.theme is DARK else DARK
        self.theme = theme.name
        self.shared.styles = styles_for(theme, styles.colour, styles.ascii_only)

    def action_command_palette(self) -> None:
        from mazeviz.ui.dialogs.palette import Palette

        self.push_screen(Palette(id="--command-palette"))

    def action_help(self) -> None:
        from mazeviz.ui.dialogs.help import Help

        self.stage.session.playback.pause()
        self.push_screen(Help(self.stage.topics, self.stage.help_note))

    async def action_quit(self) -> None:
        if not self.stage.unsaved:
            self.exit()
        elif not self._quitting:
            self._quitting = True
            self.run_worker(self._ask_then_quit())

    action_interrupt = action_quit

    async def _ask_then_quit(self) -> None:
        try:
            if await may_discard(self.stage, self.stage.unsaved):
                self.shared.recovery.discard()
                self.exit()
        except MazevizError as error:
            self.stage.complain(error)
        self._quitting = False

    def run_in_terminal(self) -> int:
        """Run until quit, and give the exit status."""
        gc_control.take_over()
        sys.setswitchinterval(0.001)  # or a busy frame keeps the thread that reads keys waiting
        for name in "SIGTERM", "SIGINT", "SIGHUP":
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda number, _: self._end_by(number))
        try:
            self.run()
        finally:
            self.shared.recovery.flush()
            self.session.close()
        return self.return_code or 0

    def _end_by(self, number: int) -> None:
        self.shared.recovery.flush()
        if sys.platform != "win32" and not os.isatty(0):  # the terminal has been closed
            for stream in range(3):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            signal.alarm(LAST_CHANCE)  # Textual waits for ever on a writer that has failed
        try:
            get_running_loop().call_soon_threadsafe(partial(self.exit, return_code=128 + number))
        except RuntimeError:  # it has not started yet, or has ended
            sys.exit(128 + number)


def _has_job_control() -> bool:
    """A program that no shell started as a job could stop, but never be brought back."""
    return sys.platform != "win32" and os.getpgrp() != os.getsid(0)


def _textual_theme(look: Theme) -> TextualTheme:
    """Dialogs, toasts and the palette in the colours of the stage."""
    return TextualTheme(
        look.name,
        primary=look.accent,
        accent=look.accent,
        foreground=look.text,
        background=look.background,
        surface=look.background,
        panel=look.panel,
        error=look.bad,
        success=look.good,
        dark=look is DARK,
        variables={
            "block-cursor-foreground": look.background,
            "block-cursor-background": look.accent,
            "text-muted": look.quiet,
            "foreground-muted": look.quiet,
        },
    )
