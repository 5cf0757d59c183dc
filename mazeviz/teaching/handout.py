"""A lesson as a page to print: each stop's picture, text and question, and then the answers."""

from collections.abc import Iterator
from html import escape
from string import ascii_lowercase

from mazeviz.drawing.theme import LIGHT
from mazeviz.engine.offer import Offer
from mazeviz.engine.snapshot import Lens
from mazeviz.export import chart, svg
from mazeviz.export.job import Job
from mazeviz.export.shapes import Layers
from mazeviz.export.slide import Slide
from mazeviz.export.worksheet import document
from mazeviz.teaching.lesson import Lesson
from mazeviz.teaching.stop import Cue, Stop
from mazeviz.text import printable


def handout(lesson: Lesson, language: str, key: bool) -> bytes:
    stops, answers, title = [], [], _text(lesson.title)
    for number, stop in enumerate(lesson.stops, 1):
        language = stop.language or language
        cue, heading = stop.cue(language), f"<h2>{number}. {_text(stop.title)}</h2>"
        scenes = enumerate(_scenes(stop, cue, language))
        drawn = [
            svg.markup(scene, printable(stop.title), f"s{number}-{at}-") for at, scene in scenes
        ]
        figure = f"<figure>{''.join(drawn)}</figure>" if drawn else ""
        asked = ""
        if question := cue.question:
            choices = "".join(f"<li>{_text(answer.text)}</li>" for answer in question.answers)
            asked = f"<p><b>{_text(question.prompt)}</b></p><ol>{choices}</ol>"
            letter, right = ascii_lowercase[question.right], question.answers[question.right]
            said = f"({letter}) {_text(right.text)}"
            answers.append(f"{heading}<p><b>{said}.</b> {_text(question.reason)}</p>\n")
        stops.append(f"<article>{heading}{figure}<p>{_text(stop.text)}</p>{asked}</article>\n")
    pages = [(title, stops), *([(f"Answers: {title}", answers)] if key and answers else [])]
    body = "".join(
        f'<section class="lesson"><header><h1>{name}</h1></header>\n{"".join(parts)}</section>\n'
        for name, parts in pages
    )
    return document(title, body)


def _text(text: str) -> str:
    return escape("\n".join(map(printable, text.split("\n"))))


def _scenes(stop: Stop, cue: Cue, language: str) -> Iterator[Layers]:
    """A chart, or a slide for each solver."""
    if cue.chart:
        yield chart.scene(cue.chart, LIGHT)
    for timeline in cue.timelines:
        assert cue.problem
        at = timeline.seek(cue.step, Lens(language))
        # A slide has no stack. Where there is nothing else to see, the tree shows the calls.
        wants_tree = stop.tree or not timeline.search.picture(at)
        job = Job(
            cue.problem,
            timeline,
            at.step,
            LIGHT,
            seconds=0,
            heat=stop.heat,
            listing=stop.code,
            tree=wants_tree and Offer.TREE in timeline.search.offers,
            lens=at.lens,
            key=False,
            progress=lambda done: None,
        )
        job.refuse_beyond(svg.LARGEST, "a handout")
        yield Slide(job, [at.step], stop.whole_tree, is_question=True).scene(at.step)
