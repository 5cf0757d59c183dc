"""The Python tracer. It rewrites a program's syntax tree to report on itself, and runs that.

Everything here but `launch`, `interpreter`, `source` and `edits` runs in the worker, and uses
only the standard library.
"""
