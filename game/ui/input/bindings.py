"""Rebinding. A choice only ever swaps, so every action keeps a key and a button of its own."""

from collections.abc import Mapping

from game.ui.input.actions import DEFAULT_BINDINGS, DIRECTIONS, Action, Binding, DeviceKind

Chosen = Mapping[str, str]
"""The name of a key or button, by the name of its action, where that is not the default."""

ESSENTIAL = (Action.CONFIRM, Action.BACK, *DIRECTIONS)
"""Their usual keys go on working until they are given to another action."""

_BUTTONS = {"leftstick", "rightstick"}.union(*(each.buttons for each in DEFAULT_BINDINGS.values()))
_SYSTEM_KEYS = {
    "F11", "BACKSPACE", "DELETE", "CAPSLOCK", "NUMLOCK", "PRINT",
    "LCTRL", "RCTRL", "LALT", "RALT", "LMETA", "RMETA", "LWINDOWS", "RWINDOWS",
    "LCOMMAND", "RCOMMAND", "LOPTION", "ROPTION",
}  # fmt: skip


def bindable(kind: DeviceKind, name: str) -> bool:
    return name in _BUTTONS if kind is DeviceKind.PAD else bool(name) and name not in _SYSTEM_KEYS


def assigned(kind: DeviceKind, chosen: Chosen) -> dict[Action, str]:
    """The main key or button of each action that has one. Choices that are no use are ignored."""
    usual = {action: binding.names(kind) for action, binding in DEFAULT_BINDINGS.items()}
    table = {action: names[0] for action, names in usual.items() if names}
    for action in table:
        if bindable(kind, name := chosen.get(action.value, "")):
            _swap(table, action, name)
    return table


def rebind(kind: DeviceKind, chosen: Chosen, action: Action, name: str) -> dict[str, str]:
    """The choices with one more. An action that had the name gets this action's old one."""
    table, usual = assigned(kind, chosen), assigned(kind, {})
    _swap(table, action, name)
    return {action.value: name for action, name in table.items() if name != usual[action]}


def bindings(keys: Chosen, buttons: Chosen) -> dict[Action, Binding]:
    main_keys, main_buttons = assigned(DeviceKind.KEYBOARD, keys), assigned(DeviceKind.PAD, buttons)
    table = {}
    for action, usual in DEFAULT_BINDINGS.items():
        spare = usual.keys if action in ESSENTIAL else usual.keys[1:]
        free = (name for name in spare if name not in main_keys.values())
        button = (main_buttons[action],) if action in main_buttons else ()
        table[action] = Binding((main_keys[action], *free), button)
    return table


def _swap(table: dict[Action, str], action: Action, name: str) -> None:
    for other in table:
        if table[other] == name and other is not action:
            table[other] = table[action]
    table[action] = name
