"""Which of a submission's programs is the answer, what it needs, and how to call it."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mazeviz.errors import MazevizError
from mazeviz.marking.assignment import Assignment, FixedCase
from mazeviz.tracing.contents import INPUT, Declaration, Invocation, SourceContents
from mazeviz.tracing.languages import language_of

_TEST = re.compile(r"^[Tt]est|[a-z_]Test|_test")  # in a file's name
_CLASS = re.compile(r"(?:new\s+)?([A-Z]\w*)(\(.*\))?\.")  # as the receiver of a call


class ChosenProgram(NamedTuple):
    sources: tuple[Path, ...]  # to compile or to load, the one that starts first
    declarations: Sequence[Declaration]  # in those, and in the modules that they import
    calls: Sequence[Invocation]  # that the cases begin with
    renamed: Mapping[str, str]  # a function as the assignment calls it, and as the student has it

    def fitted(self, call: str) -> str:
        for theirs, own in self.renamed.items():
            call = re.sub(rf"(?<![\w.]){re.escape(theirs)}(?=\s*\()", own, call)
        return call


def reached(declarations: Sequence[Declaration], calls: Iterable[Invocation]) -> list[Declaration]:
    """The functions that these calls could lead to, going by names alone."""
    found: dict[int, Declaration] = {}
    waiting = [*calls]
    while waiting:
        call = waiting.pop()
        for number, declaration in enumerate(declarations):
            if number not in found and declaration.fits(call):
                found[number] = declaration
                waiting += declaration.calls
    return [*found.values()]


def choose(
    texts: Mapping[Path, str], assignment: Assignment, supplied: Collection[Path]
) -> ChosenProgram:
    return _Programs(texts, assignment, supplied).chosen()


class _Programs:
    def __init__(
        self, texts: Mapping[Path, str], assignment: Assignment, supplied: Collection[Path]
    ) -> None:
        self.texts, self.supplied = texts, supplied
        self.contents = {file: language_of(file).syntax.contents(texts[file]) for file in texts}
        self.used = self.imports()
        scripts = [part for part in assignment.parts if not part.calls]
        self.is_run = bool(scripts)
        self.is_given_input = any(isinstance(part, FixedCase) and part.stdin for part in scripts)
        self.wanted: dict[Path, list[Invocation]] = {}  # by the assignment, in a file's language
        self.words: set[str] = set()
        for language in set(map(language_of, texts)):
            calls = [call for part in assignment.parts if (call := part.call(language.name))]
            made = [*dict.fromkeys(each for c in calls for each in language.syntax.invocations(c))]
            self.wanted |= {file: made for file in texts if language_of(file) == language}
            self.words.update(re.findall(r"\w+", " ".join(calls)))

    def imports(self) -> dict[Path, list[Path]]:
        """The other files that each one uses."""
        holders: dict[tuple[str, str], list[Path]] = {}
        for file, contents in self.contents.items():
            for name in contents.declares or [file.stem]:
                holders.setdefault((file.suffix, name), []).append(file)
        return {
            file: sorted({f for n in each.uses for f in holders.get((file.suffix, n), ())} - {file})
            for file, each in self.contents.items()
        }

    def chosen(self) -> ChosenProgram:
        drivers = [
            file for file in self.texts if self.could_answer(file) and not self.is_test(file)
        ]
        driven = {other for file in drivers for other in self.used[file]}
        evidence = {file: self.evidence(file, file in driven) for file in self.texts}
        first, *others = sorted(self.texts, key=evidence.__getitem__, reverse=True)
        for other in others:
            if evidence[other] == evidence[first] and self.are_rivals(first, other):
                raise MazevizError(
                    f"Both {first} and {other} could be the answer. Name the file, or for a whole "
                    "class, each student's file or folder."
                )
        needed = self.needed(first)
        sources = [file for file in needed if file == first or self.contents[file].declares]
        declarations = [each for file in needed for each in self.contents[file].declarations]
        renamed = self.renamed(first, declarations)
        return ChosenProgram(tuple(sources), declarations, self.first_calls(first), renamed)

    def evidence(self, file: Path, is_driven: bool) -> tuple[int, ...]:
        """That this is the answer, with what weighs most first."""
        contents, defined = self.contents[file], self.defined(file)
        calls = [contents.script, *(each.calls for each in self.run_by(file))]
        return (
            bool(defined),
            self.is_run and contents.starts,
            any(re.search(rf"\b{call.name}\b", self.texts[file]) for call in self.wanted[file]),
            not self.is_test(file),
            not self.is_starter(file),
            any(_works(contents.declarations, call) for call in defined),
            self.is_given_input and any(INPUT in some for some in calls),
            not is_driven,
            len(defined),
            self.is_run and file.stem.lower() == "main",
            file in self.supplied,
        )

    def first_calls(self, file: Path) -> list[Invocation]:
        return [*self.wanted[file], *(self.contents[file].script if self.is_run else ())]

    def defined(self, file: Path) -> set[Invocation]:
        """Those of the assignment's calls that a function in this file fits."""
        declarations = self.contents[file].declarations
        return {call for call in self.wanted[file] if _fitting(declarations, call)}

    def run_by(self, file: Path) -> list[Declaration]:
        known = [d for each in (file, *self.used[file]) for d in self.contents[each].declarations]
        return reached(known, self.first_calls(file))

    def could_answer(self, file: Path) -> bool:
        return bool(self.defined(file)) or (self.is_run and self.contents[file].starts)

    def is_test(self, file: Path) -> bool:
        return bool(_TEST.search(file.stem)) and any(map(self.could_answer, self.used[file]))

    def is_starter(self, file: Path) -> bool:
        return any(each.is_stub for each in self.run_by(file))

    def are_rivals(self, first: Path, other: Path) -> bool:
        """Files that answer different calls are not, and nor are two copies of one text."""
        if not self.could_answer(first) or self.texts[first].split() == self.texts[other].split():
            return False
        one, another = self.contents[first].declarations, self.contents[other].declarations
        both = self.defined(first) & self.defined(other)
        alike = any(_works(one, call) == _works(another, call) for call in both)
        return alike or not self.defined(first) or language_of(first) != language_of(other)

    def needed(self, first: Path) -> list[Path]:
        """It, the classes that the calls name, and all that those use: each class only once."""
        named = [
            file
            for file, contents in self.contents.items()
            if _classes(contents) & self.words
            and file.suffix == first.suffix
            and not (self.is_starter(file) and self.defined(file) <= self.defined(first))
        ]
        needed, declared = [first], _classes(self.contents[first])
        for file in needed:  # it grows meanwhile
            wanted = [*self.used[file], *named]
            for other in sorted(wanted, key=lambda f: (f.parent != first.parent, len(f.name))):
                if other not in needed and not declared & _classes(self.contents[other]):
                    needed.append(other)
                    declared |= _classes(self.contents[other])
        return needed

    def renamed(self, first: Path, declarations: Sequence[Declaration]) -> dict[str, str]:
        """Where a call fits nothing as it is written, but fits the method of exactly one class."""
        renamed = {}
        for call in self.defined(first):
            named = _CLASS.fullmatch(call.receiver)
            may_inherit = named and named[1] in self.contents[first].subclasses
            if _works(declarations, call) or (call.receiver and not named):
                continue
            fitting = {d.owner: d for d in _fitting(self.contents[first].declarations, call)}
            if named and named[1] in fitting:
                fitting = {named[1]: fitting[named[1]]}
            elif may_inherit:
                continue
            if len(fitting) > 1:
                owners = " and ".join(owner or "the file itself" for owner in fitting)
                raise MazevizError(
                    f"{first} has a `{call.name}` in {owners}. Either could be meant."
                )
            ((owner, declaration),) = fitting.items()
            receiver = declaration.receivers[0]
            if named and named[2] not in (None, "()"):  # its constructor takes arguments
                receiver = call.receiver.replace(named[1], owner, 1)
            if receiver != call.receiver:
                renamed[call.receiver + call.name] = receiver + call.name
        return renamed


def _classes(contents: SourceContents) -> set[str]:
    return {name.rpartition(".")[2] for name in contents.declares}


def _fitting(declarations: Sequence[Declaration], call: Invocation) -> list[Declaration]:
    return [each for each in declarations if each.receivers and each.fits(call)]


def _works(declarations: Sequence[Declaration], call: Invocation) -> bool:
    receiver = re.sub(r"\(.*\)", "()", call.receiver)
    return any(receiver in each.receivers for each in _fitting(declarations, call))
