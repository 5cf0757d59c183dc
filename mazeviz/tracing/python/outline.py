"""What the journal declares about a source: its tests, and its functions' outlines and workings."""

import ast
import builtins
import copy
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from mazeviz.tracing.journal import MOST_PARTS, Condition, Test, Working

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Block = list[list[Any]]  # an `Outline` that is being written


class SourceOutliner:
    """It has to meet each piece of code before that is rewritten."""

    def __init__(self, source: int, text: str, tests: list[Test]) -> None:
        self.numbers: dict[ast.expr, int] = {}  # of the tests met so far
        self.watched: dict[ast.comprehension, list[str]] = {}  # loops, with variables to record
        self._source, self._tests = source, tests
        self._lines = text.encode().split(b"\n")  # a node's columns count bytes
        self._taken: set[str] = set()  # names that mean something outside comprehensions
        self._unrecorded: set[str] = set()  # variables of the comprehensions that we are in

    def outline(self, body: list[ast.stmt], parameters: Collection[str] = ()) -> Block:
        self._taken = {*parameters, *(name for each in body for name in _free_names(each))}
        return self._block(body)

    def _block(self, nodes: Iterable[ast.AST | None]) -> Block:
        return [statement for node in nodes if node for statement in self._of(node)]

    def _of(self, node: ast.AST) -> Block:
        match node:
            case ast.If(test, then, otherwise):
                return self._choice(test, self._block(then), self._block(otherwise))
            case ast.IfExp(test, then, otherwise):
                return self._choice(test, self._of(then), self._of(otherwise))
            case ast.While(test, body, otherwise):
                self._choice(test, [], [])
                return [["loop", self._block([test, *body])], *self._block(otherwise)]
            case ast.For(_, items, body, otherwise):
                return [*self._of(items), ["loop", self._block(body)], *self._block(otherwise)]
            case ast.Return(value):
                return self._returned(value)
            case ast.Raise():
                return [*self._block(ast.iter_child_nodes(node)), ["return"]]
            case ast.Break() | ast.Continue():
                return [[type(node).__name__.lower()]]
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
                return [*self._block(ast.iter_child_nodes(node)), ["call", name]]
            case ast.Assign([ast.Name()], ast.Lambda()):
                return []  # it is a function of its own
        if isinstance(node, Comprehension):
            return self._comprehension(node)
        return [] if isinstance(node, Definition) else self._block(ast.iter_child_nodes(node))

    def _returned(self, value: ast.expr | None) -> Block:
        match value:
            case ast.IfExp(test, then, otherwise):
                return self._choice(test, self._returned(then), self._returned(otherwise))
            case ast.BoolOp() | ast.UnaryOp(ast.Not()) | ast.Compare():
                return [*self._choice(value, [], []), ["return"]]
        return [*self._block([value]), ["return"]]

    def _comprehension(self, node: Comprehension) -> Block:
        """Its passes are recorded if it calls more than built-in functions. Even then, a variable
        is left out if it would be taken for another of the same name."""
        outer = self._unrecorded
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        inside = [*results, *(test for loop in node.generators for test in loop.ifs)]
        watched = any(_may_be_own_call(part) for each in inside for part in ast.walk(each))
        for loop in node.generators:
            names = bound_names(loop.target)
            if watched:
                self.watched[loop] = [name for name in names if name not in self._taken]
            self._unrecorded = self._unrecorded | {*names} - {*self.watched.get(loop, ())}
        block = self._block(results)
        for loop in reversed(node.generators):
            for test in reversed(loop.ifs):
                block = self._choice(test, block, [])
            block = [*self._of(loop.iter), ["loop", block]]
        self._unrecorded = outer
        return block

    def _choice(self, test: ast.expr, then: Block, otherwise: Block) -> Block:
        """The "if", after any tests that are within its own."""
        before: Block = []
        condition = self._condition(test, before) if is_split(test) else self._part(test, before)
        if test not in self.numbers:
            self.numbers[test] = len(self._tests)
            last = test.end_lineno or test.lineno
            self._tests.append(Test(self._source, test.lineno, last, condition))
        return [*before, ["if", self.numbers[test], then, otherwise]]

    def _condition(self, node: ast.expr, before: Block) -> Condition:
        if not (operands := _operands(node)):
            return self._part(node, before)
        operator = type(node.op).__name__.lower() if isinstance(node, ast.BoolOp) else "not"
        return Condition(self._text(node), operator, [self._condition(o, before) for o in operands])

    def _part(self, node: ast.expr, before: Block) -> Condition:
        calls: list[str] = []
        for statement in self._of(node):
            if _has_test(statement):
                before.append(statement)
            else:
                calls += _calls(statement)
        names = [name for name in _free_names(node) if name not in self._unrecorded]
        return Condition(self._text(node), "", (), list(dict.fromkeys(names)), calls)

    def _text(self, node: ast.expr) -> str:
        """As it is written, on one line. Only if it has comments is it written anew."""
        lines = self._lines[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: node.end_col_offset]
        lines[0] = lines[0][node.col_offset :]
        if len(lines) > 1 and any(b"#" in line or b'"""' in line for line in lines):
            return ast.unparse(node)
        text = "\n".join(line.decode().strip().removesuffix("\\").strip() for line in lines)
        return re.sub(r"(?<=[(\[{])\n|\n(?=[)\]}])", "", text).replace("\n", " ")


