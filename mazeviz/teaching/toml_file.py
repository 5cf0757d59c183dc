"""Reading a TOML file that a person wrote, such as a lesson or an assignment."""

import re
import tomllib
from pathlib import Path
from typing import Any

import webencodings

from mazeviz.errors import MazevizError

LARGEST = 1_000_000  # bytes

_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'''
    r"""'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
# tomllib's cost is the square of a key's parts, and Python will not convert a huge number.
_OVERLONG = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){16}|(?<!\w)\w{100}")


def read_toml(path: Path) -> dict[str, Any]:
    """The file's tables. Every refusal names the file, and the line if it has one."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise MazevizError(f"{path}: {error.strerror}.") from error
    if len(data) > LARGEST:
        raise MazevizError(f"{path.name} is too large: the limit is 1 MB.")
    text = _decoded(data, path.name)
    _refuse_overlong(text, path.name)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise MazevizError(f"{path.name} is not valid TOML: {error}.") from error
    except RecursionError as error:
        raise MazevizError(f"{path.name} has brackets nested too deeply.") from error


def _decoded(data: bytes, name: str) -> str:
    try:
        return str(webencodings.decode(data, "utf-8", errors="strict")[0])
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        message = f"{name}, line {line}: this text is not UTF-8. Save the file as UTF-8."
        raise MazevizError(message) from error


def _refuse_overlong(text: str, name: str) -> None:
    bare = _TEXT_OR_COMMENT.sub(lambda found: "_" + "\n" * found[0].count("\n"), text)
    if found := _OVERLONG.search(bare):
        line = bare.count("\n", 0, found.start()) + 1
        raise MazevizError(f"{name}, line {line}: this key or number is too long.")
