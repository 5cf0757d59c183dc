"""An ASCII stand-in, one column wide, for each glyph that mazeviz or Textual draws."""

_STAND_INS = {
    "#": "█▊▉▌▐▓",
    "=": "━═",
    "-": "─╴╶╸╺–—▔",
    "|": "│┃║╵╷╹╻▎▏▕▍▋",
    "+": "┌┐└┘┏┓┗┛╭╮╰╯├┤┬┴┼┣┫┳┻╋",
    '"': "▀“”",
    "_": "▄▁▂▃▅▆▇",
    ":": "░▒•",
    ".": "·…",
    "x": "×✗",
    "o": "○",
    "/": "╱",
    "\\": "╲",
    "*": "●✓★",
    "^": "↑▲",
    "v": "↓▼",
    "<": "←◀",
    ">": "→▶›❯",
    "'": "‘’",
}
_TABLE = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}
_TABLE |= {code: "+" for code in range(ord("─"), ord("╿") + 1) if code not in _TABLE}
_TABLE |= dict.fromkeys(range(ord("⠀"), ord("⣿") + 1), ".")
_TABLE[ord("🔎")] = "> "  # two columns wide


def to_ascii(text: str) -> str:
    return text.translate(_TABLE)
