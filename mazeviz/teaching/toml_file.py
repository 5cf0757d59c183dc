"""Reading a TOML file that a person wrote, such as a lesson or an assignment."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

import webencodings

from mazeviz.errors import MazevizError, suggestion, within

LARGEST = 1_000_000  # bytes

_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'''
    r"""'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
# tomllib's cost is the square of a key's parts, and Python will not convert a huge number.
_OVERLONG = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){16}|(?<!\w)\w{100}")
# What a web page, a chat or a word processor adds to text that is copied from it.
_PASTED = re.compile(r"```|~~~|[^\w\x00-\x7f]")


class Expected(NamedTuple):
    """What a key may hold."""

    types: tuple[type, ...]
    words: str


TEXT = Expected((str,), "text in quotes")
FLAG = Expected((bool,), "true or false")
WHOLE = Expected((int,), "a whole number")


def check_keys(
    table: Mapping[str, Any], keys: Mapping[str, Expected], top: Mapping[str, Expected] = {}
) -> None:
    """Refuse a key that is unknown or of the wrong type. `top` has those of the file's head."""
    for key, value in table.items():
        if key not in keys:
            need(key not in top, key, "it belongs at the top of the file, above every table")
            need(False, key, f"there is no such key here. {suggestion(key[:40], list(keys))}")
        need(type(value) in keys[key].types, key, f"expected {keys[key].words}")


def need(holds: object, key: str, otherwise: str) -> None:
    """Refuse a key unless something holds of it."""
    if not holds:
        with blaming(key):
            raise MazevizError(otherwise if otherwise.endswith((".", "?")) else f"{otherwise}.")


def blaming(key: str) -> AbstractContextManager[None]:
    """Name a key in any refusal."""
    return within(f"key '{key[:40]}': ")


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
    _refuse_unreadable(text, path.name)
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


def _refuse_unreadable(text: str, name: str) -> None:
    """Name the faults outside quotes and comments that tomllib is slow on, or vague about."""
    bare = _TEXT_OR_COMMENT.sub(lambda found: "_" + "\n" * found[0].count("\n"), text)
    if found := _PASTED.search(bare):
        fault = _about_pasted(found[0])
    elif found := _OVERLONG.search(bare):
        fault = "this key or number is too long."
    else:
        return
    line = bare.count("\n", 0, found.start()) + 1
    raise MazevizError(f"{name}, line {line}: {fault}")


def _about_pasted(text: str) -> str:
    if len(text) > 1:
        return f"{text} is a code fence, which is not part of the file. Delete each such line."
    name = unicodedata.name(text, "character").lower()
    cure = "Delete it, or type the plain character in its place."
    return f"TOML allows no {name} (U+{ord(text):04X}) outside quotes. {cure}"
