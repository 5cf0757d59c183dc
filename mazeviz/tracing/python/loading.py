"""Reading a program's files, and importing its modules rewritten."""

import ast
import codecs
import importlib
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import Any

from mazeviz.tracing.journal import Function, Source, Test
from mazeviz.tracing.python.rewrite import RESULT, Rewriter
from mazeviz.tracing.request import Detail, Patch

LARGEST_FILE = 1_000_000  # bytes
MOST_FOLDERS_UP = 3
_ABOVE = "folder_above_"
_JUDGES_MODULES = "string re sys copy random operator math bisect heapq functools itertools"
_JUDGES_NAMES = "typing string copy math bisect heapq functools itertools collections"


class Loader:
    """Compiles each file once, however many cases run. It is also a finder for `sys.meta_path`."""

    def __init__(self, settings: Mapping[str, Any], detail: Detail, edit: Patch | None = None):
        self.main: str = settings["files"][0]
        self.folders = list(dict.fromkeys(Path(file).parent for file in settings["files"]))
        self.plain = bool(edit) and not detail  # it runs once, so rewriting would not pay
        self.numbers: dict[str, int] = {}  # of the sources, by path
        self.sources: list[Source] = []
        self.functions: list[Function] = []
        self.tests: list[Test] = []
        self.modules: set[str] = set()  # the names of those that this run has imported
        self.on_compiled: Callable[[], None] = lambda: None
        self._texts: dict[str, str] = settings["texts"]
        self._encoding, self._detail, self._edit = settings["encoding"], detail, edit
        self._compiled: dict[str, CodeType] = {}

    def function_number(self, function: Any) -> int | None:
        """None for a function that is not traced."""
        code = getattr(function, "__code__", None)
        if code is None or RESULT not in code.co_varnames + code.co_cellvars:
            return None
        source = self.numbers[code.co_filename]
        return min(
            (each.line, number)
            for number, each in enumerate(self.functions)
            if each.source == source and each.line >= code.co_firstlineno  # a decorator's line
        )[1]

    def code(self, path: str) -> CodeType:
        if path not in self._compiled:
            if path not in self.numbers:
                text = self._read(path)
                text = self._edit.result if self._edit and text == self._edit.source else text
                self.numbers[path] = len(self.sources)
                self.sources.append(Source(path, text))
            number = self.numbers[path]
            try:
                text = self.sources[number].text
                code = compile(text, path, "exec", dont_inherit=True)  # for errors in its own words
                if not self.plain:
                    rewriter = Rewriter(number, text, self.functions, self.tests, self._detail)
                    tree = ast.fix_missing_locations(rewriter.visit(ast.parse(text)))
                    code = compile(tree, path, "exec", dont_inherit=True)
                    self.sources[number] = Source(path, text, sorted(rewriter.lines))
                self._compiled[path] = code
            finally:
                self.on_compiled()
        return self._compiled[path]

    def _read(self, path: str) -> str:
        if path in self._texts:
            return re.sub("\r\n?", "\n", self._texts[path])
        with Path(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        name = Path(path).name
        if len(data) > LARGEST_FILE:
            raise SyntaxError(f"{name} is larger than {LARGEST_FILE:,} bytes")
        marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as by PowerShell
        encoding = "utf-16" if marked else self._encoding
        try:
            if encoding:
                return re.sub("\r\n?", "\n", data.decode(encoding)).removeprefix("\ufeff")
            return decode_source(data)
        except (UnicodeError, SyntaxError):
            cure = "Save it as UTF-8, or trace it with the right --encoding"
            raise SyntaxError(f"{name} is not {encoding or 'UTF-8'}. {cure}") from None

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: Any = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and spec.origin.endswith(".py"):
            top = name.partition(".")[0]
            own = [folder / part for folder in self.folders for part in (top, f"{top}.py")]
            if top in self.modules or any(map(Path(spec.origin).is_relative_to, own)):
                self.adopt(spec)
        return spec

    def adopt(self, spec: ModuleSpec) -> ModuleSpec:
        """Take a module for one of the program's own."""
        self.modules.add(spec.name)
        if spec.origin and spec.origin.endswith(".py"):
            spec.loader = _Rewriting(self, spec.name, spec.origin)
        return spec

    def own_names(self) -> set[str]:
        """Those of its modules, which hide any that we have imported."""
        return {file.stem for each in self.folders for file in each.glob("*.py")} - {"__main__"}

    def sets_depth(self) -> bool:
        with suppress(OSError, SyntaxError):
            return "setrecursionlimit" in self._read(self.main)
        return False

    def package(self) -> str | None:
        """A main file with relative imports is given packages that are made of its folders."""
        dots = re.findall(r"(?m)^\s*from\s+(\.+)", self.sources[self.numbers[self.main]].text)
        levels = min(max(map(len, dots), default=0), len(self.folders[0].parents) + 1)
        return ".".join(f"{_ABOVE}{level}" for level in reversed(range(levels))) or None


class OtherPlaces:
    """The last finder: for the user's libraries, and for the folders around the main file."""

    def __init__(self, loader: Loader, libraries: Mapping[str, str]) -> None:
        self._loader, self._libraries = loader, libraries
        self._folders = [loader.folders[0], *loader.folders[0].parents]

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name in self._libraries:
            return _spec_at(name, Path(self._libraries[name]))
        if (level := name.rpartition(".")[2]).startswith(_ABOVE):
            return self._loader.adopt(_spec_at(name, self._folders[int(level[len(_ABOVE) :])]))
        if path is None and name not in sys.stdlib_module_names:
            for folder in self._folders[:MOST_FOLDERS_UP]:
                if folder.name == name:
                    return self._loader.adopt(_spec_at(name, folder))
                if (spec := PathFinder.find_spec(name, [str(folder)])) and spec.origin:
                    return self._loader.adopt(spec)
        return None


def _spec_at(name: str, place: Path) -> ModuleSpec:
    file = place / "__init__.py" if place.is_dir() else place
    if spec := file.is_file() and spec_from_file_location(name, file):
        return spec
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(place)]
    return spec


class _Rewriting(SourceFileLoader):
    def __init__(self, loader: Loader, name: str, path: str) -> None:
        super().__init__(name, path)
        self._loader = loader

    def get_code(self, fullname: str) -> CodeType:
        return self._loader.code(self.path)


def judges_names() -> dict[str, Any]:
    """What the judge sites import for a `class Solution`."""
    modules = f"{_JUDGES_MODULES} {_JUDGES_NAMES}".split()
    names: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode}
    for module in map(importlib.import_module, _JUDGES_NAMES.split()):
        public = getattr(module, "__all__", [name for name in vars(module) if name[0] != "_"])
        names |= {name: getattr(module, name) for name in public}
    return names | {module: importlib.import_module(module) for module in modules}


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right
