"""The nesting of brackets in JSON or in source code, whatever its language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mazeviz.problems.maze.formats.lines import LIMIT, MAX_LINES, Line, error_at
from mazeviz.problems.maze.formats.page import GOAL_WORDS, setting
from mazeviz.problems.maze.formats.sketch import Setting
from mazeviz.problems.maze.maze import MAX_SIDE

MAX_DEPTH = 32
MAX_ROW_LENGTH = 64 * MAX_SIDE  # one indented value a line
STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
COMMENT = r"(?://|#(?![ \t]*[,\]}]))[^\n]*+|/\*(?s:.{0,2000}?)\*/"
TOKEN = re.compile(
    rf"""[^\[\]{{}}()"'#/:=\\]*+(?:(?P<open>[\[{{(])|(?P<close>[\]}})])"""
    rf"""|(?P<assign>[:=]) *(?P<value>{STRING}|-?[0-9]+\b)?|{STRING}|{COMMENT}|\\?(?s:.))"""
)
FLAT = re.compile(rf"""(?:[^\[\]{{}}()"'#/]++|{STRING}|{COMMENT}|[#/])*+(?=[\]}})])""")
NAME = re.compile(r"""\b(\w++)["']?\s*+(?:\[\w*\]\s*)*+[:=][\w\s.!\[\]]*+$""")
TITLE_LINE = re.compile(r"(?i)(?:^|(?<=\n))[ \t]*title *:$")
SETTINGS, ENDPOINTS = ("title", "wall", "mud"), ("start", "goal", *GOAL_WORDS)


@dataclass
class Group:
    """A pair of brackets."""

    name: str  # of the variable or key that it is the value of
    start: int  # of the text inside
    stop: int = 0
    children: list["Group"] = field(default_factory=list)

    def walk(self) -> Iterator["Group"]:
        for child in self.children:
            yield child
            yield from child.walk()


def scan(text: str) -> tuple[Group, list[Setting]]:
    """The tree of brackets, and the settings met on the way. A row is passed in one stride."""
    stack, settings, position = [Group("", 0, len(text))], [], 0
    for _ in range(MAX_LINES):
        token = TOKEN.match(text, position, position + MAX_ROW_LENGTH)
        if not token:
            break
        position = token.end()
        if token["assign"]:
            sign = token.end("assign")
            key, value = _name_before(text, sign), token["value"] or ""
            if value and (key in SETTINGS or (key in ENDPOINTS and value[0] in "\"'")):
                settings.append(setting(key, Line(value.strip("'"), text, token.start("value"))))
            if len(stack) == 1 and TITLE_LINE.search(text, max(sign - 60, 0), sign):
                position = text.find("\n", sign) % (len(text) + 1)  # it may hold any brackets
        elif token["open"]:
            stack.append(Group(_name_before(text, position - 1) or stack[-1].name, position))
            if len(stack) > MAX_DEPTH:
                raise error_at(
                    text, position - 1, "brackets are nested too deeply. Give a list of rows."
                )
            if flat := FLAT.match(text, position, position + MAX_ROW_LENGTH):
                position = flat.end()
        elif token["close"] and len(stack) > 1:
            group = stack.pop()
            group.stop = position - 1
            if not re.match(r"[\w\]][\[(][\])]", text[max(group.start - 2, 0) : group.start + 1]):
                stack[-1].children.append(group)  # unlike the brackets of `int[]` or `call()`
    else:
        raise error_at(text, position - 1, f"there are too many rows. {LIMIT}")
    if len(stack) > 1 and position + MAX_ROW_LENGTH < len(text) and text[stack[1].start] in "[{":
        raise error_at(text, stack[-1].start - 1, f"this row is too long. {LIMIT}")
    if len(stack) > 2 or any(group.children for group in stack[1:]):
        raise error_at(
            text, stack[-1].start - 1, "this bracket is never closed. Paste the whole array."
        )
    return stack[0], settings


def _name_before(text: str, offset: int) -> str:
    """The variable or key whose value starts here, if there is one."""
    named = NAME.search(text, max(offset - 60, 0), offset)
    return named[1].lower() if named else ""
