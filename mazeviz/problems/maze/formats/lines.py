"""Bytes to tidy text, and text to lines that know where they came from."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

import webencodings

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.maze import MAX_SIDE

HEAD = 16_384  # how much of a file is looked at to tell its kind
MAX_LINES = 100_000  # a full-size maze with room for blank lines and headers
MAX_LINE_LENGTH = 32 * MAX_SIDE  # numpy spends 25 characters on a cell
LIMIT = f"A maze has at most {MAX_SIDE} rows and {MAX_SIDE} columns."

LOOKALIKES = {
    **dict.fromkeys("\xa0\u2007\u202f\u3000", " "),
    **dict.fromkeys("\x85\u2028\u2029\f", "\n"),
    **dict.fromkeys("\ufeff\u200b\ufe0f\x1a", ""),  # invisible marks, and DOS's end of file
}


class Line(NamedTuple):
    """A stretch of a file's text."""

    text: str
    source: str  # the whole text
    offset: int

    def place(self, index: int = 0) -> str:
        return place(self.source, self.offset + index)

    def error(self, problem: str, index: int = 0) -> MazevizError:
        return error_at(self.source, self.offset + index, problem)

    def part(self, start: int, stop: int | None = None) -> "Line":
        return Line(self.text[start:stop], self.source, self.offset + start)

    def strip(self, padding: str | None = None) -> "Line":
        start = len(self.text) - len(self.text.lstrip(padding))
        return self.part(start, len(self.text.rstrip(padding)))


def place(source: str, offset: int) -> str:
    """Where an editor would show this character, counting from 1."""
    line, column = source.count("\n", 0, offset) + 1, offset - source.rfind("\n", 0, offset)
    return f"line {line}, column {column}"


def error_at(source: str, offset: int, problem: str) -> MazevizError:
    return MazevizError(f"{place(source, offset)}: {problem}")


def decode(data: bytes | str) -> str:
    """The text, with one kind of line end and one kind of space."""
    if "\0" in _as_text(data[:HEAD]):
        raise MazevizError(
            "this is a binary file. Save the maze as UTF-8 text, CSV, JSON or a PNG picture."
        )
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(_as_text(data), final=True)
    for odd, plain in LOOKALIKES.items():
        text = text.replace(odd, plain)
    text = re.sub("\x1b\\[[0-9;]*m", "", text)  # colours, in output saved from a terminal
    if not text or text.isspace():
        raise MazevizError("it is empty. Put a maze in it, such as the line S.#.G")
    return text


def _as_text(data: bytes | str) -> str:
    return data if isinstance(data, str) else str(webencodings.decode(data, "utf-8")[0])


def split_lines(text: str) -> Iterator[Line]:
    """The lines that are not empty. A line of spaces is kept: it may be a corridor."""
    for number, found in enumerate(re.finditer(r"\n*+([^\n]*+)", text)):
        start, stop = found.span(1)
        if number > MAX_LINES or stop - start > MAX_LINE_LENGTH:
            excess = "there are too many lines" if number > MAX_LINES else "this line is too long"
            raise error_at(text, start, f"{excess}. {LIMIT}")
        if stop > start:
            yield Line(found[1], text, start)


def distinct(text: str) -> set[str]:
    """set(text), but quick on millions of cells of a few kinds."""
    common = set(text[:256])
    if text.isascii():
        return common | set(text.translate(dict.fromkeys(map(ord, common))))
    position = 0
    while len(common) < 256:  # with more kinds than this it is no maze, whatever the rest are
        found = re.compile(f"[^{re.escape(''.join(common))}]").search(text, position)
        if not found:
            break
        common.add(found[0])
        position = found.end()
    return common
