"""The journal: what a tracer, in any language, writes about one run of a program.

It is a series of chunks on the worker's standard output. A chunk is a tag of one byte, the length
of the rest, and the rest. Lengths and words have 32 bits, little-endian. Text and JSON are UTF-8.

    START    empty. The run begins, and from now on trouble is the program's and not ours.
    DECLARE  JSON: {"sources": [Source...], "functions": [Function...], "tests": [Test...]}, each a
             list of its fields. They are numbered from 0, after any that the `Launch` names.
    TEXT     one text. Texts are numbered from 0 in each run, and come before words that use them.
    WORDS    whole records. Send 32 to 64 KB at a time, and all of them before ASK or END.
    ASK      empty. The program waits for input. The answer comes on the worker's standard input:
             a length and that many bytes, none of which means the end of the input.
    END      JSON: the fields of `Ending`. The worker then waits for its next case.

A word's size says what it is.

    below 0           a line is about to run: minus its `place`. Each pass of a loop has one.
    below VALUES      the head of a record: `head(kind, operand)`. Its values follow it.
    below TEXTS       a value, the integer `word - ZERO`
    below OBJECTS     a value, the text numbered `word - TEXTS`, which is written as a literal:
                      `True`, `null`, `2.5`, `'Q'`, `"abc"`. It may be cut short with "…".
    from OBJECTS on   a value, the object numbered `word - OBJECTS`, counting from 0 in each run

    kind    operand     values
    CALL    a function  an argument for each parameter. Calls are numbered from 1; 0 is the top.
    RETURN              the result, or nothing from a `void` method
    RAISE   a text      nothing. An exception, whose class the text names, ends the call.
    YIELD               the item. A generator's call is suspended,
    RESUME              and the call with this number, an integer, goes on.
    LOCAL   a text      the new value of the running call's variable of that name
    OBJECT  a shape     the object, the name of its type, and its items or its keys and values
    SCOPE               a RECORD of variables that outlive calls: globals, statics, a closure's
    PUT                 an object, an index or a key, and the new value. A SET's value is its key.
    INSERT              a LIST, an index from 0 to its length, and the new item
    REMOVE              an object, and an index or a key
    CELL    LOOK, MARK  a row and a column of `$grid`, as the program wrote them
            EVENT       what the case's generator yields, or its name, row and column
            NEVER_RUN   the place of a call that made a generator, which was never started
    PRINT   a stream    a text, as it is
    BEGIN               nothing. The files are loaded, and the case's call is about to be made.
    TEST    see test_head  nothing. A test has just been decided, by the last of its parts to run.
    CACHED  a function  its arguments, then its result. A library's cache answered, so no call ran.

Each operand of a `Working` is recorded, once it is computed, as a LOCAL named by `operand_name`.

An object is described by OBJECT before the first other record that mentions it, and each later
change to it is recorded. OBJECT for a known object replaces its contents, as after a sort. A key
is always the word with which it was first put, and a RECORD's keys are bare names. Changes to
objects that were never mentioned are left out. So are the calls and lines of functions that would
only be noise: getters, constructors that just fill fields, and methods that compare or hash.
"""

import struct
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

START, DECLARE, TEXT, WORDS, ASK, END = b"S", b"D", b"T", b"W", b"A", b"E"
HEADER = struct.Struct("<cI")
LENGTH = struct.Struct("<I")

VALUES, ZERO, TEXTS, OBJECTS = 1 << 28, 2 << 28, 3 << 28, 5 << 28
KINDS = 32
CALL, RETURN, RAISE, YIELD, RESUME, LOCAL, OBJECT, SCOPE = range(8)
PUT, INSERT, REMOVE, CELL, PRINT, BEGIN, TEST, CACHED = range(8, 16)
LIST, TUPLE, SET, MAP, RECORD, CHARACTERS = range(6)  # shapes; the last is a LIST shown as a text
STDOUT, STDERR, TYPED = range(3)  # streams; the last is input, as the program reads it
LOOK, MARK, EVENT, NEVER_RUN = range(4)
LINES_A_SOURCE = 1 << 20
LONGEST_LITERAL = 200
MOST_PARTS = 32  # A longer test counts as one part.


