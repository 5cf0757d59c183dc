import re
import sys
from functools import partial
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazeviz as library
from mazeviz.drawing.tree import Fate
from mazeviz.engine.events import RECORD, UNDO
from mazeviz.engine.outline import outline
from mazeviz.engine.run import Run
from mazeviz.engine.timeline import Timeline
from mazeviz.engine.tree import Form, TreeView
from mazeviz.problems.maze.generators import Recipe
from mazeviz.problems.maze.solvers import SOLVERS
from tests.helpers import mazes, search_of, timeline_of


def drawing(timeline, step, width=60, height=17, whole=False, **view):
    at = timeline.seek(step)
    return timeline.grown_tree(at.step).draw(at, width, height, TreeView(whole, **view))


def places(paper):
    return {target.step: (target.x.start, target.y.start) for target in paper.targets}


def test_four_queens_is_whole_and_says_what_became_of_each_choice():
    assert str(drawing(timeline_of("queens:4"), 17, 26, 9, form=Form.IN_BRIEF)).splitlines() == [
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
        now = places(drawing(timeline, step, 90, 30))
        assert all(seen.setdefault(node, place) == place for node, place in now.items())
    assert len(seen) > 20


@pytest.mark.parametrize("problem", ["queens:6", "permutations:abc", "sudoku:4"])
def test_a_node_stands_from_its_record_until_its_undo_and_no_longer(problem):
    timeline, standing, records = timeline_of(problem), [], 0
    timeline.finish()
    tree = timeline.grown_tree(len(timeline))
    for step, kind in enumerate(timeline.history.kinds, 1):
        if kind == RECORD:
            records += 1
            standing.append(records)
        elif kind == UNDO:
            standing.pop()
        at = timeline.seek(step)
        nodes = [tree.node(at, number, [0, *standing]) for number in range(1, records + 1)]
        assert [node.number for node in nodes if node.stands] == standing
        alive = [node.number for node in nodes if node.fate in (Fate.BRANCH, Fate.HERE)]
        assert alive == [each for each in standing if nodes[each - 1].fate is not Fate.SOLUTION]


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("problem", ["queens:6", "classic"])
def test_nothing_of_the_future_shows(problem, whole):
    full = timeline_of(problem)
    for step in range(0, len(full) - 1, 7):
        cut_short = timeline_of(problem, limit=step + 1)
        for form in Form:
            draw = partial(drawing, step=step, width=40, whole=whole, form=form)
            assert str(draw(full)) == str(draw(cut_short))


def test_a_folded_subtree_gives_its_size_and_its_solutions():
    timeline = Timeline(library.load("queens:8").seeking_all().search())
    timeline.finish()
    # The solutions with a first queen in each column are well known: 4, 8, 16, 18 and back.
    second_row = str(drawing(timeline, len(timeline), 100)).splitlines()[2].split(") ")
    sizes = [len(run) for run in "\n".join(outlined(timeline.search)).split("\n(0,")]
    assert [part.split("✓")[1] for part in second_row[:7]] == "4 8 16 18 18 16 8".split()
    assert second_row[0] == "0(227 ✓4" and len(sizes) == 8


@pytest.mark.parametrize(
    ("problem", "label"),
    [("subsets:abc", "{a,b,c}✓"), ("permutations:abc", "cab✓"), ("queens:4", "3,2✓")],
)
def test_labels_are_in_full_where_there_is_room(problem, label):
    paper = drawing(timeline_of(problem), 999, 78, 11)
    assert label in str(paper) and "folded" not in paper.heading


def test_results_go_on_a_second_line_before_labels_are_cut_short():
    timeline = Timeline(library.load("fibonacci:5").search())
    timeline.finish()
    assert "fib(3) = 2" in str(drawing(timeline, 99, 140, 14))
    wrapped = str(drawing(timeline, 99, 78, 14))
    assert wrapped.startswith("fib(5)\n= 5\n├") and wrapped.count("fib(") == 15
    assert "×" not in str(drawing(timeline, 99, whole=True))  # no call failed


def test_a_narrow_tree_becomes_an_outline_with_its_tries_at_the_ends_of_its_lines():
    assert str(drawing(timeline_of("queens:4"), 999, 28, 10)).splitlines() == [
        "start",
        "┠ 0,0×  1,0! 1,1!",
        "┃ ├ 1,2×  0! 1! 2! 3!",
        "┃ └ 1,3×  2,0! 2,2! 2,3!",
        "┃   └ 2,1×  0! 1! 2! 3!",
        "┗ 0,1  1,0! 1,1! 1,2!",
        "  ┗ 1,3",
        "    ┗ 2,0  3,0! 3,1!",
        "      ┗ 3,2✓",
    ]


@pytest.mark.parametrize(("width", "height"), [(40, 17), (78, 11), (30, 14)])
def test_failures_fold_before_solutions(width, height):
    timeline = Timeline(library.load("queens:4").seeking_all().search())
    paper = drawing(timeline, 999, width, height)
    assert len(re.findall(r"\d✓", str(paper))) == 2 and " ✓1)" not in str(paper)


def test_the_form_changes_at_most_once_as_a_search_plays():
    timeline = timeline_of("queens:6")
    drawn = (str(drawing(timeline, step, 40, 17)) for step in range(2, len(timeline) + 1))
    forms = [(bool(re.search("[┗└] ", each)), "," in each) for each in drawn]
    assert len(list(groupby(forms))) == 2


@pytest.mark.parametrize("form", Form)
@pytest.mark.parametrize("problem", ["queens:6", "classic", "permutations:abcd"])
def test_opening_folds_brings_every_node_into_view(problem, form):
    timeline = timeline_of(problem)
    seen, folds, opened = set(), {None}, set()
    while folds - opened:
        opened.add(fold := next(iter(folds - opened)))
        paper = drawing(timeline, 9999, 36, 9, form=form, opened=fold)
        folds |= {target.fold for target in paper.targets}
        seen |= {target.step for target in paper.targets if target.x.start < 36}
    tree = timeline.tree
    assert len(
        {tree.size(step) for step in seen if timeline.history.kinds[step - 1] == RECORD}
    ) >= (len(tree.enter) - 1)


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
