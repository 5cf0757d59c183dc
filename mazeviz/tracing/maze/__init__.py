"""A student's `solve(grid, start, goal)`, played on the maze like one of our own solvers.

Trace ─► calls or yields ─► Steps ─► Replay
"""
