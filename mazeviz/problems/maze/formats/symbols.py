"""Sorting a grid's symbols into walls and corridors, and refusing those that are neither."""

from typing import NamedTuple

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.endpoints import Stated
from mazeviz.problems.maze.formats.evidence import likely_wall
from mazeviz.problems.maze.formats.sketch import CORRIDOR_GLYPHS, WALL_GLYPHS, Sketch
from mazeviz.problems.maze.maze import label

FAMILIAR = WALL_GLYPHS + CORRIDOR_GLYPHS + "01Oo"
CUSTOM = 2  # how much 0 looks like a corridor, and W like a wall
ABSENT = "\0"  # stands for the second symbol of a grid that has only one
TWINS = "Xx", "Oo", " ."  # two ways to draw the same ground


class Legend(NamedTuple):
    walls: str
    corridors: str

    def swapped(self) -> "Legend":
        return Legend(self.corridors, self.walls)


def markers_used_as_ground(sketch: Sketch) -> str:
    """P for path or B for block: a letter that fills much of a grid which lacks other ground."""
    markers = sketch.symbols.intersection(sketch.starts + sketch.goals)
    if len(sketch.symbols - markers) > 1 or sketch.floors:
        return ""
    plenty = max(3, len(sketch.cells) // 4)
    return "".join(
        each for each in sorted(markers - set("SG3")) if sketch.cells.count(each) > plenty
    )


def legends(sketch: Sketch, wall: str | None, stated: Stated, mud: str) -> list[Legend]:
    """What the symbols mean: one legend, or two if the evidence is split."""
    plain = sketch.symbols - set(stated.markers + mud)
    if sketch.walls:
        legend = _by_format(sketch, plain)
        return [legend if wall is None else _as_told(sketch, legend, wall)]
    kinds = _two_kinds(sketch, plain - set(sketch.floors), wall)
    if wall is not None:
        return [_as_told(sketch, Legend(*kinds), wall)]
    _refuse_stray_text(sketch, plain)
    legend = Legend(*sorted(kinds, key=_wall_likeness, reverse=True))
    high, low = map(_wall_likeness, legend)
    if not any(kinds) or max(high, -low) > CUSTOM:
        return [legend]
    usual, other = legend.walls[:1] or ABSENT, legend.corridors[:1] or ABSENT
    likely = likely_wall(sketch, usual, other, stated)
    if likely is None or (high == low and likely != likely_wall(sketch, other, usual, stated)):
        return [legend, legend.swapped()]
    return [legend if likely == usual else legend.swapped()]


def _wall_likeness(kind: str) -> int:
    """Positive for a wall and negative for a corridor. Beyond CUSTOM it leaves no doubt."""
    if not kind:
        return 0
    if kind[0] in WALL_GLYPHS:
        return 100 - WALL_GLYPHS.index(kind[0])
    if kind[0] in CORRIDOR_GLYPHS:
        return CORRIDOR_GLYPHS.index(kind[0]) - 100
    return -CUSTOM if kind[0] in "0Oo" else CUSTOM if kind[0] in "Ww" else 1


def _by_format(sketch: Sketch, plain: set[str]) -> Legend:
    walls = plain.intersection(sketch.walls)
    corridors = plain.intersection(sketch.floors or ".")
    if unknown := plain - walls - corridors:
        raise _unknown(sketch, unknown)
    return Legend("".join(sorted(walls)), "".join(sorted(corridors)))


def _two_kinds(sketch: Sketch, plain: set[str], wall: str | None) -> list[str]:
    """The two commonest kinds of ground, each as its symbols; "" for a kind that is absent."""
    twins = [pair for pair in TWINS if plain >= set(pair) and not plain & set("01")]
    kinds = twins + sorted(plain.difference(*twins))
    told = sketch.named(wall) if wall is not None else ""
    if len(kinds) > 2 or not set(FAMILIAR + told) >= plain or plain == set("0 "):
        sample = sketch.cells[:: len(sketch.cells) // 100_000 | 1]
        counts = {kind: sum(map(sample.count, kind)) for kind in kinds}
        expected = "01" if plain >= set("01") else FAMILIAR
        kinds.sort(key=lambda kind: -counts[kind] * (10 if kind[0] in expected + told else 1))
        # Without a wall that is plain to see, a rare odd symbol is a slip rather than ground.
        sure = wall is not None or plain.intersection(WALL_GLYPHS)
        rare = [kind for kind in kinds if counts[kind] < max(2, len(sample) / 10)]
        slips = [] if sure else [kind for kind in rare if kind[0] not in FAMILIAR or kind == " "]
        if unknown := kinds[2:] + slips:
            raise _unknown(sketch, set("".join(unknown)))
    return [*kinds, "", ""][:2]


def _as_told(sketch: Sketch, legend: Legend, wall: str) -> Legend:
    named = set(sketch.named(wall))
    if named & set(legend.corridors):
        return legend.swapped()
    if named & set(legend.walls):
        return legend
    if not (legend.walls and legend.corridors) and wall in ("0", "1", *WALL_GLYPHS, "black"):
        return Legend("", legend.walls + legend.corridors)  # a maze without walls
    choices = " or ".join(sketch.spelled(kind[0]) for kind in legend if kind) or "#"
    raise MazevizError(f"no wall or corridor is written as {wall!r}. Use --wall {choices}.")


def _refuse_stray_text(sketch: Sketch, plain: set[str]) -> None:
    """A word or two can look like a tiny maze, with odd symbols or only letters."""
    is_odd = plain and not plain.intersection(FAMILIAR) and min(sketch.rows, sketch.cols) < 3
    is_drawn = sketch.native or plain & set("01#█%@ ") or sketch.symbols <= set("23")
    if is_odd or (sketch.rows == 1 and not is_drawn):
        raise sketch.error(
            (0, 0), "this does not look like a maze. If it is one, name its wall with --wall."
        )


def _unknown(sketch: Sketch, symbols: set[str]) -> MazevizError:
    position = divmod(min(map(sketch.cells.index, symbols)), sketch.cols)
    word = sketch.spelled(sketch[position])[:20]
    if sketch[position] == " ":
        return sketch.error(position, f"the cell at {label(position)} is blank. Fill it in.")
    return sketch.error(
        position,
        f"unknown symbol {word!r} at {label(position)}. Change it to a wall or a corridor, "
        "or if it marks an endpoint, name it with --start or --goal.",
    )
