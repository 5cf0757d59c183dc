"""Small changes to a Java program, with which marking looks for a cause."""

from collections.abc import Collection, Iterator, Sequence

from tree_sitter import Node

from mazeviz.tracing.java.syntax import Edits, field, line, name, parse, parts, text

UNDO_HELPER = (
    "MazevizUndo.java",
    """
package mazevizundo;
import java.util.*;

@SuppressWarnings("unchecked")
public class MazevizUndo<T> {
    static List<String> words;
    boolean due; T thing; Object saved;

    public MazevizUndo(int line, T thing) {
        try {
            if (words == null) words = java.nio.file.Files.readAllLines(
                java.nio.file.Path.of("mazeviz-undo"));
        } catch (java.io.IOException error) { throw new IllegalStateException(error); }
        this.due = words.contains("" + line);
        this.thing = thing;
        if (!due || thing == null) return;
        if (thing instanceof Collection) saved = new ArrayList<>((Collection<Object>) thing);
        if (thing instanceof Map) saved = new LinkedHashMap<>((Map<Object, Object>) thing);
        if (thing instanceof StringBuilder) saved = thing.toString();
        if (thing.getClass().isArray()) {
            saved = java.lang.reflect.Array.newInstance(
                thing.getClass().getComponentType(), java.lang.reflect.Array.getLength(thing));
            System.arraycopy(thing, 0, saved, 0, java.lang.reflect.Array.getLength(thing));
        }
    }

    public <R> R seen(R result) {
        boolean found = result != null && !Boolean.FALSE.equals(result);
        if (found && words.contains("unless-found")) due = false;
        return result;
    }

    public T restore(T now, String when) {
        if (!due || !words.contains(when)) return now;
        if (saved == null) return thing;
        if (thing instanceof Collection) {
            ((Collection<Object>) thing).clear();
            ((Collection<Object>) thing).addAll((Collection<Object>) saved);
        } else if (thing instanceof Map) {
            ((Map<Object, Object>) thing).clear();
            ((Map<Object, Object>) thing).putAll((Map<Object, Object>) saved);
        } else if (thing instanceof StringBuilder) {
            ((StringBuilder) thing).replace(0, Integer.MAX_VALUE, (String) saved);
        } else System.arraycopy(saved, 0, thing, 0, java.lang.reflect.Array.getLength(saved));
        return thing;
    }
}
""",
)
_LOOPS = "for_statement", "enhanced_for_statement", "while_statement", "do_statement"
_CHANGERS = "add", "push", "offer", "append", "put", "set", "remove", "pop", "poll"


def _nodes(root: Node, *types: str, skipping: Sequence[str] = ()) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.type in types:
            yield node
        waiting += [child for child in reversed(node.named_children) if child.type not in skipping]


def _call_lines(node: Node, functions: Collection[str]) -> list[int]:
    calls = _nodes(node, "method_invocation", skipping=_LOOPS)
    return [line(call) for call in calls if name(call) in functions]


def loop_exits(source: str, functions: Collection[str]) -> dict[int, bool]:
    exits = {}
    for loop in _nodes(parse(source), *_LOOPS):
        if _call_lines(loop, functions):
            skips = [*map(line, _nodes(loop, "continue_statement", skipping=_LOOPS))]
            for leave in _nodes(loop, "return_statement", skipping=_LOOPS):
                block = leave.parent if leave.parent and leave.parent.type == "block" else leave
                calls = _call_lines(block, functions)
                exits[line(leave)] = bool(calls) and max(skips, default=0) < calls[0]
    return exits


def _changed_by(expression: Node | None) -> Iterator[tuple[str, bool]]:
    """The containers that it changes and the variables that it adds to, with True for those."""
    if expression and expression.type == "method_invocation":
        receiver = text(field(expression, "object"))
        if name(expression).startswith(_CHANGERS) and receiver[:1].islower():
            yield receiver, False
    elif expression and expression.type in ("assignment_expression", "update_expression"):
        target = expression.named_children[0]
        if target.type == "array_access":
            yield text(field(target, "array")), False
        elif text(field(expression, "operator")) != "=":
            yield text(target), True
        yield from _changed_by(field(expression, "right"))


def with_undo(source: str, functions: Collection[str]) -> tuple[str, list[int]]:
    methods = _nodes(parse(source), "method_declaration")
    recursive = [method for method in methods if name(method) in functions]
    edits, lines = Edits(source), []
    for statement in (s for method in recursive for s in _nodes(method, "expression_statement")):
        block = statement.parent
        if not block or block.type != "block":
            continue
        for thing, is_variable in _changed_by(parts(statement)[0]):
            lines.append(line(statement))
            undo = f"undo{len(lines)}_"
            save = f"var {undo} = new mazevizundo.MazevizUndo<>({line(statement)}, {thing});"
            restore = f"{thing} = {undo}.restore({thing}" if is_variable else f"{undo}.restore(null"
            edits.insert(statement.start_byte, f"{save} try {{")
            edits.append(block.end_byte - 1, f'}} finally {{ {restore}, "at-the-end"); }}')
            later = [each for each in parts(block)[:-1] if each.start_byte > statement.start_byte]
            for call in [each for each in later if _call_lines(each, functions)][:1]:
                edits.append(call.end_byte, f' {restore}, "after-the-call");')
            for leave in _nodes(block, "return_statement"):
                if leave.start_byte > statement.start_byte and parts(leave):
                    edits.wrap(parts(leave)[0], f" {undo}.seen(", ")")
    return edits.result(), sorted(set(lines))
