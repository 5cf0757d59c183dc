"""The one kind of error that users see."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager


class MazevizError(Exception):
    """Bad input or usage. The message names the cause and the cure, and needs no traceback."""


def suggestion(typed: str, known: list[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or all of them."""
    from difflib import get_close_matches

    close = get_close_matches(typed.lower(), known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known)}."


class UnknownName(MazevizError):
    """Neither a file nor anything that is bundled."""

    def __init__(self, typed: str, known: Mapping[str, str]) -> None:
        """`known` has each name that might have been meant, with how it is used."""
        from difflib import get_close_matches

        self.known = known
        name = typed.lower().partition(":")[0].partition(".")[0]
        close = get_close_matches(name, known, cutoff=0.65)
        close += [each for each in known if len(name) > 2 and name in each and each not in close]
        meant = " or ".join(known[each] for each in close[:3])
        cure = f"Did you mean {meant}?" if meant else "`mazeviz list` has the names."
        super().__init__(f"{typed or repr(typed)}: no such file or bundled name. {cure}")


@contextmanager
def within(place: str) -> Iterator[None]:
    """Begin the message of any refusal with where it arose."""
    try:
        yield
    except MazevizError as error:
        raise MazevizError(f"{place}{error}") from error
