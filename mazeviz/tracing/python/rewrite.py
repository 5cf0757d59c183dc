"""Adding calls of the recorder to a program, without changing what it means or where its lines are.

def place(row):             def place(row):
    for col in cols:            __enter__(HEAD, row)
        board[row] = col        try:
    return False                    __line__(-2)
                                    for col in cols:
                                        __local__("col", col)
                                        __loop__(-2)
                                        __line__(-3)
                                        __items__(board)[row] = col
                                    __line__(-4)
                                    return (__result__ := False)
                                finally:
                                    __leave__(__result__)
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from mazeviz.tracing import journal
from mazeviz.tracing.journal import Function, Test, Working
from mazeviz.tracing.python.outline import (
    SourceOutliner,
    bound_names,
    is_split,
    operand_places,
    working,
)
from mazeviz.tracing.request import Detail

RESULT, NUMBER = "__result__", "__number__"  # new variables: a call's result, and its number
CHANGING_METHODS = {
    *("append", "appendleft", "extend", "extendleft", "insert", "add", "setdefault", "update"),
    *("pop", "popleft", "popitem", "remove", "discard", "clear", "subtract"),
    *("sort", "reverse", "rotate", "fill", "move_to_end"),
    *("difference_update", "intersection_update", "symmetric_difference_update"),
}
CHANGING_FUNCTIONS = {  # of their first argument
    *("heappush", "heappop", "heapify", "heapreplace", "heappushpop"),
    *("shuffle", "insort", "insort_left", "insort_right", "setattr"),
}
_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda


@dataclass
class _Scope:
    name: str = ""
    traced: bool = True  # its lines and variables are recorded
    shared: set[str] = field(default_factory=set)  # variables that other functions may set
    line: int = 0  # the last one to be marked
    workings: list[Working] = field(default_factory=list)


class Rewriter(ast.NodeTransformer):
    """For one source. The functions and tests that it meets are added to the lists."""

    def __init__(
        self, source: int, text: str, functions: list[Function], tests: list[Test], detail: Detail
    ) -> None:
        self._outliner = SourceOutliner(source, text, tests)
        self._source, self._functions, self._detail = source, functions, detail
        self._scope = self._top = _Scope()

    # Statements

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self._outliner.outline(node.body)
        return self.generic_visit(node)

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, ast.stmt):
            return super().visit(node)
        match node:
            case ast.Expr(ast.Constant()) | ast.ImportFrom("__future__"):
                return node  # these must stay first
            case ast.Assign([ast.Name(name)], ast.Lambda(parameters, result)):
                body = [ast.copy_location(ast.Return(result), result)]
                function = _parsed("def function(): pass", node)
                vars(function).update(name=name, args=parameters, body=body)
                return self.visit(function)
        before = self._mark(node)
        return [*before, super().visit(node), *self._notes(node, *_targets(node))]

    def _mark(self, node: ast.stmt) -> list[ast.stmt]:
        scope = self._scope
        silent = ast.Global, ast.Nonlocal, ast.While, ast.Try, *_SCOPES
        if not scope.traced or node.lineno == scope.line or isinstance(node, silent):
            return []
        scope.line = node.lineno
        return [_parsed(f"__line__({self._place(node)})", node)]

    def _place(self, node: ast.stmt | ast.expr) -> int:
        return -journal.place(self._source, node.lineno)

    def _notes(self, node: ast.stmt, *targets: ast.AST) -> list[ast.stmt]:
        """Statements that record the variables which have just been set."""
        scope, notes = self._scope, []
        for name in (name for target in targets for name in bound_names(target)):
            if isinstance(node, ast.AugAssign):
                notes.append(f"__changed__({name})")  # `+=` changes a list in place
            if scope is self._top or name in scope.shared:
                notes.append(f"__shared__({self._source}, {name!r}, {name})")
            elif scope.traced:
                notes.append(f"__local__({name!r}, {name})")
        return [_parsed(note, node) for note in notes] if self._detail else []

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        if self._scope.traced:
            node.body.insert(0, _parsed(f"__loop__({self._place(node)})", node))
        node.body[:0] = self._notes(node, node.target)
        return node

    def visit_If(self, node: ast.If | ast.IfExp | ast.While) -> ast.AST:
        test = node.test
        self.generic_visit(node)
        node.test = self._tested(test, node.test)
        return node

    visit_IfExp = visit_If

    def visit_While(self, node: ast.While) -> ast.AST:
        self.visit_If(node)
        if self._scope.traced:
            mark = _hook("loop", node.test, ast.Constant(self._place(node)))
            node.test = ast.BoolOp(ast.Or(), [mark, node.test])
        return node

    def visit_ClassDef(self, node: ast.ClassDef | ast.AsyncFunctionDef) -> ast.AST:
        self._within(_Scope(node.name, traced=False), node)
        return node

    visit_AsyncFunctionDef = visit_ClassDef

    def _within(self, scope: _Scope, node: ast.AST) -> None:
        outer, self._scope = self._scope, scope
        self.generic_visit(node)
        self._scope = outer

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        own = list(_own_nodes(node))
        declarations = [part for part in own if isinstance(part, ast.Global | ast.Nonlocal)]
        declarations += [part for part in ast.walk(node) if isinstance(part, ast.Nonlocal)]
        shared = {name for declaration in declarations for name in declaration.names}
        scope = _Scope(node.name, not _is_noise(node), shared)
        declared = node.args
        given = [*declared.posonlyargs, *declared.args, declared.vararg]
        names = [each.arg for each in [*given, *declared.kwonlyargs, declared.kwarg] if each]
        outline = self._outliner.outline(node.body, names) if scope.traced else ()
        self._within(scope, node)
        if scope.traced:
            self._wrap(node, names, any(isinstance(p, ast.Yield | ast.YieldFrom) for p in own))
            where = self._source, node.lineno, node.end_lineno or node.lineno
            self._functions.append(
                Function(node.name, *where, names, self._scope.name, outline, scope.workings)
            )
        return node

    def _wrap(self, node: ast.FunctionDef, names: list[str], generator: bool) -> None:
        head = journal.head(journal.CALL, len(self._functions))
        enter = f"__enter__({head}, {', '.join(names if self._detail else [])})"
        leave = f"__finish__({NUMBER}, {RESULT})" if generator else f"__leave__({RESULT})"
        guard = _parsed(
            f"try: pass\nexcept: {RESULT} = __raised__(); raise\nfinally: {leave}",
            node,
        )
        documentation = node.body[:1] if ast.get_docstring(node) is not None else []
        vars(guard).update(body=node.body)
        opening = [f"{NUMBER} = {enter}" if generator else enter, f"{RESULT} = None"]
        node.body = [*documentation, *(_parsed(text, node) for text in opening), guard]

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if not (self._scope.traced and node.value):
            return self.generic_visit(node)
        node.value = _kept(self._returned(node.value))
        return node

    def _returned(self, value: ast.expr) -> ast.expr:
        if isinstance(value, ast.IfExp):
            value.test = self._tested(value.test, self.visit(value.test))
            value.body, value.orelse = self._returned(value.body), self._returned(value.orelse)
            return value
        if isinstance(value, ast.BinOp) and self._detail and any(operand_places(value)):
            number = len(self._scope.workings)
            self._scope.workings.append(working(value))
            for at, (node, side) in enumerate([*operand_places(value)]):
                name = ast.Constant(journal.operand_name(number, at))
                setattr(node, side, _hook("operand", node, name, self.visit(getattr(node, side))))
            return value
        return self._tested(value, self.visit(value), returned=True)

    # Tests

    def _tested(self, test: ast.expr, rewritten: ast.expr, returned: bool = False) -> ast.expr:
        """Each part records its own truth, if that decides the whole test."""
        number, parts, split = self._outliner.numbers.get(test), count(), is_split(test)
        if number is None or not self._detail:
            return rewritten

        def marked(node: ast.expr, decides: tuple[bool, bool], kept: bool) -> ast.expr:
            """`decides` says so for when it is false, and for when it is true."""
            match node:
                case ast.BoolOp(operator, [*first, last]) if split:
                    early = (False, decides[1]) if type(operator) is ast.Or else (decides[0], False)
                    operands = [marked(operand, early, kept) for operand in first]
                    return ast.BoolOp(operator, [*operands, marked(last, decides, kept)])
                case ast.UnaryOp(ast.Not(), operand) if split:
                    node.operand = marked(operand, (decides[1], decides[0]), False)
                    return _kept(node) if kept else node
            part, node = next(parts), _kept(node) if kept else node
            heads = [ast.Constant(journal.test_head(number, part, t)) for t in (False, True)]
            if kept and all(decides):  # Python does not ask for the truth of the last one
                return _hook("decided", test, node, *heads)
            no, yes = (
                _hook("line", test, head) if final else ast.Constant(None)
                for head, final in zip(heads, decides, strict=True)
            )
            return ast.IfExp(node, ast.UnaryOp(ast.Not(), yes), no)

        whole = marked(rewritten, (True, True), returned)
        if returned:
            both = ast.Tuple([whole, ast.Name(RESULT, ast.Load())], ast.Load())
            whole = ast.Subscript(both, ast.Constant(1), ast.Load())
        return ast.copy_location(whole, test)

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(tests := ast.Tuple(node.ifs.copy()))
        node.target, node.iter = self.visit(node.target), self.visit(node.iter)
        node.ifs = list(map(self._tested, node.ifs, tests.elts))
        if node in self._outliner.watched:
            names = self._outliner.watched[node] if self._detail else []
            notes = [f"__local__({name!r}, {name})" for name in names]
            notes.append(f"__loop__({self._place(node.target)})")
            node.ifs[:0] = [vars(_parsed(f"not {note}", node.target))["value"] for note in notes]
        return node

    # Expressions

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self._within(_Scope(traced=False), node)
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node  # a pattern cannot hold a call

    def visit_Yield(self, node: ast.Yield | ast.YieldFrom) -> ast.AST:
        self.generic_visit(node)
        if not self._scope.traced or self._scope is self._top:
            return node
        number = ast.Name(NUMBER, ast.Load())
        hook = "suspend" if isinstance(node, ast.Yield) else "delegate"
        if hook == "delegate" and self._detail == Detail.EVENTS:
            hook = "hand_over"
        node.value = _hook(hook, node, number, node.value or ast.Constant(None))
        return _hook("resume", node, number, node)

    visit_YieldFrom = visit_Yield

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        changing = not isinstance(node.ctx, ast.Load)
        if self._detail == Detail.READS:
            node.value = _hook("cells", node, node.value, ast.Constant(changing))
        elif self._detail and changing:
            node.value = _hook("items", node, node.value)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if self._detail and not isinstance(node.ctx, ast.Load):
            node.value = _hook("fields", node, node.value)
        elif self._detail and node.attr in CHANGING_METHODS:
            if isinstance(node.value, ast.Subscript):  # a look into a defaultdict may add to it
                node.value.value = _hook("items", node, node.value.value)
            node.value = _hook("items", node, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("any"), [ast.GeneratorExp()], []):
                node.func = _hook("any", node, node.func)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), [_, *_]):
                if self._detail and name in CHANGING_FUNCTIONS:
                    node.func = _hook("changing", node, node.func)
        if self._detail == Detail.EVENTS:
            return _hook("made", node, node, ast.Constant(journal.place(self._source, node.lineno)))
        return node


def _is_noise(function: ast.FunctionDef) -> bool:
    """A getter, a constructor that just fills fields, or a method that Python calls unasked."""
    body = function.body[1:] if ast.get_docstring(function) else function.body
    if function.name == "__init__":
        return all(isinstance(statement, ast.Assign | ast.AnnAssign) for statement in body)
    match body, function.args.args:
        case [ast.Return(ast.Attribute(ast.Name()))], [_]:
            return True
    special = function.name.startswith("__") and function.name.endswith("__")
    return special and function.name not in ("__call__", "__iter__")


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Those of a function that are not in a function within it."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, _SCOPES):
            yield child
            yield from _own_nodes(child)


def _targets(node: ast.stmt) -> list[ast.AST]:
    match node:
        case ast.Assign(targets):
            return list(targets)
        case ast.AugAssign(target) | ast.AnnAssign(target, _, ast.expr()):
            return [target]
        case ast.ClassDef(name, body=body) if any(isinstance(part, ast.Assign) for part in body):
            return [ast.Name(name)]  # it has variables of its own
    return []


def _kept(value: ast.expr) -> ast.expr:
    return ast.NamedExpr(ast.Name(RESULT, ast.Store()), value)


def _parsed(text: str, place: ast.AST) -> ast.stmt:
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


def _hook(name: str, place: ast.AST, *arguments: ast.expr) -> ast.Call:
    call = ast.Call(ast.Name(f"__{name}__", ast.Load()), list(arguments), [])
    return ast.copy_location(call, place)
