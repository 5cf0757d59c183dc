"""Keeping a submission in its box: its own files, no network, and no process left behind.

On Linux the kernel holds the box, for any language. Landlock decides which files and processes
a program can touch, and a seccomp filter covers the calls that Landlock does not. Neither needs
privileges, and neither can be taken off again. Elsewhere `guard` blocks Python's ordinary routes.

This file is also the script that enters the box, so it imports only the standard library.
"""

import ctypes
import json
import os
import platform
import site
import struct
import sys
import sysconfig
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from errno import EACCES, ENOSYS, EOPNOTSUPP
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mazeviz.tracing.request import Launch

_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/nix/store", "/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo"),
    *("/dev/random", "/dev/urandom", "/proc/self", "/proc/cpuinfo", "/proc/meminfo"),
    *("/proc/cgroups", "/proc/stat", "/sys/devices/system/cpu", "/sys/fs/cgroup"),
    *("/etc/crypto-policies", "/usr/share/crypto-policies"),  # Fedora's Java reads these
)

# From <linux/landlock.h>. Each version of Landlock knows more rights than the last.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE, _READ, _LIST, _TRUNCATE = 1 << 0, 1 << 1, 1 << 2, 1 << 3, 1 << 14
_MAKE_SPECIAL_FILES = 1 << 6 | 0b1111 << 9  # such as a link, which mazeviz might then follow
_RIGHTS_SINCE = {1: 13, 2: 14, 3: 15, 5: 16, 9: 17}  # how many there are from each version on
_SCOPES_SINCE, _OWN_SOCKETS_AND_SIGNALS = 6, 0b11

# From <linux/prctl.h>, <linux/seccomp.h> and <linux/filter.h>.
_NO_NEW_PRIVILEGES, _SET_SECCOMP, _FILTER = 38, 22, 2
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_CALL_NUMBER, _ARCHITECTURE, _SECOND_ARGUMENT = 0, 4, 24
_ALLOW, _ANSWER = 0x7FFF0000, 0x00050000
_NEWEST_CALL = 452  # fchmodat2. A C library does without it, and without all that came later.

# For each processor: its code; the calls refused (socket, io_uring_setup, truncate); and those
# that succeed but do nothing (setsid, setpgid, and the kinds of chmod, chown and utime). So no
# process leaves the group that is ended afterwards, and no file outside changes in any way.
_CALLS = {
    "x86_64": (0xC000003E, (41, 425, 76), (112, 109, *range(90, 95), 132, 235, 260, 261, 268, 280)),
    "aarch64": (0xC00000B7, (198, 425, 45), (157, 154, *range(52, 56), 88)),
}
# And the first of the twelve calls for extended attributes, which no file then has; and ioctl.
_XATTR_AND_IOCTL = {"x86_64": (188, 16), "aarch64": (5, 29)}
# From <linux/fs.h>: the ioctls that change a file that is open only for reading, as chattr does.
_CHANGING_IOCTLS = 0x40086602, 0x401C5820, 0x40087602, 0x40806685


def is_a_wall() -> bool:
    """Whether this system can hold a program that is trying to get out."""
    return _landlock_version() > 0


def boxed(folder: Path) -> "Callable[[Launch, Path], Launch]":
    """What a sandbox needs, to keep a program to that folder and its own scratch folder."""

    def confine(launch: "Launch", scratch: Path) -> "Launch":
        if is_a_wall():
            return replace(
                launch, command=command(launch.command, launch.runtime, [folder, scratch])
            )
        box = box_for(launch.runtime, [folder, scratch])
        return replace(launch, environment={**launch.environment, "MAZEVIZ_BOX": box})

    return confine


def command(worker: Sequence[str], readable: Iterable[Path], writable: Iterable[Path]) -> list[str]:
    """The command that runs `worker` within the wall, under the same process id."""
    return [sys.executable, "-I", "-S", __file__, box_for(readable, writable), *worker]


def box_for(readable: Iterable[Path], writable: Iterable[Path]) -> str:
    """The box as `enter` and `guard` take it."""
    return json.dumps([[*map(str, [*readable, *_runtime()])], [*map(str, writable)]])


def _runtime() -> list[Path]:
    """Python with its libraries, and the system's. Not a whole prefix: that may hold anything."""
    folders = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib", "scripts")]
    folders += [*site.getsitepackages(), site.getusersitepackages(), *_SYSTEM]
    inside = Path(sys.prefix, "pyvenv.cfg"), Path(sys.base_prefix, "lib")
    dlls = Path(sys.base_prefix, "DLLs")
    package = Path(__file__).parent.parent
    return [*map(Path, folders), *inside, dlls, Path(sys.executable).resolve(), package]


