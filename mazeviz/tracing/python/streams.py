"""A traced program's standard streams. What passes through them goes in the journal."""

import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from mazeviz.tracing import journal
from mazeviz.tracing.python.writer import Writer


class Streams:
    """Files stand behind the descriptors, for `open(0)`, `os.write(1, …)` and child processes."""

    def __init__(self, writer: Writer, stdin: str | None, answers: BinaryIO, scratch: Path) -> None:
        self._writer = writer
        self._answers = answers if stdin is None else None
        self._given = io.BytesIO((stdin or "").encode(errors="replace"))
        files = [scratch / f"mazeviz-stream-{descriptor}" for descriptor in range(3)]
        for descriptor, content in enumerate([self._given.getvalue(), b"", b""]):
            files[descriptor].write_bytes(content)
            with io.FileIO(files[descriptor], "a" if descriptor else "r") as file:
                os.dup2(file.fileno(), descriptor)
        self._written = {journal.STDOUT: io.FileIO(files[1]), journal.STDERR: io.FileIO(files[2])}
        self._streams = {"stdin": io.TextIOWrapper(io.BufferedReader(_Raw(self, 0)), "utf-8")}
        for descriptor, name in (1, "stdout"), (2, "stderr"):
            raw: Any = _Raw(self, descriptor)
            self._streams[name] = io.TextIOWrapper(raw, "utf-8", newline="\n", write_through=True)
        for name, stream in self._streams.items():
            vars(sys).update({name: stream, f"__{name}__": stream})

    def read(self, most: int) -> bytes:
        line = self._given.readline(most)
        if not line and self._answers:
            self.collect()
            self._writer.send(journal.ASK)
            (length,) = journal.LENGTH.unpack(self._answers.read(journal.LENGTH.size))
            self._given = io.BytesIO(self._answers.read(length))
            line = self._given.readline(most)
            self._answers = self._answers if line else None
        if line:
            self._writer.print(journal.TYPED, line)
        return line

    def write(self, descriptor: int, text: bytes) -> None:
        if self._writer.is_forked:
            os.write(descriptor, text)
        elif text:
            self.collect()
            self._writer.print(journal.STDOUT if descriptor == 1 else journal.STDERR, text)

    def collect(self) -> None:
        """Take in what has been written to the descriptors."""
        for stream, file in self._written.items() if not self._writer.is_forked else ():
            with suppress(OSError):
                while text := file.read(2**13):
                    self._writer.print(stream, text)

    def finish(self) -> None:
        for stream in sys.stdout, sys.stderr, self._streams["stdout"]:
            with suppress(Exception):  # it may be anything that the program has put there
                stream.flush()
        self.collect()
        self._streams.clear()  # a cycle that holds files would outlast every later run


class _Raw(io.RawIOBase):
    def __init__(self, streams: Streams, descriptor: int) -> None:
        self._streams, self._descriptor = streams, descriptor
        self.name = ["<stdin>", "<stdout>", "<stderr>"][descriptor]

    def fileno(self) -> int:
        return self._descriptor

    def readable(self) -> bool:
        return self._descriptor == 0

    def writable(self) -> bool:
        return self._descriptor != 0

    def readinto(self, buffer: Any) -> int:
        line = self._streams.read(len(buffer))
        buffer[: len(line)] = line
        return len(line)

    def write(self, text: Any) -> int:
        self._streams.write(self._descriptor, bytes(text))
        return len(text)
