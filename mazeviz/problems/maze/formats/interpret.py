"""From a sketch to a maze, with one line that says what was inferred."""

from dataclasses import replace
from shlex import quote

from mazeviz.problems.maze.formats.endpoints import Stated, complete, stated_endpoints
from mazeviz.problems.maze.formats.reading import NO_HINTS, AmbiguousMaze, Hints, Reading
from mazeviz.problems.maze.formats.sketch import Sketch
from mazeviz.problems.maze.formats.symbols import Legend, legends, markers_used_as_ground
from mazeviz.problems.maze.maze import MUD, OPEN, WALL, Maze, label
from mazeviz.text import count, printable


def interpret(sketch: Sketch, name: str, hints: Hints) -> Reading:
    said = {each.key: each.value for each in sketch.settings}
    wall = hints.walls[0] if hints.walls else said.get("wall")
    for other in "".join(map(sketch.named, hints.walls[1:])):
        sketch = replace(sketch, cells=sketch.cells.replace(other, sketch.named(wall or "")[:1]))
    ground = markers_used_as_ground(sketch) + ("" if wall is None else sketch.named(wall))
    stated = stated_endpoints(sketch, hints, ground)
    mud = sketch.named(said["mud"]) if "mud" in said else sketch.mud
    mud = "" if mud in ground + stated.markers else mud

    def reading(legend: Legend, wall_is_known: bool) -> Reading:
        terrain = _terrain(sketch, legend.walls, mud)
        start, goals = complete(sketch, terrain, stated)
        maze = Maze(sketch.rows, sketch.cols, terrain, start, tuple(goals), said.get("title", ""))
        notes = [] if wall_is_known else [_wall_note(sketch, legend)]
        notes += ["~ is mud"] if mud == "~" and mud in sketch.symbols and not sketch.native else []
        notes += _endpoint_notes(sketch, maze, stated, hints) + sketch.notes
        return Reading(maze, name, printable("; ".join(notes)))

    def swappable(legend: Legend, wall_is_known: bool = False) -> Reading:
        result = reading(legend, wall_is_known)
        return replace(result, opposite=(result.maze, lambda: reading(legend.swapped(), False)))

    choices = legends(sketch, wall, stated, mud)
    if len(choices) > 1:
        readings = {sketch.spelled(each.walls[:1]): swappable(each) for each in choices}
        flags = " or ".join(f"--wall {quote(symbol)}" for symbol in readings)
        raise AmbiguousMaze(
            f"either {' or '.join(readings)} could be the wall. Say which with {flags}.", readings
        )
    is_drawn_as_ours = sketch.native or (sketch.walls == "#" and not sketch.spellings)
    result = swappable(choices[0], wall is not None or is_drawn_as_ours)
    return replace(result, native=hints == NO_HINTS and _loses_nothing(sketch, result))


def _terrain(sketch: Sketch, walls: str, mud: str) -> bytes:
    ground = {
        each: WALL if each in walls else MUD if each in mud else OPEN for each in sketch.symbols
    }
    cells = sketch.cells
    if not cells.isascii():  # translating is far quicker once no other characters are left
        for symbol in [each for each in ground if not each.isascii()]:
            cells = cells.replace(symbol, chr(ground[symbol]))
    return cells.translate({ord(symbol): kind for symbol, kind in ground.items()}).encode()


def _wall_note(sketch: Sketch, legend: Legend) -> str:
    walls = " and ".join(map(sketch.spelled, legend.walls))
    return f"{walls} {'are' if len(legend.walls) > 1 else 'is'} wall" if walls else "no walls"


def _endpoint_notes(sketch: Sketch, maze: Maze, stated: Stated, hints: Hints) -> list[str]:
    """Flags and our own format leave nothing to infer."""
    notes = []
    if hints.start is None and not (sketch.native and stated.start):
        notes.append(f"start {label(maze.start)}")
    if not hints.goals and not (sketch.native and stated.goals):
        several = len(maze.goals) > 1
        notes.append(count(len(maze.goals), "goal") if several else f"goal {label(maze.goals[0])}")
    return notes


def _loses_nothing(sketch: Sketch, reading: Reading) -> bool:
    keys = [each.key for each in sketch.settings]
    garbled = "\ufffd" in reading.maze.title  # it was saved in a legacy encoding
    return sketch.native and not (
        sketch.notes or garbled or "wall" in keys or keys.count("title") > 1
    )
