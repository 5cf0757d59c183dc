"""The single lines around the maze: legend, timeline and keys."""

from collections.abc import Iterable, Sequence

from rich.segment import Segment

from mazeviz import heat
from mazeviz.look import HEAT, LOOKS, State
from mazeviz.playback import FASTEST, Playback
from mazeviz.ui.ink import Ink, Line, fit, length

# What goes first from a legend that is too long.
_SELF_EVIDENT = [State.WALL], [State.START, State.GOAL], [State.REJECTED], [State.TRYING]


def legend_line(states: Iterable[State], width: int, ink: Ink, heated: bool, dots: bool) -> Line:
    labels = {state: LOOKS[state].label for state in sorted(states, key=_is_ground)}
    if heated:
        labels = {State.HERE: labels[State.HERE], **dict(zip(HEAT, heat.LABELS, strict=True))}
    if dots and ink.colour:
        labels.pop(State.REJECTED, None)  # as a dot, it is any other try

    def swatch(state: State) -> Segment:
        if dots and ink.colour:
            colour = ink.theme.colours(state).dot
            return Segment("█", ink.style(colour, colour))
        return Segment(
            "●" if dots and state is State.PATH else LOOKS[state].glyph, ink.cells[state]
        )

    droppable = list(_SELF_EVIDENT)
    while True:
        line = [Segment(" ", ink.text)]
        for state, label in labels.items():
            line += swatch(state), Segment(f" {label}  ", ink.quiet)
        if length(line) - 2 <= width or not droppable:
            return fit([*line[:-1], Segment(line[-1].text.rstrip(), ink.quiet)], width, ink.text)
        for state in droppable.pop(0):
            labels.pop(state, None)


def _is_ground(state: State) -> bool:
    return state in (State.WALL, State.MUD)


def speed(playback: Playback) -> str:
    if playback.speed >= FASTEST:
        return "max"
    return (
        f"{playback.speed / 1000:.3g}k/s" if playback.speed >= 1000 else f"{playback.speed:.3g}/s"
    )


def timeline_line(playback: Playback, width: int, ink: Ink, secret: bool) -> tuple[Line, range]:
    """The line, and the columns of its track. `secret` hides how much is still to come."""
    doing = {1: "▶ playing", 0: "  paused", -1: "◀ reverse"}[playback.direction]
    doing = "▶ seeking" if playback.errand else doing
    total = "?" if secret else f"{playback.total}{'' if playback.complete else '+'}"
    digits = len(str(playback.total)) if playback.complete else 8
    position = f"step {playback.step} of {total} ".rjust(2 * digits + 12)
    state = [Segment(f" {doing:<9} ", ink.accent if playback.direction else ink.quiet)]
    state.append(Segment(f"{speed(playback):<8}", ink.text))
    track = range(length(state), width - len(position))
    if len(track) < 4:
        return fit([Segment(f" {position.strip()}", ink.strong), *state], width, ink.text), range(0)
    done = 0 if secret else (len(track) - 1) * playback.step // max(1, playback.total)
    bar = [Segment("━" * done + "●", ink.accent), Segment("─" * (len(track) - 1 - done), ink.rule)]
    return [*state, *bar, Segment(position, ink.strong)], track


def footer_line(
    keys: Sequence[tuple[str, str, str]], width: int, ink: Ink
) -> tuple[Line, dict[range, str]]:
    """From (key, label, action) triples: the line, and the action under each stretch of it.

    The last two always show; others give way from the right.
    """
    keys = list(keys)
    while len(keys) > 2 and sum(len(key) + len(label) + 3 for key, label, _ in keys) - 1 > width:
        del keys[-3]
    line: Line = []
    targets = {}
    for key, label, action in keys:
        begin = length(line)
        line += Segment(f" {key}", ink.bar_strong), Segment(f" {label} ", ink.bar)
        targets[range(begin, length(line))] = action
    return Segment.adjust_line_length(line, width, ink.bar), targets
