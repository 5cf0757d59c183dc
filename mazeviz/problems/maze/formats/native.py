"""Writing our own format. It is read as a character maze with settings."""

from mazeviz.problems.maze.maze import MUD, OPEN, WALL, Maze, Position

SYMBOLS = "#.~SG"


def dumps(maze: Maze) -> str:
    """The maze in our format, which holds all of it."""
    rows, unmarked = draw(maze, SYMBOLS)
    return "\n".join([*header(maze.title, unmarked), *rows, ""])


def draw(maze: Maze, symbols: str) -> tuple[list[str], list[tuple[str, Position]]]:
    """The rows in `symbols`, in the order of SYMBOLS; and the endpoints not on plain ground."""
    ground = bytes.maketrans(bytes([WALL, OPEN, MUD]), symbols[:3].encode())
    cells, unmarked = bytearray(maze.terrain.translate(ground)), []
    for role, marker in ("start", symbols[3]), ("goal", symbols[4]):
        for row, col in maze.goals if role == "goal" else [maze.start]:
            index = row * maze.cols + col
            if maze.terrain[index] == OPEN and cells[index] == ord(symbols[1]):
                cells[index] = ord(marker)
            else:
                unmarked.append((role, (row, col)))
    return [cells[at : at + maze.cols].decode() for at in range(0, len(cells), maze.cols)], unmarked


def header(title: str, endpoints: list[tuple[str, Position]]) -> list[str]:
    titles = [f"title: {_quoted_if_needed(title)}"] if title else []
    return titles + [f"{role}: {row},{col}" for role, (row, col) in endpoints]


def _quoted_if_needed(title: str) -> str:
    """Reading trims and tidies a line. Quotes and escapes keep a title that this would change."""
    odd = {char for char in title if not char.isprintable() or char == "\ufe0f"}
    if not odd and title == title.strip() and not title[0] == title[-1] == '"':
        return title
    import json

    escaped = (json.dumps(char, ensure_ascii=char in odd)[1:-1] for char in title)
    return f'"{"".join(escaped)}"'
