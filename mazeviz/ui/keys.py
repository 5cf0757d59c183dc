"""Bindings, as the footer, the help and the command palette list them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from textual.binding import Binding
from textual.screen import Screen

_NAMES = {
    "right": "→",
    "left": "←",
    "up": "↑",
    "down": "↓",
    "pagedown": "PgDn",
    "pageup": "PgUp",
    "home": "Home",
    "end": "End",
    "enter": "Enter",
    "escape": "Esc",
    "plus": "+",
    "minus": "-",
    "question_mark": "?",
    "tilde": "~",
    "ctrl": "Ctrl",
    "shift": "Shift",
}


_WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Command(NamedTuple):
    keys: str
    description: str
    action: str


def group(summary: str, *members: tuple[str, str, str]) -> list[Binding]:
    """Bindings that share one line of the help."""
    return [Binding(*member, group=Binding.Group(summary)) for member in members]


def arrows(verb: str, action: str, modifier: str = "") -> list[Binding]:
    """The four arrow keys, calling an action with (down, right)."""
    shown, together = _named(f"{modifier}arrows"), Binding.Group(verb)
    return [
        Binding(modifier + way, f"{action}{by}", f"{verb} {way}", key_display=shown, group=together)
        for way, by in _WAYS.items()
    ]


def commands(screen: Screen[Any], grouped: bool = False) -> Iterator[Command]:
    """Each action, or each group, once with all its keys. An alias has no description."""
    keys: dict[str, list[str]] = {}
    actions = {}
    for node, binding, *_ in screen.active_bindings.values():
        if binding.description and not binding.system:
            description = (binding.group if grouped and binding.group else binding).description
            keys.setdefault(description, []).append(binding.key_display or _named(binding.key))
            actions[description] = binding.action if node is screen else f"app.{binding.action}"
    for description, names in keys.items():
        yield Command(" ".join(dict.fromkeys(names)), description, actions[description])


def _named(key: str) -> str:
    *modifiers, last = (_NAMES.get(part, part) for part in key.split("+"))
    return "+".join([*modifiers, last.upper() if modifiers and len(last) == 1 else last])
