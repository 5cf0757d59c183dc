"""Numbers that add up to a target, by brute force: only a finished subset is tested.

python subset_sum_brute_force.py [NUMBER,NUMBER,... TARGET [all]]
"""

import sys

args = sys.argv[1:] or ["6,3,5,4", "12"]
one_is_enough = "all" not in args
nums, target = [int(word) for word in args[0].split(",")], int(args[1])
n = len(nums)
taken = []  # for each number so far, whether it is in the subset


def print_subset():
    print([nums[i] for i in range(n) if taken[i]])


def decide(i, total):                             #: call
    if i == n:  # base case                       #: base
        if total != target:                       #: flawed
            return False                          #: reject
        print_subset()                            #: print
        return one_is_enough                      #: solved
    for take in (True, False):                    #: loop
        now = total + (nums[i] if take else 0)    #: sum
        taken.append(take)  # choose              #: record
        if decide(i + 1, now):  # explore         #: explore
            return True                           #: succeed
        taken.pop()  # unchoose                   #: undo
    return False                                  #: fail


decide(0, 0)
