"""Saving a draft changes the lines that were edited, and no other byte."""

from pathlib import Path

import pytest

from mazeviz.errors import MazevizError
from mazeviz.ui.draft import Draft

TEXT = "# café\nx = 1\n\ny = 2\n"


def opened(data, encoding=None):
    Path("a.py").write_bytes(data)
    return Draft.opening(Path("a.py"), encoding)


@pytest.mark.parametrize(
    ("encode", "named"),
    [
        (str.encode, None),
        (lambda text: text.rstrip().encode(), None),
        (lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), None),
        (lambda text: text.replace("\n", "\r").encode(), None),
        (lambda text: f"\ufeff{text}".replace("\n", "\r\n").encode("utf-16-le"), None),
        (lambda text: f"\ufeff{text}".encode("utf-16-be"), None),
        (lambda text: f"# coding: latin-1\n{text}".encode("latin-1"), None),
        (lambda text: text.encode("gbk"), "gbk"),
        (lambda text: b"// \xe9\x0c\x1b\xe2\x80\xa8\n\r\n" + text.encode() + b"z\r\n", None),
    ],
)
def test_the_encoding_and_the_line_ends_survive(encode, named):
    draft = opened(encode(TEXT), named)
    assert TEXT.rstrip() in draft.text and draft.text.replace("\n", "").isprintable()
    assert draft.encoded() == encode(TEXT) and not draft.unsaved
    edited = draft.edited(draft.text.replace("x = 1", "x = 'é'\nx += x"))
    assert edited.encoded() == encode(TEXT.replace("x = 1", "x = 'é'\nx += x"))


def test_a_letter_that_the_encoding_lacks_is_named():
    with pytest.raises(MazevizError, match="which has no 迷"):
        opened(b"x = 1\n", "latin-1").edited("x = '迷'\n").encoded()
