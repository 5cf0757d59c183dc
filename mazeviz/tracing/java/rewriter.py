"""Adding calls of runtime/Hooks.java to a class, so that it tells what it does as it runs.

No line break is ever added. outline.py and changes.py find the places for some of the hooks.
"""

from collections.abc import Sequence
from itertools import pairwise

from tree_sitter import Node

from mazeviz.tracing.java.changes import Pointers
from mazeviz.tracing.java.outline import Outlines
from mazeviz.tracing.java.syntax import (
    CLASS_BODIES,
    CLASSES,
    HOOKS,
    LOOPS,
    Edits,
    ancestors,
    calls_constructor,
    field,
    has_modifier,
    line,
    name,
    parse,
    parts,
    text,
    unbracketed,
    walk,
)
from mazeviz.tracing.java.units import LOOSE, Unit
from mazeviz.tracing.java.variables import (
    COMPARING,
    Declarations,
    declarators,
    parameters,
    scope_of,
)
from mazeviz.tracing.journal import Function, Test, place

_ON_THE_CONSOLE = {
    "newFileOutputStream(FileDescriptor.out)": "System.out",
    "newFileInputStream(FileDescriptor.in)": "System.in",
}

_CONSTRUCTORS = {"constructor_declaration", "compact_constructor_declaration"}
_SEQUENCES = {"block", "constructor_body", "switch_block_statement_group"}
_NUMBERS = {"byte", "short", "int", "long", "char", "float", "double"}


def rewrite(units: Sequence[Unit]) -> tuple[list[Unit], list[Function], list[Test]]:
    """The units with their hooks, and the functions and tests that the hooks refer to by number."""
    roots = [parse(unit.text) for unit in units]
    variables = Declarations(roots)
    functions: list[Function] = []
    tests: list[Test] = []
    rewritten = [
        _Rewriter(unit, variables, functions, tests).rewrite(root)
        for unit, root in zip(units, roots, strict=True)
    ]
    return rewritten, functions, tests


