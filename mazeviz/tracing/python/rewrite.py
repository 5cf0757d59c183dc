"""Adding calls of the recorder to a program, without changing what it means or where its lines are.

def place(row):             def place(row):
    for col in cols:            __enter__(HEAD, (row,))
        board[row] = col        try:
    return False                    __words__.append(-2)
                                    for col in cols:
                                        __each__("col", col, -2)
                                        __words__.append(-3)
                                        __put__(col, board, row)
                                    __words__.append(-4)
                                    return (__result__ := False)
                                finally:
                                    __leave__(__result__)
"""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from mazeviz.tracing import journal
from mazeviz.tracing.journal import Function, Test, Working
from mazeviz.tracing.python.changes import HARMLESS_BUILTINS
from mazeviz.tracing.python.outline import (
    SourceOutliner,
    bound_names,
    helper_names,
    is_split,
    operand_places,
    working,
)
from mazeviz.tracing.request import Detail

RESULT, NUMBER = "__result__", "__number__"  # new variables: a call's result, and its number
HELPER_HOOKS = "local", "each", "leave"  # a helper has its own, which a long run makes briefer
_AS_METHODS = {ast.Add: "extend", ast.BitOr: "update", ast.BitXor: "update", ast.Sub: "update"}
_ANNOTATIONS = {"annotation", "returns"}
_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda


@dataclass
class _Scope:
    name: str = ""
    traced: bool = True  # its lines and variables are recorded
    shared: set[str] = field(default_factory=set)  # variables that other functions may set
    line: int = 0  # the last one to be marked
    prefix: str = ""  # of the names of its hooks
    workings: list[Working] = field(default_factory=list)


