"""A class's findings as a table, JSON or CSV."""

import csv
import io
import json
import shlex
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mazeviz.homework.findings import Finding, passes
from mazeviz.homework.mazes import name_of, picture_of
from mazeviz.problems.maze import formats
from mazeviz.text import count, printable

WIDEST = 100  # columns of prose


class Report(NamedTuple):
    file: str  # as the user typed it
    findings: list[Finding]

    @property
    def passed(self) -> bool:
        return passes(self.findings)

    def command(self, finding: Finding) -> str | None:
        """What opens the player at the finding's first bad step."""
        if not finding.maze:
            return None
        file = f"./{self.file}" if self.file.startswith("-") else self.file
        words = ["mazeviz", name_of(finding.maze), "--code", file, "--step", str(finding.step)]
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def as_table(reports: list[Report]) -> str:
    """Each finding in full, and then a row for each file, so that the overview stays on screen."""
    details = [line for report in reports for line in _details(report)]
    kinds = [", ".join(finding.kind for finding in report.findings) for report in reports]
    width = max(len("finding"), *map(len, kinds))
    rows = [
        f"{'pass' if report.passed else 'FAIL':<8}{found or '-':<{width}}  {report.file}"
        for report, found in zip(reports, kinds, strict=True)
    ]
    total = f"{sum(report.passed for report in reports)} of {count(len(reports), 'file')} passed."
    lines = [*details, f"{'result':<8}{'finding':<{width}}  file", *rows, "", total]
    return "".join(f"{printable(line)}\n" for line in lines)


def _details(report: Report) -> Iterator[str]:
    width = min(max(shutil.get_terminal_size().columns, 40), WIDEST)
    for finding in report.findings:
        place = f", line {finding.line}" if finding.line else ""
        yield f"{report.file}{place}: {finding.kind}"
        yield from (f"  {line}" for line in textwrap.wrap(printable(finding.message), width - 3))
        if finding.maze:
            yield from ["", *(f"    {row}" for row in picture_of(finding.maze).split()), ""]
            if finding.maze.start in finding.maze.goals:
                yield "  B is both the start and the goal."
            yield f"  {report.command(finding)}"
        yield ""


def as_json(reports: list[Report]) -> str:
    entries = [
        {
            "file": report.file,
            "passed": report.passed,
            "findings": [
                {
                    "kind": finding.kind,
                    "line": finding.line,
                    "message": printable(finding.message),
                    "maze": finding.maze and formats.dumps(finding.maze),
                    "command": report.command(finding),
                }
                for finding in report.findings
            ],
        }
        for report in reports
    ]
    return json.dumps(entries, indent=2) + "\n"


def as_csv(reports: list[Report]) -> str:
    """A row for each file, with its root cause."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    table.writerow(["file", "passed", "kind", "line", "message", "command", "other_kinds"])
    for report in reports:
        cause: list[object] = [None] * 5
        if report.findings:
            root, *others = report.findings
            other_kinds = " ".join(finding.kind for finding in others)
            cause = [root.kind, root.line, root.message, report.command(root), other_kinds]
        table.writerow(map(_inert, [report.file, str(report.passed).lower(), *cause]))
    return text.getvalue()


def _inert(value: object) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    text = printable(str(value or ""))
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text


WRITERS: dict[str, Callable[[list[Report]], str]] = {
    "table": as_table,
    "json": as_json,
    "csv": as_csv,
}
