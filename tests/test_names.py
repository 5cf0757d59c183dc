import ast
from collections import Counter

from tests.helpers import ROOT


def type_names(file):
    for node in ast.parse(file.read_text(encoding="utf-8")).body:
        match node:
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                if name.lstrip("_")[:1].isupper() and not name.isupper():
                    yield name


def test_each_type_name_has_one_meaning():
    files = [file for file in (ROOT / "mazeviz").rglob("*.py") if "listings" not in file.parts]
    defined = Counter(name for file in files for name in type_names(file))
    assert [name for name, times in defined.items() if times > 1] == []