class Rewriter(ast.NodeTransformer):
    """For one source. The functions and tests that it meets are added to the lists."""

    def __init__(
        self, source: int, text: str, functions: list[Function], tests: list[Test], detail: Detail
    ) -> None:
        self.lines: set[int] = set()  # that are recorded when they run
        self._outliner = SourceOutliner(source, text, tests)
        self._source, self._functions, self._detail = source, functions, detail
        self._scope = self._top = _Scope()
        self._harmless: set[str] = set()  # names whose calls need no watching
        self._helpers: set[str] = set()
        self._reads_tracebacks = "traceback" in text or "exc_info" in text

    # Statements

    def visit_Module(self, node: ast.Module) -> ast.AST:
        if self._detail:
            self._outliner.outline(node.body)
            self._harmless = _harmless_names(node)
            self._helpers = helper_names(node)
        return self.generic_visit(node)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """Annotations are left alone, as a program may read them as text."""
        notes = {name: vars(node).pop(name) for name in vars(node).keys() & _ANNOTATIONS}
        vars(node).update(dict.fromkeys(notes))
        super().generic_visit(node)
        vars(node).update(notes)
        return node

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, ast.stmt):
            return super().visit(node)
        match node:
            case ast.Expr(ast.Constant()) | ast.ImportFrom("__future__"):
                return node  # these must stay first
            case ast.Assign([ast.Name(name)], ast.Lambda(parameters, result)):
                body = [ast.copy_location(ast.Return(result), result)]
                function = _parsed("def function(): pass", node)
                nameless = [ast.Name("__nameless__", ast.Load())]
                vars(function).update(
                    name=name, args=parameters, body=body, decorator_list=nameless
                )
                return self.visit(function)
        before = self._mark(node)
        notes = self._notes(node, _assigned(node))
        if self._detail and isinstance(node, ast.AugAssign):
            return [*before, *self._augmented(node), *notes]
        return [*before, super().visit(node), *notes]

    def _mark(self, node: ast.stmt) -> list[ast.stmt]:
        scope = self._scope
        silent = ast.Global, ast.Nonlocal, ast.While, ast.Try, *_SCOPES
        if not scope.traced or node.lineno == scope.line or isinstance(node, silent):
            return []
        scope.line = node.lineno
        return [_statement(_word(node, self._place(node)))]

    def _place(self, node: ast.stmt | ast.expr) -> int:
        self.lines.add(node.lineno)
        return -journal.place(self._source, node.lineno)

    def _noted(self, place: ast.AST, name: str, value: ast.expr | None = None) -> ast.expr:
        """A variable's new value, which is recorded on the way."""
        value = value or ast.Name(name, ast.Load())
        if self._scope is self._top or name in self._scope.shared:
            return _hook("shared", place, self._source, name, value)
        return (
            _hook(f"{self._scope.prefix}local", place, name, value) if self._scope.traced else value
        )

    def _notes(self, place: ast.AST, names: Iterable[str]) -> list[ast.stmt]:
        notes = [self._noted(place, name) for name in names] if self._detail else []
        return [_statement(note) for note in notes if isinstance(note, ast.Call)]

    def _augmented(self, node: ast.AugAssign) -> list[ast.stmt]:
        """`+=` and the like change a collection in place, as one of its methods would."""
        self.generic_visit(node)
        method = _AS_METHODS.get(type(node.op), "")
        if method == "update" and not isinstance(node.value, ast.Constant):
            node.value = _hook("right", node, node.value)
        if isinstance(node.target, ast.Name):
            value = ast.Name(node.target.id, ast.Load())
            return [node, _statement(_hook("augmented", node, value, method))]
        assert isinstance(node.target.value, ast.Call)  # our stand-in for the object
        node.target.value.args.append(ast.Constant(method))
        return [node]

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        match node.targets:
            case [ast.Subscript(ast.Call(ast.Name("__items__"), [container]), key) as target]:
                return _statement(_hook("put", target, node.value, container, key))  # for speed
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        notes = self._notes(node, bound_names(node.target))
        match notes:
            case ast.Expr(ast.Call(_, [_, _] as variable)), *_:  # a local one, so do both at once
                each = _hook(f"{self._scope.prefix}each", node, *variable, self._place(node))
                notes[0] = _statement(each)
            case _ if self._scope.traced:
                notes.insert(0, _statement(_hook("loop", node, self._place(node))))
        node.body[:0] = notes
        return node

    def visit_With(self, node: ast.With | ast.ExceptHandler | ast.match_case) -> ast.AST:
        """Each of these sets some variables before its body runs."""
        match node:
            case ast.With(items):
                targets = [item.optional_vars for item in items if item.optional_vars]
                names = [name for target in targets for name in bound_names(target)]
            case ast.ExceptHandler(_, name):
                names = [name] if name else []
            case ast.match_case(pattern):
                names = list(dict.fromkeys(_captured(pattern)))
        self.generic_visit(node)
        node.body[:0] = self._notes(node.body[0], names)
        if isinstance(node, ast.ExceptHandler) and self._reads_tracebacks:
            node.body.insert(0, _statement(_hook("caught", node.body[0])))
        return node

    visit_ExceptHandler = visit_match_case = visit_With

    def visit_If(self, node: ast.If | ast.IfExp | ast.While) -> ast.AST:
        test = node.test
        self.generic_visit(node)
        node.test = self._tested(test, node.test)
        return node

    visit_IfExp = visit_If

    def visit_While(self, node: ast.While) -> ast.AST:
        self.visit_If(node)
        if self._scope.traced:
            mark = _hook("loop", node.test, self._place(node))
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
        scope.prefix = "helper_" if node.name in self._helpers else ""
        declared = node.args
        given = [*declared.posonlyargs, *declared.args, declared.vararg]
        names = [each.arg for each in [*given, *declared.kwonlyargs, declared.kwarg] if each]
        outline = self._outliner.outline(node.body, names) if scope.traced and self._detail else ()
        self._within(scope, node)
        if scope.traced:
            self._wrap(
                node,
                names,
                scope.prefix,
                any(isinstance(p, ast.Yield | ast.YieldFrom) for p in own),
            )
            where = self._source, node.lineno, node.end_lineno or node.lineno
            self._functions.append(
                Function(node.name, *where, names, self._scope.name, outline, scope.workings)
            )
        return node

    def _wrap(self, node: ast.FunctionDef, names: list[str], prefix: str, generator: bool) -> None:
        head = journal.head(journal.CALL, len(self._functions))
        enter = f"__enter__({head}, ({''.join(f'{name}, ' for name in names if self._detail)}))"
        leave = f"__finish__({NUMBER}, {RESULT})" if generator else f"__{prefix}leave__({RESULT})"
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
                name = journal.operand_name(number, at)
                setattr(node, side, _hook("local", node, name, self.visit(getattr(node, side))))
            return value
        return self._tested(value, self.visit(value), returned=True)

    # Tests

    def _tested(self, test: ast.expr, rewritten: ast.expr, returned: bool = False) -> ast.expr:
        """Each part records its own truth, if that decides the whole test."""
        number = self._outliner.numbers.get(test)
        if number is None:
            return rewritten
        parts, split = count(), is_split(test)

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
            heads = [journal.test_head(number, part, truth) for truth in (False, True)]
            if kept and all(decides):  # Python does not ask for the truth of the last one
                return _hook("decided", test, node, *heads)
            no, yes = (
                _word(test, head) if final else ast.Constant(None)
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
            place, names = node.target, self._outliner.watched[node]
            notes = [_hook("local", place, name, ast.Name(name, ast.Load())) for name in names]
            notes.insert(0, _hook("loop", place, self._place(place)))
            node.ifs.insert(0, ast.Tuple([*notes], ast.Load()))  # which is true
        return node

    # Expressions

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        self._within(_Scope(traced=False), node)
        return node

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.AST:
        self.generic_visit(node)
        return self._noted(node, node.target.id, node) if self._detail else node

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
            node.value = _hook("cells", node, node.value, changing)
        elif self._detail and changing:
            node.value = _hook("items", node, node.value)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if self._detail and not isinstance(node.ctx, ast.Load):
            node.value = _hook("fields", node, node.value)
        elif node.attr == "f_locals" and isinstance(node.ctx, ast.Load):
            return _hook("visible", node, node)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("any"), [ast.GeneratorExp()], []):
                node.func = _hook("deep", node, node.func)
            case ast.Call(ast.Name("locals" | "vars" | "dir"), [], []):
                return _hook("visible", node, node)
            case ast.Call(ast.Name(name)) if name in self._harmless:
                pass
            case ast.Call(callee) if self._detail:
                node.func = _hook("callee", callee, callee)
                if isinstance(callee, ast.Attribute) and callee.end_lineno != node.lineno:
                    node.lineno, node.col_offset = callee.end_lineno or 0, 0  # as Python has it
        if self._detail == Detail.EVENTS:
            return _hook("made", node, node, journal.place(self._source, node.lineno))
        return node


