import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazeviz.engine.events import RECORD, UNDO
from mazeviz.engine.result import solve
from mazeviz.engine.timeline import Timeline
from mazeviz.errors import MazevizError
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.solvers import SOLVERS
from mazeviz.teaching import lesson as lessons
from mazeviz.teaching.questions import question_at
from tests.helpers import CASES, mazes, needs_cases, timeline_of

STOPS = {stop.title: stop for name in lessons.bundled() for stop in lessons.load(name).stops}


def result(title, solver=None, lane=0):
    stop = STOPS[title]
    return solve(stop.problem.search(solver or stop.solvers[lane]))


def arrival(stop):
    search = stop.problem.search(stop.solvers[0])
    return search, Timeline(search).seek(stop.step)


def sentence(stop):
    search, at = arrival(stop)
    return search.sentence(at)


def claims():
    """Each stop's numbers, in the order in which its text, question and reason give them."""
    undo, no_exit = result("Undo is just a return"), result("No exit")
    down, right = (result("The order changes the work", lane=lane) for lane in (0, 1))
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
        "Undo is just a return": [undo.counts.undos, undo.moves],
        "No exit": [no_exit.visited, no_exit.steps],
        "The order changes the work": [down.moves, down.steps, right.steps],
        "The first path is not the shortest": [
            result("The first path is not the shortest", "bfs").moves
        ],
        "Keep the marks, or take them back?": [marks.steps, unmarks.steps],
        "The blow-up": [result("The blow-up", name).counts.records for name in ("backtrack", None)],
        "Why unmark at all?": [3, 3, direct, len(routes) - direct],
        "Stack against queue": [queue.moves, queue.moves, stack.moves],
        "Why the queue wins": [3, 2],  # in the question, of any maze
        "Mud": [5, 1, wade.moves, wade.cost, around.cost],
        "The cheapest path": [around.cost, around.moves, wade.moves],
        "A greedy trap": [greedy.moves, astar.moves],
        "A* adds the two": [astar.moves],
        "A* against Dijkstra": [blind.visited, led.visited, led.moves],
    }


def test_every_number_in_the_lessons_is_true():
    true = claims()
    for title, stop in STOPS.items():
        words = stop.text
        if stop.question and not stop.question.answers[0].position:
            words += f" {stop.question.prompt} {stop.question.reason}"
        numbers = re.findall(r"\d+(?:,\d{3})*", re.sub(r"\(\d+,\d+\)", "", words))
        assert [int(number.replace(",", "")) for number in numbers] == true.get(title, []), title


def test_the_answers_and_moments_are_true():
    def answer(title):
        question = STOPS[title].question
        return question.answers[question.right].text

    assert answer("The first dead end") == "to (0,2)"
    assert sentence(STOPS["The first dead end"]) == "Try right: (2,5) is a wall"
    assert sentence(STOPS["Why cells are marked"]) == "Try left: (0,1) is already on the path"
    detour = "The first path is not the shortest"
    assert answer(detour) == f"{result(detour).moves} moves"
    assert answer("Why unmark at all?") == f"{result('Why unmark at all?').solutions} routes"
    search, at = arrival(STOPS["Dijkstra's algorithm"])
    assert list(map(search.label, search.waiting(at, 9))) == ["(0,2)", "(2,3)"]
    assert answer("Dijkstra's algorithm") == "(0,2)"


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
