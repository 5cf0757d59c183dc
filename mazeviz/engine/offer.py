"""The controls that make sense only for some problems, searches or modes."""

from enum import Enum, auto


class Offer(Enum):
    """Each key in ui/keys.py names the one that it needs."""

    # By a problem:
    ALL = auto()  # one solution, or all of them
    CARVE = auto()
    CODE = auto()  # a student's file as its solver
    EDIT = auto()
    RACE = auto()
    # by a search:
    CALLS = auto()
    DIGITS = auto()
    HEAT = auto()
    JUNCTION = auto()
    LANGUAGE = auto()
    LINES = auto()
    ORDER = auto()
    PREDICT = auto()
    TREE = auto()
    TREE_FIRST = auto()  # the tree is shown unasked
    VIEW = auto()
    # and by the player.
    LESSON = auto()
    MISTAKE = auto()
    ORIGINAL = auto()  # of an edited copy
    PICK = auto()
    RELOAD = auto()
    SAVE = auto()
    SOLVER = auto()
    SOURCE = auto()  # code that can be edited
    SUSPEND = auto()


Offers = frozenset[Offer]
