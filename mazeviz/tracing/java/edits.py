"""Java as fragments, and the slips that are particular to it."""

from collections.abc import Sequence

from tree_sitter import Node

from mazeviz.tracing.edits.fragments import Fragment, Remedy, Rewrite, Role
from mazeviz.tracing.java.syntax import field, name, parse, parts

NOT, AND, OR, TRUTHS = "!", "&&", "||", ("true", "false")
IF, KEEP, END, BETWEEN = "if ({}) {}", "var {} = {};", ";", " "
_ROWS = "java.util.Arrays.stream({0}).map(row -> row.clone()).toArray(%s[][]::new)"
COPIES = "new java.util.ArrayList<>({0})", "{0}.clone()", _ROWS % "int", _ROWS % "char"
SIZES = "{}.length", "{}.length()", "{}.size()"
EMPTY = '""', "null"

EXPRESSION_RULES = (
    Rewrite(Remedy.COPY, r"([\w.]+)\.clone\(\)", " | ".join(COPIES[2:]).format(r"\1")),
    Rewrite(
        Remedy.USAGE, r"([\w.]+)\.(?:remove|removeFirst|poll)\(.*\)", r"\1.remove(\1.size() - 1)"
    ),
    Rewrite(Remedy.USAGE, r"([\w.]+)\.remove\((.+)\)", r"\1.remove((Object) (\2))"),
    Rewrite(Remedy.USAGE, r"([^=]+?) ?== ?([^=]+)", r"\1.equals(\2)"),
    Rewrite(Remedy.USAGE, r"([^=]+?) ?!= ?([^=]+)", r"!\1.equals(\2)"),
    Rewrite(Remedy.USAGE, r"([-+])\1(\w+)", r"\2 \1 1"),
    Rewrite(Remedy.USAGE, r"(\w+)([-+])\2", r"\1 \2 1 | \1++ | \1--"),
    Rewrite(Remedy.OPERATOR, r"[^=<>]+-[^=<>]+", r"Math.abs(\g<0>)"),
    Rewrite(Remedy.OPERATOR, r"!(.+)", r"\1"),
    Rewrite(Remedy.OPERATOR, r"Math\.m(?:in|ax)(\(.*)", r"Math.min\1 | Math.max\1"),
    Rewrite(Remedy.VALUE, r"true|false", "true | false"),
    Rewrite(Remedy.VALUE, r'""|null', "NAME"),
)
_IF_FOUND = r"if (\1) return true; | var found = \1;\nif (found != null) return found;"
STATEMENT_RULES = (
    Rewrite(Remedy.USE_RESULT, r"(CALL);", rf"return \1; | {_IF_FOUND} | NAME += \1; | NAME = \1;"),
    Rewrite(Remedy.GO_ON, r"return (CALL);", rf"\1; | {_IF_FOUND} | NAME += \1;"),
    Rewrite(
        Remedy.USAGE,
        r"System\.out\.print(?:ln)?(\(.*)",
        r"System.out.print\1 | System.out.println\1",
    ),
    Rewrite(Remedy.USAGE, r"((\w+)\.(?:substring|concat|replace|trim|to\w+Case)\(.*)", r"\2 = \1"),
    Rewrite(Remedy.USAGE, r"[\w<>\[\]]+ (\w+ = .*)", r"\1"),  # a local that hides a field
    Rewrite(
        Remedy.OPERATOR, r"(?:break|continue|return(?: false)?);", "continue; | break; | return;"
    ),
)
MARK_RULES = (
    Rewrite(Remedy.MARK, r"([\w.]+)\.contains(\(.+\))", r"\1.add\2;"),
    Rewrite(Remedy.MARK, r"[\w.]+(?:\[\w+\])+", r"\g<0> = true; | \g<0> = 1; | \g<0> = 0;"),
)
_LAST = r"\1.remove(\1.size() - 1);"
UNDO_RULES = (
    Rewrite(
        Remedy.UNDO,
        r"([\w.]+)\.add\(([^,]+|.+\))\);",
        rf"{_LAST} | \1.remove(\2); | \1.removeLast();",
    ),
    Rewrite(Remedy.UNDO, r"([\w.]+)\.(?:addLast|offerLast)\(.+\);", r"\1.removeLast();"),
    Rewrite(Remedy.UNDO, r"([\w.]+)\.push\(.+\);", r"\1.pop();"),
    Rewrite(Remedy.UNDO, r"([\w.]+)\.append\(.+\);", r"\1.setLength(\1.length() - 1);"),
    Rewrite(Remedy.UNDO, r"([\w.]+)\.put\(([^,]+),.+\);", r"\1.remove(\2);"),
    Rewrite(Remedy.UNDO, r"\w+ (\w+) = (\w+)\.remove\((.+)\);", r"\2.add(\3, \1);"),
    Rewrite(Remedy.UNDO, r"([\w.]+)\.remove(\(.+\));", r"\1.add\2;"),
    Rewrite(Remedy.UNDO, r"(.+)\+\+;", r"\1--;"),
    Rewrite(Remedy.UNDO, r"(.+)--;", r"\1++;"),
    Rewrite(Remedy.UNDO, r"(.+[\],] ?=? ?)true(\)?;)", r"\1false\2"),
    Rewrite(Remedy.UNDO, r"(.+\]) ?= ?false;", r"\1 = true;"),
    Rewrite(Remedy.UNDO, r"[\w.]*swap\w*\(.+\);", r"\g<0>"),
)