class _Rewriter:
    def __init__(
        self, unit: Unit, variables: Declarations, functions: list[Function], tests: list[Test]
    ) -> None:
        self.unit, self.variables, self.functions = unit, variables, functions
        self.outlines = Outlines(unit.source, variables, tests)
        self.edits = Edits(unit.text)
        self.pointers = Pointers(unit.text, variables, self.edits)
        self.shown: set[Node] = set()  # the functions that are no noise
        self.lines: set[int] = set()
        self.untouched = range(0)  # what a constructor runs before its object exists

    def rewrite(self, root: Node) -> Unit:
        for node in walk(root):
            if node.start_byte in self.untouched:
                continue
            if _is_statement(node):
                self.statement(node)
            if node in self.outlines.heads:
                self.part(node, *self.outlines.heads[node])
            if operand := self.outlines.operands.get(node):
                self.edits.wrap(node, f"{HOOKS}.operand(", f', "{operand}")')
            match node.type:
                case "block" | "constructor_body":
                    self.body(node)
                case "return_statement":
                    self.result(node)
                case "assignment_expression" | "update_expression":
                    self.assignment(node)
                case "method_invocation":
                    self.invocation(node)
                case "method_reference":
                    self.pointers.reference(node)
                case "lambda_expression":
                    self.pointers.supplier(node)
                case "catch_clause" if (error := name(parts(node)[0])) != "_":
                    self.edits.insert(parts(node)[-1].start_byte + 1, f"{HOOKS}.caught({error});")
                case "binary_expression":
                    self.condition(node)
                case "object_creation_expression":
                    self.creation(node)
                case kind if kind in LOOPS:
                    self.loop(node)
        for node in walk(root):
            if node.type in ("class_body", "enum_body"):
                self.statics(node)
        return self.unit._replace(text=self.edits.result(), lines=sorted(self.lines))

    def place(self, node: Node) -> int:
        if _function_of(node) in self.shown:
            self.lines.add(line(node))
        return place(self.unit.source, line(node))

    def body(self, body: Node) -> None:
        """A function's body tells when it starts, and when and how it ends."""
        owner = body.parent
        if not owner or not _is_function_body(body) or not parts(body) or _is_getter(owner):
            return
        in_class = owner.type in CLASS_BODIES
        if _is_noise(owner, self.unit):
            start = f"{HOOKS}.enterQuietly();"
        else:
            self.shown.add(owner)
            names = ["this"] if _has_this(body) else []
            names += [] if in_class else parameters(owner)
            written = body if in_class else field(owner, "name") or owner
            classes = (name(each) for each in ancestors(body) if each.type in CLASSES)
            title, last = "main" if in_class else name(owner), body.end_point[0] + 1
            arguments = f"new Object[] {{{', '.join(names)}}}"
            start = f"{HOOKS}.enter({len(self.functions)}, {arguments});"
            heading = title, self.unit.source, line(written), last, names, next(classes, "")
            self.functions.append(Function(*heading, *self.outlines.function(body)))
        result = ""
        if kind := _result_type(owner):
            nothing = "0" if kind in _NUMBERS else "false" if kind == "boolean" else "null"
            start, result = f"{kind} result$ = {nothing}; {start}", "result$"
        end = f"catch (Throwable error$) {{ {HOOKS}.raise(error$); throw error$; }}"
        end += f" finally {{ {HOOKS}.leave({result}); }}"
        first = next(filter(calls_constructor, parts(body)), None)
        if not first:
            self.edits.wrap(body, f"{{ {start} try ", f" {end} }}")
            return
        self.untouched = range(body.start_byte + 1, first.end_byte)
        if first != parts(body)[-1]:
            self.edits.insert(first.end_byte, f" {start} try {{")
            self.edits.append(body.end_byte, f" {end} }}")

    def result(self, statement: Node) -> None:
        function = _function_of(statement)
        if function and _result_type(function) and not _is_getter(function) and parts(statement):
            self.edits.insert(parts(statement)[0].start_byte, " result$ = ")

    def statics(self, body: Node) -> None:
        """A class shows its static fields once it has set them up. To look sooner would do so."""
        owner = body.parent
        assert owner and owner.parent
        may_have_statics = owner.parent.type == "program" or has_modifier(owner, "static")
        if owner.type in CLASSES and may_have_statics:
            classes = [name(each) for each in ancestors(body) if each.type in CLASSES]
            flags = f"{self.pointers.loose}, {self.variables.comparing_has_effects}".lower()
            hook = f"; static {{ {HOOKS}.statics({'.'.join(classes[::-1])}.class, {flags}); }}"
            self.edits.insert(body.end_byte - 1, hook)

    def statement(self, node: Node) -> None:
        function = _function_of(node)
        if not function or _is_getter(function) or _in_switch_expression(node):
            return
        before, after = f"{HOOKS}.line({self.place(node)}); ", _locals_of(node)
        if node.parent and node.parent.type in _SEQUENCES:
            self.edits.wrap(node, before, after)
        else:
            self.edits.wrap(node, f"{{ {before}", " }")

    def loop(self, loop: Node) -> None:
        """Each pass comes back to the loop's own line."""
        body, condition = field(loop, "body"), field(loop, "condition")
        if not body or _in_switch_expression(loop):
            return
        again = f"{HOOKS}.again({self.place(loop)})"
        if loop.type == "for_statement":
            semicolon = [part for part in loop.children if part.type == ";" and part != body][-1]
            comma = ", " if field(loop, "update") else ""
            self.edits.insert(semicolon.end_byte, again + comma)
            self.edits.wrap(body, f"{{ {_locals_of(field(loop, 'init'))} ", " }")
        elif loop.type == "enhanced_for_statement":
            if loop.end_point[0] > loop.start_point[0]:  # or the first pass would have two
                again = f"{HOOKS}.line({self.place(loop)})"
            self.edits.wrap(body, f"{{ {again}; {_local(name(loop))}; ", " }")
        elif loop.type == "while_statement" and condition:
            self.edits.replace(loop.start_byte, condition.start_byte, "for (; ")
            self.edits.append(condition.end_byte, f"; {again})")
        elif condition and text(parts(condition)[0]) != "true":
            self.edits.wrap(
                condition, f"(({HOOKS}.again({self.place(condition)}) || true) && ", ")"
            )
        else:
            self.edits.wrap(body, f"{{ {again}; ", " }")

    def condition(self, node: Node) -> None:
        """A long `a || b` goes on to b's line. The `|| true` shows javac that only b decides."""
        left, right = field(node, "left"), field(node, "right")
        if left and right and text(field(node, "operator")) in ("&&", "||"):
            calls = any(part.type == "method_invocation" for part in walk(right))
            if calls and line(right) > left.end_point[0] + 1 and "instanceof" not in text(right):
                self.edits.wrap(right, f"(({HOOKS}.goOn({self.place(right)}) || true) && ", ")")

    def part(self, node: Node, if_false: int, if_true: int) -> None:
        """A part of a test. Only `&&` lets a pattern's variables through, so a pattern is taken to
        fail until it has matched."""
        if node.type == "instanceof_expression":
            self.edits.wrap(node, "(", f" && ({HOOKS}.matched({if_true}) || true))")
            self.edits.wrap(parts(node)[0], f"{HOOKS}.unless(", f", {if_false})")
        else:
            after = f" && ({HOOKS}.test({if_true}) || true)" if if_true else ""
            after += f" || {HOOKS}.test({if_false}) && false" if if_false else ""
            self.edits.wrap(node, "((", f"){after})")

    def assignment(self, node: Node) -> None:
        target = unbracketed(parts(node)[0])
        if self.pointers.assignment(target):
            return
        scope = scope_of(text(target), node)
        if not scope:
            this = "this" if _has_this(node) else "null"
            self.edits.wrap(node, f"{HOOKS}.then(", f", {HOOKS}.fields({this}))")
        elif not (scope.type == "for_statement" and scope == node.parent):
            self.edits.wrap(node, f"{HOOKS}.then(", f", {_local(text(target))})")

    def invocation(self, call: Node) -> None:
        receiver, method = field(call, "object"), name(call)
        arguments = parts(field(call, "arguments"))
        owner = text(receiver).removeprefix("java.lang.")
        surely = owner in ("System", "Runtime.getRuntime()") or method not in self.variables.methods
        if method in ("exit", "halt") and len(arguments) == 1 and surely:
            self.edits.wrap(arguments[0], f"{HOOKS}.{method}(", ")")
        elif (owner, method, len(arguments)) == ("Thread", "sleep", 1) and receiver:
            self.edits.replace(receiver.start_byte, receiver.end_byte, HOOKS)
        else:
            self.pointers.call(call)

    def creation(self, node: Node) -> None:
        """The real console carries the journal, and a thread made for its stack is not needed."""
        kind, arguments = field(node, "type"), parts(field(node, "arguments"))
        if text(kind) == "Thread" and len(arguments) == 4 and kind:
            self.edits.replace(kind.start_byte, kind.end_byte, f"{HOOKS}.DeepThread")
        elif stream := _ON_THE_CONSOLE.get("".join(text(node).split())):
            self.edits.replace(node.start_byte, node.end_byte, stream)
        else:
            self.pointers.call(node)


