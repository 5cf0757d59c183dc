"""Source code, split by how each piece of it is coloured."""

from functools import lru_cache
from typing import Literal

CodeTone = Literal["text", "quiet", "keyword", "constant"]  # each is a colour of a Theme
_NAMES = "to", "open", "uses"  # the lexer takes them for keywords, as they are in a Java module


@lru_cache(maxsize=8)
def highlighted(source: str, language: str) -> list[list[tuple[str, CodeTone]]]:
    """The pieces of each line."""
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Keyword, Literal

    lines: list[list[tuple[str, CodeTone]]] = [[]]
    for _, kind, text in get_lexer_by_name(language).get_tokens_unprocessed(f"{source}\n"):
        tone: CodeTone = "text"
        if kind in Comment:
            tone = "quiet"
        elif (kind in Keyword and text not in _NAMES) or text in ("and", "or", "not", "in", "is"):
            tone = "keyword"
        elif kind in Literal or (text.isupper() and len(text) > 1):
            tone = "constant"
        first, *others = text.split("\n")
        lines[-1].append((first, tone))
        lines += [[(other, tone)] for other in others]
    return lines[:-1]
