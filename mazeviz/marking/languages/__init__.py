"""The little that marking must know of a language's syntax. The rest comes from the trace."""

from collections.abc import Collection, Sequence
from typing import Protocol

from mazeviz.marking.languages import java, python


class Language(Protocol):
    UNDO_HELPER: tuple[str, str]  # the name and the text of a file that `with_undo` needs

    def is_expression(self, call: str) -> bool: ...

    def matrix(self, rows: Sequence[Sequence[int]]) -> str:
        """As a literal."""

    def without_double_quotes(self, call: str) -> str:
        """The same call. Windows shells disagree on how to pass a double quote."""

    def loop_exits(self, source: str, functions: Collection[str]) -> dict[int, bool]:
        """The line of each `return` in a loop that calls one of these functions, and whether it
        follows that call whatever the call's result."""

    def with_undo(self, source: str, functions: Collection[str]) -> tuple[str, list[int]]:
        """The source, and the lines at which these functions change something. Each change can
        now be undone: the helper reads which, and when, from the file `mazeviz-undo`."""


LANGUAGES: dict[str, Language] = {"python": python, "java": java}
