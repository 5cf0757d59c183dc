"""Running Java in tests."""

import os

import pytest

from mazeviz.tracing.java import jdk
from mazeviz.tracing.request import Case, Program, TracerError
from mazeviz.tracing.sandbox import Sandbox


def has_jdk():
    """Every Mac has a javac, which may only say that there is no Java."""
    try:
        return bool(jdk.find())
    except TracerError:
        return False


needs_jdk = pytest.mark.skipif(
    not has_jdk() and "MAZEVIZ_NEEDS_JDK" not in os.environ, reason="there is no JDK"
)


def traced(folder, source, call=None, name="Main.java", encoding=None, **case):
    path = folder / name
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    with Sandbox(Program((path,), (call,) if call else (), encoding)) as sandbox:
        return sandbox.run(Case(call, **case))
