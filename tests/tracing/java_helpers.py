"""Running Java in tests."""

import os
import shutil

import pytest

from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.sandbox import Sandbox

needs_jdk = pytest.mark.skipif(
    not shutil.which("javac") and "MAZEVIZ_NEEDS_JDK" not in os.environ, reason="there is no JDK"
)


def traced(folder, source, call=None, name="Main.java", encoding=None, **case):
    path = folder / name
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    with Sandbox(Program((path,), (call,) if call else (), encoding)) as sandbox:
        return sandbox.run(Case(call, **case))
