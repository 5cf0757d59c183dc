import re
import tomllib
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazeviz.engine.events import RECORD, UNDO
from mazeviz.engine.result import solve
from mazeviz.engine.timeline import Timeline
from mazeviz.errors import MazevizError
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.solvers import SOLVERS
from mazeviz.problems.sudoku import EXAMPLE
from mazeviz.teaching import lesson as lessons
from mazeviz.teaching.questions import question_at
from tests.helpers import CASES, mazes, needs_cases, timeline_of

STOPS = {stop.title: stop for name in lessons.bundled() for stop in lessons.load(name).stops}

PREDICTED = {
    table["title"]
    for path in lessons.bundled().values()
    for table in tomllib.loads(path.read_text(encoding="utf-8"))["stop"]
    if table.get("predict")
}


def result(title, solver=None, lane=0):
    stop = STOPS[title]
    return solve(stop.problem.search(solver or stop.solvers[lane]))


def arrival(stop):
    search = stop.problem.search(stop.solvers[0])
    return search, Timeline(search).seek(stop.step)


def sentence(stop):
    search, at = arrival(stop)
    return search.sentence(at)


def after(title, step):
    """The search of a stop, at a step."""
    stop = STOPS[title]
    return Timeline(stop.problem.search(stop.solvers[0])).seek(step)


def answer(title):
    question = STOPS[title].question
    return question.answers[question.right].text


def maze_claims():
    """Each stop's numbers, in the order in which its text, question and reason give them."""
    no_exit = result("No exit")
    down, right = (result("Two orders of directions", lane=lane) for lane in (0, 1))
    assert down.path == right.path
    marks, unmarks = (result("Keep the marks, or take them back?", lane=lane) for lane in (0, 1))
    stack, queue = (result("Stack against queue", lane=lane) for lane in (0, 1))
    wade, around = result("Mud"), result("The cheapest path")
    greedy, astar = result("A greedy trap"), result("A* adds the two")
    assert (4, 4) in greedy.path and (0, 6) in astar.path
    assert astar.moves == result("A greedy trap", "bfs").moves
    blind, led = (result("A* against Dijkstra", lane=lane) for lane in (0, 1))
    assert led.visited < blind.visited / 2 and led.moves == blind.moves
    square = timeline_of("square", "all-paths")
    square.finish()
    routes = [square.seek(step).depth - 1 for step in square.history.solutions]
    direct = routes.count(4)
    return {
        "No exit": [no_exit.visited, no_exit.steps],
        "Two orders of directions": [down.moves, down.steps, right.steps],
        "Straight there?": [result("Straight there?", "bfs").moves],
        "Keep the marks, or take them back?": [marks.steps, unmarks.steps],
        "One size up": [
            marks.steps,
            result("One size up", "backtrack").steps,
            unmarks.steps,
            result("One size up").steps,
        ],
        "Why unmark at all?": [3, 3, direct, len(routes) - direct],
        "Stack against queue": [queue.moves, queue.moves, stack.moves],
        "Why the queue wins": [3, 2],  # in the question, of any maze
        "Mud": [5, 1, wade.moves, wade.cost, around.cost],
        "The cheapest path": [around.cost, around.moves, wade.moves],
        "A greedy trap": [greedy.moves, astar.moves],
        "A* adds the two": [astar.moves],
        "A* against Dijkstra": [blind.visited, led.visited, led.moves],
    }


def puzzle_claims():
    subsets = [len(STOPS["The whole tree"].problem.siblings(0))] * 3
    assert prod(subsets) == result("The whole tree").solutions
    blind, pruned = (result("The two trees", lane=lane) for lane in (0, 1))
    assert blind.first == pruned.first
    brute = "Four queens, by brute force"
    same_two = after(brute, STOPS[brute].question.shown_at)
    assert same_two.stack()[-2:] == [4, 0]
    assert after(brute, same_two.step + 2).stack() == [0]  # the second queen is then taken back
    full_boards = sum(after(brute, step).depth == 4 for step in range(same_two.step))
    numbers, target = STOPS["Subset-sum: too much"].problem.numbers, 12
    assert STOPS["Subset-sum: too much"].problem.target == target
    taken, left, failed, last = numbers
    plain, fewest = result("Sudoku"), result("Choose the square, too")
    assert fewest.steps == STOPS["Why the order matters"].step
    return {
        "The whole tree": subsets,
        "Fewer options at each level": [3, 2, 1, 3, 2, 1],
        brute: [4, 4, 4, 4, 4, full_boards],
        "Pruning is one test": [full_boards],
        "The two trees": [blind.counts.records],
        "One solution, or all?": [
            result("One solution, or all?").counts.records,
            pruned.counts.records,
        ],
        "Subset-sum: too much": [target],
        "Subset-sum: looking ahead": [taken, left, failed, failed, last, taken, last, target],
        "Sudoku": [1, 9, STOPS["Sudoku"].problem.depth, plain.counts.records],
        "Why the order matters": [fewest.steps, plain.steps],
    }


