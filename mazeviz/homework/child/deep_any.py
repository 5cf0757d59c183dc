"""An `any` that recursion can pass through to any depth.

From 3.12 on, Python lets one thread nest only some hundreds of calls inside built-in functions,
whatever the recursion limit. So now and then the search moves on to a fresh thread.
"""

import threading
from collections.abc import Iterable

NESTED_ON_A_THREAD = 100
STACK = 2**20  # bytes


class DeepAny:
    def __init__(self) -> None:
        self._nested = 0

    def __call__(self, items: Iterable[object]) -> bool:
        self._nested += 1
        try:
            return any(items) if self._nested % NESTED_ON_A_THREAD else _on_new_thread(items)
        finally:
            self._nested -= 1


def _on_new_thread(items: Iterable[object]) -> bool:
    from concurrent.futures import ThreadPoolExecutor

    threading.stack_size(STACK)
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(any, items).result()
