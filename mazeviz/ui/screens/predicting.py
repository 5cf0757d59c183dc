"""Predict mode: playback stops where something is decided, and asks the class."""

from collections.abc import Mapping
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Offset

from mazeviz.events import Cell
from mazeviz.quiz import MOST_CHOICES, Question, Score, question_at
from mazeviz.text import printable
from mazeviz.timeline import Timeline
from mazeviz.ui.ink import Ink, Line, paragraph
from mazeviz.ui.panes import banner
from mazeviz.ui.screens.scene import Keys
from mazeviz.ui.screens.transport import Transport
from mazeviz.ui.setup import Setup


class Predicting(Transport):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "predict", "Predict mode"),
        *(Binding(str(n + 1), f"answer({n})", "") for n in range(MOST_CHOICES)),
    ]

    def __init__(self, setup: Setup, timelines: list[Timeline]) -> None:
        super().__init__(setup, timelines)
        self.predicting = False
        self.score = Score()
        self._verdict: tuple[int, str] | None = None  # shown while the step stays
        self._scored: set[int] = set()
        self._choice_places: list[tuple[int, range]] = []

    def show(self, timelines: list[Timeline]) -> None:
        super().show(timelines)
        self._verdict, self._scored = None, set()
        self._set_predicting(self.predicting and not self.racing)

    def _set_predicting(self, on: bool) -> None:
        timeline = self.lanes[0].timeline
        self.predicting = on
        self.playback.stops_at = (lambda step: bool(question_at(timeline, step))) if on else None

    def action_predict(self) -> None:
        if self.racing:
            self.notice = "Predictions are for one solver at a time. Press s to pick one."
        else:
            self._verdict = None
            self._set_predicting(not self.predicting)

    @property
    def verdict(self) -> str:
        if self._verdict and self._verdict[0] != self.playback.step:
            self._verdict = None
        return self._verdict[1] if self._verdict else ""

    @property
    def question(self) -> Question | None:
        """The question that is waiting for an answer."""
        if not self.predicting or self.verdict or self.playback.direction or self.playback.errand:
            return None
        return question_at(self.lanes[0].timeline, self.playback.step)

    def action_answer(self, given: int | None) -> None:
        """None reveals the answer without scoring."""
        question = self.question
        if question and (given is None or given < len(question.choices)):
            self.reveal(question, given)

    def reveal(self, question: Question, given: int | None) -> None:
        again = self.playback.step in self._scored
        self._scored.add(self.playback.step)
        said = (Score() if again else self.score).mark(question, given)
        self.playback.go_to(question.shown_at or self.playback.step)
        self._verdict = self.playback.step, said

    def _held(self) -> bool:
        """Going on first reveals an open question, or asks the one that a verdict was hiding."""
        if self.predicting and self.question:
            self.action_answer(None)
            return True
        self._verdict = None
        return self.predicting and self.question is not None

    def action_play(self) -> None:
        if not self._held():
            super().action_play()

    def action_forward(self) -> None:
        if not self._held():
            super().action_forward()

    def clicked(self, point: Offset) -> None:
        for number, (line, span) in enumerate(self._choice_places if self.question else []):
            if point.y == self.banner_top + line and point.x in span:
                return self.action_answer(number)
        super().clicked(point)

    def clicked_cell(self, timeline: Timeline, cell: Cell) -> None:
        if not self.question:
            super().clicked_cell(timeline, cell)
        elif cell in self.choices():
            self.action_answer(int(self.choices()[cell]) - 1)

    def choices(self) -> Mapping[Cell, str]:
        offered = question.choices if (question := self.question) else ()
        return {choice.cell: str(n) for n, choice in enumerate(offered, 1) if choice.cell}

    @property
    def secretive(self) -> bool:
        return self.predicting and not self.playback.at_end

    def footer_keys(self) -> Keys:
        if question := self.question:
            keys = [
                (f"1-{len(question.choices)}", "answer", ""),
                ("space", "reveal", "answer(None)"),
            ]
            return [*keys, ("←", "back", "back"), ("p", "stop predicting", "predict")]
        return super().footer_keys()

    def banner(self, width: int, ink: Ink) -> list[Line]:
        if not self.predicting:
            return []
        if question := self.question:
            lines = self.asking(question, 1, width, ink)
        elif self.verdict:
            lines = banner.verdict(self.verdict, width, ink)
        else:
            idle = (
                "That is the end." if self.playback.at_end else "Space plays to the next question."
            )
            lines = paragraph(idle, width, 1, ink.quiet)
        lines += paragraph("", width, 1, ink.text) * (2 - len(lines))
        return [banner.title("Predict", str(self.score), width, ink), *lines]

    def asking(self, question: Question, above: int, width: int, ink: Ink) -> list[Line]:
        """A question's lines, to go below that many others in the banner."""
        prompt = paragraph(printable(question.prompt), width, banner.TALL, ink.accent)
        lines, places = banner.choices(question, width, ink)
        self._choice_places = [(above + len(prompt) + line, span) for line, span in places]
        return prompt + lines
