"""Numbers that add up to a target. A sum that is too large or out of reach is rejected at once.

python subset_sum_backtrack.py [NUMBER,NUMBER,... TARGET [all]]
"""

import sys

args = sys.argv[1:] or ["6,3,5,4", "12"]
one_is_enough = "all" not in args
nums, target = [int(word) for word in args[0].split(",")], int(args[1])
n = len(nums)
taken = []  # for each number so far, whether it is in the subset


def sum_after(i):
    return sum(nums[i + 1 :])


def print_subset():
    print([nums[i] for i in range(n) if taken[i]])


def decide(i, total):                             #: call
    if i == n:  # base case                       #: base
        print_subset()                            #: print
        return one_is_enough                      #: solved
    for take in (True, False):                    #: loop
        now = total + (nums[i] if take else 0)    #: sum
        if now > target:                          #: over
            continue                              #: skip
        if now + sum_after(i) < target:           #: short
            continue                              #: skip
        taken.append(take)  # choose              #: record
        if decide(i + 1, now):  # explore         #: explore
            return True                           #: succeed
        taken.pop()  # unchoose                   #: undo
    return False                                  #: fail


decide(0, 0)
