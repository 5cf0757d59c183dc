"""Which Python runs a program: ours, unless it needs the libraries or the syntax of the user's."""

import ast
import json
import os
import shutil
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazeviz.tracing.request import MEGABYTE, Program, TracerError

OLDEST = [3, 11]  # that can run the worker
LONGEST_PROBE = 20  # seconds
_PROBE = """\
import sys
sys.path = [each for each in sys.path if each]
import importlib.util, json, os, site, sysconfig
sys.path[:0] = json.loads(sys.argv[1])
specs = filter(None, map(importlib.util.find_spec, sys.argv[2:]))
modules = {each.name: list(each.submodule_search_locations or [each.origin])[0] for each in specs}
own = [sysconfig.get_path("stdlib"), site.getusersitepackages(), sys.executable]
own += [each for each in site.getsitepackages() if each.endswith("-packages")]
own += [os.path.join(sys.base_prefix, "lib"), os.path.join(sys.prefix, "pyvenv.cfg")]
print(json.dumps([sys.executable, sys.version_info[:2], modules, own]))
"""
warnings.filterwarnings("ignore", module="<imports>")  # such as of a bad escape in a string


class Interpreter(NamedTuple):
    executable: str
    version: list[int]
    modules: dict[str, str]  # the file or the folder of each wanted module that it finds
    runtime: list[str]  # its own files, and its installed libraries


OURS = Interpreter(sys.executable, list(sys.version_info[:2]), {}, [])


def interpreter_for(program: Program) -> Interpreter:
    try:
        wanted = tuple(sorted(_libraries(program)))
    except SyntaxError:
        return next((each for each in _interpreters(()) if each.version > OURS.version), OURS)
    best = OURS
    for each in _interpreters(wanted) if wanted else ():
        best = each if len(each.modules) > len(best.modules) else best
        if len(best.modules) == len(wanted):
            break
    if best.version >= OLDEST:
        return best
    for name, place in best.modules.items():
        if any(file.suffix in (".so", ".pyd") for file in [Path(place), *Path(place).rglob("*")]):
            raise TracerError(
                f"{name} is installed for Python 3.{best.version[1]}, which is too old to trace. "
                f"Install it for mazeviz: {sys.executable} -m pip install {name}"
            )
    return OURS._replace(modules=best.modules)


def python_path() -> list[str]:
    """An empty entry stands for the current folder."""
    entries = os.environ.get("PYTHONPATH")
    return [str(Path(entry).absolute()) for entry in entries.split(os.pathsep)] if entries else []


def _libraries(program: Program) -> set[str]:
    """The modules that it imports, but for its own and the standard ones."""
    files, names = list(program.files), set(sys.stdlib_module_names)
    folders, wanted = {file.parent for file in files}, set()
    for file in files:  # it grows meanwhile
        for name in _imports(program, file) - names:
            names.add(name)
            own = [each for at in folders for each in (at / name).glob("*.py")]
            own += [each for at in folders if (each := at / f"{name}.py").is_file()]
            files += own
            wanted |= set() if own else {name}
    return wanted


def _imports(program: Program, file: Path) -> set[str]:
    names: list[str] = []
    with suppress(OSError, ValueError, RecursionError, MemoryError), file.open("rb") as opened:
        text = program.texts.get(file) or opened.read(MEGABYTE).decode(
            program.encoding or "utf-8-sig", errors="ignore"
        )
        for node in ast.walk(ast.parse(text.replace("\0", ""), "<imports>")):
            match node:
                case ast.Import(aliases):
                    names += [alias.name for alias in aliases]
                case ast.ImportFrom(str(module), _, 0):
                    names.append(module)
    return {name.partition(".")[0] for name in names} - {"__main__"}


def _interpreters(wanted: tuple[str, ...]) -> Iterator[Interpreter]:
    """Ours, and then those that the user would get by typing `python`."""
    ours = Path(sys.executable).parent if sys.prefix != sys.base_prefix else None
    folders = [each for each in os.get_exec_path() if Path(each).is_absolute()]
    path = os.pathsep.join(each for each in folders if Path(each) != ours)
    found = [shutil.which(name, path=path) for name in ("python", "python3", "py")]
    for command in sys.executable, *found:
        if command and Path(command).is_absolute():  # Windows looks in the current folder too
            yield from _probe(command, tuple(python_path()), wanted)


@cache
def _probe(command: str, path: tuple[str, ...], wanted: tuple[str, ...]) -> list[Interpreter]:
    """It imports nothing from the current folder or the path, which may hold students' files."""
    with suppress(OSError, ValueError, IndexError, subprocess.SubprocessError):
        answer = subprocess.run(
            [command, "-c", _PROBE, json.dumps(path), *wanted],
            env=os.environ | {"PYTHONPATH": ""},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=LONGEST_PROBE,
        )
        return [Interpreter(*json.loads(answer.stdout.splitlines()[-1]))]
    return []
