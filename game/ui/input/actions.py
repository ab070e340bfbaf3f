"""Named actions, the devices that send them, and the table that binds one to the other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

REPEAT_DELAY = 0.38
REPEAT_INTERVAL = 0.08


class Action(Enum):
    CONFIRM = "confirm"
    SECONDARY = "secondary"
    TERTIARY = "tertiary"
    PREVIOUS = "previous"
    NEXT = "next"
    LEFT_TRIGGER = "left_trigger"
    RIGHT_TRIGGER = "right_trigger"
    VIEW = "view"
    MENU = "menu"
    BACK = "back"
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    FIRST = "first"
    LAST = "last"


DIRECTIONS = {Action.UP: (0, -1), Action.DOWN: (0, 1), Action.LEFT: (-1, 0), Action.RIGHT: (1, 0)}


class DeviceKind(Enum):
    KEYBOARD = "keyboard"
    MOUSE = "mouse"
    PAD = "pad"


class Device(NamedTuple):
    """Pads are numbered from 0; one that is plugged in again gets its number back if it is free."""

    kind: DeviceKind
    number: int = 0


KEYBOARD = Device(DeviceKind.KEYBOARD)
MOUSE = Device(DeviceKind.MOUSE)


class Press(NamedTuple):
    """An action from a device. `repeats` counts up while a direction is held."""

    action: Action
    device: Device
    repeats: int = 0


class Binding(NamedTuple):
    """Keys and pad buttons, by pyglet's names. The first of each is the one shown in hints."""

    keys: tuple[str, ...]
    buttons: tuple[str, ...]

    def names(self, kind: DeviceKind) -> tuple[str, ...]:
        return self.buttons if kind is DeviceKind.PAD else self.keys


DEFAULT_BINDINGS: Mapping[Action, Binding] = {
    Action.CONFIRM: Binding(("ENTER", "NUM_ENTER", "SPACE"), ("a",)),
    Action.BACK: Binding(("ESCAPE",), ("b",)),
    Action.SECONDARY: Binding(("X",), ("x",)),
    Action.TERTIARY: Binding(("Y",), ("y",)),
    Action.PREVIOUS: Binding(("Q", "PAGEUP"), ("leftshoulder",)),
    Action.NEXT: Binding(("E", "PAGEDOWN"), ("rightshoulder",)),
    Action.LEFT_TRIGGER: Binding(("Z",), ("lefttrigger",)),
    Action.RIGHT_TRIGGER: Binding(("C",), ("righttrigger",)),
    Action.MENU: Binding(("P", "F10"), ("start",)),
    Action.VIEW: Binding(("TAB",), ("back",)),
    Action.UP: Binding(("UP", "W"), ("dpup",)),
    Action.DOWN: Binding(("DOWN", "S"), ("dpdown",)),
    Action.LEFT: Binding(("LEFT", "A"), ("dpleft",)),
    Action.RIGHT: Binding(("RIGHT", "D"), ("dpright",)),
    Action.FIRST: Binding(("HOME",), ()),
    Action.LAST: Binding(("END",), ()),
}


@dataclass
class Repeater:
    """Repeats the direction that each device holds, alike for keys, d-pads and sticks."""

    _held: dict[Device, tuple[Press, float]] = field(default_factory=dict)

    def hold(self, press: Press) -> None:
        if press.action in DIRECTIONS:
            self._held[press.device] = press, REPEAT_DELAY

    def release(self, press: Press) -> None:
        held = self._held.get(press.device)
        if held and held[0].action is press.action:
            del self._held[press.device]

    def tick(self, dt: float) -> list[Press]:
        due = []
        for device, (press, wait) in self._held.items():
            if wait <= dt:
                due.append(press._replace(repeats=press.repeats + 1))
                self._held[device] = due[-1], REPEAT_INTERVAL
            else:
                self._held[device] = press, wait - dt
        return due
