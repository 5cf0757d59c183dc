"""Every way through a maze. It must unmark, or a cell could serve only one route.

python maze_all_paths.py [ORDER ROW ROW ...]
"""

import sys

STEPS = {"U": (-1, 0), "L": (0, -1), "D": (1, 0), "R": (0, 1)}

order, *maze = sys.argv[1:] or ["DRUL", "S..#", ".#..", "...G"]
MOVES = [STEPS[letter] for letter in order]
cells = [(r, c) for r in range(len(maze)) for c in range(len(maze[0]))]
start = next((r, c) for r, c in cells if maze[r][c] == "S")
goals = {(r, c) for r, c in cells if maze[r][c] == "G"}
wall = [[symbol == "#" for symbol in line] for line in maze]
seen = [[False] * len(line) for line in maze]
path = []
sys.setrecursionlimit(1000 + len(cells))


def outside(r, c):
    return not (0 <= r < len(maze) and 0 <= c < len(maze[0]))


def find_paths(row, col):                   #: call
    seen[row][col] = True  # choose         #: record
    path.append((row, col))                 #: push
    if (row, col) in goals:                 #: base
        print(path)  # base case            #: print
    else:
        for dr, dc in MOVES:                #: loop
            r, c = row + dr, col + dc       #: neighbour
            if outside(r, c):               #: outside
                continue                    #: skip
            if wall[r][c] or seen[r][c]:    #: wall on-path
                continue                    #: skip
            find_paths(r, c)  # explore     #: explore
    path.pop()  # unchoose                  #: pop
    seen[row][col] = False                  #: undo


find_paths(*start)
