"""Sending one run's journal to mazeviz."""

import json
import os
import struct
import sys
import threading
from typing import Any, BinaryIO

from mazeviz.tracing import journal
from mazeviz.tracing.journal import TEXTS, Ending, chunk

MOST_REMEMBERED = 100_000  # texts. One that was forgotten is just sent again.
_POSITIVE_BYTES = bytes(range(128))
_lock = threading.RLock()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_lock._at_fork_reinit)  # type: ignore[attr-defined]


class Writer:
    """Add each record to `words` in one go, as another thread may flush them at any time."""

    def __init__(self, pipe: BinaryIO, recording: bool) -> None:
        self.words: list[int] = []
        self.lines = 0  # sent or counted so far
        self.muted = False
        self._pipe = pipe
        self._process = os.getpid()
        self._kept = self.words if recording else []  # what is really sent
        self._texts: list[bytearray] = []
        self._next_text = TEXTS
        self._known: dict[str, int] = {}

    @property
    def is_forked(self) -> bool:
        """A forked copy of the program must not write in our name."""
        return os.getpid() != self._process

    def text(self, text: str) -> int:
        word = self._known.get(text)
        if word is None:
            if len(self._known) > MOST_REMEMBERED:
                self._known.clear()
            word = self._known[text] = self._new_text(text.encode(errors="replace"))
        return word

    def _new_text(self, text: bytes) -> int:
        with _lock:
            self._texts.append(bytearray(text))
            self._next_text += 1
            return self._next_text - 1

    def keep(self, *record: int) -> None:
        """Add a record that is sent even when the steps are not."""
        self._kept += record

    def print(self, stream: int, text: bytes) -> None:
        """The many writes of one `print` make one record."""
        head = journal.head(journal.PRINT, stream)
        with _lock:
            if self._texts and self._kept[-2:] == [head, self._next_text - 1]:
                self._texts[-1] += text
            else:
                self.keep(head, self._new_text(text))
            if len(self._texts[-1]) > 2**16:
                self.flush()

    def flush(self) -> None:
        with _lock:
            words = sent = _taken(self.words)
            if self._kept is not self.words:
                last_line = next((word for word in reversed(words) if word < 0), None)
                sent = _taken(self._kept) + ([last_line] if last_line else [])
            texts, self._texts = self._texts, []
            packed = _packed(words)
            if not (self.muted or self.is_forked):
                self.lines += len(packed[3::4].translate(None, _POSITIVE_BYTES))
                chunks = [chunk(journal.TEXT, bytes(text)) for text in texts]
                if sent:
                    chunks.append(chunk(journal.WORDS, packed if sent is words else _packed(sent)))
                self._pipe.write(b"".join(chunks))
                self._pipe.flush()

    def send(self, tag: bytes, content: Any = None) -> None:
        with _lock:
            self.flush()
            self._pipe.write(chunk(tag, b"" if content is None else json.dumps(content).encode()))
            self._pipe.flush()

    def end(self, ending: Ending) -> None:
        with _lock:
            self.flush()
            self.muted = True
            self.send(journal.END, ending._replace(lines=self.lines)._asdict())


def _taken(words: list[int]) -> list[int]:
    taken = words.copy()
    del words[: len(taken)]
    return taken


def _packed(words: list[int]) -> bytes:
    return struct.Struct(f"<{len(words)}i").pack(*words)
