"""Marking a class's programs, and saying what is wrong with each.

download ─► files ─► submission ─► examiner runs each case in a box ─► answers judges it ─► marks
                                   a failure ─► findings ─► report, or a student's feedback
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
    """Sample assignments, starter files and scripts. The last suffix keeps linters off them."""
    return {path.name.removesuffix(".txt"): path for path in sorted(SAMPLES.glob("*.*"))}
