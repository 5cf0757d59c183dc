"""What a source file holds, as far as that can be read without running it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

ANY_NUMBER = range(256)  # of arguments


class Invocation(NamedTuple):
    """A call as it is written."""

    name: str
    arguments: int | None  # None for a call of the lambda that a variable holds
    receiver: str = ""  # all that comes before the name, such as "new Solution()."


INPUT = Invocation("<input>", 0)  # stands for any use of the standard input


class Declaration(NamedTuple):
    """A function, a method, or a variable that holds a lambda."""

    name: str
    takes: range  # how many arguments
    receivers: Sequence[str]  # with which it can be called from outside, the plainest first
    owner: str = ""  # its class
    calls: Sequence[Invocation] = ()
    is_lambda: bool = False
    is_stub: bool = False  # it does no work, as in a starter file

    def fits(self, call: Invocation) -> bool:
        takes = self.is_lambda if call.arguments is None else call.arguments in self.takes
        return self.name == call.name and takes


class SourceContents(NamedTuple):
    declarations: Sequence[Declaration]
    script: Sequence[Invocation]  # that it makes when it is run as a program
    starts: bool  # whether it can be run so
    uses: Collection[str]  # the full names of the modules or classes that it may look for
    declares: Collection[str] = ()  # those of its classes, if other files are compiled against them
    subclasses: Collection[str] = ()  # its classes that may inherit a method
