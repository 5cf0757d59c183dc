import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazeviz as library
from mazeviz.engine.outline import outline
from mazeviz.engine.run import Run
from mazeviz.engine.timeline import Timeline
from mazeviz.problems.maze.generators import Recipe
from mazeviz.problems.maze.solvers import SOLVERS
from tests.helpers import mazes, search_of, timeline_of


def drawing(timeline, step, width=60, height=17, whole=False):
    at = timeline.seek(step)
    return timeline.grown_tree(at.step).draw(at, width, height, whole)


def places(paper):
    return {target.step: (target.x.start, target.y.start) for target in paper.targets}


def test_four_queens_is_whole_and_says_what_became_of_each_choice():
    assert str(drawing(timeline_of("queens:4"), 17, height=9)).splitlines() == [
        "start",
        "┃",
        "0",
        "┡━━┯━━┯━━━━━━━━━━━┓",
        "0! 1! 2×          3",
        "      ├──┬──┬──┐  ┡━━┓",
        "      0! 1! 2! 3! 0! 1@",
        "                     │",
        "                     0!",
    ]


@pytest.mark.parametrize(("problem", "solver"), [("queens:4", "backtrack"), ("classic", "bfs")])
def test_no_node_moves_while_the_tree_fits(problem, solver):
    timeline, seen = timeline_of(problem, solver), {}
    for step in range(len(timeline) + 1):
        now = places(drawing(timeline, step, 70, 30))
        assert all(seen.setdefault(node, place) == place for node, place in now.items())
    assert len(seen) > 20


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("problem", ["queens:6", "classic"])
def test_nothing_of_the_future_shows(problem, whole):
    full = timeline_of(problem)
    for step in range(0, len(full) - 1, 7):
        cut_short = timeline_of(problem, limit=step + 1)
        assert str(drawing(full, step, 40, whole=whole)) == str(
            drawing(cut_short, step, 40, whole=whole)
        )


def test_a_folded_subtree_gives_its_size_and_its_solutions():
    timeline = Timeline(library.load("queens:8").seeking_all().search())
    timeline.finish()
    # The solutions with a first queen in each column are well known: 4, 8, 16, 18 and back.
    second_row = str(drawing(timeline, len(timeline), 100)).splitlines()[2].split(") ")
    sizes = [len(run) for run in "\n".join(outlined(timeline.search)).split("\n(0,")]
    assert [part.split("✓")[1] for part in second_row[:7]] == "4 8 16 18 18 16 8".split()
    assert second_row[0] == "0(227 ✓4" and len(sizes) == 8


def test_a_corridor_is_one_edge():
    assert str(drawing(timeline_of("corridor"), 999)).split()[-1] == "2,6✓"
    assert len(drawing(timeline_of("corridor"), 999).targets) <= 6


@settings(max_examples=40)
@given(mazes(), st.sampled_from([*SOLVERS, "no-marks"]), st.integers(0, 50), st.integers(0, 12))
def test_any_tree_draws_in_any_room_and_shows_where_it_is(maze, solver, width, height):
    timeline = timeline_of(maze, solver, 300)
    for step in range(0, len(timeline) + 1, 3):
        for whole in False, True:
            paper = drawing(timeline, step, width, height, whole)
            assert all(sum(len(text) for text, _ in line) == width for line in paper.lines())
            assert all(target.step <= step for target in paper.targets)
        at = timeline.seek(step)
        if width >= 30 and height >= 5 and at.here and not at.outcome:
            assert f"{timeline.search.brief(at.here)}@" in str(
                drawing(timeline, step, width, height)
            )


def test_a_wide_or_deep_tree_keeps_the_current_node_in_view():
    deep = Recipe(151, 151, "scatter", 1).maze()
    for timeline in timeline_of("queens:30", limit=40_000), timeline_of(deep):
        for step in range(2, 30_000, 997):
            at = timeline.seek(step)
            assert at.outcome or all("@" in str(drawing(timeline, step, 30, 9, w)) for w in (0, 1))


def test_the_index_takes_at_most_24_bytes_a_node_and_nothing_until_it_is_asked_for():
    timeline = Timeline(library.load("queens:9").seeking_all().search())
    timeline.finish()
    assert timeline.tree is None
    tree = timeline.grown_tree(len(timeline))
    assert sum(map(sys.getsizeof, vars(tree).values())) / len(tree.enter) <= 24


def outlined(search):
    return list(outline(search, Run(search.events(), search.limit())))


def test_the_outline_has_a_line_for_each_record():
    assert outlined(search_of("queens:4")) == [
        "(0,0) ×",
        "  (1,2) ×",
        "  (1,3) ×",
        "    (2,1) ×",
        "(0,1)",
        "  (1,3)",
        "    (2,0)",
        "      (3,2) ✓",
    ]
    assert len(outlined(search_of("classic"))) == 48


def test_the_outline_of_a_frontier_is_who_reached_whom():
    assert outlined(search_of("square", "bfs"))[:5] == [
        "(0,0)",
        "  (1,0)",
        "    (2,0)",
        "      (2,1)",
        "        (2,2) ✓",
    ]
