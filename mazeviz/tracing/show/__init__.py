"""Showing a trace: as an outline, or as a Search for the player."""
