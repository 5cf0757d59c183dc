"""Many edits in one program, so that javac runs a few times in all and not once for each.

go(i);    becomes    { if (EDIT < 3 || EDIT >= 5) go(i); else
                       if (EDIT < 4) { go(i + 1); } else { go(k); } }
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from tree_sitter import Node

from mazeviz.tracing.java.jdk import CompileError
from mazeviz.tracing.java.syntax import HOOKS, Edits, ancestors, field, parse, text, walk
from mazeviz.tracing.journal import Source
from mazeviz.tracing.request import Patch

SIZE_OF_A_TEST = 20
MOST_IN_A_METHOD = 20_000  # characters that are copied. Compiled, it must stay under 64 KB.
MOST_COPIED = 30_000
_EDIT = f'(int) {HOOKS}.given("edit")'
_BLANKS = dict.fromkeys(("int", "long", "short", "byte", "char", "double", "float"), "0")


def batches(patches: Sequence[Patch]) -> Iterator[list[Patch]]:
    """Those that do not parse are left out, as javac may blame the code around them."""
    root, batch, copied = parse(patches[0].source), list[Patch](), Counter[Node | None]()
    for patch in patches:
        if (site := _site(root, patch)) and parse(patch.result).has_error <= root.has_error:
            size = len("".join(_copy(site, patch).split())) + SIZE_OF_A_TEST
            method = next((n for n in ancestors(site) if n.type == "method_declaration"), None)
            if batch and (copied[method] + size > MOST_IN_A_METHOD or copied.total() > MOST_COPIED):
                yield batch
                batch, copied = [], Counter()
            batch.append(patch)
            copied[method] += size
    yield batch


def switched(
    sources: list[Source],
    patches: Sequence[Patch],
    errors_in: Callable[[list[Source]], list[CompileError]],
) -> tuple[list[Source], dict[Patch, int]]:
    """The sources, and the value of "edit" that makes each patch. All patches are of one source.

    Those that javac refuses are left out. It may still refuse the whole, where one edit makes an
    error of some other line. One alone is made as it is written.
    """
    if not patches:
        return sources, {}
    source = patches[0].source

    def with_text(new: str) -> list[Source]:
        return [each._replace(text=new) if each.text == source else each for each in sources]

    if len(patches) == 1:
        return with_text(patches[0].result), {patches[0]: 0}
    root = parse(source)
    sites = {patch: site for patch in patches if (site := _site(root, patch))}
    whole, numbers = _with_switches(root, source, sites)
    marks = [*accumulate(whole.split("\n"), _mark_in_force, initial=-1)]
    refused = {marks[min(error.line, len(marks) - 1)] for error in errors_in(with_text(whole))}
    sites = {patch: site for patch, site in sites.items() if numbers.get(patch) not in refused}
    whole, numbers = _with_switches(root, source, sites)
    return with_text(whole), numbers


def _mark_in_force(before: int, line: str) -> int:
    """The number of the edit that a line is part of, or -1."""
    mark = re.match(r"/\*edit (-?\d+)\*/", line)
    return int(mark[1]) if mark else before


def _site(root: Node, patch: Patch) -> Node | None:
    """The smallest statement, condition or initial value around a patch."""
    inmost = root.descendant_for_byte_range(patch.start, patch.end)
    for node in [inmost, *ancestors(inmost)] if inmost else ():
        is_statement = node.type.endswith("_statement") or node.type == "block"
        is_labelled = node.parent and node.parent.type == "labeled_statement"
        if _type_of(node) or (is_statement and not is_labelled):
            declares = node.start_byte == patch.start and re.match(r"\s*var ", patch.new)
            if not declares:
                return node
    return None


def _type_of(node: Node) -> str:
    """That of a condition or an initial value."""
    parent = node.parent
    if parent and node == field(parent, "condition") and parent.type != "ternary_expression":
        return "boolean"
    if parent and parent.parent and parent.type == "variable_declarator":
        kind = text(field(parent.parent, "type")) + text(field(parent, "dimensions"))
        return kind if node == field(parent, "value") and kind != "var" else ""
    return ""


def _with_switches(
    root: Node, source: str, sites: dict[Patch, Node]
) -> tuple[str, dict[Patch, int]]:
    patches_at = defaultdict(list)
    for patch, site in sites.items():
        patches_at[site].append(patch)
    edits, numbers = Edits(source), dict[Patch, int]()
    for node in walk(root):
        _ease_flow(node, edits)
        if patches := patches_at.get(node):
            first, kind = len(numbers), _type_of(node)
            numbers |= {patch: number for number, patch in enumerate(patches, first)}
            new = f"new {kind} " if node.type == "array_initializer" else ""
            copies = [
                f"\n/*edit {numbers[patch]}*/{_one(kind, new + _copy(node, patch))}\n/*edit -1*/"
                for patch in patches
            ]
            elsewhere = f"{_EDIT} < {first} || {_EDIT} >= {len(numbers)}"
            choice = _either(kind, elsewhere, _one(kind, new + "\0"), _any_of(kind, copies, first))
            edits.wrap(node, *choice.split("\0"))
    return edits.result(), numbers


def _copy(site: Node, patch: Patch) -> str:
    at = site.start_byte
    return Patch(text(site), patch.start - at, patch.end - at, patch.new).result


def _one(kind: str, code: str) -> str:
    if "<" in kind:  # a cast would keep `new ArrayList<>()` from seeing its type
        return f"({code})"
    return f"({kind}) ({code})" if kind else f"{{ {code} }}"


def _either(kind: str, test: str, then: str, otherwise: str) -> str:
    if kind:
        return f"({test} ? {then} : {otherwise})"
    return f"{{ if ({test}) {then} else {otherwise} }}"


def _any_of(kind: str, copies: Sequence[str], first: int) -> str:
    """Halving keeps both the nesting and the number of tests small."""
    if not (half := len(copies) // 2):
        return copies[0]
    lower, upper = _any_of(kind, copies[:half], first), _any_of(kind, copies[half:], first + half)
    return _either(kind, f"{_EDIT} < {first + half}", lower, upper)


def _ease_flow(node: Node, edits: Edits) -> None:
    """One edit must not make javac miss a `return`, or a variable's value, for all the others."""
    body, declaration = field(node, "body"), node.parent
    if node.type == "method_declaration" and body and text(field(node, "type")) != "void":
        edits.wrap(body, "{ if (true) ", " throw new Error(); }")
    elif declaration and declaration.type == "local_variable_declaration":
        if node.type == "variable_declarator" and not field(node, "value"):
            kind = text(field(declaration, "type")) + text(field(node, "dimensions"))
            edits.append(node.end_byte, f" = {(_BLANKS | {'boolean': 'false'}).get(kind, 'null')}")
