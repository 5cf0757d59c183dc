"""A function's outline, with the tests and the workings that are in it. See tracing/journal.py."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from tree_sitter import Node

from mazeviz.tracing.java.syntax import (
    LOOPS,
    ancestors,
    can_be_wrapped,
    field,
    line,
    name,
    parts,
    text,
    unbracketed,
    walk,
)
from mazeviz.tracing.java.variables import Declarations
from mazeviz.tracing.journal import MOST_PARTS, Condition, Test, Working, operand_name, test_head

_LOGIC = {"&&": "and", "||": "or", "!": "not"}
_COMPARISONS = {"==", "!=", "<", "<=", ">", ">="}
_ARITHMETIC = {"+", "-", "*", "/", "%", "&", "|", "^", "~", "<<", ">>", ">>>"}
_ELSEWHERE = {"class_body", "enum_body", "interface_body", "explicit_constructor_invocation"}

Statements = list[list[Any]]


class Outlines:
    """It also notes the expressions whose values the journal needs, for the rewriter to hook."""

    def __init__(self, source: int, variables: Declarations, tests: list[Test]) -> None:
        self.source, self.variables, self.tests = source, variables, tests
        # A part's records when it is false and when it is true, with 0 if the test then goes on.
        self.heads: dict[Node, tuple[int, int]] = {}
        self.operands: dict[Node, str] = {}
        self._workings: list[Working] = []

    def function(self, body: Node) -> tuple[Statements, list[Working]]:
        self._workings = []
        return self.outline(body), self._workings

    def outline(self, *nodes: Node | None) -> Statements:
        return [statement for node in nodes if node for statement in self._outline(node)]

    def _outline(self, node: Node) -> Statements:
        condition, body = field(node, "condition"), field(node, "body")
        match node.type:
            case "if_statement" | "ternary_expression" if condition:
                test = self._test(condition)
                then = self.outline(field(node, "consequence"))
                otherwise = self.outline(field(node, "alternative"))
                return then + otherwise if test is None else [["if", test, then, otherwise]]
            case "while_statement" | "do_statement" if condition:
                self._test(condition)
                return [["loop", self.outline(body)]]
            case "for_statement" | "enhanced_for_statement":
                before = self.outline(*node.children_by_field_name("init"), field(node, "value"))
                each_pass = condition, body, *node.children_by_field_name("update")
                return [*before, ["loop", self.outline(*each_pass)]]
            case "return_statement":
                return [*(s for value in parts(node) for s in self._returned(value)), ["return"]]
            case "throw_statement":
                return [*self.outline(*parts(node)), ["return"]]
            case "break_statement":
                return [["break"]] if _leaves_a_loop(node) else []
            case "continue_statement":
                return [["continue"]]
            case kind if kind in _ELSEWHERE:
                return []
            case "binary_expression":  # a long chain of them is too deep to recurse on
                return self.outline(*_leaves(node, {*_LOGIC, *_COMPARISONS, *_ARITHMETIC}))
        called = _called(node)
        return self.outline(*parts(node)) + ([["call", called]] if called else [])

    def _returned(self, value: Node) -> Statements:
        value = unbracketed(value)
        if value.type == "ternary_expression":
            condition, *sides = parts(value)
            test = self._test(condition)
            then, otherwise = map(self._returned, sides)
            return then + otherwise if test is None else [["if", test, then, otherwise]]
        if _operator(value) in (*_LOGIC, *_COMPARISONS) or value.type == "instanceof_expression":
            test = self._test(value)
            return [] if test is None else [["if", test, [], []]]
        if _operator(value) in _ARITHMETIC and not self.variables.may_be_constant(value):
            self._working(value)
        return self.outline(value)

    def _test(self, node: Node) -> int | None:
        """Its number. A constant is no test, and nor is one too long to hook without harm."""
        node = unbracketed(node)
        whole = len(list(_leaves(node, _LOGIC))) > MOST_PARTS
        if self.variables.may_be_constant(node) or (whole and "instanceof" in text(node)):
            return None
        number = len(self.tests)
        found: list[Node] = []

        def condition(node: Node, decides: tuple[bool, bool]) -> Condition:
            """`decides` tells whether its being false, and its being true, ends the test."""
            node = unbracketed(node)
            operator, written = _LOGIC.get(_operator(node)), _on_one_line(node)
            if whole or not operator:
                no, yes = (test_head(number, len(found), truth) for truth in (False, True))
                self.heads[node] = no * decides[False], yes * decides[True]
                found.append(node)
                calls = [called for each in walk(node) if (called := _called(each))]
                return Condition(written, "", (), self.variables.read_by(node), calls)
            if operator == "not":
                return Condition(written, "not", [condition(parts(node)[0], decides[::-1])])
            *earlier, last = _leaves(node, {_operator(node)})
            early = (decides[False], False) if operator == "and" else (False, decides[True])
            operands = [*(condition(each, early) for each in earlier), condition(last, decides)]
            return Condition(written, operator, operands)

        last_line = node.end_point[0] + 1
        self.tests.append(Test(self.source, line(node), last_line, condition(node, (True, True))))
        self.outline(*found)  # for the tests within it
        return number

    def _working(self, node: Node) -> None:
        operands = [each for each in _leaves(node, _ARITHMETIC) if "literal" not in each.type]
        if not all(map(can_be_wrapped, operands)):
            return
        for number, operand in enumerate(operands):
            self.operands[operand] = operand_name(len(self._workings), number)
        self._workings.append(Working(line(node), _on_one_line(node, operands).split("\0")))


def _operator(node: Node) -> str:
    is_operation = node.type in ("binary_expression", "unary_expression")
    return text(field(node, "operator")) if is_operation else ""


def _leaves(root: Node, operators: Collection[str]) -> Iterator[Node]:
    """What these operators join, from left to right."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if _operator(unbracketed(node)) in operators:
            waiting += reversed(parts(unbracketed(node)))
        else:
            yield node


def _called(node: Node) -> str:
    match node.type:
        case "method_invocation":
            return name(node)
        case "method_reference":
            return text(node.children[-1])
        case "object_creation_expression":
            return text(field(node, "type")).partition("<")[0].rpartition(".")[2]
    return ""


def _leaves_a_loop(statement: Node) -> bool:
    """A plain `break` in a `switch` leaves only that."""
    around = (each.type for each in ancestors(statement) if each.type in (*LOOPS, "switch_block"))
    return bool(parts(statement)) or next(around, "") in LOOPS


def _on_one_line(node: Node, gaps: Sequence[Node] = ()) -> str:
    """Without its comments, and with a null character in place of each gap."""
    data, kept, done = node.text or b"", [], 0
    for each in walk(node):
        start = each.start_byte - node.start_byte
        if start >= done and (each in gaps or each.is_extra):
            kept += [data[done:start], b"\n" if each.is_extra else b"\0"]
            done = each.end_byte - node.start_byte
    return re.sub(r"\s*\n\s*", " ", b"".join([*kept, data[done:]]).decode())
