"""The languages that can be traced. Each is a record here, and a folder of the same name."""

import json
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from mazeviz.tracing.contents import Invocation, SourceContents
from mazeviz.tracing.edits.fragments import Idioms
from mazeviz.tracing.journal import Ending
from mazeviz.tracing.request import Launch, Program


class Launcher(Protocol):
    """A folder's launch.py."""

    def prepare(self, program: Program, scratch: Path) -> Launch:
        """It is called once for a program, and may fill the scratch folder."""


class Syntax(Protocol):
    """A folder's source.py: reading and writing the language without running it."""

    def is_expression(self, call: str) -> bool: ...

    def matrix(self, rows: Sequence[Sequence[int]]) -> str:
        """The rows as a literal."""

    def without_double_quotes(self, call: str) -> str:
        """The same call. Windows shells disagree on how to pass a double quote."""

    def giving_argument(self, call: str, number: int) -> str | None:
        """An expression that makes the call, and whose value is that argument, if there is one."""

    def invocations(self, call: str) -> list[Invocation]: ...

    def contents(self, source: str) -> SourceContents: ...

    def without_script(self, source: str) -> str:
        """With the code that runs as it loads made into comments, but for what functions need."""

    def lacking(self, ending: Ending, sources: Sequence[str]) -> str | None:
        """The library, or the like, for want of which a run ended."""

    def way_out(self, scratch: Path) -> str | None:
        """What a prepared program uses that could take it out of a box with no wall."""


class Language(NamedTuple):
    """Its modules are imported when first used, so one language never waits for another."""

    name: str
    suffixes: tuple[str, ...]
    new: str  # what is written before a class's name to make an object
    literal: Callable[[Any], str]  # how plain data is written
    numbers: str  # how a list of whole numbers is written, with {} for them
    stem: Callable[[str], str]  # the usual name of a file, from words joined by hyphens
    second: str  # an expression that works out two others, and has the value of the second
    compiled: bool  # so a case can make only an edit that its program was prepared with
    wraps: bool  # whether a negative index counts from the end

    @property
    def title(self) -> str:
        return self.name.title()

    @property
    def launcher(self) -> Launcher:
        return import_module(f"mazeviz.tracing.{self.name}.launch")

    @property
    def syntax(self) -> Syntax:
        return import_module(f"mazeviz.tracing.{self.name}.source")

    @property
    def idioms(self) -> Idioms:
        return import_module(f"mazeviz.tracing.{self.name}.edits")


PYTHON = Language(
    name="python",
    suffixes=(".py", ".pyw"),
    new="",
    literal=repr,
    numbers="[{}]",
    stem=lambda words: words.replace("-", "_"),
    second="[{}, {}][1]",
    compiled=False,
    wraps=True,
)
JAVA = Language(
    name="java",
    suffixes=(".java",),
    new="new ",
    literal=lambda value: json.dumps(value, ensure_ascii=False),
    numbers="new int[] {{{}}}",
    stem=lambda words: words.title().replace("-", ""),
    second="new Object[] {{{}, {}}}[1]",
    compiled=True,
    wraps=False,
)
LANGUAGES = {language.name: language for language in (PYTHON, JAVA)}


def language_of(file: Path) -> Language:
    """A file with no known suffix is taken for Python."""
    suffix = file.suffix.lower()
    return next((each for each in LANGUAGES.values() if suffix in each.suffixes), PYTHON)
