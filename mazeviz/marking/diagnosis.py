"""From a submission to its mark and its findings."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mazeviz.errors import MazevizError
from mazeviz.marking import experiments, repair, symptoms
from mazeviz.marking.assignment import Assignment, MazeTask, Part
from mazeviz.marking.examiner import PATIENCE, SMALL_MAZE, Attempt, Clue, Examiner, Lead
from mazeviz.marking.findings import CaseResult, Finding, Kind, Report
from mazeviz.marking.maze_symptoms import MazeSymptoms
from mazeviz.marking.mazes import simpler
from mazeviz.marking.replay import finding_from
from mazeviz.marking.submission import Submission
from mazeviz.marking.suite import large_mazes, small_mazes
from mazeviz.tracing.journal import How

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


def mark(
    submission: Submission, assignment: Assignment, cancel: threading.Event | None = None
) -> Report:
    report = Report(submission.name, assignment.points)
    try:
        with Examiner(submission, assignment, cancel) as examiner:
            attempts = {part: [*_attempts(examiner, part)] for part in assignment.parts}
            examiner.patience = PATIENCE
            cases = [_result(part, runs) for part, runs in attempts.items()]
            everything = [run for runs in attempts.values() for run in runs]
            clues = [_smallest(lead) for lead in _leads(examiner, everything)]
            if assignment.recursive and (clue := _not_recursive(everything, cases)):
                clues.append(clue)
                why = "The assignment asks for recursion."
                cases = [replace(case, passed=False, score=0, message=why) for case in cases]
            findings: list[Finding] = [*map(finding_from, clues)]
    except MazevizError as error:  # ours or the machine's, never the student's
        return replace(report, error=str(error))
    except Exception as error:  # likewise, and it must not cost the rest of the class their marks
        return replace(report, error=f"mazeviz failed on {submission.name}: {error!r}.")
    findings.sort(key=lambda finding: list(Kind).index(finding.kind))
    return replace(report, cases=cases, findings=findings)


def _attempts(examiner: Examiner, part: Part) -> Iterator[Attempt]:
    """Mazes are all or nothing, so after a failure more are tried only to explain it."""
    if not isinstance(part, MazeTask):
        yield examiner.attempt(part)
        return
    failed = False
    examiner.patience = PATIENCE
    for maze in small_mazes(part):
        yield (attempt := examiner.attempt(part, maze))
        failed = failed or bool(attempt.fault)
        if attempt.ending.how in (How.INVALID, How.MISSING) or (failed and examiner.exhausted):
            return
    for maze in () if failed else (*large_mazes(part), *part.files):
        yield (attempt := examiner.attempt(part, maze))
        if attempt.fault:
            return


def _result(part: Part, attempts: list[Attempt]) -> CaseResult:
    fault = next((attempt.fault for attempt in attempts if attempt.fault), None)
    if fault:
        return CaseResult(part.name, False, 0, part.points, f"{fault.text}.")
    return CaseResult(part.name, True, part.points, part.points)


def _not_recursive(attempts: list[Attempt], cases: list[CaseResult]) -> Clue | None:
    """A recursive program that crashes early may still get a base case or two right."""
    passed = sum(case.passed for case in cases)
    if not passed or (2 * passed <= len(cases) and not all(run.finished for run in attempts)):
        return None
    small = [run for run in attempts if not run.maze or len(run.maze.terrain) <= SMALL_MAZE]
    small.sort(key=lambda run: run.ending.lines, reverse=True)
    if any(run.trace.recursion() for run in small):
        return None
    whole = [run for run in small if run.trace.ending and run.trace.ending.how is How.FINISHED]
    if not whole:  # it may recurse after the steps that were kept
        return None
    shown = whole[len(whole) // 2]  # neither a base case nor a long run
    trace = shown.trace
    outermost = [n for n in range(1, trace.calls + 1) if not trace.parents[n]]
    step = trace.entered[outermost[-1]] if outermost else 1
    function = trace.function(outermost[-1]) if outermost else None
    message = "The assignment asks for recursion, but in no case does a function call itself"
    place = (function.source, function.line) if function else None
    return Clue(Kind.NOT_RECURSIVE, message, shown, step, place)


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
    examiner.patience = max(examiner.patience, PATIENCE // 3)
    candidates = simpler(attempt.maze, task.square)
    while not examiner.exhausted and (maze := next(candidates, None)):
        if not task.misfit(maze) and (smaller := test(examiner.attempt(task, maze))):
            clue, candidates = smaller, simpler(maze, task.square)
    return clue
