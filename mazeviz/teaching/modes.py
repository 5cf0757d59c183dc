"""The player is in one mode: it just plays, has the class predict, or follows a lesson."""

from collections.abc import Mapping
from typing import NamedTuple

from mazeviz.engine.offer import Offer, Offers
from mazeviz.engine.playback import DEFAULT_SPEED
from mazeviz.engine.problem import BuiltIn
from mazeviz.engine.search import Question
from mazeviz.teaching.lesson import Lesson, Stop
from mazeviz.teaching.questions import Score, question_at
from mazeviz.teaching.session import Session

ANIMATION = 10  # seconds, at most, for playing to a stop's step


class Overlay(NamedTuple):
    """What a mode adds to the screen."""

    title: str = ""  # with none, there is no banner
    aside: str = ""
    text: str = ""
    question: Question | None = None  # waiting for an answer
    verdict: str = ""
    idle: str = ""  # in place of those two
    room_for: Question | None = None  # keep lines free for it, so that the picture stays still
    footer: Mapping[str, str] = {}  # actions with their labels, in place of the usual ones
    hide_answers: bool = False  # leave out all that would give away what happens next
    hide_order: bool = False
    scripted: bool = False


class Watch:
    """Actions are `play`, `forward`, `back`, `next`, `previous`, `resume` and `predict`."""

    offers = Offers()

    def __init__(self, session: Session) -> None:
        self.session = session

    def overlay(self) -> Overlay:
        return Overlay()

    def answer(self, given: int | None) -> None:
        """Answer the question that is waiting. None reveals the answer."""

    def handle(self, action: str) -> "Watch":
        """Do an action, and give the mode to go on in."""
        playback = self.session.playback
        if action == "predict":
            return Predict(self)
        if action in ("forward", "next"):
            playback.go_to(playback.step + 1)
        elif action in ("back", "previous"):
            playback.go_to(playback.step - 1)
        elif action == "play" and playback.moving:
            playback.pause()
        elif action == "play":
            playback.play()
        return self


class Predict(Watch):
    """Playback stops where something is decided, and asks the class."""

    def __init__(self, before: Watch) -> None:
        super().__init__(before.session)
        self.before, self.offers = before, before.offers
        self.score = Score()
        self._verdict: tuple[object, str] = None, ""  # shown while the moment stays
        self.session.pause_at(question_at)

    @property
    def _moment(self) -> object:
        return self.session.search, self.session.playback.step

    @property
    def verdict(self) -> str:
        return self._verdict[1] if self._verdict[0] == self._moment else ""

    @property
    def question(self) -> Question | None:
        session = self.session
        if self.verdict or session.playback.moving or Offer.PREDICT not in session.offers:
            return None
        return question_at(session.timelines[0], session.playback.step)

    def overlay(self) -> Overlay:
        if Offer.PREDICT not in self.session.offers:
            return Overlay()
        ended, question = self.session.playback.at_end, self.question
        footer = {
            "answer": "answer",
            "play": "reveal",
            "back": "back",
            "predict": "stop predicting",
        }
        return Overlay(
            "Predict",
            str(self.score),
            question=question,
            verdict=self.verdict,
            idle="That is the end." if ended else "Space plays to the next question.",
            footer=footer if question else {},
            hide_answers=not ended,
            hide_order=not ended,
        )

    def answer(self, given: int | None) -> None:
        if question := self.question:
            verdict = self.score.mark(self._moment, question, given)
            self.session.playback.go_to(question.shown_at or self.session.playback.step)
            self._verdict = self._moment, verdict

    def handle(self, action: str) -> Watch:
        if action == "predict" or (action in ("next", "previous", "resume") and self.offers):
            self.session.pause_at(None)
            return self.before if action == "predict" else self.before.handle("resume")
        # Going on first reveals an open question, or asks the one that a verdict was hiding.
        going_on = action in ("play", "forward", "next")
        if going_on and self.question:
            self.answer(None)
            return self
        self._verdict = None, ""
        return self if going_on and self.question else super().handle(action)


