"""Whether a program's compiled classes reach for files, the network, processes or reflection.

A class can use another only through a field or a method that its constant pool names. Each of
those must be the program's own, or on a list of what is harmless.
"""

import re
import struct
from collections.abc import Iterator
from pathlib import Path

# A member is written as in "java/io/PrintStream.println(I)V".
_HARMLESS = re.compile(
    r"""\[.*\.clone\( | mazeviz/
    | java/(math|text|time|nio/charset|util/(concurrent|function|random|regex|stream))/
    | java/util/(?!ServiceLoader|ResourceBundle|Formatter\.<init>\(Ljava/lang/String)[\w$]+\.
    | java/lang/(?!Class\.|ClassLoader|Module|Process|Runtime\.|SecurityM|System\.load)[\w$]+\.
    | java/lang/Class\.(get(Simple|Type|Canonical)?Name|desiredAssertionStatus|is\w+)\(
    | java/lang/Runtime\.(getRuntime|\w+Memory|availableProcessors|gc)\(
    | java/lang/(runtime/|invoke/(LambdaMetafactory|StringConcatFactory)\.)
    | java/io/(Buffered|ByteArray|Data|String)?(InputStream|OutputStream|Reader|Writer)\.
    | java/io/(InputStreamReader|OutputStreamWriter|StreamTokenizer|\w+Exception)\.
    | java/io/Print(Stream|Writer)\.(?!<init>\(Ljava/lang/String)
    | java/awt/(Point|Dimension|Rectangle)\.""",
    re.VERBOSE,
)
_THE_JDKS = "java/", "javax/", "jdk/", "sun/", "com/sun/", "org/w3c/", "org/xml/", "mazeviz/"

# From chapter 4 of the Java Virtual Machine Specification: each kind of constant, by its tag.
_TEXT, _WIDE, _MEMBERS = 1, (5, 6), (9, 10, 11)
_LAYOUTS = {1: ">H", 3: ">I", 4: ">I", 5: ">Q", 6: ">Q", 15: ">BH"}
_LAYOUTS |= dict.fromkeys((7, 8, 16, 19, 20), ">H") | dict.fromkeys((*_MEMBERS, 12, 17, 18), ">HH")


def way_out(scratch: Path) -> str | None:
    """The first class that the program uses and that is not known to be harmless."""
    folder = scratch / "classes"
    files = sorted(folder.rglob("*.class"))
    names = (file.relative_to(folder).with_suffix("").as_posix() for file in files)
    own = {name for name in names if not name.startswith(_THE_JDKS)}
    for file in files:
        for owner, member in _members(file.read_bytes()):
            if owner not in own and not _HARMLESS.match(f"{owner}.{member}"):
                return owner.replace("/", ".")
    return None


def _members(data: bytes) -> Iterator[tuple[str, str]]:
    """The class of each field or method that a class file uses, and its name with its type."""
    texts: dict[int, str] = {}
    fields: dict[int, tuple[int, ...]] = {}
    members = []
    number, at = 1, 10
    while number < int.from_bytes(data[8:10]):
        tag = data[at]
        fields[number] = struct.unpack_from(_LAYOUTS[tag], data, at + 1)
        at += 1 + struct.calcsize(_LAYOUTS[tag])
        if tag == _TEXT:
            start, at = at, at + fields[number][0]
            texts[number] = data[start:at].decode(errors="replace")
        elif tag in _MEMBERS:
            members.append(fields[number])
        number += 2 if tag in _WIDE else 1
    for owner, member in members:
        yield texts[fields[owner][0]], "".join(texts[each] for each in fields[member])