@cache
def _landlock_version() -> int:
    if sys.platform != "linux" or platform.machine() not in _CALLS or sys.maxsize < 2**32:
        return 0
    try:
        return _call("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def _call(function: str, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def _restrict_files(readable: list[str], writable: list[str]) -> None:
    if sys.platform != "linux":
        raise OSError(ENOSYS, "Landlock is Linux's")
    version = _landlock_version()
    every_right = 2 ** max(n for since, n in _RIGHTS_SINCE.items() if since <= version) - 1
    scopes = _OWN_SOCKETS_AND_SIGNALS if version >= _SCOPES_SINCE else 0
    handled = struct.pack("QQQ", every_right, 0, scopes)
    ruleset = _call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    rules = dict.fromkeys(readable, _EXECUTE | _READ | _LIST)
    rules |= dict.fromkeys([*writable, os.devnull], every_right & ~_MAKE_SPECIAL_FILES)
    for path, rights in rules.items():
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
            if not Path(path).is_dir():
                rights &= _EXECUTE | _WRITE | _READ | _TRUNCATE
            rule = struct.pack("=Qi", rights, os.open(path, os.O_PATH))
            _call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)


def _restrict_calls() -> None:
    """A filter is a list of (operation, lines to skip if true, and if false, number)."""
    architecture, refused, ignored = _CALLS[platform.machine()]
    xattr, ioctl = _XATTR_AND_IOCTL[platform.machine()]
    lines = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, architecture)]
    lines += [(_RETURN, 0, 0, _ANSWER | ENOSYS), (_LOAD, 0, 0, _CALL_NUMBER)]
    lines += [(_IF_AT_LEAST, 0, 1, _NEWEST_CALL), (_RETURN, 0, 0, _ANSWER | ENOSYS)]
    errors = dict.fromkeys(refused, EACCES) | dict.fromkeys(ignored, 0)
    for number, error in (errors | dict.fromkeys(range(xattr, xattr + 12), EOPNOTSUPP)).items():
        lines += [(_IF_EQUAL, 0, 1, number), (_RETURN, 0, 0, _ANSWER | error)]
    lines += [(_IF_EQUAL, 1, 0, ioctl), (_RETURN, 0, 0, _ALLOW), (_LOAD, 0, 0, _SECOND_ARGUMENT)]
    for request in _CHANGING_IOCTLS:
        lines += [(_IF_EQUAL, 0, 1, request), (_RETURN, 0, 0, _ANSWER | EACCES)]
    lines.append((_RETURN, 0, 0, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *line) for line in lines))
    _call("prctl", _SET_SECCOMP, _FILTER, struct.pack("HP", len(lines), ctypes.addressof(code)))


_STARTS_OR_CONNECTS = {
    *("socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo"),
    *("subprocess.Popen", "os.system", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn"),
    *("os.spawn", "os.startfile", "_winapi.CreateProcess", "os.kill", "os.killpg"),
}
_CHANGES_FILES = {
    *("os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.link", "os.symlink", "os.truncate"),
    *("os.chmod", "os.chown", "os.utime", "shutil.rmtree", "shutil.copyfile", "sqlite3.connect"),
    *("os.chflags", "os.setxattr", "os.removexattr", "os.getxattr"),
}


def guard(box: str) -> None:
    """Where there is no wall, make this Python refuse the ordinary ways out of the box."""
    readable, writable = json.loads(box)
    may_write = [Path(path).resolve() for path in (*writable, os.devnull)]
    may_read = may_write + [Path(path).resolve() for path in readable]

    def demand(names: Iterable[object], folders: list[Path]) -> None:
        for name in names:
            if isinstance(name, str | bytes | os.PathLike):
                path = Path(os.fsdecode(name)).resolve()
                if not any(path.is_relative_to(folder) for folder in folders):
                    raise PermissionError(EACCES, os.strerror(EACCES), name)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            writes = arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC)
            demand(arguments[:1], may_write if writes else may_read)
        elif event in _CHANGES_FILES:
            demand(arguments[:1] if "xattr" in event else arguments, may_write)
        elif event in _STARTS_OR_CONNECTS:
            raise PermissionError(EACCES, f"{event} is not allowed while marking")

    sys.addaudithook(audit)
    os.system = lambda command: 1  # "cls", "pause" and "color" fail quietly, as within the wall


def enter(box: str) -> None:
    """Put this process within the wall, for good."""
    _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _restrict_files(*json.loads(box))
    _restrict_calls()


if __name__ == "__main__":
    enter(sys.argv[1])
    os.execvp(sys.argv[2], sys.argv[2:])
