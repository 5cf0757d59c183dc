"""Reading and writing Java without running it."""

import json
import re
from collections.abc import Sequence

from mazeviz.tracing.java.syntax import Edits, parse, text, walk

_AS_CHAR = {"'": r"\'", r"\"": r"\42"}


def is_expression(call: str) -> bool:
    return not parse(f"class A {{ Object a = ({call}); }}").has_error


def matrix(rows: Sequence[Sequence[int]]) -> str:
    numbers = json.dumps(rows, separators=(",", ":"))
    return "new int[][]" + numbers.replace("[", "{").replace("]", "}")


def without_double_quotes(call: str) -> str:
    edits = Edits(f"{call};")
    for literal in (node for node in walk(parse(f"{call};")) if node.type == "string_literal"):
        letters = re.findall(r"\\u\w{4}|\\.|.", text(literal)[1:-1])
        chars = ",".join(f"'{_AS_CHAR.get(letter, letter)}'" for letter in letters)
        edits.replace(literal.start_byte, literal.end_byte, f"new String(new char[]{{{chars}}})")
    return edits.result().removesuffix(";")
