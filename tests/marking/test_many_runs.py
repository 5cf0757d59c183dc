"""A worker keeps nothing of its earlier runs, or each would be slower than the last."""

from mazeviz.tracing.request import Case, Detail, Program
from mazeviz.tracing.sandbox import Sandbox


def test_a_python_worker_does_not_grow(tmp_path):
    path, call = tmp_path / "a.py", "len(gc.get_objects())"
    path.write_text("import gc")
    with Sandbox(Program((path,))) as sandbox:
        sizes = [sandbox.run(Case(call, detail=Detail.RESULT)).ending.value for _ in range(30)]
    assert sizes[-1] < sizes[9] + 20
