"""Watch backtracking and its relatives search a maze."""

__version__ = "1.0.0"
