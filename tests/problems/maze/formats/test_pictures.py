"""Pictures, as different programs draw a maze."""

import io
import random
import struct
import zlib
from functools import partial
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageDraw, ImageOps

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats import Hints, parse
from tests.helpers import drawn

ROWS = [
    "###########",
    "#S..#.....#",
    "###.#.###.#",
    "#...#...#.#",
    "#.#####.#.#",
    "#.......#.#",
    "#.###.###.#",
    "#...#...#G#",
    "###########",
]
PLAIN = {"#": "black", ".": "white", "S": "red", "G": "lime"}
CS50 = {"#": (40, 40, 40), ".": (237, 240, 252), "S": (255, 0, 0), "G": (0, 171, 28)}
UNMARKED = PLAIN | {"S": "white", "G": "white"}


def painted(rows=ROWS, sizes=(1, 1), colours=PLAIN, inset=0, paper="black", mode="RGB"):
    """`sizes` are the widths of even and of odd rows and columns."""
    xs, ys = ([0, *accumulate(sizes[n % 2] for n in range(len(each)))] for each in (rows[0], rows))
    image = Image.new(mode, (xs[-1], ys[-1]), paper)
    for r, row in enumerate(rows):
        for c, symbol in enumerate(row):
            box = xs[c] + inset, ys[r] + inset, xs[c + 1] - 1 - inset, ys[r + 1] - 1 - inset
            ImageDraw.Draw(image).rectangle(box, colours[symbol])
    return image


def dotted(image):
    pen = ImageDraw.Draw(image)
    pen.ellipse((5, 5, 12, 12), "red")
    pen.ellipse((image.width - 13, image.height - 13, image.width - 6, image.height - 6), "green")
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def margin(image, width=(13, 7, 9, 21)):
    return ImageOps.expand(image, width, "white")


