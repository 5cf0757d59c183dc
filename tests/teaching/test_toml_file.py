import tomllib

import pytest

from mazeviz.errors import MazevizError
from mazeviz.teaching.toml_file import LARGEST, read_toml

DOTS = "a." * 20_000
TEXT = f'''title = "año \\" {DOTS}"  # {DOTS}
maze = """
"" {DOTS}""""
path = 'C:\\' # it's
more = \'\'\'
{"9" * 5000}\'\'\'
numbers = [{"1.5, " * 100}]
'''


def read(tmp_path, data):
    (tmp_path / "a.toml").write_bytes(data)
    return read_toml(tmp_path / "a.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_and_comments_may_hold_anything(tmp_path, encoding):
    assert read(tmp_path, TEXT.replace("\n", "\r\n").encode(encoding)) == tomllib.loads(TEXT)


@pytest.mark.parametrize(
    "line",
    [
        f"{DOTS}a = 1",
        f"[{DOTS}a]",
        "x = {" + '"a" . ' * 9000 + "a = 1}",
        "x = " + "9" * 5000,
        "x = 0x" + "f_f" * 5000,
    ],
    ids=lambda line: line[:8],
)
def test_an_overlong_key_or_number_is_refused_by_line(tmp_path, line):
    with pytest.raises(MazevizError, match=r"a\.toml, line 8: .* too long"):
        read(tmp_path, (TEXT + line).encode())


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b'a = 1\nb = "a\xf1o"', "line 2: this text is not UTF-8"),
        (b"#" * (LARGEST + 1), "the limit is 1 MB"),
        (b"a = " + b"[" * 50_000, "nested too deeply"),
        (b"a = 1\nb = ", "not valid TOML"),
        (b'a = "' + b'\\"' * 400_000, "not valid TOML"),
        ('a = "\xa0" # \xa0\nb\xa0= 1'.encode(), r"line 2: .* no-break space \(U\+00A0\)"),
        ("a = 1\n\u200bb = 1".encode(), "line 2: .* zero width space"),
        ("a = “text”".encode(), "line 1: .* left double quotation mark"),
        (b'a = """\n```\n"""\n```\n', "line 4: ``` is a code fence"),
        (b"```toml\na = 1\n```\n", "line 1: ``` is a code fence"),
    ],
    ids=range(10),
)
def test_refusals_name_the_cause(tmp_path, data, complaint):
    with pytest.raises(MazevizError, match=complaint):
        read(tmp_path, data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(MazevizError, match=r"gone\.toml"):
        read_toml(tmp_path / "gone.toml")
