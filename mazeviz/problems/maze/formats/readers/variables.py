"""What the code or the words around a grid say about it, such as `start = (1, 1)`."""

import re
from collections import defaultdict
from collections.abc import Iterator

from mazeviz.problems.maze.formats.lines import FileLine, unquoted
from mazeviz.problems.maze.formats.readers.brackets import COMMENT, STRING
from mazeviz.problems.maze.formats.symbol_grid import Setting, SymbolGrid

START = "start|starting|entrance|entry|source|src|begin|origin|inicio|entrada|s(?=[rcxy]$)"
GOAL = "goal|end|ending|exit|finish|target|dest|destination|dst|salida|saida|[eg](?=[rcxy]$)"
PLACE = "pos|position|point|cell|node|coord|coordinate|loc|location|state"
AXIS = "row|col|column|[rcxyij]"
ENDPOINT = re.compile(rf"(?:maze)?(row|col|x|y)?(?:({START})|{GOAL})s?\d?(?:{PLACE})?s?({AXIS})?")
ASSIGNMENT = re.compile(  # the left side, in any language; strings and comments are passed over
    rf"""(?m)[,(]\s*end\s*=\s*{STRING}|"source" *: *{STRING}"""  # not endpoints
    r"""|^[ \t]*\(?(?P<several>[\w.]++(?: *, *[\w.]++)++)\)? *=(?!=) *"""  # a, b =
    r"""|(?:^|(?<=[{,;]))[ \t]*(?P<label>[A-Za-z_][\w.]*+(?: [A-Za-z]++)?)"""
    r"""(?: *:[\w\[\], .|]{,60}=(?!=)| *:| (?=\(?[0-9]))[ \t]*"""  # a: Cell =, a:, a 1 1
    r"""|["'](?P<key>[\w -]++)["']\s*:\s*|\b(?P<name>\w++) *(?:\[\w*\] *)?:?=(?!=)\s*"""
    rf"""|{STRING}|{COMMENT}"""
)
NESTED = r"[(\[{](?:[^()\[\]{}]++|[(\[{][^()\[\]{}]*+[)\]}])*+[)\]}]"
VALUE = (
    rf"""(?:{STRING}|{NESTED}|[^,;()\[\]{{}}\n#/=:]|::|/(?![/*])|,(?! *[\w"'][\w "'\[\]]*[:=]))*+"""
)
WRAPPING = r"""\w+["']? *[:=]|new |(?:[A-Z][a-z]\w*|int\[\]|[\w.]*(?:array|pair|tuple)) ?[({]|\.0"""


def read_variables(grid: SymbolGrid, parts: list[FileLine]) -> None:
    """An endpoint must have one plain value. Any other gives a pair that is not understood."""
    values: dict[tuple[str, str], set[str]] = defaultdict(set)  # by role, and half of the pair
    first: dict[str, Setting] = {}
    for name, value, numbers in _assignments(parts):
        text = unquoted(value.text) if value.text[:1] == '"' else value.text.strip("'")
        found = ENDPOINT.fullmatch(re.sub("[ _-]", "", name))
        if name in ("title", "wall", "mud") and re.fullmatch(rf"{STRING}|-?\d+", value.text):
            grid.settings.append(Setting(name, text, value))
        if not found or re.search(r"(?i)^(?:none|null|true|false)$|time|clock|\bnow\b", text):
            continue
        role, axis = "start" if found[2] else "goal", (found[1] or found[3] or "")[:1]
        if not axis and text not in ("", "0", "1") and grid.named(text):
            grid.settings.append(Setting(role, text, value))
            continue
        first.setdefault(role, Setting(role, "", value, name))
        labels = re.findall(r"""\b([rcxy])[a-z]*["']? *[:=]""", text)[:1]
        if {axis, *labels} & set("xy"):  # x goes across, unless the code has maze[x][y]
            grid.x_first = not re.search(r"(?i)\[\w{,9}x\]\[\w{,9}y\]", value.source[:100_000])
        if numbers or re.search(r"[-+*/] *[0-9]", text):  # not just a copy, as in `end = goal`
            half = "first" if axis in set("rxi") else "second" if axis else "both"
            values[role, half].add(",".join(numbers[::-1] if labels in (["c"], ["y"]) else numbers))
    for role, setting in first.items():
        halves = {f"{a},{b}" for a in values[role, "first"] for b in values[role, "second"]}
        choices = values[role, "both"] or halves
        pairs = re.findall(r"\d+,\d+|\d+", choices.pop()) if len(choices) == 1 else []
        grid.pairs += [setting._replace(value=pair) for pair in pairs] or [setting]
        grid.x_first = bool(grid.x_first)


def _assignments(parts: list[FileLine]) -> Iterator[tuple[str, FileLine, list[str]]]:
    """Each name, its value, and its numbers if the value is nothing more."""
    for part in parts:
        for found in ASSIGNMENT.finditer(part.text):
            if found.lastgroup and (written := re.compile(VALUE).match(part.text, found.end())):
                value = part.part(*written.span()).strip(", \t\n")
                bare = re.sub(f"{COMMENT}|{WRAPPING}", " ", value.text)
                is_plain = re.fullmatch(r"""[\s0-9,()\[\]{}"']*""", bare)
                numbers = re.findall("[0-9]+", bare) if is_plain else []
                names = re.findall(r"\w[\w -]*(?=,|$)", found[found.lastgroup].lower()) or [""]
                share = 0 if len(numbers) % len(names) else len(numbers) // len(names)
                for at, name in enumerate(names):
                    yield name.strip(), value, numbers[at * share : (at + 1) * share]
