"""The nesting of brackets in JSON or in source code, whatever its language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mazeviz.problems.maze.formats.lines import LIMIT, FileLine, error_at
from mazeviz.problems.maze.maze import MAX_SIDE

MAX_DEPTH, MAX_TOKENS = 32, 300_000
MAX_ROW_LENGTH = 64 * MAX_SIDE  # one indented value a line
STRING = r"""(?:"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+')"""
SLASHES = r"(?<!\w)(?<!\w )//(?! ?\d+ ?[-+*,)\]])"  # unless they divide
COMMENT = rf"(?:{SLASHES}|#(?![ \t]*[,\]}}]))[^\n]*+|/\*(?s:.{{0,2000}}?)\*/"
TITLE = rf"(?i:(?<=title):|(?<=title ):)(?! *{STRING} *,)[^\n]*+"  # it may hold any brackets
TOKEN = re.compile(
    rf"""[^\[\]{{}}()"'#/:\\]*+"""
    rf"""(?:(?P<open>[\[{{(])|(?P<close>[\]}})])|{STRING}|{COMMENT}|{TITLE}|\\?(?s:.))"""
)
FLAT = re.compile(rf"""(?:[^\[\]{{}}()"'#/]++|{STRING}|{COMMENT}|[#/])*+(?=[\]}})])""")
NAME = re.compile(r"""\b(\w++)["']?\s*+(?:\[\w*\]\s*)*+(?::[\w\[\], ]+=|[:=])[\w\s.!\[\]]*+$""")


@dataclass(slots=True, eq=False)
class Group:
    """A pair of brackets."""

    text: str = field(repr=False)  # the whole text
    name: str  # of the variable or key that it is the value of
    start: int  # of the text inside
    stop: int = 0
    children: list["Group"] = field(default_factory=list)

    @property
    def bracket(self) -> str:
        return self.text[self.start - 1]

    def inside(self) -> FileLine:
        return FileLine(self.text[self.start : self.stop], self.text, self.start)

    def match(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.start, self.stop)

    def walk(self) -> Iterator["Group"]:
        for child in self.children:
            yield child
            yield from child.walk()


def scan(text: str) -> Group:
    """The tree of brackets. A row is passed in one stride."""
    stack, position = [Group(text, "", 0, len(text))], 0
    for _ in range(MAX_TOKENS):
        if not (token := TOKEN.match(text, position, position + MAX_ROW_LENGTH)):
            break
        position = token.end()
        if token["open"]:
            named = NAME.search(text, max(position - 61, 0), position - 1)
            stack.append(Group(text, named[1].lower() if named else stack[-1].name, position))
            if len(stack) > MAX_DEPTH:
                raise error_at(text, position - 1, "brackets are nested too deeply. Give rows.")
            if flat := FLAT.match(text, position, position + MAX_ROW_LENGTH):
                position = flat.end()
        elif token["close"] and len(stack) > 1:
            group = stack.pop()
            group.stop = position - 1
            if not re.match(r"[\w\]][\[(][\])]", text[max(group.start - 2, 0) : group.start + 1]):
                stack[-1].children.append(group)  # unlike the brackets of `int[]` or `call()`
    else:
        raise error_at(text, position - 1, f"there are too many rows or objects. {LIMIT}")
    if len(stack) > 1 and position + MAX_ROW_LENGTH < len(text) and text[stack[1].start] in "[{":
        raise error_at(text, stack[-1].start - 1, f"this row is too long. {LIMIT}")
    if len(stack) > 2 or any(group.children for group in stack[1:]):
        raise error_at(text, stack[-1].start - 1, "this bracket is never closed. Paste all of it.")
    return stack[0]
