"""Bindings, as the footer, the help and the command palette list them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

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


class Command(NamedTuple):
    keys: str
    description: str
    action: str


def commands(screen: Screen[Any]) -> Iterator[Command]:
    """Each action once, with all its keys. A binding without a description is an alias."""
    keys: dict[str, list[str]] = {}
    descriptions = {}
    for node, binding, *_ in screen.active_bindings.values():
        action = binding.action if node is screen else f"app.{binding.action}"
        if binding.description and not binding.system:
            keys.setdefault(action, []).append(binding.key_display or _named(binding.key))
            descriptions[action] = binding.description
    for action, names in keys.items():
        yield Command(" ".join(dict.fromkeys(names)), descriptions[action], action)


def _named(key: str) -> str:
    *modifiers, last = (_NAMES.get(part, part) for part in key.split("+"))
    return "+".join([*modifiers, last.upper() if modifiers and len(last) == 1 else last])
