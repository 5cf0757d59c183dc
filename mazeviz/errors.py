"""The one kind of error that users see."""

from collections.abc import Iterator
from contextlib import contextmanager


class MazevizError(Exception):
    """Bad input or usage. The message names the cause and the cure, and needs no traceback."""


def suggestion(typed: str, known: list[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or all of them."""
    from difflib import get_close_matches

    close = get_close_matches(typed.lower(), known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known)}."


@contextmanager
def within(place: str) -> Iterator[None]:
    """Begin the message of any refusal with where it arose."""
    try:
        yield
    except MazevizError as error:
        raise MazevizError(f"{place}{error}") from error
