"""Running a search and winding it to any step. It knows no problem.

Search ─► events ─► Run ─► Timeline ─► Snapshot ─► the Search again, to describe it
"""
