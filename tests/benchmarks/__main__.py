"""Run the benchmarks, or those that are named: python -m tests.benchmarks [NAME ...]"""

import importlib
import os
import sys
import tempfile

from tests.benchmarks import inputs

NAMES = "peers", "puzzles", "tracing", "finding", "timeline", "commands", "screen", "soak"

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users' start-up times include cached bytecode
print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, seed {inputs.SEED}")
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for name in sys.argv[1:] or NAMES[:-1]:
        if name not in NAMES:
            sys.exit(f"Choose from: {', '.join(NAMES)}")
        importlib.import_module(f"tests.benchmarks.{name}").run()
