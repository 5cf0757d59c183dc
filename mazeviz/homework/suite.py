"""The mazes that every file is checked on. All have so few routes that unmarking stays quick."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import islice

import mazeviz
from mazeviz.engine.events import Status
from mazeviz.homework.mazes import drawn, turns
from mazeviz.homework.paths import shortest_path
from mazeviz.problems.maze.maze import OPEN, WALL, Maze

SEED = 1
RANDOM_MAZES = 24
MOST_STEPS = 1500  # for a search of every route

# Each is used in all four turns, so that no order of directions gets lucky.
_TRAPS = (
    "B",  # the start is the goal
    "##. .B. #.#",
    "SG",
    "S....G",
    ".SG",  # a dead end behind the start,
    "#.# .SG #.#",
    "#.# S.G #.#",  # and beside the way
    "S#G",  # no exit, but for a move through a wall,
    "S# #G",  # a diagonal one,
    "S#G ### ...",  # or an index that wraps around
    "S. .G",
    ".S.#G",
    "S..#G #..##",  # no exit, and a loop
    "S..# .#.# ...# ###G",
    "S.G .#. ...",  # a long way and a short one
    "S.... ####. .G.#. .###. .....",  # all four directions
)
_LARGE = (
    "...#....... .#.#.###.#. .#S..#...#. .#####.###. ...#...#... ##.#.###.## ...#.#G#... "
    ".###.#.###. .....#.....",
)


@cache
def suite() -> tuple[Maze, ...]:
    """Smallest first."""
    traps = [maze for picture in _TRAPS for maze in turns(drawn(picture))]
    mazes = [*traps, *islice(_random_mazes(), RANDOM_MAZES), *map(drawn, _LARGE)]
    return tuple(sorted(dict.fromkeys(mazes), key=lambda maze: len(maze.terrain)))


def _random_mazes() -> Iterator[Maze]:
    rng = random.Random(SEED)
    while True:
        rows, cols = rng.randint(3, 7), rng.randint(3, 7)
        terrain = bytearray(WALL if rng.random() < 0.3 else OPEN for _ in range(rows * cols))
        start, goal = rng.sample(range(rows * cols), 2)
        terrain[start] = terrain[goal] = OPEN
        maze = Maze(rows, cols, bytes(terrain), divmod(start, cols), (divmod(goal, cols),))
        if not 0 < len(shortest_path(maze)) < 5 and _has_few_routes(maze):
            yield maze


def _has_few_routes(maze: Maze) -> bool:
    return mazeviz.solve(maze, "all-paths", max_steps=MOST_STEPS).status is not Status.STEP_LIMIT
