"""Garbage collection at moments of our choosing.

A full collection scans every frame of a deep search, and would stall the screen for a tenth of a
second. So none starts by itself, and screens ask for one when they change searches or a dialog
closes.
"""

import gc
from contextlib import suppress


def take_over() -> None:
    gc.freeze()
    gc.set_threshold(2000, 10, 2**30)
    gc.enable()


def collect() -> None:
    # This private cache keeps the lines of a thousand closed widgets. Any Textual may drop it.
    with suppress(ImportError, AttributeError):
        from textual._styles_cache import StylesCache

        StylesCache.get_inner_outer.cache_clear()
    gc.collect()
