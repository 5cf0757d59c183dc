"""A way through a maze. Dead ends stay marked, so no cell is entered twice.

python maze_backtrack.py [ORDER ROW ROW ...]
"""

import sys

STEPS = {"U": (-1, 0), "L": (0, -1), "D": (1, 0), "R": (0, 1)}

order, *maze = sys.argv[1:] or ["ULDR", "S..#", ".#..", "...G"]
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


def find_path(row, col):                  #: call
    seen[row][col] = True  # mark         #: record
    path.append((row, col)) # choose      #: push
    if (row, col) in goals:               #: base
        return True  # base case          #: arrive
    for dr, dc in MOVES:                  #: loop
        r, c = row + dr, col + dc         #: neighbour
        if outside(r, c):                 #: outside
            continue                      #: skip
        if wall[r][c] or seen[r][c]:      #: wall on-path dead-end
            continue                      #: skip
        if find_path(r, c):  # explore    #: explore
            return True                   #: succeed
    path.pop()  # unchoose                #: pop
    return False  # dead end              #: undo


print(path if find_path(*start) else "No path")
