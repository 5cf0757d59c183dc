"""N queens. A square that is attacked is rejected at once.

python queens_backtrack.py [N [all]]
"""

import sys

args = sys.argv[1:] or ["8"]
n = int(args[0])
one_is_enough = "all" not in args
queens = []  # the column of the queen in each row so far


def attacked(row, col):
    """By a queen above it, along a column or a diagonal."""
    return any(abs(queens[above] - col) in (0, row - above) for above in range(row))


def place(row):                          #: call
    if row == n:  # base case            #: base
        print(queens)                    #: print
        return one_is_enough             #: solved
    for col in range(n):                 #: loop
        if attacked(row, col):           #: attacked
            continue                     #: skip
        queens.append(col)  # choose     #: record
        if place(row + 1):  # explore    #: explore
            return True                  #: succeed
        queens.pop()  # unchoose         #: undo
    return False                         #: fail


place(0)
