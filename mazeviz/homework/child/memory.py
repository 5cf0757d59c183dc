"""Limiting and measuring this process, as far as the platform allows."""

import sys
from contextlib import suppress

from mazeviz.homework.journal import MOST_SPILLED

if sys.platform == "win32":
    import ctypes

    def limit(memory: int) -> None:
        """Windows has no `resource`: the worker's watch on `peak` is the only limit."""

    def peak() -> int:
        counters = (ctypes.c_size_t * 10)()  # PROCESS_MEMORY_COUNTERS
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.psapi.GetProcessMemoryInfo(this_process, counters, ctypes.sizeof(counters))
        return counters[8 // ctypes.sizeof(ctypes.c_size_t)]

else:

    def limit(memory: int) -> None:
        """Refuse one huge allocation, a huge file and a core dump."""
        with suppress(ImportError):
            import resource

            for kind, most in (
                (resource.RLIMIT_DATA, memory),
                (resource.RLIMIT_FSIZE, 2 * MOST_SPILLED),
                (resource.RLIMIT_CORE, 0),
            ):
                with suppress(ValueError, OSError):
                    resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))

    def peak() -> int:
        with suppress(ImportError):
            import resource

            unit = 1 if sys.platform == "darwin" else 1024
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
        return 0
