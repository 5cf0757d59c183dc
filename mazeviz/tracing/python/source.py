"""Reading and writing Python without running it."""

import ast
import json
from collections.abc import Sequence


def is_expression(call: str) -> bool:
    try:
        ast.parse(call, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def matrix(rows: Sequence[Sequence[int]]) -> str:
    return json.dumps(rows, separators=(",", ":"))


def without_double_quotes(call: str) -> str:
    return ast.unparse(ast.parse(call, mode="eval")) if '"' in call else call
