"""Mazes drawn with posts and rails, such as +--+ or o---o. Each post, rail and cell is a block."""

import re
from math import gcd

from mazeviz.problems.maze.formats.lines import HEAD, Line
from mazeviz.problems.maze.formats.page import Page
from mazeviz.problems.maze.formats.rectangle import check_room
from mazeviz.problems.maze.formats.sketch import Sketch

POSTS = "+o┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬┏┓┗┛┣┫┳┻╋╭╮╰╯╴╵╶╷"
RAILS, BARS = "-=─━═", "|│┃║"
PLAIN = str.maketrans(
    {**dict.fromkeys(POSTS, "+"), **dict.fromkeys(RAILS, "-"), **dict.fromkeys(BARS, "|")}
)
SOLID = str.maketrans("+-|", "###")


def read(text: str) -> Sketch | None:
    if not re.search(r"(?m)^[ \t]*\+.*-\+|^[ \t]*\+ ?-", text[:HEAD].translate(PLAIN)):
        return None
    page = Page.of(text)
    lines = [line for line in page.body if line.text.strip()]
    indent = len(lines[0].text) - len(lines[0].text.lstrip())
    lines = [_plain(line, indent) for line in lines]
    lines = _alternating(lines)
    pitch = _pitch(lines)
    cols = 2 * ((max(len(line.text) for line in lines[::2]) - 1) // pitch) + 1
    check_room(lines[0], len(lines), cols)

    def locate(position: tuple[int, int]) -> str:
        row, col = position
        return lines[row].place(col // 2 * pitch + col % 2 * (pitch // 2))

    cells = "".join(_blocks(line, pitch, cols) for line in lines)
    note = f"fence as {len(lines)}×{cols} blocks"
    return page.annotate(Sketch(len(lines), cols, cells, locate, "#", " .", notes=[note]))


def _plain(line: Line, indent: int) -> Line:
    if line.text[:indent].strip():
        raise line.error("this line starts left of the fence. Line it up with the first line.")
    return line.part(indent)._replace(text=line.text[indent:].rstrip().translate(PLAIN))


def _alternating(lines: list[Line]) -> list[Line]:
    """A line of posts, a line of cells, and so on, however tall the cells are drawn."""
    kept: list[Line] = []
    for line in lines:
        has_posts = "+" in line.text or "-" in line.text
        expects_posts = len(kept) % 2 == 0
        if has_posts and not expects_posts:
            if line.source.count("\n", kept[-1].offset, line.offset) < 2:
                raise line.error("expected a line of cells, such as |  |  |. Add it.")
            kept.append(line._replace(text=""))  # a row without any walls is a blank line
        elif expects_posts and not has_posts and kept:
            if re.sub("[^|]", " ", line.text) != re.sub("[^|]", " ", kept[-1].text):
                raise line.error("expected a line of posts, such as +--+--+. Add it.")
            if line.text.strip("| "):
                kept[-1] = line
            continue
        kept.append(line)
        check_room(line, len(kept), 1)
    if len(kept) % 2 == 0 or len(kept) < 3:
        raise lines[-1].error("the fence has no bottom. End it with a line such as +--+--+.")
    return kept


def _pitch(lines: list[Line]) -> int:
    """The distance between posts. Most lines agree on it; `_blocks` reports one that does not."""
    spacings = [
        gcd(*(post.start() for post in re.finditer("[+|]", line.text))) for line in lines[:50]
    ]
    agreed = [each for each in spacings if each > 1]
    if not agreed:
        raise lines[0].error("the posts are not evenly spaced. Make every cell the same width.")
    return gcd(*agreed) if gcd(*agreed) > 1 else max(agreed, key=agreed.count)


def _blocks(line: Line, pitch: int, cols: int) -> str:
    width = cols // 2 * pitch + 1
    if len(line.text) > width:
        raise line.error("this line sticks out of the fence. Line it up with the others.", width)
    text = line.text.ljust(width)
    on_posts = text[::pitch]
    if any(on_posts.count(upright) != text.count(upright) for upright in "+|"):
        stray = next(it for it in re.finditer("[+|]", text) if it.start() % pitch)
        raise line.error("this wall is not in line with the posts. Move it.", stray.start())
    blocks = [""] * cols
    blocks[::2], blocks[1::2] = on_posts, text[pitch // 2 :: pitch]
    for marker in re.finditer(r"[^-+| ]", text):  # anywhere in its cell
        cell, within = divmod(marker.start(), pitch)
        blocks[2 * cell + bool(within)] = marker[0]
    return "".join(blocks).translate(SOLID)
