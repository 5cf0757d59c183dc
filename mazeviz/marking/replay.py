"""From a clue to a finding that stands alone: the student's file, and a command to replay it."""

from dataclasses import replace
from string import Template

from mazeviz.marking.assignment import FixedCase
from mazeviz.marking.examiner import Attempt, Clue
from mazeviz.marking.findings import Finding
from mazeviz.marking.mazes import name_of
from mazeviz.tracing.maze.solver_file import player_step


def finding_from(clue: Clue) -> Finding:
    attempt, examiner = clue.attempt, clue.attempt.examiner
    source, line = clue.place or attempt.search.place(clue.step)
    file = None
    if line and source < len(attempt.trace.sources):
        staged = examiner.file_of(attempt.trace.sources[source].path)
        file = examiner.submission.spelled(staged)
    finding = Finding(clue.kind, f"{clue.message}.", file, line or None, hint=f"{clue.message}.")
    if not clue.step:  # it never ran
        return finding
    opens_at = attempt.search.place(clue.step)[1]
    if line and opens_at and opens_at != line and not examiner.assignment.built_in:
        shows = f"The replay opens where that shows, at line {opens_at}."
        finding = replace(finding, message=f"{finding.message} {shows}")
    words = "mazeviz", *_arguments(attempt, clue.step)
    return replace(finding, case=attempt.part.name, maze=attempt.maze, command=words)


def _arguments(attempt: Attempt, step: int) -> list[str]:
    examiner, part = attempt.examiner, attempt.part
    submission, call = examiner.submission, examiner.call(part)
    files = [_not_an_option(submission.spelled(source)) for source in submission.sources]
    if attempt.maze and examiner.assignment.built_in:
        step = player_step(attempt.maze, attempt.trace, step)
        return [name_of(attempt.maze), "--code", files[0], "--step", str(step)]
    words = ["trace", *files]
    if isinstance(part, FixedCase):
        lines = part.stdin.splitlines()
        for line in lines:
            words += [f"--input={line}"] if line.startswith("-") or not line else ["--input", line]
    elif attempt.maze and call:
        values = part.values(attempt.maze)
        call = Template(call).safe_substitute(
            values, grid=examiner.language.syntax.matrix(values["grid"])
        )
    if call:
        words += ["--call", call]
    if submission.encoding:
        words += ["--encoding", submission.encoding]
    return [*words, "--step", str(step)]


def _not_an_option(file: str) -> str:
    return f"./{file}" if file.startswith("-") else file
