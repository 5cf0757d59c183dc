"""A Sudoku, filled in reading order.

python sudoku_backtrack.py [ROW ... [all]]

A row is its digits, with 0 for an empty square and A to G for 10 to 16.
"""

import math
import sys

words = sys.argv[1:] or ["0014", "1000", "4000", "2003"]
one_is_enough = "all" not in words
digits = [int(digit, 17) for digit in "".join(words).removesuffix("all")]
size = math.isqrt(len(digits))
height = math.isqrt(size)  # of a box
width = size // height
grid = [digits[row * size : (row + 1) * size] for row in range(size)]


def empty_squares():
    return [(row, col) for row in range(size) for col in range(size) if grid[row][col] == 0]


def is_full():
    return not empty_squares()


def clashes(row, col, digit):
    """Whether its row, column or box has that digit already."""
    top, left = row - row % height, col - col % width
    return any(
        digit in (grid[row][i], grid[i][col], grid[top + i // width][left + i % width])
        for i in range(size)
    )


def first_empty():
    return empty_squares()[0]


def solve():                                #: call
    if is_full():  # base case              #: base
        print(grid)                         #: print
        return one_is_enough                #: solved
    row, col = first_empty()                #: square
    for digit in range(1, size + 1):        #: loop
        if clashes(row, col, digit):        #: row column box
            continue                        #: skip
        grid[row][col] = digit  # choose    #: record
        if solve():  # explore              #: explore
            return True                     #: succeed
        grid[row][col] = 0  # unchoose      #: undo
    return False                            #: fail


solve()
