"""The classics of recursion, as plain `programs` that the tracer plays.

`entries` says what each takes and how it is called, and `problem` makes it a Problem.
"""
