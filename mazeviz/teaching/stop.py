"""One stop of a lesson, from its TOML table. Reading it runs no program; `Stop.cue` does."""

import re
import textwrap
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from mazeviz import growth
from mazeviz.drawing.chart import Chart
from mazeviz.engine.events import RECORD, Status
from mazeviz.engine.problem import Problem
from mazeviz.engine.search import MOST_ANSWERS, SHORT_LIMIT, Answer, Question
from mazeviz.engine.snapshot import LANGUAGES
from mazeviz.engine.timeline import Timeline
from mazeviz.teaching import moments
from mazeviz.teaching.subject import OF_A_MAZE, OF_A_PROGRAM, Keys, Subject, listed, read_subject
from mazeviz.teaching.toml_file import FLAG, TEXT, Expected, blaming, check_keys, need
from mazeviz.tracing.journal import How
from mazeviz.tracing.show.search import TracedSearch

_MOMENT = Expected((int, str), 'a step number or a moment such as "first undo"')
_OF_A_SEARCH = {
    "step": _MOMENT,
    "then": _MOMENT,
    "play": FLAG,
    "predict": FLAG,
    "code": FLAG,
    "heat": FLAG,
    "tree": Expected((bool, str), 'true, false or "whole"'),
}
_KEYS = {
    "title": TEXT,
    "text": TEXT,
    "picture": FLAG,
    "problem": TEXT,
    "maze": TEXT,
    "all": FLAG,
    "solver": Expected((str, list), "a solver's name, or a list of them for a race"),
    "language": TEXT,
    "question": TEXT,
    "choices": Expected((list,), "a list of 2 to 4 answers"),
    "answer": Expected((str, int), "one of the choices"),
    "reason": TEXT,
    **OF_A_MAZE,
    **OF_A_PROGRAM,
    **_OF_A_SEARCH,
}
# A long line was broken only to fit the editor, unless the next is indented or starts an item.
_RUNS_ON = re.compile(r"(?<=[^\n]{60})\n(?!\s|[-*•] |\d{1,2}[.)] )")


class Cue(NamedTuple):
    """What a stop shows, as far as it takes a run to find that out."""

    question: Question | None
    problem: Problem | None = None  # None if the stop is text alone, or has a chart
    timelines: Sequence[Timeline] = ()
    step: int = 0
    chart: Chart | None = None


class Stop:
    def __init__(self, keys: Keys, folder: Path, previous: "Stop | None") -> None:
        check_keys(keys, _KEYS)
        need("text" in keys, "text", "it is missing; it is what the class reads")
        is_known = keys.get("tree") in (None, True, False, "whole")
        need(is_known, "tree", f"expected {_KEYS['tree'].words}")
        self._keys = keys
        self.title, self.text = _one_line(keys.get("title", "")), _paragraphs(keys["text"])
        self.play: bool = keys.get("play", False)  # animate the way to the step
        self.code: bool = keys.get("code", "language" in keys)
        self.heat: bool = keys.get("heat", False)
        self.tree, self.whole_tree = bool(keys.get("tree")), keys.get("tree") == "whole"
        self.language: str | None = keys["language"].lower() if "language" in keys else None
        need(self.language in (None, *LANGUAGES), "language", f"expected {' or '.join(LANGUAGES)}")
        self.subject: Subject = read_subject(
            keys, folder, previous.subject if previous else Subject()
        )
        self.problem, self.solvers, _, series = self.subject
        self.shows_search = bool(self.problem and keys.get("picture", True) and not series)
        for key in () if self.shows_search else keys.keys() & _OF_A_SEARCH:
            need(False, key, "it needs a problem or a program on show, and this stop has none")
        self._question = None if keys.get("predict") else _question(keys)
        # Both are by language. Stops in a row that show the same searches share their runs.
        self._cues: dict[str, Cue] = {}
        self._runs: dict[str, list[Timeline]] = {}
        if previous and (previous.problem, previous.solvers) == (self.problem, self.solvers):
            self._runs = previous._runs

    def looks_like(self, other: "Stop") -> bool:
        """Whether they show the same searches in the same panes."""
        looks = [(each.shows_search, each.code, each.tree) for each in (self, other)]
        return self.shows_search and self._runs is other._runs and looks[0] == looks[1]

    def cue(self, language: str = LANGUAGES[0]) -> Cue:
        """A program of the shelf runs in the language, and any other stop is the same in each."""
        if not (self.shows_search and self.problem and self.problem.is_program):
            language = LANGUAGES[0]
        if language not in self._cues:
            self._cues[language] = self._run(language)
        return self._cues[language]

    def _run(self, language: str) -> Cue:
        keys, question = self._keys, self._question
        if series := self.subject.series:
            name = keys.get("call") or series[min(series)].name
            with blaming("solver" if "solver" in keys else "program"):
                measured = growth.measure(name, series, listed(keys, "solver"))
            return Cue(question, chart=measured.chart())
        if not (self.problem and self.shows_search):
            return Cue(question)
        problem, moment = self.problem.in_language(language), keys.get("step", 0)
        if language not in self._runs:
            self._runs[language] = [_timeline(problem, solver) for solver in self.solvers]
        timelines = self._runs[language]
        with blaming("step"):
            step = moments.step_of(moment, timelines)
        if keys.get("predict"):
            is_alone = len(timelines) == 1 and not keys.keys() & {"question", "choices", "answer"}
            need(is_alone, "predict", "it needs a single solver, and no question of your own")
            with blaming("predict"):
                step, question = moments.prediction(timelines[0], step, moment)
            question = question._replace(reason=_one_line(keys.get("reason", question.reason)))
        if question and "then" in keys:
            with blaming("then"):
                question = question._replace(shown_at=moments.step_of(keys["then"], timelines))
        return Cue(question, problem, timelines, step)


def _timeline(problem: Problem, solver: str) -> Timeline:
    """A program runs to its end, and only here, so that the run on show is the one described."""
    search = problem.search(solver)
    timeline = Timeline(search, search.limit(SHORT_LIMIT))
    if isinstance(search, TracedSearch):
        with closing(search):
            outcome = timeline.finish()
        how = search.trace.ending and search.trace.ending.how
        never_began = outcome.status is Status.ERROR and RECORD not in timeline.history.kinds
        need(not never_began and how not in (How.INVALID, How.MISSING), "program", outcome.reason)
    return timeline


def _one_line(text: object) -> str:
    return " ".join(str(text).split())


def _paragraphs(text: str) -> str:
    lines = textwrap.dedent(text.expandtabs(4)).split("\n")
    return _RUNS_ON.sub(" ", "\n".join(map(str.rstrip, lines)).strip("\n"))


def _question(keys: Keys) -> Question | None:
    if not keys.keys() & {"question", "choices", "answer", "reason", "then"}:
        return None
    for key in "question", "choices", "answer":
        need(key in keys, key, "it is missing; a question needs question, choices and answer")
    choices, answer = list(map(_one_line, keys["choices"])), _one_line(keys["answer"])
    need(2 <= len(choices) <= MOST_ANSWERS, "choices", f"expected {_KEYS['choices'].words}")
    need(answer in choices, "answer", f"write out one of the choices: {', '.join(choices)}")
    prompt, reason = _one_line(keys["question"]), _one_line(keys.get("reason", ""))
    return Question(prompt, tuple(map(Answer, choices)), choices.index(answer), reason)
