"""From a submission's runs to its findings."""

from functools import partial

from mazeviz.marking import experiments, repair, symptoms
from mazeviz.marking.assignment import MazeTask
from mazeviz.marking.examiner import EXPLAINING, Attempt, Clue, Examiner, Lead
from mazeviz.marking.findings import Finding, Kind
from mazeviz.marking.maze_symptoms import MazeSymptoms
from mazeviz.marking.mazes import simpler
from mazeviz.marking.replay import finding_from
from mazeviz.marking.suite import small_mazes

MOST_STUDIED = 16  # failures

_PLAIN = {Kind.CRASH, Kind.TIMEOUT, Kind.WRONG_ANSWER}
_BEYOND_DOUBT = {Kind.NEGATIVE_INDEX, Kind.SHARED_LIST, Kind.EARLY_RETURN, Kind.RESULT_IGNORED}
# A finding is left out when one of these, which can bring it about, is found.
_EXPLAINED_BY = {
    Kind.START_UNMARKED: {Kind.NO_VISITED_MARK, Kind.TIMEOUT},
    Kind.RESULT_IGNORED: {Kind.EARLY_RETURN, Kind.SHARED_LIST},
    Kind.MISSING_DIRECTION: {Kind.EARLY_RETURN, Kind.RESULT_IGNORED},
    Kind.CRASH: {Kind.NO_VISITED_MARK, Kind.NO_BASE_CASE, Kind.NEGATIVE_INDEX},
    Kind.TIMEOUT: {Kind.NO_VISITED_MARK, Kind.NEGATIVE_INDEX},
    Kind.WRONG_ANSWER: set(Kind) - _PLAIN - {Kind.MISSING_FUNCTION},
}


def diagnose(examiner: Examiner, attempts: list[Attempt]) -> list[Finding]:
    findings = [finding_from(_smallest(lead)) for lead in _leads(examiner, attempts)]
    return sorted(findings, key=lambda finding: list(Kind).index(finding.kind))


def _leads(examiner: Examiner, attempts: list[Attempt]) -> list[Lead]:
    task = examiner.assignment.mazes
    failures = sorted((run for run in attempts if run.fault), key=_is_trivial)
    if not failures:
        return [slow] if task and (slow := experiments.exponential(examiner, task)) else []
    on_mazes = [run for run in failures if run.maze]
    on_small = [run for run in on_mazes if task and run.maze in small_mazes(task)]
    studied = _spread([run for run in failures if not run.maze]) + _spread(on_mazes)
    of_mazes = MazeSymptoms(task, on_mazes) if task else None

    def cause(attempt: Attempt) -> Clue:
        maze = attempt.maze
        return (
            (of_mazes.of_the_walk(attempt, maze) if of_mazes and maze else None)
            or symptoms.endless_recursion(attempt)
            or symptoms.shared_list(attempt)
            or symptoms.early_return(attempt, studied[-3:])
            or symptoms.result_ignored(attempt)
            or (of_mazes.of_the_answer(attempt, maze) if of_mazes and maze else None)
            or symptoms.plain_failure(attempt)
        )

    def shows(kind: Kind, attempt: Attempt) -> Clue | None:
        clue = cause(attempt) if attempt.fault else None
        return clue if clue and clue.kind is kind else None

    if task and on_small and (swap := experiments.row_col_swap(examiner, task, on_small)):
        return [swap]
    leads: dict[Kind, Lead] = {}
    for failure in studied:
        if not (leads and examiner.exhausted):
            kind = cause(failure).kind
            leads.setdefault(kind, (failure, partial(shows, kind)))
    if not _BEYOND_DOUBT & set(leads) and on_small == on_mazes:
        if undo := repair.no_undo(examiner, attempts, failures):
            return [undo]
    if task and on_small and (missing := experiments.missing_direction(task, attempts)):
        leads[Kind.MISSING_DIRECTION] = missing
    return [lead for kind, lead in leads.items() if not _EXPLAINED_BY.get(kind, set()) & set(leads)]


def _spread(failures: list[Attempt]) -> list[Attempt]:
    """The first few, and some from among the rest."""
    half = MOST_STUDIED // 2
    return failures[:half] + failures[half :: len(failures) // half + 1]


def _is_trivial(attempt: Attempt) -> bool:
    """A start that is the goal makes a last resort as an example: it invites a special case."""
    return bool(attempt.maze and attempt.maze.start in attempt.maze.goals)


def _smallest(lead: Lead) -> Clue:
    """Simplify the maze for as long as it shows the same mistake."""
    attempt, test = lead
    clue, examiner, task = test(attempt), attempt.examiner, attempt.part
    assert clue
    if not (attempt.maze and isinstance(task, MazeTask)) or not clue.step:
        return clue
    examiner.budget = max(examiner.budget, EXPLAINING // 3)
    candidates = simpler(attempt.maze, task.square)
    while not examiner.exhausted and (maze := next(candidates, None)):
        if not task.misfit(maze) and (smaller := test(examiner.attempt(task, maze))):
            clue, candidates = smaller, simpler(maze, task.square)
    return clue
