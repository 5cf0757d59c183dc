"""The small edits that might mend a program. Marking runs them to find a bug's cause.

a language's edits.py ─► fragments and rules ─► expressions, statements ─► edits
"""
