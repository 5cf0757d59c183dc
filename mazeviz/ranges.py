"""A range, such as 4..9, written in place of a size."""

import re

from mazeviz.errors import MazevizError

MOST_SIZES = 100
_RANGE_OR_QUOTE = re.compile(r"""(?<![\w.])(\d{1,9})\.\.(\d{1,9})(?![\w.])|"[^"]*"|'[^']*'""")


def sizes_in(*texts: str) -> range | None:
    """The one range that they hold, outside quotes. It may be written several times."""
    ends = {each for text in texts for each in _RANGE_OR_QUOTE.findall(text) if each[0]}
    if not ends:
        return None
    if len(ends) > 1:
        raise MazevizError("Only one size can grow at a time. Give a single range.")
    low, high = map(int, ends.pop())
    if not 0 <= high - low < MOST_SIZES:
        raise MazevizError(
            f"A range goes upwards, and holds at most {MOST_SIZES} sizes, unlike {low}..{high}."
        )
    return range(low, high + 1)


def filled(text: str, n: int) -> str:
    """The text with one size in place of its range."""
    return _RANGE_OR_QUOTE.sub(lambda found: str(n) if found[1] else found[0], text)
