"""The search as an animated GIF.

Pillow's own animation writer keeps every frame in memory. Here each frame is written as soon as
it is drawn, and holds only the pixels that changed.
"""

from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

from mazeviz.export import palette
from mazeviz.export.job import SEARCH_SHARE, Job
from mazeviz.export.painter import Painter
from mazeviz.export.slide import Slide

# A GIF counts time in hundredths of a second.
QUICKEST, SLOWEST, LAST_FRAME = 10, 60, 300
_KEEP_PREVIOUS = 1  # a frame is drawn over the one before
_STRETCH = 16  # pixels that are cleared together; single ones would spoil the compression
_TRAILER = b";"


def write(job: Job, file: BinaryIO) -> None:
    frames = schedule(job.last().step, job.seconds)
    slide = Slide(job, [step for step, _ in frames])
    painter = Painter(palette=palette.for_theme(job.theme))
    previous = None
    for index, (step, delay) in enumerate(frames):
        job.progress(SEARCH_SHARE + (1 - SEARCH_SHARE) * index / len(frames))
        image = painter.paint(slide.scene(step))
        if previous is None:
            file.writelines(_header(image))
        patch, offset = (image, (0, 0)) if previous is None else _changes(previous, image)
        chunks = GifImagePlugin.getdata(
            patch, offset, duration=delay * 10, disposal=_KEEP_PREVIOUS, transparency=palette.CLEAR
        )
        file.writelines(chunks)
        chunks.clear()  # Pillow holds on to the list until the next garbage collection
        previous = image
    file.write(_TRAILER)


def schedule(last: int, seconds: float) -> list[tuple[int, int]]:
    """The steps to show, each with its delay. Together they take no longer than `seconds`."""
    total = max(2 * QUICKEST, int(seconds * 100))
    hold = max(QUICKEST, min(LAST_FRAME, total // 5))
    frames = min(last, (total - hold) // QUICKEST)
    delay = min(SLOWEST, (total - hold) // max(1, frames))
    return [(last * frame // frames, delay) for frame in range(frames)] + [(last, hold)]


def _header(first: Image.Image) -> list[bytes]:
    sample = first.copy()
    sample.putpalette(bytes(first.getpalette() or ()).ljust(3 * 256, b"\0"))  # room for CLEAR
    return GifImagePlugin.getheader(sample, info={"loop": 0})[0]


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The rectangle that differs, clear along the stretches that do not, and where it goes."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(box)
    changed = difference.crop(box).point([0] + [255] * 255, "1").convert("L")
    alike = changed.reduce((_STRETCH, 1)).point([255] + [0] * 255)
    alike = alike.resize((alike.width * _STRETCH, alike.height), Image.Resampling.NEAREST)
    patch.paste(palette.CLEAR, mask=alike.crop((0, 0, *patch.size)))
    return patch, box[:2]