class Script(Watch):
    """A lesson. `next` and `previous` follow it, and every other control still explores."""

    offers = frozenset({Offer.LESSON})

    def __init__(self, session: Session, lesson: Lesson, first: int = 0) -> None:
        super().__init__(session)
        self.lesson, self.score = lesson, Score()
        session.pause_at(None)
        session.playback.go_to(0)
        self._arrive(first, animate=True)

    @property
    def stop(self) -> Stop:
        return self.lesson.stops[self.index]

    @property
    def on_script(self) -> bool:
        session, stop = self.session, self.stop
        sources = tuple(map(BuiltIn, stop.solvers))
        return session.problem == stop.problem and session.sources == sources and not session.aside

    @property
    def question(self) -> Question | None:
        playback = self.session.playback
        arrived = self.on_script and playback.step == self.stop.step and not playback.moving
        return self.stop.question if arrived and not self.verdict else None

    def overlay(self) -> Overlay:
        stop, question = self.stop, self.question
        where = f"{self.index + 1} of {len(self.lesson.stops)}"
        if not self.on_script:
            return Overlay("Exploring", f"l or PgDn returns to stop {where}")
        aside = [str(self.score)] if self.score.answered else []
        aside += [where, "the end; q quits"] if self._over else [where]
        footer = {"next": "reveal" if question else "go on ", "previous": "back"}
        footer |= {"answer": "answer"} if question else {}
        unanswered = stop.question is not None and not self.verdict
        return Overlay(
            stop.title or self.lesson.title,
            " · ".join(aside),
            stop.text,
            question,
            self.verdict,
            room_for=stop.question,
            footer=footer | {"play": "", "forward": "", "line(1)": ""},
            hide_answers=unanswered,
            hide_order=question is not None and question.answers[0].position is not None,
            scripted=True,
        )

    def answer(self, given: int | None) -> None:
        if question := self.question:
            self.verdict = self.score.mark(self.index, question, given)
            if question.shown_at is not None:
                self._play_to(question.shown_at)

    def handle(self, action: str) -> Watch:
        if action not in ("next", "previous", "resume"):
            return super().handle(action)
        if action == "resume" or not self.on_script:
            self._arrive(self.index)
        elif action == "previous":
            self._arrive(self.index if self.verdict else max(0, self.index - 1))
        else:
            self._go_on()
        return self

    def _go_on(self) -> None:
        playback = self.session.playback
        if playback.direction and playback.until is not None:
            playback.go_to(playback.until)
        elif self.question:
            self.answer(None)
        elif self.stop.question and not self.verdict:
            playback.go_to(self.stop.step)
        elif self.index + 1 < len(self.lesson.stops):
            self._arrive(self.index + 1, animate=True)
        else:
            self._over = True

    def _arrive(self, index: int, animate: bool = False) -> None:
        self.index, self.verdict, self._over = index, "", False
        session, stop = self.session, self.stop
        carries_on = self.on_script and session.playback.step <= stop.step
        begin = session.playback.step if carries_on else 0
        session.max_steps = None
        session.adopt(stop.problem, list(map(BuiltIn, stop.solvers)))
        session.presenting, session.heated = not stop.code, stop.heat
        session.shows_tree, session.whole_tree = stop.tree, stop.whole_tree
        session.code_first = False
        session.language = stop.language or session.language
        session.playback.speed = DEFAULT_SPEED
        if animate and stop.play:
            session.playback.go_to(begin)
            self._play_to(stop.step)
        else:
            session.playback.go_to(stop.step)

    def _play_to(self, step: int) -> None:
        playback = self.session.playback
        if step > playback.step:
            playback.speed = max(DEFAULT_SPEED, (step - playback.step) // ANIMATION)
            playback.play(until=step)
        else:
            playback.go_to(step)
