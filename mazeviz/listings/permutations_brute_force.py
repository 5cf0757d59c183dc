"""Every distinct arrangement of some items, by brute force: only a full row is tested.

python permutations_brute_force.py [ITEM ITEM ...]
"""

import sys

items = sys.argv[1:] or ["a", "b", "c"]
n = len(items)
chosen = []  # the index of the item in each place so far


def has_repeat():
    """An item twice, or equal items out of order, which would repeat an arrangement."""
    return any(
        items[i] == items[j] and i >= j for at, j in enumerate(chosen) for i in chosen[:at]
    )


def print_chosen():
    print([items[i] for i in chosen])


def arrange(place):                      #: call
    if place == n:  # base case          #: base
        if has_repeat():                 #: flawed
            return                       #: reject
        print_chosen()                   #: print
        return                           #: done
    for i in range(n):                   #: loop
        chosen.append(i)  # choose       #: record
        arrange(place + 1)  # explore    #: explore
        chosen.pop()  # unchoose         #: undo


arrange(0)
