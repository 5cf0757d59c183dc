"""The recursive function of a textbook's program, read from the file that runs.

Each statement ends in a margin note, `#: loop` or `//: loop`, which is not shown. It names the
statement's sentence, and these notes also say what part it plays:

    call, base, loop, explore   the header, the test for a base case, the loop, the recursive call
    record, undo                where those steps happen
    flawed                      a test of a finished path

Any other `if` in the loop rejects an option, and its note lists the reasons that it catches.

A program takes its problem from its command line, or else from one list of example arguments.
"""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazeviz.engine.listing import Listing

FOLDER = Path(__file__).parent.parent / "listings"

_NOTE = re.compile(r" +(?:#|//): ")
_COMMENT = re.compile(r"#.*|//.*")
_EXAMPLE = re.compile(r'^( *)(.*(?:argv\[1:\] or \[|new String\[\] \{))\s*".*"\s*', re.MULTILINE)


class Statement(NamedTuple):
    number: int  # of its line in the listing
    notes: list[str]
    branches: bool  # it is an `if` or a `for`
    in_loop: bool
    names: set[str]  # those that the function has used by now
    then: int | None  # the line that runs next; None if the function returns
    otherwise: int | None  # likewise, if its condition fails


class TextbookProgram:
    def __init__(self, file: Path) -> None:
        language = "java" if file.suffix == ".java" else "python"
        self._source = file.read_text(encoding="utf-8")
        lines = [_NOTE.split(line) for line in _function(self._source)]
        self.listing = Listing(file.name, "\n".join(line[0] for line in lines), language)
        code = {number: _COMMENT.sub("", line[0]) for number, line in enumerate(lines, 1)}
        flow = _Flow(code)
        self.statements: dict[int, Statement] = {}
        names: set[str] = set()
        for number, (_, *note) in enumerate(lines, 1):
            names = names | set(re.findall(r"\w+", code[number]))
            if note:
                branches, in_loop = flow.words[number][0] in ("if", "for"), flow.in_loop(number)
                self.statements[number] = Statement(
                    number, note[0].split(), branches, in_loop, names, *flow.exits(number)
                )
        self.name = re.findall(r"(\w+)\(", code[1])[0]
        self.noted = {note: each for each in self.statements.values() for note in each.notes}
        self.tests = [
            each
            for each in self.statements.values()
            if each.in_loop and each.branches and each.notes[0] not in ("loop", "explore")
        ]
        self.outer_names = self.statements[max(n for n in self.statements if n < flow.loop)].names
        self.answers = self.noted["explore"].branches  # whether it returns True or False
        # A maze's function makes its own choice as it begins. A puzzle's caller makes it.
        self.chooses_on_entry = not self.noted["record"].in_loop

    def script(self, arguments: Sequence[str]) -> Listing:
        """The whole file without its notes, and with these arguments in place of the example."""
        import json

        literals = [json.dumps(each, ensure_ascii=False) for each in arguments]

        def listed(example: re.Match[str]) -> str:
            indent, line = example[1], example[1] + example[2] + ", ".join(literals)
            rows = "".join(f"\n{indent}    {literal}," for literal in literals)
            return line if len(line) < 72 else f"{indent}{example[2]}{rows}\n{indent}"

        plain = "\n".join(_NOTE.split(line)[0] for line in self._source.split("\n"))
        return self.listing._replace(source=_EXAMPLE.sub(listed, plain))

    def spelled(self, value: object) -> str:
        """As its language writes it."""
        if self.listing.language == "java" and isinstance(value, bool):
            return str(value).lower()
        return str(value)


@cache
def program(name: str, language: str) -> TextbookProgram:
    """For "maze_backtrack", it is maze_backtrack.py or MazeBacktrack.java."""
    file = name.title().replace("_", "") + ".java" if language == "java" else f"{name}.py"
    return TextbookProgram(FOLDER / file)


@cache
def sentences(name: str) -> dict[str, str]:
    """For the lines of a program, by their notes."""
    import tomllib

    tables = tomllib.loads((FOLDER / "sentences.toml").read_text(encoding="utf-8"))
    found: dict[str, str] = tables.pop("any")
    for prefix, table in tables.items():
        if name.startswith(prefix):
            found |= table
    return found


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _function(source: str) -> list[str]:
    """From the line noted `call` to the next blank one, moved to the left edge."""
    lines = source.splitlines()
    first = next(at for at, line in enumerate(lines) if line.endswith(": call"))
    return [line[_indent(lines[first]) :] for line in lines[first : lines.index("", first)]]


class _Flow:
    """Which line follows which. In either language the indentation tells."""

    def __init__(self, code: dict[int, str]) -> None:
        self.code = {number: line for number, line in code.items() if line.strip("} ")}
        self.words = {number: re.findall(r"\w+", line) for number, line in self.code.items()}
        self.loop = next(number for number, words in self.words.items() if words[0] == "for")
        self.parents = {number: self._parent(number) for number in self.code}

    def in_loop(self, number: int | None) -> bool:
        return number is not None and (number == self.loop or self.in_loop(self.parents[number]))

    def exits(self, number: int) -> tuple[int | None, int | None]:
        """The line that follows if its condition holds or it has none, and if that fails."""
        if "return" in self.words[number]:
            return None, None
        then = self.loop if "continue" in self.words[number] else self._first_in(number)
        after, sibling = self._after(number), self._sibling(number)
        has_else = sibling and "else" in self.words[sibling]
        return then or after, self._first_in(sibling) if has_else else after

    def _after(self, number: int) -> int | None:
        """Where it goes when a statement is done, block and all."""
        sibling, parent = self._sibling(number), self.parents[number]
        if sibling:
            return self._after(sibling) if "else" in self.words[sibling] else sibling
        return self._after(parent) if parent and parent != self.loop else parent

    def _parent(self, number: int) -> int | None:
        depth = _indent(self.code[number])
        outer = (n for n, line in self.code.items() if n < number and _indent(line) < depth)
        return max(outer, default=None)

    def _first_in(self, block: int | None, past: int = 0) -> int | None:
        return next((n for n, parent in self.parents.items() if parent == block and n > past), None)

    def _sibling(self, number: int) -> int | None:
        return self._first_in(self.parents[number], past=number)
