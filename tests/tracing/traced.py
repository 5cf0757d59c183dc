"""Tracing a program that a test has written."""

from textwrap import dedent

from mazeviz.tracing.request import Case, Program
from mazeviz.tracing.sandbox import Sandbox


def written(folder, source, name="main.py"):
    path = folder / name
    path.write_text(dedent(source).lstrip("\n"), encoding="utf-8")
    return path


def traced(folder, source, call=None, **case):
    with Sandbox(Program((written(folder, source),), (call,) if call else ())) as sandbox:
        return sandbox.run(Case(call, **case))
