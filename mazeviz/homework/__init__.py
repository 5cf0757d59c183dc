"""Running, tracing and diagnosing a student's solver."""

from pathlib import Path

from mazeviz.homework.mazes import check_maze
from mazeviz.homework.tracing import is_generator, trace

__all__ = ["bugs", "check_maze", "is_generator", "template", "trace"]

_SAMPLES = Path(__file__).parent / "samples"


def bugs() -> dict[str, Path]:
    """The broken solvers for "spot the bug". Their names give nothing away."""
    return {path.name: path for path in sorted(_SAMPLES.glob("bug-*"))}


def template() -> str:
    return (_SAMPLES / "template").read_text(encoding="utf-8")
