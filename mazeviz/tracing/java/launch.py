"""Compiling a program together with the calls that will be made of it, and starting its worker."""

import os
import re
import struct
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from mazeviz.tracing.java import jdk, units
from mazeviz.tracing.java.rewriter import rewrite
from mazeviz.tracing.java.source import is_expression
from mazeviz.tracing.java.switch import switched
from mazeviz.tracing.java.syntax import CLASSES, HOOKS, ancestors, name, parse, text, walk
from mazeviz.tracing.java.units import Unit
from mazeviz.tracing.journal import LINES_A_SOURCE, Ending, How, Source
from mazeviz.tracing.request import Case, Launch, Program, Rejected, TracerError

USUAL_DEPTH = 25_000  # Java's own stack holds from 10,000 to 25,000 calls

_WORKER_FLAGS = (
    *(*jdk.QUICK_START, *jdk.UTF8, "-XX:-OmitStackTraceInFastThrow"),
    *("-Xlog:disable", "-XX:+DisplayVMOutputToStderr"),  # standard output carries the journal
)
# A bare run opens no window, and prints 1.5 alike on every computer.
_BARE_FLAGS = "-Djava.awt.headless=true", "-Duser.language=en", "-Duser.country=US"
# What can leave something behind in the JVM: an open file, a reader, a hook or a setting.
_LEAVES_TRACES = re.compile(
    r"File(?!s\.read|NotFound)|new\s+[\w.]*(Formatter|Print\w+)\b(?!.*System\.out)|Scanner\(Path"
    r"|readln|Runtime\b|Thread(?!\.sleep)|Executor|ProcessBuilder|Logger|setDefault|setProperty"
)

_Entry = tuple[str, str] | Ending  # the class and method to start at, or why there are none


def prepare(program: Program, scratch: Path) -> Launch:
    java, scratch = jdk.find(), jdk.spelled(scratch)
    sources = _sources(program)
    judged = bool(program.calls) or not any(
        re.search(r"\bmain\s*\(", each.text) for each in sources
    )
    hooks, classes = jdk.runtime(java, scratch), scratch / "classes"
    libraries = jdk.libraries(program.bare)
    compile_units = partial(
        jdk.compile_units, java, class_path=[hooks, *libraries], classes=classes
    )

    def units_of(sources: Sequence[Source]) -> list[Unit]:
        found = [
            unit
            for at, each in enumerate(sources)
            for unit in units.split(at, each, judged, java.version)
        ]
        if not found:
            raise Rejected(Ending(How.MISSING, "There is no code in this file."), sources)
        return found + (units.judges_classes(found) if judged else [])

    sources, edits = switched(sources, program.edits, lambda some: compile_units(units_of(some)))
    plain = units_of(sources)
    broken = any(parse(unit.text).has_error for unit in plain)
    if broken:  # javac may know a newer syntax than the rewriter does
        _refuse(compile_units(plain), plain, sources)
    rewritten, functions, tests = rewrite(plain)
    for unit in rewritten:
        source = sources[unit.source]
        sources[unit.source] = source._replace(lines=sorted({*source.lines, *unit.lines}))

    entries: dict[str | None, _Entry] = {None: _main(plain, program.files[0].stem)}
    entries |= {
        call: _not_an_expression(call)
        for call in program.calls
        if not is_expression(_on_one_line(call))
    }
    while True:  # until only calls that compile are left
        calls = [call for call in dict.fromkeys(program.calls) if call not in entries]
        hosts, starts = _with_calls(rewritten, plain, calls)
        problems = compile_units(hosts)
        if not problems:
            break
        if any(problem.line <= _lines(rewritten[problem.unit]) for problem in problems):
            _refuse(compile_units(plain), plain, sources)
            at, line, message = problems[0]
            where = f"{sources[plain[at].source].path}, line {line}"
            raise TracerError(f"{where}: this compiles, but mazeviz cannot trace it ({message}).")
        for at, line, message in reversed(problems):
            call = calls[line - _lines(rewritten[at]) - 1]
            entries[call] = Ending(How.MISSING, f"{call} does not fit this program: {message}")
    entries |= starts

    traces = any(_LEAVES_TRACES.search(each.text) for each in sources)
    once = traces or bool(libraries) or not program.bare

    def request(case: Case) -> bytes:
        entry = entries[case.call]
        if isinstance(entry, Ending):
            raise Rejected(entry, sources)
        if case.edit and case.edit not in edits:
            raise Rejected(Ending(How.INVALID, "The edit does not compile"), sources)
        values = {**case.values, "edit": edits[case.edit] if case.edit else -1}
        return _request(replace(case, values=values), *entry, once)

    owners = [f"{unit.qualified(unit.name)}={unit.source * LINES_A_SOURCE}" for unit in plain]
    flags = [*_WORKER_FLAGS, f"-Xmx{program.memory // 2048}k"]
    flags += [*_BARE_FLAGS, f"-Djava.io.tmpdir={scratch}"] if program.bare else []
    class_path = os.pathsep.join(map(str, [classes, *libraries]))
    command = [java.tool("java"), *flags, "-jar", str(hooks), str(scratch), class_path, *owners]
    readable = [*java.folders(), hooks, *libraries]
    environment = {"LC_ALL": "C.UTF-8"} if program.bare else {}
    return Launch(
        command, request, program.folder, readable, environment, sources, functions, tests
    )


