"""Stopwatches, and tables in Markdown."""

import gc
import os
import subprocess
import sys
import time

from tests.helpers import ROOT

# Linux starts a child's peak memory at its parent's, so a small process stands in between.
STOPWATCH = """
import os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - began, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


def seconds(job, repeats=3):
    """The best of a few runs."""
    times = []
    for _ in range(repeats):
        gc.collect()
        began = time.perf_counter()
        kept = job()
        times.append(time.perf_counter() - began)
        del kept
    return min(times)


def process(*args, repeats=1):
    """The seconds and the peak megabytes of `python ARGS`, at its best."""
    command = [sys.executable, "-S", "-c", STOPWATCH, sys.executable, *map(str, args)]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    runs = [subprocess.check_output(command, env=env).split() for _ in range(repeats)]
    assert all(int(status) in (0, 1, 3) for *_, status in runs), f"{args} failed"
    return min((float(taken), float(peak)) for taken, peak, _ in runs)


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def table(title, *headings):
    print(f"\n### {title}\n")
    row(*headings)
    row(*["---"] * len(headings))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
