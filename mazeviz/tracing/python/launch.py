"""Starting the Python worker."""

import json
import sys
from pathlib import Path

from mazeviz.tracing.request import Case, Launch, Program

_PACKAGE = Path(__file__).parents[2]
# The empty package keeps the rest of mazeviz, and its folder, out of the program's way.
_START = """\
import sys, types
sys.modules["mazeviz"] = package = types.ModuleType("mazeviz")
package.__path__ = [sys.argv[1]]
from mazeviz.tracing.python.main import main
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
    files = [str(file.absolute()) for file in program.files]
    texts = {str(file.absolute()): text for file, text in program.texts.items()}
    settings = scratch / "mazeviz-program.json"
    fields = {"encoding": program.encoding, "memory": program.memory}
    settings.write_text(json.dumps({"files": files, "texts": texts, **fields}))
    command = [sys.executable, "-P", "-c", _START, str(_PACKAGE), str(settings)]
    return Launch(command, _request, program.folder, [_PACKAGE / "tracing"], _ENVIRONMENT)


def _request(case: Case) -> bytes:
    fields = vars(case) | {"values": dict(case.values), "limits": vars(case.limits)}
    return json.dumps(fields).encode() + b"\n"