PICTURES = {
    "a pixel a cell": lambda: saved(painted()),
    "1-bit": lambda: saved(painted(colours=UNMARKED).convert("1")),
    "grey": lambda: saved(painted(sizes=(3, 3), colours=UNMARKED).convert("L")),
    "levels 0 and 1": lambda: saved(
        painted(colours=UNMARKED).convert("L").point(lambda v: v // 255)
    ),
    "16-bit": lambda: saved(painted(colours=UNMARKED).convert("L").convert("I;16")),
    "palette": lambda: saved(painted(sizes=(2, 2)).quantize()),
    "transparent": lambda: saved(painted(colours=PLAIN | {".": (0, 0, 0, 0)}, mode="RGBA")),
    "blue walls": lambda: saved(painted(sizes=(8, 8), colours=PLAIN | {"#": "navy", ".": "wheat"})),
    "margin": lambda: saved(margin(painted(sizes=(10, 10)))),
    "margin of one cell": lambda: saved(margin(painted(sizes=(10, 10)), 10)),
    "dark margin": lambda: saved(ImageOps.expand(painted(sizes=(10, 10)), 3, "black")),
    "uneven scale": lambda: saved(margin(painted().resize((137, 112), Image.Resampling.NEAREST))),
    "small scale": lambda: saved(painted().resize((28, 23), Image.Resampling.NEAREST)),
    "stretched": lambda: saved(painted().resize((220, 90), Image.Resampling.NEAREST)),
    "smoothed": lambda: saved(margin(painted(sizes=(20, 20))).resize((171, 147))),
    "thin walls": lambda: saved(margin(painted(sizes=(2, 14)))),
    "hairlines": lambda: saved(painted(sizes=(1, 9))),
    "dots": lambda: saved(dotted(painted(sizes=(2, 14), colours=UNMARKED))),
    "cs50": lambda: saved(painted(sizes=(50, 50), colours=CS50, inset=2)),
    "light grid lines": lambda: saved(painted(sizes=(20, 20), inset=1, paper="silver")),
    "jpeg": lambda: saved(margin(painted(sizes=(15, 15))), "JPEG", quality=70),
    "thin jpeg": lambda: saved(margin(painted(sizes=(3, 17), colours=UNMARKED)), "JPEG"),
    "gif": lambda: saved(painted(sizes=(4, 4)), "GIF"),
    "bmp": lambda: saved(painted(), "BMP"),
    "ppm": lambda: saved(painted(), "PPM"),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_picture(kind):
    assert parse(PICTURES[kind](), "m").maze == drawn(" ".join(ROWS))


@pytest.mark.parametrize("scale", [1, 2, 7])
@pytest.mark.parametrize(
    "picture",
    [
        "S... .##. .##. ...G",
        "S.## ..## ##.. ##.G",
        "#S# #.# #G#",
        "S#G",
        "S..#. ##.#. ..... .###. G#.#G",
    ],
)
def test_small_pictures_keep_their_size(picture, scale):
    assert parse(saved(painted(picture.split(), (scale, scale))), "m").maze == drawn(picture)


@pytest.mark.parametrize("seed", range(20))
def test_fields_of_obstacles_keep_their_size(seed):
    chance = random.Random(seed)
    rows = ["".join(chance.choices("#.", [1, 2 + seed], k=17)) for _ in range(12)]
    scale = chance.choice([1, 1, 3, 10])
    maze = parse(saved(painted(rows, (scale, scale))), "m", Hints((), "0,0", ("9,9",))).maze
    assert (maze.cols, maze.terrain) == (17, drawn(" ".join(rows)).terrain)


def test_a_solution_drawn_by_cs50_is_open_ground():
    colours = CS50 | {"*": (220, 235, 113), "x": (212, 97, 85)}
    image = painted(["#xx*G", "#x#*#", "S***."], (50, 50), colours, inset=2)
    assert parse(saved(image), "m").maze == drawn("#...G #.#.# S....")


def test_a_tiny_maze_with_thin_walls():
    picture = "##### #S..# ###.# #G..# #####"
    assert parse(saved(painted(picture.split(), (2, 14))), "m").maze == drawn(picture)


@pytest.mark.parametrize("sizes", [(1, 1), (8, 8), (2, 14)])
def test_white_walls(sizes):
    image = painted(sizes=sizes, colours=PLAIN | {"#": "white", ".": "black"})
    assert parse(saved(image), "m", Hints(walls=("white",))).maze == drawn(" ".join(ROWS))


def test_two_starts():
    with pytest.raises(MazevizError, match="pixel x=2, y=0: there are two starts"):
        parse(saved(painted(["S.S", "#.G"])), "m")


def test_a_photograph_is_refused():
    with pytest.raises(MazevizError, match="not a maze"):
        parse(saved(Image.radial_gradient("L")), "m")


@pytest.mark.parametrize("side", [7000, 100_000])
def test_a_bomb_is_refused_before_it_is_unpacked(side):
    png = saved(Image.new("1", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    with pytest.raises(MazevizError, match="over the limit"):
        parse(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:], "m")


@given(
    st.sampled_from(["palette", "gif", "bmp", "ppm"]), st.integers(8, 200), st.binary(max_size=3)
)
def test_a_damaged_picture_gives_a_maze_or_a_clean_error(kind, offset, junk):
    data = PICTURES[kind]()
    try:
        assert parse(data[:offset] + junk + data[offset + 1 :], "m").maze.goals
    except MazevizError as error:
        assert str(error).startswith("m: ")


def test_a_start_drawn_as_a_blob_is_one_start_when_read_a_pixel_a_cell():
    image = Image.new("RGB", (41, 37), "white")
    draw = ImageDraw.Draw(image)
    draw.ellipse((1, 1, 39, 35), outline="black")
    draw.rectangle((10, 15, 14, 19), fill="red")
    file = io.BytesIO()
    image.save(file, "PNG")
    reading = parse(file.getvalue(), "round.png", Hints((), "red", ("30,30",)))
    assert "a pixel each" in reading.note and reading.maze.start == (17, 12)


def captioned(image, at=(20, 2), colour="black"):
    image = margin(image, (20, 30, 20, 30))
    ImageDraw.Draw(image).text(at, "Week 3: a maze", colour)
    return image


def rotated():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(painted(sizes=(16, 16)).rotate(90, expand=True), "JPEG", exif=exif)


def deep(dark, light, kind="PNG"):
    mask = painted(sizes=(4, 4), colours=UNMARKED).convert("L").convert("I")
    return saved(mask.point(lambda v: v * (light - dark) / 255 + dark).convert("I;16"), kind)


def walls_of(colour, sizes=(10, 10)):
    return painted(sizes=sizes, colours=UNMARKED | {"#": colour})


AWKWARD = {
    **{
        f"{it} walls": partial(lambda it: saved(walls_of(it)), it)
        for it in ["red", "green", "gold"]
    },
    "thin green walls": lambda: saved(margin(walls_of("green", (2, 18))), "JPEG"),
    "red walls, green goal": lambda: saved(
        painted(sizes=(9, 9), colours=PLAIN | {"#": "darkred", "S": "white"})
    ),
    "caption above": lambda: saved(captioned(painted(sizes=(12, 12)))),
    "caption below": lambda: saved(captioned(painted(sizes=(2, 20)), (20, 130))),
    "margin on two sides": lambda: saved(margin(walls_of("black"), (0, 0, 25, 25))),
    "outer wall cut by the edge": lambda: saved(ImageOps.crop(walls_of("black", (6, 30)), 3)),
    "rotated": rotated,
    "16-bit greys": lambda: deep(2000, 60000),
    "12-bit tiff": lambda: deep(300, 4000, "TIFF"),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_picture(kind):
    assert parse(AWKWARD[kind](), "m").maze == drawn(" ".join(ROWS))


def round_maze():
    image = Image.new("L", (61, 61), "white")
    ImageDraw.Draw(image).arc((4, 4, 56, 56), 280, 260, "black", 2)
    return image


def solved(colour):
    rows = [ROWS[0], *(row.replace(".", "*", 2) for row in ROWS[1:])]
    return painted(rows, (8, 8), UNMARKED | {"*": colour})


@pytest.mark.parametrize(
    ("image", "cure"),
    [
        (round_maze, "--start"),
        (lambda: ImageOps.expand(margin(walls_of("black")), 2, "black"), "--start"),
        (lambda: ImageOps.invert(walls_of("black", (2, 20))), "--wall white"),
        (lambda: ImageOps.invert(margin(walls_of("black", (2, 20)))), "--wall white"),
        (lambda: solved("lime"), "--goal"),
        (lambda: solved("blue"), "--wall black"),
        (lambda: Image.new("RGB", (9, 9), "white"), "no walls can be seen"),
    ],
)
def test_a_doubtful_picture_is_refused(image, cure):
    with pytest.raises(MazevizError, match=cure):
        parse(saved(image()), "m")


def test_a_solution_in_colour_is_open_once_the_walls_are_named():
    assert parse(saved(solved("blue")), "m", Hints(("black",))).maze == drawn(" ".join(ROWS))
