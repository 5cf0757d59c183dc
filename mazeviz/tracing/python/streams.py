"""A traced program's standard streams. What passes through them goes in the journal."""

import io
import os
import sys
import tempfile
from contextlib import suppress
from typing import Any, BinaryIO

from mazeviz.tracing import journal
from mazeviz.tracing.python.writer import Writer


class Streams:
    """Files stand behind the descriptors, for a program that uses `open(0)` or `os.write(1, …)`."""

    def __init__(self, writer: Writer, stdin: str | None, answers: BinaryIO) -> None:
        self._writer = writer
        self._answers = answers if stdin is None else None
        self._given = io.BytesIO((stdin or "").encode(errors="replace"))
        for descriptor, content in enumerate([self._given.getvalue(), b""]):
            with tempfile.TemporaryFile() as file:
                file.write(content)
                file.seek(0)
                os.dup2(file.fileno(), descriptor)
        self._streams = {"stdin": io.TextIOWrapper(io.BufferedReader(_Raw(self, 0)), "utf-8")}
        for descriptor, name in (1, "stdout"), (2, "stderr"):
            raw: Any = _Raw(self, descriptor)
            self._streams[name] = io.TextIOWrapper(raw, "utf-8", newline="\n", write_through=True)
        for name, stream in self._streams.items():
            vars(sys).update({name: stream, f"__{name}__": stream})

    def read(self, most: int) -> bytes:
        line = self._given.readline(most)
        if not line and self._answers:
            self._writer.send(journal.ASK)
            (length,) = journal.LENGTH.unpack(self._answers.read(journal.LENGTH.size))
            self._given = io.BytesIO(self._answers.read(length))
            line = self._given.readline(most)
            self._answers = self._answers if line else None
        if line:
            self._writer.print(journal.TYPED, line)
        return line

    def write(self, descriptor: int, text: bytes) -> None:
        self._collect()
        if text:
            self._writer.print(journal.STDOUT if descriptor == 1 else journal.STDERR, text)

    def _collect(self) -> None:
        with suppress(OSError):
            if written := os.lseek(1, 0, os.SEEK_CUR):
                os.lseek(1, 0, os.SEEK_SET)
                self._writer.print(journal.STDOUT, os.read(1, written))
                os.lseek(1, 0, os.SEEK_SET)

    def finish(self) -> None:
        for stream in sys.stdout, sys.stderr, self._streams["stdout"]:
            with suppress(Exception):  # it may be anything that the program has put there
                stream.flush()
        self._collect()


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
