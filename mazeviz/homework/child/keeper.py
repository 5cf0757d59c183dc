"""Stands between mazeviz and the worker, so that nothing outlives mazeviz.

However mazeviz ends, our standard input closes. No student's code runs here, so we are always
free to notice that, end the worker with all that it started, and delete the scratch folder.

Usage: keeper.py SCRATCH COMMAND...
"""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path


def keep(scratch: Path, command: list[str]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    worker = subprocess.Popen(
        command, stdin=subprocess.PIPE, cwd=scratch / "work", start_new_session=True
    )
    try:
        assert worker.stdin
        os.close(sys.stdout.fileno())  # now mazeviz sees the pipe close if the worker dies
        for job in sys.stdin.buffer:
            with suppress(OSError):
                worker.stdin.write(job)
                worker.stdin.flush()
    finally:
        _end_family(worker.pid)
        worker.kill()
        worker.wait()
        shutil.rmtree(scratch, ignore_errors=True)


def _end_family(pid: int) -> None:
    with suppress(OSError, AttributeError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        else:
            os.killpg(pid, signal.SIGKILL)


if __name__ == "__main__":
    keep(Path(sys.argv[1]), sys.argv[2:])
