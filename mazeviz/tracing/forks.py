"""Boxed workers that start in a few milliseconds, as forks of one process that is ready.

Marking a class would otherwise spend most of its time in starting Python. No program ever runs in
the ready process. Each fork of it is a keeper, which forks a worker, which enters its box. This is
only for where there is a wall, as there no process can leave the worker's group.
"""

import ctypes
import gc
import json
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from mazeviz.tracing import confine
from mazeviz.tracing.request import Launch

_ready: dict[str, tuple["subprocess.Popen[bytes]", socket.socket]] = {}
_lock = threading.Lock()


class Fork:
    """A keeper, as mazeviz sees it. It is used like a `subprocess.Popen`."""

    pid: int
    stdin: BinaryIO
    stdout: BinaryIO
    _line: socket.socket  # to the keeper

    def __init__(
        self,
        keeper: Sequence[str],
        launch: Launch,
        environment: Mapping[str, str],
        scratch: Path,
        errors: int,
    ) -> None:
        if sys.platform != "linux":
            raise OSError
        request = launch.command[-1], launch.box, str(launch.folder), str(scratch)
        (their_input, our_input), (our_output, their_output) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(our_input, "wb"), os.fdopen(our_output, "rb")
        self._line, their_line = socket.socketpair()
        theirs = their_input, their_output, os.dup(errors), their_line.detach()
        try:
            requests = _requests([*keeper, "", *launch.ready], environment)
            socket.send_fds(requests, [json.dumps(request).encode()], theirs)
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        if not (number := self._line.recv(20)):
            raise OSError(0, "the process that it is forked from has ended")
        self.pid = int(number)

    def terminate(self) -> None:
        with suppress(OSError):
            self._line.send(b"end")

    def wait(self) -> None:
        with suppress(OSError), self._line:
            self._line.recv(1)


def _requests(command: list[str], environment: Mapping[str, str]) -> socket.socket:
    """The way to a ready process, which is started if there is none."""
    shared = {name: value for name, value in environment.items() if name not in ("TMPDIR", "TEMP")}
    with _lock:
        if (key := repr((command, shared))) not in _ready or _ready[key][0].poll() is not None:
            ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                nowhere = subprocess.DEVNULL
                process = subprocess.Popen(
                    command,
                    stdin=theirs.fileno(),
                    stdout=nowhere,
                    stderr=nowhere,
                    env=shared,
                    start_new_session=True,
                )
            _ready[key] = process, ours
        return _ready[key][1]


def end_all() -> None:
    with _lock:
        while _ready:
            process, requests = _ready.popitem()[1]
            requests.close()
            process.terminate()
            process.wait()


def serve() -> str:
    """Be the ready process. This returns only in a worker, in its box, and gives its argument."""
    if sys.platform != "linux":
        raise OSError
    requests = socket.socket(fileno=os.dup(0))
    gc.freeze()
    while True:
        request, descriptors, *_ = socket.recv_fds(requests, 2**18, 4)
        if not request:
            sys.exit()
        if not os.fork():
            break
        for descriptor in descriptors:
            os.close(descriptor)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:  # keepers that have ended
                pass
    requests.close()
    argument, box, folder, scratch = json.loads(request)
    *streams, line = descriptors
    for standard, descriptor in enumerate(streams):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER: orphans become ours
    if worker := os.fork():
        try:
            _keep(worker, line, scratch)
        finally:
            os._exit(0)
    os.close(line)
    os.setsid()
    os.chdir(folder)
    os.environ.update(TMPDIR=scratch, TEMP=scratch)
    confine.enter(box)
    return str(argument)


def _keep(worker: int, line: int, scratch: str) -> None:
    """Once the worker ends, or mazeviz asks or has gone, end all that the worker started."""
    if sys.platform != "linux":
        raise OSError
    has_gone, (ended, ending) = True, os.pipe()

    def await_worker() -> None:  # conda's Python has no `os.pidfd_open`
        with suppress(ChildProcessError):
            os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
        os.close(ending)

    threading.Thread(target=await_worker, daemon=True).start()
    with suppress(OSError):
        os.write(line, b"%d" % os.getpid())
        woken = select.select([line, ended], [], [])[0]
        has_gone = line in woken and not os.read(line, 3)
    os.kill(worker, signal.SIGKILL)  # it may not have its own group yet
    with suppress(OSError):
        os.killpg(worker, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            os.wait()
    if has_gone:
        shutil.rmtree(scratch, ignore_errors=True)
