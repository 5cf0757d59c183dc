"""What the names in a Java program stand for, as far as its syntax tells."""

from collections.abc import Sequence

from tree_sitter import Node

from mazeviz.tracing.java.syntax import (
    CLASS_BODIES,
    CLASSES,
    ancestors,
    field,
    has_modifier,
    name,
    parts,
    text,
    walk,
)

COMPARING = {"equals": 1, "hashCode": 0, "toString": 0, "compareTo": 1, "compare": 2}  # parameters
_DECLARING = {
    *("variable_declarator", "formal_parameter", "catch_formal_parameter", "resource"),
    *("enhanced_for_statement", "instanceof_expression"),
}
_ORDERING = "TreeSet", "TreeMap", "Comparator"
_PATTERNS = {"type_pattern", "record_pattern_component"}
_COMPUTED = {
    *("method_invocation", "object_creation_expression", "array_creation_expression", "this"),
    *("array_access", "assignment_expression", "update_expression", "instanceof_expression"),
    *("null_literal", "switch_expression", "array_initializer"),
}


class Declarations:
    """A whole program's classes, methods and variables, by their bare names."""

    def __init__(self, roots: Sequence[Node]) -> None:
        nodes = [node for root in roots for node in walk(root)]
        declared = [node for node in nodes if node.type in _DECLARING]
        self.classes = {name(node) for node in nodes if node.type in CLASSES}
        self.methods = {name(node) for node in nodes if node.type == "method_declaration"}
        self.names = {name(node) for node in declared}  # of its variables
        self.names |= {text(parts(node)[-1]) for node in nodes if node.type in _PATTERNS}
        self.names |= {each for node in nodes for each in parameters(node)}
        self.names -= {*self.classes, ""}
        constants = {name(node) for node in declared if _may_declare_constant(node)}
        self._varying = (self.names | {"length"}) - constants
        # If so, the runtime must not look a key up: it would run that code once more.
        self.comparing_has_effects = any(map(_counts_comparisons, nodes))

    def may_be_constant(self, expression: Node) -> bool:
        """Such an expression is left as it is, since javac has rules of its own for constants."""
        for node in walk(expression):
            if node.type in _COMPUTED or text(node) in self._varying:
                return False
            scope = scope_of(text(node), node) if node.type == "identifier" else None
            if scope and parameters(scope):
                return False
        return True

    def read_by(self, expression: Node) -> list[str]:
        """The plain variables, in order."""
        words = (node for node in walk(expression) if node.type == "identifier")
        plain = (
            text(word)
            for word in words
            if word.parent and word not in (field(word.parent, "name"), field(word.parent, "field"))
        )
        return [each for each in dict.fromkeys(plain) if each in self.names]


def _counts_comparisons(node: Node) -> bool:
    """Whether it assigns to more than a local variable, in code that a set or a map may call."""
    if node.type not in ("assignment_expression", "update_expression"):
        return False
    for around in ancestors(node):
        kind = text(field(around, "type"))
        is_comparer = around.type == "method_declaration" and name(around) in COMPARING
        orders = around.type != "method_declaration" and kind.startswith(_ORDERING)
        if is_comparer or orders:
            return not scope_of(text(parts(node)[0]), node)
        if around.parent and around.parent.type in CLASS_BODIES:
            break
    return False


def _may_declare_constant(node: Node) -> bool:
    value, declaration = field(node, "value"), node.parent
    if not value or not declaration or any(each.type in _COMPUTED for each in walk(value)):
        return False
    return declaration.type == "constant_declaration" or has_modifier(declaration, "final")


def parameters(function: Node) -> list[str]:
    listed = field(function, "parameters")
    if listed and listed.type == "identifier":  # x -> ...
        return [text(listed)]
    written = [each for each in parts(listed) if each.type != "receiver_parameter"]
    named = [parts(each)[-1] if each.type == "spread_parameter" else each for each in written]
    return [name(each) or text(each) for each in named]


def declarators(node: Node | None) -> list[Node]:
    is_declaration = node is not None and node.type == "local_variable_declaration"
    return node.children_by_field_name("declarator") if node and is_declaration else []


def scope_of(variable: str, use: Node) -> Node | None:
    """Where a local variable is declared, or None if the name is a field's."""
    for scope in ancestors(use):
        if scope.type in CLASS_BODIES:
            break
        earlier = [part for part in scope.named_children if part.start_byte < use.start_byte]
        names = [name(each) for part in earlier for each in declarators(part)]
        names += [name(scope)] if scope.type == "enhanced_for_statement" else parameters(scope)
        if variable in names:
            return scope
    return None
