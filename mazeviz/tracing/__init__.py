"""Running someone's program in a child process, and keeping what it did.

    Program, Case ─► Sandbox ─► a language's worker ─► journal ─► Trace

Workers import this package too, so it imports nothing itself.
"""
