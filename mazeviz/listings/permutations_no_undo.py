"""A mistake to learn from: it never unchooses, and so finds only one arrangement.

python permutations_no_undo.py [ITEM ITEM ...]
"""

import sys

items = sys.argv[1:] or ["a", "b", "c"]
n = len(items)
used = [False] * n
chosen = []


def is_repeat(i):
    """Equal items are used from left to right, so that no arrangement comes twice."""
    return any(items[j] == items[i] and not used[j] for j in range(i))


def arrange(place):                      #: call
    if place == n:  # base case          #: base
        print(chosen)                    #: print
        return                           #: done
    for i, item in enumerate(items):     #: loop
        if used[i] or is_repeat(i):      #: used repeat
            continue                     #: skip
        chosen.append(item)  # choose    #: push
        used[i] = True                   #: record
        arrange(place + 1)  # explore    #: explore undo
        # unchoose is missing


arrange(0)