def chunk(tag: bytes, content: bytes = b"") -> bytes:
    return HEADER.pack(tag, len(content)) + content


def head(kind: int, operand: int = 0) -> int:
    return operand * KINDS + kind


def test_head(test: int, part: int, truth: bool) -> int:
    """Parts are numbered from the left. The truth is the part's own, before any `not`."""
    return head(TEST, (test * MOST_PARTS + part) * 2 + truth)


def operand_name(working: int, operand: int) -> str:
    """Both count from 0: the one among its function's workings, the other within it."""
    return f"#{working}.{operand}"


def place(source: int, line: int) -> int:
    return source * LINES_A_SOURCE + line


class Source(NamedTuple):
    path: str
    text: str  # as its author wrote it, with "\n" between lines
    lines: Sequence[int] = ()  # those that are recorded when they run


class Condition(NamedTuple):
    """A truth value as it is written. One with no operator is a part."""

    text: str  # on one line, without brackets around it
    operator: str = ""  # "and", "or" or "not"
    operands: Sequence["Condition"] = ()
    names: Sequence[str] = ()  # of the plain variables that a part reads, in order
    calls: Sequence[str] = ()  # the bare names of the functions that a part calls


class Test(NamedTuple):
    """The condition of an `if`, a `while`, a conditional expression or a comprehension's filter;
    or an `and`, `or`, `not` or comparison that is returned."""

    source: int
    line: int
    last_line: int
    condition: Condition


class Working(NamedTuple):
    """Arithmetic that is returned. `n * fact(n - 1) + 1` is the pieces "", " * " and " + 1"."""

    line: int
    pieces: Sequence[str]  # around and between the operands, which are all but its literals


# A function's body, cut down to these statements. The calls in a test are left to its parts.
#     ["call", bare name]     ["if", test's number, Outline, Outline]     ["loop", Outline]
#     ["return"], also for an exception     ["break"]     ["continue"]
# A comprehension is a loop, a returned test is an "if" with two empty sides, and a `while` is just
# a loop. Any other statement, or a lambda, gives the statements within it.
Outline = Sequence[Sequence[Any]]


class Function(NamedTuple):
    name: str  # bare: no class, no package
    source: int
    line: int
    last_line: int
    parameters: Sequence[str]  # a method's first is `self` or `this`
    owner: str = ""  # the class or function that it is written in
    outline: Outline = ()
    workings: Sequence[Working] = ()

    def __hash__(self) -> int:
        return hash(self[:4])

    def holds(self, other: "Function") -> bool:
        """Whether the other is this one, or is written inside it."""
        return self.source == other.source and self.line <= other.line <= self.last_line


class How(StrEnum):
    """How a run ended."""

    FINISHED = "finished"
    INVALID = "invalid"  # it does not compile
    MISSING = "missing"  # the case's call fits no function, or there is nothing to start
    CRASHED = "crashed"  # an exception, a failing exit status, or any exit during a case's call
    TOO_DEEP = "too-deep"
    ENDLESS = "endless"  # it used up its lines, or filled the journal
    TOO_SLOW = "too-slow"
    TOO_BIG = "too-big"  # it used up its memory
    TOO_LOUD = "too-loud"  # it printed too much
    NO_INPUT = "no-input"  # it asked for input, and there was nobody to type
    DIED = "died"  # the worker's process ended under it


class Ending(NamedTuple):
    how: How
    message: str = ""  # such as "IndexError: list index out of range"
    source: int = 0
    line: int | None = None  # the innermost of the program's own; the last run, if left out
    value: Any = None  # what the case's call returned: any sequence or set as a list
    type: str = ""  # the class of that value, or of the exception
    spent: bool = False  # the worker cannot run another case
    lines: int = 0  # how many it ran
