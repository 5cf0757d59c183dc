from hashlib import sha256

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazeviz.engine.timeline import Timeline
from mazeviz.problems.maze.carving import Carving
from mazeviz.problems.maze.generators import ALGORITHMS, Recipe
from mazeviz.problems.maze.maze import MUD, WALL
from tests.helpers import graph_of

PERFECT = [name for name in ALGORITHMS if name != "scatter"]
sides, seeds = st.integers(1, 14), st.integers(0, 10**6)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@given(sides, sides, seeds)
def test_the_goal_is_reachable_and_the_maze_perfect(algorithm, rows, cols, seed):
    maze = Recipe(rows, cols, algorithm, seed).maze()
    graph = graph_of(maze).to_undirected()
    assert (maze.rows, maze.cols) == (rows, cols) and nx.has_path(graph, maze.start, maze.goals[0])
    assert algorithm not in PERFECT or nx.is_tree(graph)


@pytest.mark.parametrize("algorithm", PERFECT)
def test_loops_and_mud(algorithm):
    maze = Recipe(21, 41, algorithm, 3, loops=0.1, mud=0.2).maze()
    assert len(nx.cycle_basis(graph_of(maze).to_undirected())) == 18  # of 171 inner walls
    open_cells = len(maze.terrain) - maze.terrain.count(WALL)
    assert maze.terrain.count(MUD) / open_cells == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_carving_ends_in_the_maze(algorithm):
    recipe = Recipe(11, 16, algorithm, 5, loops=0.2, mud=0.1)
    carving = Carving(recipe)
    assert carving.grid.with_ground(Timeline(carving).seek(10**9).marks) == recipe.maze()


def test_a_seed_gives_the_same_maze_in_every_python_and_release():
    terrains = (Recipe(21, 40, name, 7, 0.1, 0.1).maze().terrain for name in ALGORITHMS)
    assert sha256(b"".join(terrains)).hexdigest()[:16] == "c141562a27c415a7"
