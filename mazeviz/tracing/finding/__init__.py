"""Finding the next or the previous time that something happens in a trace.

Each finder is a generator that yields after each small piece of work, so that it can be dropped.
"""
