"""A whole search tree, however large: lines without labels, and many leaves to a column."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from mazeviz.drawing.lettering import Lettering, Target
from mazeviz.drawing.tree import Fate

BLOCK = 128
WIDEST_GAP = 8  # columns from one leaf to the next


class Skeleton(NamedTuple):
    """Nodes by their numbers, from the left. A parent comes before its children."""

    size: int
    parents: Sequence[int]
    levels: Sequence[int]
    places: Sequence[int]  # how many leaves lie to the left of each
    steps: Sequence[int]
    # The least and the greatest level in each whole BLOCK of nodes, as far as they are known.
    lows: Sequence[int] = ()
    highs: Sequence[int] = ()

    def extreme(self, pick: Callable[[Sequence[int]], int], first: int, stop: int) -> int:
        """The node in a range whose level is the `min` or the `max`."""
        blocks = self.lows if pick is min else self.highs
        begin, end = ceil(first / BLOCK), min(stop // BLOCK, len(blocks))
        spans = [(first, stop)]
        if begin < end:
            inner = blocks[begin:end]
            best = (begin + inner.index(pick(inner))) * BLOCK
            spans = [(first, begin * BLOCK), (best, best + BLOCK), (end * BLOCK, stop)]
        parts = [(a, self.levels[a:b]) for a, b in spans if a < b]
        level = pick([pick(part) for _, part in parts])
        return next(a + part.index(level) for a, part in parts if level in part)


def draw(
    tree: Skeleton,
    paper: Lettering,
    here: int,
    ending: Callable[[int, int], tuple[Fate, int | None]],
    growing: bool,
) -> int:
    """Gives the leaves to a column. `ending` gives a range of nodes' mark, and its node if any."""
    leaves = tree.places[tree.size - 1] + 1
    share = ceil(leaves / paper.width)
    share = 1 << (share - 1).bit_length() if growing else share  # so that it seldom rescales
    gap = max(1, min(WIDEST_GAP, paper.width // leaves))
    deepest = max(1, tree.levels[tree.extreme(max, 0, tree.size)])
    drop = min(3, (paper.height - 1) // deepest)  # lines to a level, if each can have one
    span = 1 << (deepest - 1).bit_length() if growing else deepest

    def x_of(node: int) -> int:
        return tree.places[node] // share * gap

    def y_of(level: int) -> int:
        return level * drop if drop else level * (paper.height - 1) // span

    def edge(node: int, bottom: int, heavy: bool = False) -> None:
        """From its parent's line, across, and down to a level."""
        top = y_of(max(0, tree.levels[node] - 1))
        paper.across(top, x_of(tree.parents[node]), x_of(node), heavy)
        paper.down(x_of(node), top, max(top + 1, y_of(bottom)), heavy)

    starts = [bisect_left(tree.places, leaf, hi=tree.size) for leaf in range(0, leaves, share)]
    marks = []
    for first, stop in zip(starts, [*starts[1:], tree.size], strict=True):
        lowest = tree.extreme(max, first, stop)
        for node in {first, tree.extreme(min, first, stop)}:
            edge(node, tree.levels[lowest])
        fate, marked = ending(first, stop)
        marks.append((fate, lowest if marked is None else marked))
        x = x_of(first)
        paper.targets.append(Target(range(x, x + gap), range(paper.height), tree.steps[first]))
    node = here
    while node:  # a column at a time, as the branch may be a million nodes long
        first = starts[tree.places[node] // share]
        top = _highest_ancestor(tree, node, first)
        edge(top, tree.levels[node], heavy=True)
        node = tree.parents[top]
    for fate, node in marks + ([(Fate.HERE, here)] if here and growing else []):
        y = max(y_of(tree.levels[node]), y_of(max(0, tree.levels[node] - 1)) + 1)
        paper.write(x_of(node), min(y, paper.height - 1), fate.mark if node else "", fate.tone)
    return share


def _highest_ancestor(tree: Skeleton, node: int, first: int) -> int:
    """Of those numbered `first` or later. In a depth-first order it is the highest node there."""
    for _ in range(BLOCK):
        if tree.parents[node] < max(1, first):
            return node
        node = tree.parents[node]
    return tree.extreme(min, max(1, first), node + 1)
