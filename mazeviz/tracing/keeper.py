"""Stands between mazeviz and a worker, so that nothing outlives either of them.

None of the traced program runs here, so we are always free to notice that one of the two has
gone, and to end the worker with all that it started. The worker inherits our streams
and our environment.

Usage: keeper.py LIBRARIES PARENT SCRATCH COMMAND...
"""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress

WATCH_EVERY = 0.2  # seconds
LARGEST_FILE = STACK = 256 * 2**20
# The sandbox holds a program to far less, but only looks now and then. On Linux, where the system
# can refuse memory, each worker has a closer limit of its own.
MOST_MEMORY = min(5 * 2**30, sys.maxsize)

if sys.platform == "win32":
    kernel = ctypes.windll.kernel32
    kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))

    def _has_gone(parent: int) -> bool:
        """A launcher may stand between it and us, so it is asked for by number."""
        handle = ctypes.c_void_p(kernel.OpenProcess(0x100000, False, parent))  # to SYNCHRONIZE
        gone = not handle or kernel.WaitForSingleObject(handle, 0) == 0
        kernel.CloseHandle(handle)
        return bool(gone)

    def _take_charge() -> None:
        """Join a job whose processes all end when we do."""
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the flags KILL_ON_JOB_CLOSE and JOB_MEMORY
        limits = (ctypes.c_size_t * (18 if sys.maxsize > 2**32 else 28))()
        limits[16 // ctypes.sizeof(ctypes.c_size_t)], limits[-3] = 0x2000 | 0x200, MOST_MEMORY
        kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))

    def _end_family(worker: "subprocess.Popen[bytes]") -> None:
        """The job would end them too late: they hold files in the scratch folder."""
        import psutil

        worker.kill()
        members = (ctypes.c_size_t * 1000)()  # JOBOBJECT_BASIC_PROCESS_ID_LIST: 8 bytes, then ids
        kernel.QueryInformationJobObject(job, 3, members, ctypes.sizeof(members), None)
        for number in set(members[8 // ctypes.sizeof(ctypes.c_size_t) :]) - {0, os.getpid()}:
            with suppress(psutil.Error):
                (process := psutil.Process(number)).kill()
                process.wait(timeout=2)

else:
    import resource

    def _has_gone(parent: int) -> bool:
        import psutil  # only now, as the worker starts meanwhile

        return psutil.Process().ppid() != parent

    def _take_charge() -> None:
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER: orphans become ours
        limits = {
            resource.RLIMIT_FSIZE: LARGEST_FILE,
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_STACK: STACK,
        }
        for kind, wanted in limits.items():
            most = resource.getrlimit(kind)[1]
            allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (allowed, most))

    def _end_family(worker: "subprocess.Popen[bytes]") -> None:
        import psutil

        with suppress(OSError):
            os.killpg(worker.pid, signal.SIGKILL)
        while family := psutil.Process().children(recursive=True):  # any that left its group
            for process in family:
                with suppress(psutil.Error):
                    process.kill()
            if psutil.wait_procs(family, timeout=2)[1]:
                break


def _is_too_big() -> bool:
    """macOS lets no limit be set, so there we look."""
    if sys.platform == "darwin":
        import psutil

        with suppress(psutil.Error):
            family = psutil.Process().children(recursive=True)
            return sum(process.memory_info().rss for process in family) > MOST_MEMORY
    return False


def keep(parent: int, scratch: str, command: list[str]) -> None:
    over = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: threading.Thread(target=over.set).start())
    _take_charge()
    worker = subprocess.Popen(command, stdin=0, stdout=1, stderr=2, start_new_session=True)

    def await_worker() -> None:
        worker.wait()
        over.wait(WATCH_EVERY)  # it may have gone because mazeviz is going
        over.set()

    threading.Thread(target=await_worker, daemon=True).start()
    while not (_has_gone(parent) or over.wait(WATCH_EVERY) or _is_too_big()):
        pass
    _end_family(worker)
    if _has_gone(parent):
        shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    sys.path.append(sys.argv[1])  # psutil's folder; we are started with only the standard library
    keep(int(sys.argv[2]), sys.argv[3], sys.argv[4:])
