"""Textual's command palette, safe from a quick Enter and Esc."""

from textual.command import CommandPalette

from mazeviz.ui.stage import ClosesOnce


class Palette(CommandPalette, ClosesOnce):
    pass
