"""Small changes to a Python program, with which marking looks for a cause."""

import ast
from collections.abc import Collection, Iterator, Sequence

UNDO_HELPER = (
    "mazeviz_undo.py",
    """
import copy
WORDS = open("mazeviz-undo").read().split()

class Undo:
    def __init__(self, line, thing):
        self.due, self.thing = str(line) in WORDS, thing
        self.saved = copy.copy(thing) if self.due and hasattr(thing, "clear") else None

    def seen(self, result):
        self.due = self.due and not (result and "unless-found" in WORDS)
        return result

    def restore(self, now, when):
        if not (self.due and when in WORDS):
            return now
        if self.saved is not None:
            self.thing.clear()
            (getattr(self.thing, "extend", None) or self.thing.update)(self.saved)
        return self.thing
""",
)


def _within(statements: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """All that they hold, apart from inner loops and functions."""
    for node in statements:
        if not isinstance(node, ast.For | ast.While | ast.FunctionDef):
            yield node
            yield from _within([*ast.iter_child_nodes(node)])


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    blocks = [getattr(node, name, None) for name in ("body", "orelse")]
    return [block for block in blocks if isinstance(block, list)]


def _call_lines(block: list[ast.stmt], functions: Collection[str]) -> list[int]:
    callees = [node.func for node in _within(block) if isinstance(node, ast.Call)]
    return [name.lineno for name in callees if ast.unparse(name).split(".")[-1] in functions]


def loop_exits(source: str, functions: Collection[str]) -> dict[int, bool]:
    exits = {}
    for loop in ast.walk(ast.parse(source)):
        if isinstance(loop, ast.For | ast.While) and _call_lines(loop.body, functions):
            inside = [*_within(loop.body)]
            skips = [node.lineno for node in inside if isinstance(node, ast.Continue)]
            for block in [loop.body, *(block for node in inside for block in _blocks(node))]:
                if block and isinstance(block[-1], ast.Return):
                    calls = _call_lines(block, functions)
                    exits[block[-1].lineno] = bool(calls) and max(skips, default=0) < calls[0]
    return exits


def _changed_by(statement: ast.stmt) -> list[ast.expr]:
    """The containers that it changes, and the variables that it adds to."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(receiver))):
            return [receiver]
        case ast.AugAssign(ast.Name() | ast.Attribute() as variable):
            return [variable]
        case ast.AugAssign(ast.Subscript(container)):
            return [container]
        case ast.Assign(targets):
            parts = [part for target in targets for part in getattr(target, "elts", [target])]
            return [part.value for part in parts if isinstance(part, ast.Subscript)]
    return []


def with_undo(source: str, functions: Collection[str]) -> tuple[str, list[int]]:
    tree = ast.parse(source)
    lines: list[int] = []
    for function in [*ast.walk(tree)]:
        if isinstance(function, ast.FunctionDef) and function.name in functions:
            for block in [block for node in ast.walk(function) for block in _blocks(node)]:
                for at, statement in reversed([*enumerate(block)]):
                    for thing in _changed_by(statement):
                        lines.append(thing.lineno)
                        block[at:] = _undone(block[at:], thing, f"undo{len(lines)}_", functions)
    return ast.unparse(tree), sorted(set(lines))


def _undone(
    rest: list[ast.stmt], thing: ast.expr, undo: str, functions: Collection[str]
) -> list[ast.stmt]:
    """The rest of a block, from a change to `thing` on, with the means to take that back."""
    text = ast.unparse(thing)
    is_variable = isinstance(getattr(thing, "ctx", None), ast.Store)
    restore = f"{text} = {undo}.restore({text}" if is_variable else f"{undo}.restore(None"
    save, midway, attempt = ast.parse(
        f"{undo} = __import__('mazeviz_undo').Undo({thing.lineno}, {text})\n"
        f"{restore}, 'after-the-call')\ntry: pass\nfinally: {restore}, 'at-the-end')"
    ).body
    block = rest
    while isinstance(block[-1], ast.Try) and not _call_lines(block[:-1], functions):
        block = block[-1].body  # a later change has wrapped what follows it
    calls = (at for at, statement in enumerate(block, 1) if _call_lines([statement], functions))
    block.insert(next(calls, len(block)), midway)
    assert isinstance(attempt, ast.Try)
    attempt.body = rest
    for node in ast.walk(attempt):
        if isinstance(node, ast.Return) and node.value:
            node.value = ast.Call(ast.Name(f"{undo}.seen"), [node.value], [])
    return [save, attempt]
