"""The ways to draw a program's variables. Each is a View, and views.py puts them in order."""