def test_every_number_in_the_lessons_is_true():
    assert len(STOPS) == sum(len(lessons.load(name).stops) for name in lessons.bundled())
    true = maze_claims() | puzzle_claims()
    for title, stop in STOPS.items():
        words = stop.text
        if stop.question and title not in PREDICTED:
            words += f" {stop.question.prompt} {stop.question.reason}"
        numbers = re.findall(r"\d+(?:,\d{3})*", re.sub(r"\(\d+,\d+\)", "", words))
        assert [int(number.replace(",", "")) for number in numbers] == true.get(title, []), title


def test_the_answers_and_moments_are_true():
    assert answer("The first dead end") == "to (0,2)"
    assert sentence(STOPS["The first dead end"]) == "Try right: (2,5) is a wall"
    search, at = arrival(STOPS["Undo is just a return"])
    assert "return False" in search.listing(at).source.split("\n")[search.lines(at)[0].number - 1]
    bounce = result("Why cells are marked")
    assert (bounce.status, bounce.visited) == ("gave-up", 2)
    assert result("Keep the marks, or take them back?", lane=1).steps > 1500
    assert result("One size up").steps > 100_000
    detour = "Straight there?"
    assert answer(detour) == f"{result(detour).moves} moves"
    assert answer("Why unmark at all?") == f"{result('Why unmark at all?').solutions} routes"
    search, at = arrival(STOPS["Dijkstra's algorithm"])
    assert list(map(search.label, search.waiting(at, 9))) == ["(0,2)", "(2,3)"]
    assert answer("Dijkstra's algorithm") == "(0,2)"


def then(title):
    stop = STOPS[title]
    return sentence(stop._replace(step=stop.question.shown_at))


def test_the_answers_about_puzzles_are_true():
    assert sentence(STOPS["One decision at a time"]).endswith("solution 1: {a, b, c}")
    assert then("One decision at a time").endswith(f"2: {answer('One decision at a time')}")
    assert sentence(STOPS["The template"]) == "Look for more: put back c"
    assert answer("The whole tree") == f"{result('The whole tree').solutions} subsets"
    fewer = "Fewer options at each level"
    assert answer(fewer) == f"{result(fewer).solutions} of them"
    assert result("What the mistake costs").solutions == 1
    assert answer("Four queens, by brute force") == f"{4**4} boards"
    assert answer("The two trees") == f"{result('The two trees', lane=1).counts.records} queens"
    assert sentence(STOPS["Pruning is one test"]).startswith("Try (1,0): the queen")
    assert (answer("One solution, or all?"), result("One solution, or all?").solutions) == (
        "two",
        2,
    )
    assert sentence(STOPS["Subset-sum: too much"]).endswith("passes 12")
    assert then("Subset-sum: looking ahead").startswith("Try leaving 5: 6 and the 4 still to come")
    assert 4000 < result("Sudoku").counts.records < 1_000_000
    square = "Choose the square, too"
    assert sentence(STOPS[square]) == "Write 5 at (4,4), the only legal digit"
    assert answer(square) == f"just {result(square).counts.records}"
    said = [sentence(STOPS[square]._replace(step=step)) for step in range(result(square).steps)]
    assert all("the only legal digit" in words for words in said if words.startswith("Write"))


