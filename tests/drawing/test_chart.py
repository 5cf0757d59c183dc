import pytest

from mazeviz.drawing.chart import Chart, Curve


def chart(costs, stopped=()):
    sizes = [*costs, *stopped]
    return Chart("f", "calls", range(min(sizes), max(sizes) + 1), {"one": Curve(costs, stopped)})


def test_a_point_is_level_with_its_cost_and_above_its_size():
    drawn = chart({1: 1, 2: 10, 3: 100, 4: 1000}).lettering(60, 14)
    *lines, sizes = str(drawn).split("\n")[1:]
    points = {line.split()[0]: sizes[line.index("●")] for line in lines if "●" in line}
    assert points == {"1": "1", "10": "2", "100": "3", "1,000": "4"}


def test_no_line_crosses_a_size_that_was_stopped():
    assert "·" not in str(chart({1: 5, 3: 9}, [2]).lettering(60, 14))


@pytest.mark.parametrize("costs", [{}, {5: 0}, {n: 3**n for n in range(1, 15)}])
def test_it_keeps_within_any_room(costs):
    for width in 0, 1, 9, 20, 40:
        for height in 0, 1, 4, 7:
            lines = chart(costs, [100]).lettering(width, height).lines()
            assert [sum(len(text) for text, _ in line) for line in lines] == [width] * height


def test_exponential_growth_rises_at_every_size_if_there_is_a_row_for_each():
    drawn = str(chart({n: round(15 * 1.63**n) for n in range(11)}).lettering(70, 14))
    assert [line.count("●") for line in drawn.split("\n")[1:12]] == [1] * 11
