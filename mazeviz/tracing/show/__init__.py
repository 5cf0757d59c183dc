"""Showing a trace: as a Search, for the player and the exports."""
