"""Writing our own format. It is read as a character maze with settings."""

from mazeviz.problems.maze.maze import MUD, OPEN, WALL, Maze, Position

SYMBOLS = "#.~SG"


def dumps(maze: Maze) -> str:
    """The maze in our format, which holds all of it."""
    cells, unmarked = draw(maze, SYMBOLS.encode())
    rows = [cells[start : start + maze.cols] for start in range(0, len(cells), maze.cols)]
    return "\n".join([*header(maze.title, unmarked), b"\n".join(rows).decode(), ""])


def draw(maze: Maze, symbols: bytes) -> tuple[bytearray, list[tuple[str, Position]]]:
    """The cells as symbols for wall, open, mud, start and goal; and the endpoints left unmarked.

    A marker stands for open ground, so it cannot show an endpoint on a wall, mud or a marker.
    """
    cells = bytearray(
        maze.terrain.translate(bytes.maketrans(bytes([WALL, OPEN, MUD]), symbols[:3]))
    )
    unmarked = []
    for role, marker, places in (
        ("start", symbols[3], [maze.start]),
        ("goal", symbols[4], maze.goals),
    ):
        for row, col in places:
            index = row * maze.cols + col
            if maze.terrain[index] == OPEN and cells[index] == symbols[1]:
                cells[index] = marker
            else:
                unmarked.append((role, (row, col)))
    return cells, unmarked


def header(title: str, endpoints: list[tuple[str, Position]]) -> list[str]:
    titles = [f"title: {_quoted_if_needed(title)}"] if title else []
    return titles + [f"{role}: {row},{col}" for role, (row, col) in endpoints]


def _quoted_if_needed(title: str) -> str:
    """Reading trims and tidies a line. Quotes and escapes keep a title that this would change."""

    def is_plain(char: str) -> bool:
        return char.isprintable() and char != "\ufe0f"

    if all(map(is_plain, title)) and title == title.strip() and not title[0] == title[-1] == '"':
        return title
    import json

    escaped = (json.dumps(char, ensure_ascii=not is_plain(char))[1:-1] for char in title)
    return f'"{"".join(escaped)}"'