def _is_function_body(body: Node) -> bool:
    owners = {"method_declaration", "lambda_expression", *_CONSTRUCTORS, *CLASS_BODIES}
    return body.parent is not None and body.parent.type in owners


def _function_of(node: Node) -> Node | None:
    """The method, constructor or lambda that a node is in; for an initializer, its class body."""
    bodies = (each for each in ancestors(node) if each.type in _SEQUENCES)
    return next((body.parent for body in bodies if _is_function_body(body)), None)


def _has_this(node: Node) -> bool:
    """Whether the member of a class that it is in belongs to an object."""
    for inside, around in pairwise([node, *ancestors(node)]):
        if around.type in ("class_body", "enum_body_declarations", "interface_body", "enum_body"):
            static = "static_initializer", "constant_declaration", "enum_constant"
            return inside.type not in static and not has_modifier(inside, "static")
    return False


def _is_statement(node: Node) -> bool:
    """One that does something, and that another statement may be put before."""
    parent = node.parent
    if not parent or parent.type in ("labeled_statement", "switch_rule"):
        return False
    if node.type == "local_variable_declaration":
        return parent.type in _SEQUENCES
    if node.type == "switch_expression":
        return parent.type in (*_SEQUENCES, "if_statement") or (
            parent.type in LOOPS and node == field(parent, "body")
        )
    return node.type.endswith("_statement")


def _in_switch_expression(node: Node) -> bool:
    """Its statements are in the middle of another statement."""
    for each in ancestors(node):
        if _is_function_body(each) and each.type in _SEQUENCES:
            break
        if each.type == "switch_expression" and not _is_statement(each):
            return each.parent is not None and each.parent.type != "labeled_statement"
    return False


def _is_getter(function: Node) -> bool:
    body = parts(field(function, "body"))
    if function.type != "method_declaration" or len(body) != 1 or parameters(function):
        return False
    inside = {node.type for node in walk(body[0])}
    return "return_statement" in inside and inside <= {
        *("return_statement", "identifier", "field_access", "this")
    }


def _is_noise(function: Node, unit: Unit) -> bool:
    """Lambdas, initializers, constructors that fill fields, and methods that compare or hash."""
    if function.type in CLASS_BODIES:
        return unit.name != LOOSE or function.parent is None or name(function.parent) != LOOSE
    if function.type in ("lambda_expression", "compact_constructor_declaration"):
        return True
    inside = list(walk(function))
    calls = [node for node in inside if node.type == "method_invocation"]
    if function.type == "constructor_declaration":
        made = {text(field(node, "type")) for node in inside if field(node, "arguments")}
        statements = [part for each in parts(field(function, "body")) for part in parts(each)[:1]]
        fills = all(part.type in ("assignment_expression", "super") for part in statements)
        return (fills or not calls) and name(function) not in made
    recursive = any(name(call) == name(function) and not field(call, "object") for call in calls)
    return COMPARING.get(name(function)) == len(parameters(function)) and not recursive


def _result_type(function: Node) -> str:
    kind = field(function, "type")
    if function.type != "method_declaration" or not kind or kind.type == "void_type":
        return ""
    return " ".join((text(kind) + text(field(function, "dimensions"))).split())


def _local(variable: str) -> str:
    return f'{HOOKS}.local("{variable}", {variable})' if variable != "_" else ""


def _locals_of(declaration: Node | None) -> str:
    given = [name(each) for each in declarators(declaration) if field(each, "value")]
    return "".join(f" {_local(variable)};" for variable in given)
