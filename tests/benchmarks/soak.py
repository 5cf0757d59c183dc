"""Ten minutes of playing, restarting and changing mazes. It runs only when named."""

import time

import psutil

from tests.benchmarks.measure import row, table
from tests.benchmarks.screen import SIZE, frame_times
from tests.terminal import app

ROUND = (
    "a",
    " ",
    "r",
    "h",
    "h",
    "s",
    "\x1b[B",
    "\r",
    " ",
    "?",
    "?",
    "?",
    "\x1b[F",
    "m",
    "\r",
    "\x1b",
    "c",
)


def run():
    table("Memory over ten minutes", "Minute", "Resident")
    with app("--speed", 4000, "--max-steps", 200_000, size=SIZE) as terminal:
        terminal.expect("step 0 of")
        for minute in range(1, 11):
            deadline = time.monotonic() + 60
            while time.monotonic() < deadline:
                for key in ROUND:
                    terminal.send(key)
                    frame_times(terminal, 0.25)
            row(minute, f"{psutil.Process(terminal.process.pid).memory_info().rss / 1e6:.0f} MB")
