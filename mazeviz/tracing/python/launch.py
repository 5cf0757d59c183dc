"""Starting the Python worker."""

import json
import os
import sys
from pathlib import Path

from mazeviz.tracing.python.interpreter import interpreter_for, python_path
from mazeviz.tracing.request import Case, Launch, Program

_PACKAGE = Path(__file__).parents[2]
# The empty package keeps the rest of mazeviz, and its folder, out of the program's way.
_START = """\
import sys, types
sys.modules["mazeviz"] = package = types.ModuleType("mazeviz")
package.__path__ = [sys.argv[1]]
from mazeviz.tracing.python.main import main
if not sys.argv[2:]:
    from mazeviz.tracing.forks import serve
    sys.argv.append(serve())
main(sys.argv[2])
"""
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # sets keep one order, so every run is the same
    "PYTHONUTF8": "1",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "agg",  # a plot opens no window
    "OPENBLAS_NUM_THREADS": "1",
}


def prepare(program: Program, scratch: Path) -> Launch:
    python = interpreter_for(program)
    modules = {
        name: place
        for name, place in python.modules.items()
        if not (program.bare and _may_hold_answers(Path(place)))
    }
    folders = {Path(place).parent for place in modules.values()}
    installed = [str(folder) for folder in folders if any(folder.glob("*.dist-info"))]
    settings = {
        "files": [str(file.absolute()) for file in program.files],
        "texts": {str(file.absolute()): text for file, text in program.texts.items()},
        "encoding": program.encoding,
        "memory": program.memory,
        "modules": modules,
        "first": [] if program.bare else python_path(),  # where to look for other modules
        "last": installed,
    }
    file = scratch / "mazeviz-program.json"
    file.write_text(json.dumps(settings))
    command = [python.executable, "-P", "-c", _START, str(_PACKAGE), str(file)]
    runtime = [_PACKAGE / "tracing", *map(Path, [*python.runtime, *modules.values(), *installed])]
    users = {} if program.bare else os.environ
    environment = {name: users.get(name, value) for name, value in _ENVIRONMENT.items()}
    environment["PYTHONPATH"] = ""
    ready = command[:-1] if python.executable == sys.executable else ()
    return Launch(command, _request, program.folder, runtime, environment, ready=ready)


def _may_hold_answers(module: Path) -> bool:
    """A module that is beside an assignment, or in the current folder, is no library."""
    files = [file for folder in (module, module.parent) for file in folder.glob("*.toml")]
    is_here = Path.cwd().is_relative_to(module.resolve().parent)
    return is_here or any(file.name != "pyproject.toml" for file in files)


def _request(case: Case) -> bytes:
    fields = vars(case) | {"values": dict(case.values), "limits": vars(case.limits)}
    return json.dumps(fields).encode() + b"\n"