def helper_names(module: ast.Module) -> set[str]:
    """Those of the functions from which, going by names, no recursion can be reached."""
    uses: dict[str, set[str]] = {}
    for function in ast.walk(module):
        if isinstance(function, ast.FunctionDef):
            names = {getattr(at, "id", "") or getattr(at, "attr", "") for at in ast.walk(function)}
            uses.setdefault(function.name, set()).update(names)
    others = set(uses)
    while helpers := {name for name in others if not uses[name] & others}:
        others -= helpers
    return set(uses) - others


def is_split(test: ast.expr) -> bool:
    """Whether it has few enough parts for the journal to tell them apart."""

    def parts(node: ast.expr) -> int:
        return sum(map(parts, _operands(node))) or 1

    return parts(test) <= MOST_PARTS


def _operands(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.BoolOp(_, operands):
            return operands
        case ast.UnaryOp(ast.Not(), operand):
            return [operand]
    return []


def _has_test(statement: list[Any]) -> bool:
    return statement[0] == "if" or (statement[0] == "loop" and any(map(_has_test, statement[1])))


def _calls(statement: list[Any]) -> list[str]:
    kind, content = statement
    return [content] if kind == "call" else [name for each in content for name in _calls(each)]


def _may_be_own_call(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and not hasattr(builtins, getattr(node.func, "id", ""))


def _free_names(node: ast.AST) -> Iterator[str]:
    """The variables in it, but for those of its comprehensions, and functions that it calls."""
    if isinstance(node, ast.Name):
        yield node.id
    own = [name for loop in getattr(node, "generators", ()) for name in bound_names(loop.target)]
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, ast.Name) and child is getattr(node, "func", None)):
            yield from (name for name in _free_names(child) if name not in own)


def bound_names(target: ast.AST) -> list[str]:
    match target:
        case ast.Name(name):
            return [name]
        case ast.Tuple(parts) | ast.List(parts):
            return [name for part in parts for name in bound_names(part)]
        case ast.Starred(part):
            return bound_names(part)
    return []


def operand_places(node: ast.expr) -> Iterator[tuple[ast.expr, str]]:
    """Each operand of some arithmetic that is not a literal, as a node and the name of a field."""
    for field in ("left", "right") if isinstance(node, ast.BinOp) else ("operand",):
        match getattr(node, field):
            case ast.BinOp() | ast.UnaryOp(ast.USub() | ast.UAdd()) as inner:
                yield from operand_places(inner)
            case ast.Constant():
                pass
            case _:
                yield node, field


def working(arithmetic: ast.BinOp) -> Working:
    blank = copy.deepcopy(arithmetic)
    for node, field in operand_places(blank):
        setattr(node, field, ast.Name("\0"))
    return Working(arithmetic.lineno, ast.unparse(blank).split("\0"))
