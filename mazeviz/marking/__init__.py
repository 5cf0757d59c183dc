"""Marking a class's programs, and saying what is wrong with each.

assignment ─► examiner runs each case ─► answers judges it ─► a mark
              a failure's trace ─► symptoms, experiments ─► findings ─► report
"""

import os
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"


def bugs() -> dict[str, Path]:
    """The broken solvers for "spot the bug". Their names give nothing away."""
    return {path.name: path for path in sorted(SAMPLES.glob("bug-*"))}


def locate(name: str) -> Path:
    """A file, or else one of those solvers."""
    return Path(name) if os.path.lexists(name) else bugs().get(name, Path(name))


def templates() -> dict[str, Path]:
    """Sample assignments and starter files. The last suffix keeps linters off the unfinished."""
    return {path.name.removesuffix(".txt"): path for path in sorted(SAMPLES.glob("*.*"))}
