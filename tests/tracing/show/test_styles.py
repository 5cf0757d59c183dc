"""The many ways in which learners write one search each get the same reading."""

import pytest

from mazeviz.drawing import plain_text
from mazeviz.engine.outline import outline
from mazeviz.engine.run import Run
from tests.tracing.show.test_pictures import assert_agreement, played
from tests.tracing.traced import written


@pytest.fixture
def play(tmp_path):
    def play(source, call=None):
        timeline = played(written(tmp_path, source), call=call)
        assert_agreement(timeline)
        return timeline

    return play


def solutions(timeline):
    return [timeline.search.solution(timeline.history, at) for at in timeline.history.solutions]


def drawn(timeline, step):
    picture = timeline.search.picture(timeline.seek(step))
    return [line.split() for line in plain_text.lines(picture)]


def tree(timeline):
    return list(outline(timeline.search, Run(timeline.search.events(), timeline.search.limit())))


def said(timeline):
    return [timeline.search.sentence(timeline.seek(step)) for step in range(len(timeline) + 1)]


SPELL = """
    rows = [list("FAT"), list("OXE")]
    def spell(r, c, rest):
        if not rest:
            return True
        if r not in (0, 1) or c not in (0, 1, 2):
            return False
        if rows[r][c] == rest[0]:
            rows[r][c] = " "
            for down, across in (0, 1), (1, 0), (0, -1):
                if spell(r + down, c + across, rest[1:]):
                    return True
            rows[r][c] = rest[0]
        return False
"""


def test_the_letter_f_is_not_false_and_a_route_begins_at_its_first_cell(play):
    timeline = play(SPELL, "spell(0, 1, 'AXO')")
    assert drawn(timeline, 3)[0] == ["F", "A", "T"]
    assert solutions(timeline) == ["0,1 1,1 1,0"]
    assert any("False, as `rows[r][c] == rest[0]` is false" in each for each in said(timeline))


def test_solutions_that_are_gathered_on_the_way_back_are_ticked_where_they_are_made(play):
    source = """
        def orders(done, rest):
            if not rest:
                return [done]
            grown = (done[:at] + rest[0] + done[at:] for at in range(len(done) + 1))
            return [each for word in grown for each in orders(word, rest[1:])]
    """
    assert solutions(play(source, "orders('', 'ab')")) == ["a ba", "a ab"]


def test_a_sort_of_words_has_no_solutions(play):
    source = """
        def ordered(words):
            half = len(words) // 2
            return sorted(ordered(words[:half]) + ordered(words[half:])) if half else words
    """
    assert not solutions(play(source, "ordered(['b', 'c', 'a'])"))