@pytest.mark.parametrize(
    ("second_stop", "complaint"),
    [
        ("", "stop 2, key 'text': it is missing"),
        ('txet = "x"', "stop 2, key 'txet': there is no such key. Did you mean text?"),
        ('text = "x"\nmaze = "rot"', "stop 2, key 'maze': .* Did you mean rat"),
        ('text = "x"\nmaze = "-"', "stop 2, key 'maze'"),
        ('text = "x"\nsolver = "mine.py"', "stop 2, key 'solver': a lesson runs no code"),
        ('text = "x"\nstep = 99', "stop 2, key 'step': this search has steps 0 to 28"),
        ('text = "x"\nstep = true', "stop 2, key 'step': expected a step number"),
        ('text = "x"\nstep = "first undo"', "stop 2, key 'step': backtrack has no first undo"),
        ('text = "x"\nstep = "soon"', "stop 2, key 'step': 'soon' is not a moment"),
        ('text = "x"\nquestion = "?"', "stop 2, key 'choices': it is missing"),
        ('text = "x"\nquestion = "?"\nchoices = [1, 2]\nanswer = 3', "stop 2, key 'answer'"),
        ('text = "x"\nstep = "end"\npredict = true', "stop 2, key 'predict': nothing is decided"),
        ('text = "x', "not valid TOML"),
    ],
)
def test_mistakes_are_reported_by_stop_and_key(tmp_path, second_stop, complaint):
    path = tmp_path / "my.toml"
    path.write_text(f'[[stop]]\nmaze = "rat"\ntext = "ok"\n[[stop]]\n{second_stop}\n')
    with pytest.raises(MazevizError, match=complaint):
        lessons.load(str(path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lesson_as_notepad_saves_it_finds_the_maze_beside_it(tmp_path, encoding):
    (tmp_path / "m.txt").write_text(formats.dumps(formats.load("classic").maze))
    text = '[[stop]]\r\nmaze = "m.txt"\r\ntext = "é"\r\nstep = "Second  dead end"\r\n'
    (tmp_path / "my.toml").write_bytes(text.encode(encoding))
    (stop,) = lessons.load(str(tmp_path / "my.toml")).stops
    assert stop.text == "é" and sentence(stop).startswith("No way on")


@given(mazes(side=5), st.sampled_from(list(SOLVERS)))
def test_a_questions_answer_is_what_then_happens(maze, name):
    timeline = timeline_of(maze, name, 300)
    timeline.finish()
    for step in range(len(timeline) + 1):
        if question := question_at(timeline, step):
            cells = [a.position and timeline.search.grid.cell(a.position) for a in question.answers]
            assert 2 <= len(set(cells)) == len(cells) <= 4 and question.shown_at > step
            assert timeline.seek(question.shown_at).here == cells[question.right]
            assert timeline.history.kinds.count(RECORD, step, question.shown_at - 1) == 0


def only_stop(tmp_path, toml):
    (tmp_path / "my.toml").write_text(f"[[stop]]\n{toml}\n", encoding="utf-8")
    return lessons.load(str(tmp_path / "my.toml")).stops[0]


@pytest.mark.parametrize("name", ["grid.txt", "sudoku:grid.txt"])
def test_a_stop_finds_the_sudoku_beside_it(tmp_path, name):
    (tmp_path / "grid.txt").write_text(EXAMPLE.replace("53", "5."))
    assert only_stop(tmp_path, f'problem = "{name}"\ntext = ""').problem.depth == 52


@pytest.mark.parametrize("maze", ["fork", "classic", "queens:4"])
@pytest.mark.parametrize("moment", ["first dead end", "first undo"])
def test_a_prediction_at_a_dead_end_is_about_that_dead_end(tmp_path, maze, moment):
    stop = only_stop(tmp_path, f'maze = "{maze}"\ntext = ""\nstep = "{moment}"\npredict = true')
    first_undo = timeline_of(maze).history.kinds.index(UNDO) + 1
    assert stop.step < first_undo <= stop.question.shown_at


def test_text_keeps_its_lines_but_for_those_that_only_ran_on(tmp_path):
    long = "These words go on for so long that they were broken only to fit the editor,"
    lines = [long, "and end here:", "def f():", "    choose", "", long, "- one", "- two"]
    indented = "".join(f"  {line}\n" for line in lines)
    stop = only_stop(tmp_path, f'maze = "rat"\ntext = """\n{indented}"""')
    assert stop.text.split("\n") == [f"{long} and end here:", *lines[2:]]


@needs_cases
@pytest.mark.parametrize("name", ["backtracking", "shortest-paths", "week1"])
def test_a_lesson_that_release_1_saved_opens_whole(name):
    path = CASES / "release-1" / f"{name}.toml"
    tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))["stop"]
    stops = lessons.load(str(path)).stops
    assert [stop.text.split() for stop in stops] == [table["text"].split() for table in tables]
