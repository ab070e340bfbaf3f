"""A real pyglet controller over a device that exists only in memory."""

from collections.abc import Callable

import pyglet
from pyglet.input import base
from pyglet.input.controller import Relation, get_mapping

STEAM_VIRTUAL_PAD = "03000000de280000ff11000001000000"
DECK_PAD = "03000000de2800000512000010010000"
PLAYSTATION_PAD = "030000004c050000e60c000011810000"
FULL = 32767

_DPAD = {"up": ("hat_y", 1), "down": ("hat_y", -1), "left": ("hat_x", -1), "right": ("hat_x", 1)}
_TRIGGERS = {"lefttrigger": "z", "righttrigger": "rz"}
_ALIASES = {
    "lb": "leftshoulder", "rb": "rightshoulder", "lt": "lefttrigger", "rt": "righttrigger",
    "menu": "start", "view": "back",
}  # fmt: skip


class FakeDevice(base.Device):
    def __init__(self, guid: str) -> None:
        super().__init__(None, "Test pad")  # type: ignore[arg-type]
        self._guid = guid
        self.open_error: OSError | None = None
        self.buttons = [base.Button(f"button {number}") for number in range(11)]
        self.axes = {
            name: base.AbsoluteAxis(name, 0 if name in _TRIGGERS.values() else -FULL, FULL)
            for name in ("x", "y", "z", "rx", "ry", "rz", "hat_x", "hat_y")
        }

    def open(self, window: object = None, exclusive: bool = False) -> None:
        if self.open_error:
            raise self.open_error
        super().open()

    def get_controls(self) -> list[base.Control]:
        return [*self.buttons, *self.axes.values()]

    def get_guid(self) -> str:
        return self._guid


class FakeController(base.Controller):
    """Keeps each rumble as its strength and seconds."""

    def __init__(self, device: FakeDevice, mapping: dict[str, str | Relation]) -> None:
        super().__init__(device, mapping)
        self.rumbles: list[tuple[float, float]] = []

    def rumble_play_weak(self, strength: float = 1.0, duration: float = 0.5) -> None:
        self.rumbles.append((strength, duration))


class FakeManager(pyglet.event.EventDispatcher):
    """Stands in for the system's list of controllers."""

    def get_controllers(self) -> list[base.Controller]:
        return []


FakeManager.register_event_type("on_connect")
FakeManager.register_event_type("on_disconnect")


class FakePad:
    """Buttons are a, b, x, y, lb, rb, lt, rt, menu, view, up, down, left and right."""

    def __init__(
        self, manager: FakeManager, step: Callable[[], None], guid: str = STEAM_VIRTUAL_PAD
    ) -> None:
        self.device = FakeDevice(guid)
        self._mapping = get_mapping(STEAM_VIRTUAL_PAD) or {}
        self.controller = FakeController(self.device, self._mapping)
        self._manager, self._step = manager, step

    def plug(self) -> None:
        self._manager.dispatch_event("on_connect", self.controller)

    def unplug(self) -> None:
        self._manager.dispatch_event("on_disconnect", self.controller)

    def press(self, *buttons: str) -> None:
        """Tap each button in turn."""
        for button in buttons:
            self.hold(button)
            self.release(button)
            self._step()

    def hold(self, button: str) -> None:
        self._set(button, True)

    def release(self, button: str) -> None:
        self._set(button, False)

    def stick(self, x: float, y: float, *, right: bool = False) -> None:
        """Lean a stick, with y down."""
        prefix = "r" if right else ""
        self.device.axes[f"{prefix}x"].value = x * FULL
        self.device.axes[f"{prefix}y"].value = y * FULL

    def _set(self, button: str, down: bool) -> None:
        button = _ALIASES.get(button, button)
        if button.removeprefix("dp") in _DPAD:
            axis, sign = _DPAD[button.removeprefix("dp")]
            self.device.axes[axis].value = sign * FULL * down
        elif button in _TRIGGERS:
            self.device.axes[_TRIGGERS[button]].value = FULL * down
        else:
            relation = self._mapping[button]
            assert isinstance(relation, Relation)
            self.device.buttons[relation.index].value = down