_ROLES = {
    kind: role
    for role, kinds in {
        Role.FUNCTION: "method_declaration constructor_declaration",
        Role.BLOCK: "block constructor_body",
        Role.LOOP: "for_statement enhanced_for_statement while_statement do_statement",
        Role.IF: "if_statement",
        Role.STATEMENT: """expression_statement return_statement break_statement
            continue_statement local_variable_declaration""",
        Role.OPERATION: "binary_expression",
        Role.CALL: "method_invocation object_creation_expression",
        Role.INDEX: "array_access",
        Role.LIST: "array_initializer",
        Role.NAME: "identifier",
        Role.VALUE: """unary_expression update_expression ternary_expression field_access true false
            decimal_integer_literal string_literal null_literal parenthesized_expression""",
    }.items()
    for kind in kinds.split()
}
_ACTING = "expression_statement", "for_statement"
_UNEDITED = "import_declaration", "package_declaration", "modifiers", "formal_parameters"


def fragments(source: str) -> Fragment:
    data = source.encode()

    def converted(node: Node) -> Fragment:
        role, start, end = _ROLES.get(node.type, Role.OTHER), node.start_byte, node.end_byte
        inner = [
            each for each in parts(node) if each not in (field(node, "name"), field(node, "field"))
        ]
        arguments, is_statement = field(node, "arguments"), node.type == "expression_statement"
        if is_statement and inner[0].type == "assignment_expression":
            inner = parts(inner[0])
        if node.type == "if_statement":
            inner[0] = parts(inner[0])[0]
        made = [converted(each) for each in inner if each.type not in _UNEDITED]
        if arguments and role is Role.CALL:
            callee = Fragment(Role.OTHER, data, start, arguments.start_byte, made[:-1])
            made = [callee, *map(converted, parts(arguments))]
        if role is Role.NAME and node.parent and node == field(node.parent, "object"):
            role = Role.OTHER if data[start:end].istitle() else role  # such as Math
        if node.type == "update_expression" and node.parent and node.parent.type in _ACTING:
            role, made = Role.OTHER, []
        fragment = Fragment(role, data, start, end, made, name(node))
        bodies = (
            node.parent and field(node.parent, f) for f in ("body", "consequence", "alternative")
        )
        if role in (Role.STATEMENT, Role.IF, Role.LOOP) and node in bodies:
            return Fragment(Role.BLOCK, data, start, end, [fragment])  # it has no braces
        return fragment

    return converted(parse(source))


def joined(statements: Sequence[str], old: Fragment) -> str:
    text = " ".join(statements)
    return f"{{ {text} }}" if old.parent.start == old.start else text
