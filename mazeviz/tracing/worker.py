"""A worker process as mazeviz sees it: bytes in, chunks of journal out, and what it has used."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from importlib.util import find_spec
from pathlib import Path
from queue import Empty, Queue, SimpleQueue
from tempfile import TemporaryFile

from mazeviz.tracing.forks import Fork
from mazeviz.tracing.journal import HEADER
from mazeviz.tracing.request import Launch, TracerError

BLOCK = 2**15  # bytes
MOST_BLOCKS = 64  # unread, before the worker has to wait
LONGEST_END = 2  # seconds
_KEEPER = Path(__file__).with_name("keeper.py")
_INHERITED = (
    *("PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "DISPLAY", "XAUTHORITY"),
    *("SYSTEMROOT", "APPDATA", "USERPROFILE"),  # on Windows
)


class Worker:
    def __init__(self, launch: Launch, scratch: Path, bare: bool) -> None:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment |= dict.fromkeys(["TMPDIR", "TEMP"], str(scratch))
        environment = {**(environment if bare else os.environ), **launch.environment}
        keeper = [sys.executable, "-I", "-S", str(_KEEPER), _psutil_folder(), str(os.getpid())]
        self.last_words = ""  # on its standard error, once it is closed
        try:
            self._errors = TemporaryFile()
            self._keeper: subprocess.Popen[bytes] | Fork
            if launch.ready and launch.box:
                self._keeper = Fork(keeper, launch, environment, scratch, self._errors.fileno())
            else:
                self._keeper = subprocess.Popen(
                    [*keeper, str(scratch), *launch.command],
                    env=environment,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._errors,
                    cwd=launch.folder,
                    start_new_session=True,  # Ctrl+C must not end it before it has tidied up
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
        except OSError as error:
            raise TracerError(f"mazeviz cannot start a process: {error.strerror}.") from None
        self.ended = False
        self._unread = bytearray()
        self._blocks: Queue[bytes] = Queue(MOST_BLOCKS)
        self._messages: SimpleQueue[bytes] = SimpleQueue()
        for task in self._listen, self._speak:
            threading.Thread(target=task, daemon=True).start()

    def _listen(self) -> None:
        assert self._keeper.stdout
        with self._keeper.stdout as pipe:
            while (block := os.read(pipe.fileno(), BLOCK)) and not self.ended:
                self._blocks.put(block)
        self._blocks.put(b"")

    def _speak(self) -> None:
        assert self._keeper.stdin
        with suppress(OSError), self._keeper.stdin as pipe:  # a dead worker shows in `receive`
            while message := self._messages.get():
                pipe.write(message)
                pipe.flush()

    def send(self, message: bytes) -> None:
        self._messages.put(message)

    def receive(self, seconds: float) -> Iterator[tuple[bytes, bytes]]:
        """The chunks that the next block completes, if one comes in time."""
        with suppress(Empty):
            block = self._blocks.get(timeout=seconds)
            self._unread += block
            self.ended = not block
        while len(self._unread) >= HEADER.size:
            tag, length = HEADER.unpack_from(self._unread)
            end = HEADER.size + length
            if len(self._unread) < end:
                break
            content = bytes(self._unread[HEADER.size : end])
            del self._unread[:end]
            yield tag, content

    @property
    def quiet(self) -> bool:
        return self._blocks.empty()

    def usage(self) -> tuple[float, int]:
        """Seconds of processor time and bytes of memory, with all that it has started."""
        import psutil

        seconds, memory = 0.0, len(self._unread)
        with suppress(psutil.Error):
            for process in psutil.Process(self._keeper.pid).children(recursive=True):
                seconds += sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
        return seconds, memory

    def close(self) -> None:
        if self._errors.closed:
            return
        self.ended = True
        with _awaiting_family(self._keeper.pid) if sys.platform == "win32" else nullcontext():
            self._keeper.terminate()
            self._keeper.wait()
        with self._errors as errors:
            errors.seek(0)
            lines = errors.read(BLOCK).decode(errors="replace").strip().splitlines()
        self.last_words = lines[-1][:300] if lines else "it gave no reason"
        self._messages.put(b"")
        with suppress(Empty):
            while True:
                self._blocks.get_nowait()


def _psutil_folder() -> str:
    spec = find_spec("psutil")
    assert spec and spec.origin
    return str(Path(spec.origin).parents[1])


@contextmanager
def _awaiting_family(keeper: int) -> Iterator[None]:
    """Windows ends them just after their keeper, and until then their folders cannot be deleted."""
    import psutil

    family = []
    with suppress(psutil.Error):
        family = psutil.Process(keeper).children(recursive=True)
    yield
    psutil.wait_procs(family, timeout=LONGEST_END)
