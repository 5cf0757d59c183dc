"""Reading a program's files, and importing its modules rewritten."""

import ast
import codecs
import importlib
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import CodeType
from typing import Any

from mazeviz.tracing.journal import Function, Source, Test
from mazeviz.tracing.python.rewrite import Rewriter
from mazeviz.tracing.request import Detail

LARGEST_FILE = 1_000_000  # bytes
_JUDGES_MODULES = "string re sys copy random operator math bisect heapq functools itertools"
_JUDGES_NAMES = "typing string copy math bisect heapq functools itertools collections"


class Loader:
    """Compiles each file once, however many cases run. It is also a finder for `sys.meta_path`."""

    def __init__(
        self, files: list[Path], texts: Mapping[str, str], encoding: str | None, detail: Detail
    ) -> None:
        self.folders = list(dict.fromkeys(file.parent for file in files))
        self.sources: list[Source] = []
        self.functions: list[Function] = []
        self.tests: list[Test] = []
        self.modules: set[str] = set()  # the names of those that this run has imported
        self.on_compiled: Callable[[], None] = lambda: None
        self._texts, self._encoding, self._detail = texts, encoding, detail
        self._compiled: dict[str, CodeType] = {}

    def number(self, path: str | None) -> int | None:
        return next((at for at, source in enumerate(self.sources) if source.path == path), None)

    def function_number(self, function: Any) -> int | None:
        """None for a function that is not traced."""
        code = getattr(function, "__code__", None)
        if code is None or "__enter__" not in code.co_names:
            return None
        source = self.number(code.co_filename)
        return min(
            (each.line, number)
            for number, each in enumerate(self.functions)
            if each.source == source and each.line >= code.co_firstlineno  # a decorator's line
        )[1]

    def code(self, path: str) -> CodeType:
        if path not in self._compiled:
            if self.number(path) is None:
                self.sources.append(Source(path, self._read(path)))
            number = self.number(path) or 0
            try:
                text = self.sources[number].text
                compile(text, path, "exec", dont_inherit=True)  # for errors in its own words
                rewriter = Rewriter(number, text, self.functions, self.tests, self._detail)
                tree = ast.fix_missing_locations(rewriter.visit(ast.parse(text)))
                self._compiled[path] = compile(tree, path, "exec", dont_inherit=True)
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
            if any(Path(spec.origin).is_relative_to(place) for place in own):
                spec.loader = _Rewriting(self, name, spec.origin)
                self.modules.add(name)
        return spec

    def hidden_modules(self) -> list[str]:
        """Those that we have imported, but that a file of the program's would hide."""
        names = {file.stem for folder in self.folders for file in folder.glob("*.py")}
        return [name for name in names - {"__main__"} if name in sys.modules]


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
