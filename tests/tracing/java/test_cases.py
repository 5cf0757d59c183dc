"""The Java programs with known answers."""

import csv
import json

import pytest

from mazeviz.tracing.java import jdk
from mazeviz.tracing.journal import How
from tests.helpers import CASES, needs_cases
from tests.tracing.java_helpers import needs_jdk
from tests.tracing.show.test_pictures import assert_agreement, played

pytestmark = [needs_jdk, needs_cases]
FOLDER = CASES / "programs"


def rows():
    if not FOLDER.is_dir():
        return []
    table = (FOLDER / "programs.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [pytest.param(row, id=row["files"]) for row in rows if ".java" in row["files"]]


@pytest.mark.parametrize("row", rows())
def test_program(row):
    call = row["call"] or None
    files = tuple(FOLDER / name for name in row["files"].split())
    if jdk.find().version < 17 and "record Cell" in files[0].read_text(encoding="utf-8"):
        pytest.skip("records are newer than this JDK")
    stdin = (FOLDER / row["stdin"]).read_text() if row["stdin"] else ""
    timeline = played(*files, call=call, stdin=stdin)
    assert_agreement(timeline)
    if row["files"] == "textbook-1.java":
        assert (len(timeline.history.solutions), len(timeline) <= 400) == (1, True)
    trace = timeline.search.trace
    found = trace.recursion()
    assert trace.ending.how is (How.FINISHED if row["status"] == "finished" else How.TOO_DEEP)
    assert found.function.name == row["function"]
    if row["calls"]:
        assert (found.calls, found.depth) == (int(row["calls"]), int(row["depth"]))
    if row["output"]:
        assert trace.output == (FOLDER / row["output"]).read_text(encoding="utf-8")
    if row["returned"]:
        assert trace.ending.value == json.loads(row["returned"])
