"""Tracing Java with nothing but a JDK.

files ─► units ─► rewriter ─► javac ─► runtime/Worker.java ─► journal
"""