def with_watched_calls(tree: ast.Expression) -> ast.Expression:
    """A case's own call may change the program's objects too, as by `rows.append(1)`."""
    for node in [each for each in ast.walk(tree) if isinstance(each, ast.Call)]:
        node.func = _hook("callee", node.func, node.func)
    return ast.fix_missing_locations(tree)


def _harmless_names(module: ast.Module) -> set[str]:
    """Those that can only mean a function of the program's own, or a harmless built-in one."""
    defined, others = set(HARMLESS_BUILTINS), set()
    for node in ast.walk(module):
        match node:
            case ast.FunctionDef(name, decorator_list=[]) | ast.ClassDef(name):
                defined.add(name)
            case ast.FunctionDef(name) | ast.Name(name, ast.Store()) | ast.arg(name):
                others.add(name)
            case ast.alias(name, other):
                others.add(other or name)
    return defined - others


def _captured(pattern: ast.pattern) -> Iterator[str]:
    for node in ast.walk(pattern):
        if name := getattr(node, "name", None) or getattr(node, "rest", None):
            yield name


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


def _assigned(node: ast.stmt) -> list[str]:
    match node:
        case ast.Assign(targets):
            return [name for target in targets for name in bound_names(target)]
        case ast.AugAssign(target) | ast.AnnAssign(target, _, ast.expr()):
            return bound_names(target)
        case ast.ClassDef(name, body=body) if any(isinstance(part, ast.Assign) for part in body):
            return [name]  # it has variables of its own
    return []


def _kept(value: ast.expr) -> ast.expr:
    return ast.NamedExpr(ast.Name(RESULT, ast.Store()), value)


def _parsed(text: str, place: ast.AST) -> ast.stmt:
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


def _statement(value: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Expr(value), value)


def _word(place: ast.AST, word: int) -> ast.Call:
    call = _hook("words", place, word)
    call.func = ast.Attribute(call.func, "append", ast.Load())
    return call


def _hook(name: str, place: ast.AST, *arguments: ast.expr | int | str) -> ast.Call:
    given = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.copy_location(ast.Call(ast.Name(f"__{name}__", ast.Load()), given, []), place)
