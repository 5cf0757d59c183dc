"""Compiling a student's file with three hooks. None changes what the program means or its lines."""

import ast
from types import CodeType

CONVERT = "__convert__"  # list(x) becomes __convert__(list, x)
DELEGATE = "__delegate__"  # yield from x becomes yield from __delegate__(x)
DECORATE = "__decorate__"  # the innermost decorator of each generator function


def compiled(source: str, path: str, generator: bool) -> CodeType:
    tree = ast.parse(source, path)
    for node in list(ast.walk(tree)):
        match node:
            case ast.Call(ast.Name("list"), [argument], []) if type(argument) is not ast.Starred:
                node.func, node.args = _name(CONVERT, node), [node.func, argument]
            case ast.YieldFrom() if generator:
                call = ast.Call(_name(DELEGATE, node), [node.value], [])
                node.value = ast.copy_location(call, node)
            case ast.FunctionDef() if generator and yields(node):
                node.decorator_list.append(_name(DECORATE, node))
    return compile(tree, path, "exec", dont_inherit=True)


def yields(node: ast.AST) -> bool:
    """Whether a function's own body has a `yield`."""
    return any(
        isinstance(child, ast.Yield | ast.YieldFrom)
        or (not isinstance(child, ast.FunctionDef | ast.Lambda) and yields(child))
        for child in ast.iter_child_nodes(node)
    )


def _name(name: str, place: ast.AST) -> ast.Name:
    return ast.copy_location(ast.Name(name, ast.Load()), place)
