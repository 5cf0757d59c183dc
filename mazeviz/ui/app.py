"""The application: themes, quitting, help and the command palette."""

import signal
import sys
from asyncio import get_running_loop
from collections.abc import Callable, Iterable, Mapping, Sequence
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

from mazeviz.look import DARK, LIGHT, THEMES, Theme
from mazeviz.text import printable
from mazeviz.ui import keys, memory
from mazeviz.ui.canvas import ascii_segments
from mazeviz.ui.ink import ink_for
from mazeviz.ui.screens.keeping import may_discard
from mazeviz.ui.screens.stage import Stage


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return ascii_segments(segments)


class MazevizApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    TITLE = "mazeviz"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "next_theme", "Dark or light theme"),
        Binding("question_mark", "help", "Help"),
        Binding("ctrl+p", "command_palette", "Command palette"),
        Binding("ctrl+z", "suspend_process", "Suspend to the shell"),
        Binding("q", "quit", "Quit"),
        Binding("ctrl+c", "quit", "Quit", priority=True),
    ]

    def __init__(
        self, first: Callable[[], Stage], theme: Theme = DARK, ascii_only: bool = False
    ) -> None:
        super().__init__()
        self.first = first
        self.ascii_only = ascii_only
        self._own_filters = [AsciiFilter()] * ascii_only
        self._quitting = False
        self.animation_level = "none"
        for look in THEMES.values():
            self.register_theme(_textual_theme(look))
        self.theme = theme.name
        self.ink = ink_for(theme, not self.no_color)

    def get_default_screen(self) -> Screen[Any]:
        return self.first()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for shown, description, action in keys.commands(screen):
            yield SystemCommand(description, shown, partial(self.run_action, action, screen))

    @property
    def stage(self) -> Stage:
        """The topmost screen that is not a dialog."""
        return next(screen for screen in self.screen_stack[::-1] if isinstance(screen, Stage))

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Any action clears the stage's notice and errors, and is followed by a repaint."""
        stage = self.stage
        if "page_" in str(action):  # an OptionList with no room raises KeyError when it pages
            if not all(each.scrollable_content_region for each in self.screen.query("OptionList")):
                return True
        if self.screen is stage:
            stage.notice = ""
            self.clear_notifications()
        handled = await super().run_action(action, default_namespace, namespaces)
        stage.wake()
        return handled

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste) and self.screen is not self.stage:
            event.text = printable(" ".join(event.text.splitlines()))  # it goes into an Input
        await super().on_event(event)

    def action_next_theme(self) -> None:
        theme = LIGHT if self.ink.theme is DARK else DARK
        self.theme, self.ink = theme.name, ink_for(theme, not self.no_color)

    def action_command_palette(self) -> None:
        from mazeviz.ui.screens.palette import Palette

        if not isinstance(self.screen, Palette):
            self.push_screen(Palette(id="--command-palette"))

    def action_help(self) -> None:
        from mazeviz.ui.screens.help import Help

        self.stage.playback.pause()
        self.push_screen(Help(list(keys.commands(self.screen, grouped=True)), self.stage.MOUSE))

    async def action_quit(self) -> None:
        if not self.stage.setup.unsaved:
            self.exit()
        elif not self._quitting:
            self._quitting = True
            self.run_worker(self._ask_then_quit())

    async def _ask_then_quit(self) -> None:
        if await may_discard(self.stage):
            self.exit()
        self._quitting = False

    def run_in_terminal(self) -> int:
        """Run until quit, and give the exit status."""
        memory.take_over()
        sys.setswitchinterval(0.001)  # or a busy frame keeps the thread that reads keys waiting
        signal.signal(signal.SIGTERM, lambda number, _: self._terminate(number))
        self.run()
        return self.return_code or 0

    def _terminate(self, number: int) -> None:
        get_running_loop().call_soon_threadsafe(partial(self.exit, return_code=128 + number))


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
