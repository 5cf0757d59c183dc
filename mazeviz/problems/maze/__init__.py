"""Mazes.

    formats/ or generators/ ─► Maze ─► Grid ─► solvers/ ─► events

A solver's events mean one of three things, so there are three kinds of MazeSearch: `depth_first`,
`frontier` and `wall_walk`. `carving` plays a generator, and `replay` a student's own solver.
"""
