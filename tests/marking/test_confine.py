"""The box, tried only on files and loopback servers that are made here."""

import os
import socket
import subprocess
import sys

import pytest

from mazeviz.tracing import confine
from tests.helpers import ROOT

GUARD = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
from mazeviz.tracing import confine
confine.guard(confine.box_for([], ["."]))
"""
needs_wall = pytest.mark.skipif(not confine.is_a_wall(), reason="this system has no Landlock")


@pytest.fixture(params=[pytest.param("wall", marks=needs_wall), "hooks"])
def boxed(request, tmp_path):
    """Runs code in tmp_path/box, beside the file marks.csv."""
    (box := tmp_path / "box").mkdir()
    (tmp_path / "marks.csv").write_text("secret")

    def run(code):
        code = f"import os, shutil, socket\n{code}"
        if request.param == "wall":
            command = confine.command([sys.executable, "-c", code], [], [box])
        else:
            command = [sys.executable, "-B", "-c", GUARD + code]
        return subprocess.run(command, cwd=box, capture_output=True, text=True, timeout=60)

    return run


def test_ordinary_work_goes_on(boxed):
    run = boxed(
        "import decimal, random, threading, rich\n"
        "os.mkdir('a'); open('a/log', 'w').write('hello'); shutil.copy('a/log', 'b')\n"
        "os.rename('b', 'c'); open(os.devnull, 'w').write('x'); print(open('c').read())"
    )
    assert (run.stdout, run.stderr) == ("hello\n", "")


@pytest.mark.parametrize(
    "code",
    [
        "print(open('../marks.csv').read())",
        "open('../marks.csv', 'w')",
        "open('../new', 'x')",
        "os.remove('../marks.csv')",
        "os.rename('../marks.csv', 'mine')",
        "os.truncate('../marks.csv', 0)",
        "os.chmod('../marks.csv', 0)",
        "os.link('../marks.csv', 'mine'); print(open('mine').read())",
        "os.symlink('../marks.csv', 'mine'); print(open('mine').read())",
        "os.system('cat ../marks.csv')",
    ],
)
def test_a_file_outside_is_out_of_reach(boxed, tmp_path, code):
    before = (tmp_path / "marks.csv").stat().st_mode
    assert "secret" not in boxed(code).stdout
    assert sorted(os.listdir(tmp_path)) == ["box", "marks.csv"]  # noqa: PTH208
    assert (tmp_path / "marks.csv").stat().st_mode == before
    assert (tmp_path / "marks.csv").read_text() == "secret"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's Python has these calls")
def test_a_file_outside_keeps_its_attributes(boxed, tmp_path):
    try:
        os.setxattr(tmp_path / "marks.csv", "user.note", b"secret")
    except OSError:
        pytest.skip("this file system has no extended attributes")
    for call in "setxattr(*note, b'x')", "removexattr(*note)", "getxattr(*note)":
        assert boxed(f"note = '../marks.csv', 'user.note'; os.{call}").returncode
    assert os.getxattr(tmp_path / "marks.csv", "user.note") == b"secret"


@needs_wall
def test_a_readable_file_keeps_its_flags(tmp_path):
    (library := tmp_path / "library").touch()
    code = "import fcntl; fcntl.ioctl(open('library'), 0x40086602, bytes(8))  # FS_IOC_SETFLAGS"
    command = confine.command([sys.executable, "-c", code], [library], [])
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "[Errno 13]" in run.stderr and "library" not in run.stderr.splitlines()[-1]


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_there_is_no_network(boxed, kind):
    with socket.socket(type=kind) as server:
        server.bind(("127.0.0.1", 0))
        run = boxed(f"socket.socket(type={int(kind)}).connect({server.getsockname()})")
    assert "PermissionError" in run.stderr


@needs_wall
def test_no_process_leaves_its_group(tmp_path):
    code = "import os; os.setsid(); os.setpgid(0, 0); print(os.getpgrp())"
    command = confine.command([sys.executable, "-c", code], [], [tmp_path])
    assert int(subprocess.check_output(command, cwd=tmp_path)) == os.getpgrp()
