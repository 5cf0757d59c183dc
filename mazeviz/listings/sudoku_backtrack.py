"""A Sudoku, filled in reading order.

python sudoku_backtrack.py [81 DIGITS, 0 FOR EMPTY [all]]
"""

import sys

digits, *options = sys.argv[1:] or [
    "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
]
one_is_enough = "all" not in options
grid = [[int(digit) for digit in digits[row * 9 : row * 9 + 9]] for row in range(9)]


def empty_squares():
    return [(row, col) for row in range(9) for col in range(9) if grid[row][col] == 0]


def is_full():
    return not empty_squares()


def clashes(row, col, digit):
    """Whether its row, column or box has that digit already."""
    top, left = row - row % 3, col - col % 3
    return any(
        digit in (grid[row][i], grid[i][col], grid[top + i // 3][left + i % 3]) for i in range(9)
    )


def first_empty():
    return empty_squares()[0]


def solve():                                #: call
    if is_full():  # base case              #: base
        print(grid)                         #: print
        return one_is_enough                #: solved
    row, col = first_empty()                #: square
    for digit in range(1, 10):              #: loop
        if clashes(row, col, digit):        #: row column box
            continue                        #: skip
        grid[row][col] = digit  # choose    #: record
        if solve():  # explore              #: explore
            return True                     #: succeed
        grid[row][col] = 0  # unchoose      #: undo
    return False                            #: fail


solve()
