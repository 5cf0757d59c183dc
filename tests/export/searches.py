from xml.etree import ElementTree

from mazeviz import catalog
from mazeviz.engine.timeline import Timeline
from mazeviz.problems.maze.formats import Hints
from mazeviz.problems.maze.problem import MazeProblem


def searched(source, solver="backtrack", limit=None):
    """The problem for a name or a Maze, and a timeline of it."""
    problem = catalog.load(source, Hints()) if isinstance(source, str) else MazeProblem.of(source)
    return problem, Timeline(problem.search(solver), limit)


def texts(svg):
    return [text.text for text in ElementTree.parse(svg).findall(".//{*}text")]
