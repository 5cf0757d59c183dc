"""Giving a lesson. PageDown and PageUp follow the script; every other key still explores."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from mazeviz import lessons
from mazeviz.lessons import Lesson, Stop
from mazeviz.playback import DEFAULT_SPEED
from mazeviz.quiz import Question, Score
from mazeviz.sources import BuiltIn
from mazeviz.text import printable
from mazeviz.ui.ink import Ink, Line, paragraph
from mazeviz.ui.keys import group
from mazeviz.ui.panes import banner
from mazeviz.ui.screens import dialogs, keeping
from mazeviz.ui.screens.player import Player
from mazeviz.ui.screens.scene import Keys
from mazeviz.ui.screens.stage import flow
from mazeviz.ui.screens.transport import Transport
from mazeviz.ui.setup import Setup

ANIMATION = 10  # seconds, at most, for playing to a stop's step


class LessonScreen(Player):
    BINDINGS: ClassVar[list[BindingType]] = [
        *group(
            "Lesson: on, back",
            ("pagedown", "next_stop", "Lesson: go on"),
            ("pageup", "previous_stop", "Lesson: go back"),
        ),
        Binding("l", "resume", "Back to the script"),
    ]

    def __init__(self, lesson: Lesson, first: int = 0) -> None:
        self.lesson, self.index = lesson, first
        super().__init__(_setup(self.stop), list(self.stop.solvers))
        self.said = ""  # the verdict on this stop's question, once it is answered
        self._answered: set[int] = set()
        self._over = False

    def take_position(self) -> None:
        self._arrive(self.index, animate=True)

    def begin(self, lesson: Lesson) -> None:
        self.lesson, self.score, self._answered = lesson, Score(), set()
        self._arrive(0, animate=True)

    @property
    def stop(self) -> Stop:
        return self.lesson.stops[self.index]

    @property
    def on_script(self) -> bool:
        scripted = _setup(self.stop)
        same = (self.setup.maze, self.setup.entrants) == (scripted.maze, scripted.entrants)
        return same and not self.predicting and not self.carving

    def _arrive(self, index: int, animate: bool = False) -> None:
        self.index, self.said, self.predicting, self._over = index, "", False, False
        stop = self.stop
        carries_on = self.on_script and self.playback.step <= stop.step
        begin = self.playback.step if carries_on else 0
        self.adopt(_setup(stop), list(stop.solvers))
        self.presenting, self.heated = not stop.code, stop.heat
        self.playback.speed = DEFAULT_SPEED
        self.action_fit()
        if animate and stop.play:
            self.playback.go_to(begin)
            self._play_to(stop.step)
        else:
            self.playback.go_to(stop.step)
        self.wake()

    def _play_to(self, step: int) -> None:
        distance = step - self.playback.step
        if distance > 0:
            self.playback.speed = max(DEFAULT_SPEED, distance // ANIMATION)
            self.playback.play(until=step)
        else:
            self.playback.go_to(step)

    def _go(self, index: int, animate: bool = False) -> None:
        if self.setup.unsaved:
            self._go_after_asking(index)
        else:
            self._arrive(index, animate)

    @flow
    async def _go_after_asking(self, index: int) -> None:
        if await keeping.may_discard(self):
            self._arrive(index)

    def action_resume(self) -> None:
        self._go(self.index)

    def action_next_stop(self) -> None:
        if not self.on_script:
            self._go(self.index)
        elif self.playback.direction and self.playback.until is not None:
            self.playback.go_to(self.playback.until)
        elif self.stop.question and not self.said and not self.question:
            self.playback.go_to(self.stop.step)
        elif self.question:
            self.action_answer(None)
        elif self.index + 1 < len(self.lesson.stops):
            self._go(self.index + 1, animate=True)
        else:
            self._over = True

    def action_previous_stop(self) -> None:
        repeats = self.said or not self.on_script
        self._go(self.index if repeats else max(0, self.index - 1))

    @property
    def question(self) -> Question | None:
        if not self.on_script:
            return super().question
        arrived = self.playback.step == self.stop.step and not self.playback.direction
        return self.stop.question if arrived and not self.said else None

    def reveal(self, question: Question, given: int | None) -> None:
        if not self.on_script:
            return super().reveal(question, given)
        self.said = (Score() if self.index in self._answered else self.score).mark(question, given)
        self._answered.add(self.index)
        if question.shown_at is not None:
            self._play_to(question.shown_at)

    @property
    def secretive(self) -> bool:
        if not self.on_script:
            return super().secretive
        return self.stop.question is not None and not self.said

    @property
    def hides_order(self) -> bool:
        return super().hides_order and (self.predicting or bool(self.choices()))

    @property
    def shows_title(self) -> bool:
        return super().shows_title and not self.on_script  # it could be the answer

    def opening_hint(self) -> str:
        return "" if self.on_script else super().opening_hint()

    def footer_keys(self) -> Keys:
        if not self.on_script:
            return [("l", "back to the lesson", "resume"), *super().footer_keys()]
        question = self.question
        keys = [("PgDn", "reveal" if question else "go on ", "next_stop")]
        keys += [("PgUp", "back", "previous_stop")]
        keys += [(f"1-{len(question.choices)}", "answer", "")] if question else []
        return keys + Transport.footer_keys(self)[:2]

    def banner(self, width: int, ink: Ink) -> list[Line]:
        stop, stops = self.stop, len(self.lesson.stops)
        where = f"{self.index + 1} of {stops}"
        if self.predicting:
            return super().banner(width, ink)
        if not self.on_script:
            return [banner.title("Exploring", f"l or PgDn returns to stop {where}", width, ink)]
        score = f"{self.score} · " if self.score.answered else ""
        heading = printable(stop.title or self.lesson.title)
        lines = [
            banner.title(heading, score + where + " · the end; q quits" * self._over, width, ink)
        ]
        lines += paragraph(printable(stop.text), width, banner.TALL, ink.text)
        if stop.question:
            # Room for the longer of question and verdict, so that the maze does not move.
            asking = self.asking(stop.question, len(lines), width, ink)
            longest = Score().mark(stop.question, stop.question.answer ^ 1)
            room = max(len(asking), len(banner.verdict(longest, width, ink)))
            shown = asking if self.question else []
            shown = banner.verdict(self.said, width, ink) if self.said else shown
            lines += shown + paragraph("", width, 1, ink.text) * (room - len(shown))
        return lines


def _setup(stop: Stop) -> Setup:
    return Setup(stop.reading, tuple(map(BuiltIn, stop.solvers)))


async def pick_and_give(player: Player) -> None:
    options = [(name, lessons.load(name).title) for name in lessons.bundled()]
    name = await dialogs.choose(player.app, "Lesson", options)
    if name and await keeping.may_discard(player):
        if isinstance(player, LessonScreen):
            player.begin(lessons.load(name))
        else:
            player.app.push_screen(LessonScreen(lessons.load(name)))
