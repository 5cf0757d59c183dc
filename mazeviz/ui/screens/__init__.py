"""Screens hold state, take keys and clicks, and arrange panes on a Canvas."""
