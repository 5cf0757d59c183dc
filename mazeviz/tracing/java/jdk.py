"""Finding the JDK, and compiling with it."""

import ctypes
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from mazeviz.tracing.java.units import Unit
from mazeviz.tracing.request import TracerError

OLDEST = 11
LONGEST_WAIT = 120  # seconds
QUICK_START = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"
UTF8 = [f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr")]

_RUNTIME = Path(__file__).parent / "runtime"
_GET_ONE = (
    f"Java programs need a JDK, version {OLDEST} or later, with javac on the path. Get one from "
    "https://adoptium.net, or with `apt install default-jdk`, `brew install --cask temurin` or "
    "`winget install Microsoft.OpenJDK.21`."
)
_ERROR = re.compile(r"^(\d+)[/\\][^\n]*\.java:(\d+): error: ([^\n]*)\n.*\n.*((?:\n  .*)*)", re.M)


class Jdk(NamedTuple):
    home: Path
    version: int

    def tool(self, name: str) -> str:
        return str(self.home / "bin" / name)

    def folders(self) -> list[Path]:
        """Debian keeps a JDK's settings elsewhere, and conda keeps its libraries just above it."""
        settings = (self.home / "lib" / "jvm.cfg").resolve().parent
        return [self.home, settings, *self.home.parent.glob("lib*.so*")]


class CompileError(NamedTuple):
    unit: int
    line: int
    message: str


def find() -> Jdk:
    javac = shutil.which("javac")
    if not javac and "JAVA_HOME" in os.environ:
        javac = shutil.which("javac", path=Path(os.environ["JAVA_HOME"], "bin"))
    if not javac:
        raise TracerError(_GET_ONE)
    return _ask(Path(javac).resolve().with_name("java"))


@cache
def _ask(java: Path) -> Jdk:
    """What is on the path may be only a launcher, so Java is asked where it lives."""
    said = _run([str(java), *UTF8, "-XshowSettings:properties", "-version"]).stdout
    home = re.search(r"java\.home = (.*)", said)
    version = re.search(r"java\.specification\.version = (?:1\.)?(\d+)", said)
    if not home or not version:
        raise TracerError(_GET_ONE)
    if int(version[1]) < OLDEST:
        raise TracerError(f"This is Java {version[1]}. {_GET_ONE}")
    return Jdk(Path(home[1]), int(version[1]))


def spelled(folder: Path) -> Path:
    """Java on Windows loses letters that the system's code page lacks, as in C:\\Users\\Łukasz."""
    if sys.platform == "win32" and not str(folder).isascii():
        short = ctypes.create_unicode_buffer(2**15)
        if ctypes.windll.kernel32.GetShortPathNameW(str(folder), short, len(short)):
            return Path(short.value)
    return folder


def runtime(jdk: Jdk, scratch: Path) -> Path:
    """The compiled runtime, which is kept for the next time if it can be."""
    files = sorted(spelled(_RUNTIME).glob("*.java"))
    sources = b"".join(path.read_bytes() for path in files)
    kept = (
        user_cache_path("mazeviz") / f"java{jdk.version}-{hashlib.sha256(sources).hexdigest()[:16]}"
    )
    if kept.is_dir():
        return spelled(kept)
    built = scratch / "runtime"
    done = _javac(jdk, scratch, ["-d", str(built), *map(str, files)])
    if done.returncode:
        raise TracerError(f"The Java tracer does not compile: {done.stdout.strip()}")
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            shutil.copytree(built, Path(folder, "copy")).rename(kept)  # whole, or not at all
    return built


def compile_units(
    jdk: Jdk, units: Sequence[Unit], hooks: Path, classes: Path
) -> list[CompileError]:
    with tempfile.TemporaryDirectory(dir=classes.parent) as folder:
        files = [Path(str(number), f"{unit.name}.java") for number, unit in enumerate(units)]
        for file, unit in zip(files, units, strict=True):
            (folder / file).parent.mkdir()
            (folder / file).write_bytes(unit.text.encode())
        done = _javac(jdk, Path(folder), ["-cp", str(hooks), "-d", str(classes), *map(str, files)])
    problems = [
        CompileError(int(unit), int(line), " ".join(f"{message}{_remarks(more)}".split()))
        for unit, line, message, more in _ERROR.findall(done.stdout)
    ]
    if done.returncode and not problems:
        raise TracerError(f"javac failed: {done.stdout.strip()[-500:]}")
    return problems


def _remarks(lines: str) -> str:
    """What javac adds below the line that it quotes, such as which symbol it cannot find."""
    remarks = [line.strip() for line in lines.splitlines() if line.strip()][:3]
    return f" ({'; '.join(remarks)})" if remarks else ""


def _javac(jdk: Jdk, folder: Path, arguments: list[str]) -> "subprocess.CompletedProcess[str]":
    machine = [f"-J{flag}" for flag in (*QUICK_START, *UTF8, "-Duser.language=en", "-Xss64m")]
    # Joining strings in the old way saves each run the time to set up the new.
    options = ["-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-XDstringConcat=inline"]
    return _run([jdk.tool("javac"), *machine, *options, *arguments], folder)


def _run(command: list[str], folder: Path | None = None) -> "subprocess.CompletedProcess[str]":
    try:
        return subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=LONGEST_WAIT,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise TracerError(f"Cannot run {Path(command[0]).name}: {error}") from None
