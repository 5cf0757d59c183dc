"""Every subset of some items. Each item is taken, and then left.

python subsets_backtrack.py [ITEM ITEM ...]
"""

import sys

items = sys.argv[1:] or ["a", "b", "c"]
n = len(items)
taken = []  # for each item so far, whether it is in the subset


def print_subset():
    print([items[i] for i in range(n) if taken[i]])


def decide(i):                          #: call
    if i == n:  # base case             #: base
        print_subset()                  #: print
        return                          #: done
    for take in (True, False):          #: loop
        taken.append(take)  # choose    #: record
        decide(i + 1)  # explore        #: explore
        taken.pop()  # unchoose         #: undo


decide(0)
