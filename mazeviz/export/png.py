"""One step as a PNG."""

from typing import BinaryIO

from mazeviz.export.job import Job
from mazeviz.export.painter import Painter
from mazeviz.export.slide import Slide

ZOOM = 2  # so that it stays sharp across a whole projector screen


def write(job: Job, file: BinaryIO) -> None:
    last = job.last()
    Painter(ZOOM).paint(Slide(job, [last.step]).scene(last.step)).save(file, "PNG")
