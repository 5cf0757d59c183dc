"""Mazes drawn with posts and rails, such as +--+ or o---o. Each post, rail and cell is a block."""

import re
from itertools import pairwise
from math import gcd

from mazeviz.problems.maze.formats.lines import FileLine
from mazeviz.problems.maze.formats.symbol_grid import SymbolGrid

POSTS, RAILS, BARS = "+o┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬┏┓┗┛┣┫┳┻╋╭╮╰╯╴╵╶╷", "-=─━═", "|│┃║"
PLAIN = {ord(symbol): kind[0] for kind in (POSTS, RAILS, BARS) for symbol in kind}


def read(body: list[FileLine]) -> SymbolGrid | None:
    lines = [line for line in body if line.text.strip()]
    top = "\n".join(line.text[:400] for line in lines[:20]).translate(PLAIN)
    has_no_posts = "+" not in top and re.match(r"\s*-+(?: +-+)+ *\n", top)
    if "|" not in top or not (has_no_posts or re.search(r"(?m)^[ \t]*\+(?:.*-\+| ?-)", top)):
        return None
    indent = min(len(line.text) - len(line.text.lstrip()) for line in lines)
    lines = [line._replace(text=line.text.rstrip().translate(PLAIN)) for line in lines]
    lines = [line.part(indent) for line in lines]
    lines = _alternating(_with_posts(lines) if has_no_posts else lines)
    # Most lines agree on the distance between posts; `_blocks` reports one that does not.
    spacings = [gcd(*(at.start() for at in re.finditer("[+|]", it.text))) for it in lines[:50]]
    agreed = [each for each in spacings if each > 1] or [2]
    pitch = gcd(*agreed) if gcd(*agreed) > 1 else max(agreed, key=agreed.count)
    cols = 2 * ((max(len(line.text) for line in lines[::2]) - 1) // pitch) + 1
    cells = "".join(_blocks(line, pitch, cols) for line in lines)
    grid = SymbolGrid(len(lines), cols, cells, lambda at: lines[at[0]].place(at[1] * pitch // 2))
    grid.walls, grid.floors, grid.thin_walls = "#", " .", True
    return grid


def _with_posts(lines: list[FileLine]) -> list[FileLine]:
    """Where only rails and bars are drawn, a line without any rails is blank."""
    rails = [found.start() for found in re.finditer("-+", lines[0].text)]
    pitch, width = gcd(*(at - rails[0] for at in rails)), max(len(line.text) for line in lines)

    def posted(line: FileLine) -> FileLine:
        text = enumerate(line.text.ljust(width))
        return line._replace(text="".join(char if at % pitch else "+" for at, char in text))

    drawn = [posted(lines[0])]
    for above, line in pairwise(lines):
        is_apart = line.source.count("\n", above.offset, line.offset) > 1
        if is_apart and "-" not in above.text + line.text:
            drawn.append(posted(line._replace(text="")))
        drawn.append(posted(line) if "-" in line.text else line)
    return drawn


def _alternating(lines: list[FileLine]) -> list[FileLine]:
    """A line of posts, a line of cells, and so on, however tall the cells are drawn."""
    kept: list[FileLine] = []
    for line in lines:
        has_posts, expects_posts = "+" in line.text or "-" in line.text, len(kept) % 2 == 0
        if has_posts and not expects_posts:
            if line.source.count("\n", kept[-1].offset, line.offset) < 2:
                raise line.error("expected a line of cells, such as |  |  |. Add it.")
            kept += [line._replace(text=""), line]  # a row without any walls is a blank line
        elif has_posts or not expects_posts or not kept:
            kept.append(line)
        elif re.sub("[^|]", " ", line.text) != re.sub("[^|]", " ", kept[-1].text):
            raise line.error("expected a line of posts, such as +--+--+. Add it.")
        elif line.text.strip("| "):
            kept[-1] = line
    if len(kept) % 2 == 0 or len(kept) < 3:
        raise lines[-1].error("the fence has no bottom. End it with a line such as +--+--+.")
    return kept


def _blocks(line: FileLine, pitch: int, cols: int) -> str:
    width = cols // 2 * pitch + 1
    if len(line.text) > width:
        raise line.error("this line sticks out of the fence. Line it up with the others.", width)
    text, blocks = line.text.ljust(width), [""] * cols
    blocks[::2], blocks[1::2] = text[::pitch], text[pitch // 2 :: pitch]
    if any(text[::pitch].count(upright) != text.count(upright) for upright in "+|"):
        stray = next(it for it in re.finditer("[+|]", text) if it.start() % pitch)
        raise line.error("this wall is not in line with the posts. Move it.", stray.start())
    for marker in re.finditer(r"[^-+| ]", text):  # anywhere in its cell
        cell, within = divmod(marker.start(), pitch)
        blocks[2 * cell + 1 if within else 2 * cell] = marker[0]
    return "".join(blocks).translate(str.maketrans("+-|", "###"))