def _sources(program: Program) -> list[Source]:
    """The files named, and those that they use for classes that none of them has."""
    texts = {path.resolve(): text for path, text in program.texts.items()}

    def read(path: Path) -> Source:
        unsaved = texts.get(path.resolve())
        return units.read(path, program.encoding) if unsaved is None else Source(str(path), unsaved)

    sources = [read(path) for path in dict.fromkeys(program.files)]
    for source in sources:  # it grows meanwhile
        for path in units.neighbours(source):
            declared = re.compile(rf"\b(class|interface|enum|record)\s+{re.escape(path.stem)}\b")
            if not any(each.path == str(path) or declared.search(each.text) for each in sources):
                sources.append(read(path))
    return sources


def _refuse(problems: list[jdk.CompileError], plain: Sequence[Unit], sources: list[Source]) -> None:
    if problems:
        unit, line, message = problems[0]
        source = plain[unit].source
        quoted = "".join(sources[source].text.split("\n")[line - 1 : line]).strip()[:80]
        message += f", in: {quoted}" if quoted else ""
        raise Rejected(Ending(How.INVALID, message, source, line), sources)


def _main(plain: Sequence[Unit], file_name: str) -> _Entry:
    """Of several `main`s, take the first file's, and there the one in the class named like it."""
    found = []
    for unit in plain:
        for node in walk(parse(unit.text)):
            if node.type == "method_declaration" and name(node) == "main":
                classes = [name(each) for each in ancestors(node) if each.type in CLASSES]
                binary_name = unit.qualified("$".join(reversed(classes)))
                found.append((unit.source, unit.name != file_name, len(classes), binary_name))
    if not found:
        return "", ""
    return min(found, key=lambda each: each[:-1])[-1], "main"


def _on_one_line(call: str) -> str:
    return call.replace("\r", " ").replace("\n", " ").strip().removesuffix(";")


def _not_an_expression(call: str) -> Ending:
    example = "new Solution().permute(new int[] {1, 2, 3})"
    return Ending(How.MISSING, f"{call} is not a Java expression, such as {example}")


def _left_open(unit: Unit) -> str:
    return unit.text.rpartition("}")[0]


def _lines(unit: Unit) -> int:
    return _left_open(unit).count("\n") + 1


def _with_calls(
    rewritten: Sequence[Unit], plain: Sequence[Unit], calls: Sequence[str]
) -> tuple[list[Unit], dict[str | None, _Entry]]:
    """Each call becomes a method of the class it is about, so that it can use private ones.

    Call number n is n + 1 lines below the end of that class, which tells whose an error is.
    """
    added = [[""] * len(calls) for _ in plain]
    entries: dict[str | None, _Entry] = {}
    for number, call in enumerate(calls):
        code = _on_one_line(call)
        words = {text(node) for node in walk(parse(code + ";")) if node.type.endswith("identifier")}
        host = _host(plain, words)
        kinds = {word: "int[][]" if word == "$grid" else "int" for word in words if word[:1] == "$"}
        values = "".join(
            f'var {word} = ({kind}) {HOOKS}.given("{word[1:]}"); ' for word, kind in kinds.items()
        )
        static = "" if plain[host].name == units.LOOSE else "static"
        body = f"{values}return {HOOKS}.value(() -> {code});"
        added[host][number] = f"; {static} Object call${number}() throws Throwable {{ {body} }}"
        entries[call] = plain[host].qualified(plain[host].name), f"call${number}"
    hosts = [
        unit._replace(text="\n".join([_left_open(unit), *methods]) + "}")
        for unit, methods in zip(rewritten, added, strict=True)
    ]
    return hosts, entries


def _host(plain: Sequence[Unit], words: set[str]) -> int:
    """A class with a method that a call names, and best of all one that it names too."""

    def fit(number: int) -> tuple[bool, bool]:
        unit = plain[number]
        methods = (node for node in walk(parse(unit.text)) if node.type == "method_declaration")
        return any(name(method) in words for method in methods), unit.name in words

    return max(range(len(plain)), key=fit)


def _request(case: Case, owner: str, method: str, once: bool) -> bytes:
    """What Worker.java reads. A JVM that is used `once` ends as a plain one does."""

    def numbers(*values: int) -> bytes:
        return struct.pack(f">{len(values)}i", *values)

    def string(value: str) -> bytes:
        data = value.encode(errors="replace")
        return numbers(len(data)) + data

    limits = case.limits
    pieces = [string(owner), string(method), struct.pack(">q", limits.lines)]
    pieces += [numbers(limits.depth or USUAL_DEPTH, case.detail, case.stdin is None, once)]
    pieces += [string(case.stdin or ""), numbers(len(case.args)), *map(string, case.args)]
    pieces += [numbers(len(case.values))]
    for key, value in case.values.items():
        if isinstance(value, int):
            pieces += [string(key), numbers(-1, value)]
        else:
            pieces += [string(key), numbers(len(value)), *(numbers(len(r), *r) for r in value)]
    return b"".join(pieces)
