"""A program in a real pseudo-terminal, for tests and benchmarks."""

import os
import select
import struct
import subprocess
import sys
import time

from tests.helpers import ROOT

# The child makes the terminal its own, so that closing it sends a hangup, and becomes the program.
ADOPT = (
    "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
    "os.execvp(sys.argv[1], sys.argv[1:])"
)


class Terminal:
    def __init__(self, *command, size=(80, 24), env=None, cwd=None):
        import fcntl
        import termios

        self.master, self.slave = os.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.first_modes = self.modes
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", ADOPT, *map(str, command)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            env=inherited | usual | {"PYTHONPATH": str(ROOT)} | (env or {}),
            cwd=cwd,
            start_new_session=True,
        )
        self.output = bytearray()

    @property
    def modes(self):
        import termios

        return termios.tcgetattr(self.slave)

    def read(self, timeout):
        ready = select.select([self.master], [], [], timeout)[0]
        return os.read(self.master, 1 << 20) if ready else b""

    def send(self, keys):
        os.write(self.master, keys.encode())

    def expect(self, text, patience=60):
        """Read until the text has been written since the last call."""
        begin, deadline = len(self.output), time.monotonic() + patience
        while self.output.find(text.encode(), begin) < 0:
            assert time.monotonic() < deadline, f"no {text!r} in {bytes(self.output[-2000:])}"
            self.output += self.read(0.05)

    def finish(self):
        """Read to the end, and give the exit status."""
        deadline = time.monotonic() + 60
        while (chunk := self.read(0.05)) or self.process.poll() is None:
            assert time.monotonic() < deadline, "it did not exit"
            self.output += chunk
        return self.process.returncode

    def hang_up(self):
        os.close(self.master)
        self.master = os.open(os.devnull, os.O_RDONLY)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)


def app(*args, **options):
    return Terminal(sys.executable, "-m", "mazeviz", *args, **options)
