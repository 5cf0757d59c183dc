"""From a file to its findings."""

import threading
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from mazeviz.errors import MazevizError
from mazeviz.homework import experiments
from mazeviz.homework.examiner import Attempt, Examiner
from mazeviz.homework.experiments import Lead
from mazeviz.homework.findings import Finding, Kind
from mazeviz.homework.mazes import simpler
from mazeviz.homework.paths import RETURN_THE_PATH
from mazeviz.homework.protocol import RUNAWAYS, How
from mazeviz.homework.sandbox import Program, Sandbox
from mazeviz.homework.suite import suite
from mazeviz.homework.symptoms import Symptoms
from mazeviz.problems.maze.maze import Maze

ENOUGH_RUNAWAYS = 10
LARGEST = 5

# A finding is left out when one of these, which can bring it about, is found.
_EXPLAINED_BY = {
    Kind.START_UNMARKED: {Kind.NO_VISITED_MARK},
    Kind.CRASH: {Kind.NO_VISITED_MARK},
    Kind.TIMEOUT: {Kind.NO_VISITED_MARK, Kind.NEGATIVE_INDEX, Kind.START_UNMARKED},
    Kind.WRONG_ANSWER: set(Kind) - {Kind.WRONG_ANSWER, Kind.CRASH, Kind.TIMEOUT},
}


def diagnose(
    path: Path, shortest: bool = False, cancel: threading.Event | None = None
) -> list[Finding]:
    """What is wrong with a solver, root cause first."""
    try:
        program = Program.read(path)
    except MazevizError as error:
        return [Finding(Kind.CRASH, str(error))]
    with Sandbox(program, cancel) as sandbox:
        examiner = Examiner(sandbox, shortest)
        first = examiner.attempt(suite()[0]).ending
        if first.how is How.UNLOADABLE:
            return [Finding(Kind.CRASH, f"{first.message}.", first.line)]
        attempts = list(_attempts(examiner))
        findings = [_smallest(examiner, lead) for lead in _leads(examiner, attempts)]
    says_true = [run for run in attempts if run.ending.value == "True" and not run.fault]
    findings += [run.finding(Kind.WRONG_ANSWER, RETURN_THE_PATH) for run in says_true[:1]]
    return sorted(findings, key=lambda finding: list(Kind).index(finding.kind))


def _attempts(examiner: Examiner) -> Iterator[Attempt]:
    """The suite. After enough runaways, only its largest mazes have more to tell."""
    runaways = 0
    for maze in suite():
        if runaways < ENOUGH_RUNAWAYS or maze in suite()[-LARGEST:]:
            yield (attempt := examiner.attempt(maze))
            runaways += attempt.ending.how in RUNAWAYS
        if examiner.exhausted:
            return


def _leads(examiner: Examiner, attempts: list[Attempt]) -> list[Lead]:
    failures = [attempt for attempt in attempts if attempt.fault]
    failures.sort(key=lambda failure: _is_trivial(failure.maze))
    if not failures:
        slow = experiments.exponential(examiner)
        return [slow] if slow else []
    if swap := experiments.row_col_swap(examiner, failures):
        return [swap]
    symptoms = Symptoms(examiner, failures)

    def shows(kind: Kind, attempt: Attempt) -> Finding | None:
        finding = symptoms.cause(attempt) if attempt.fault else None
        return finding if finding and finding.kind is kind else None

    leads: dict[Kind, Lead] = {}
    for failure in failures:
        kind = symptoms.cause(failure).kind
        leads.setdefault(kind, (failure, partial(shows, kind)))
    if Kind.WRONG_ANSWER in leads and (
        missing := experiments.missing_direction(examiner, attempts)
    ):
        leads[Kind.MISSING_DIRECTION] = missing
    return [lead for kind, lead in leads.items() if not _EXPLAINED_BY.get(kind, set()) & set(leads)]


def _is_trivial(maze: Maze) -> bool:
    """A start that is the goal makes a last resort as an example: it invites a special case."""
    return maze.start in maze.goals


def _smallest(examiner: Examiner, lead: Lead) -> Finding:
    """Simplify the maze for as long as it shows the same mistake."""
    attempt, test = lead
    finding = test(attempt)
    assert finding and finding.maze
    candidates = simpler(finding.maze)
    while not examiner.exhausted and (maze := next(candidates, None)):
        if _is_trivial(maze) > _is_trivial(attempt.maze):
            continue
        if smaller := test(examiner.attempt(maze)):
            finding, candidates = smaller, simpler(maze)
    return finding
