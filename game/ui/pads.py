"""Controllers: finding them, surviving their loss, and turning their events into button names."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

import pyglet
from pyglet.input import Controller
from pyglet.math import Vec2

from game.i18n import _
from game.ui.actions import Action, Device, DeviceKind, Press
from game.ui.shell import Shell

# A stick or trigger engages later than it lets go, so that one held at the edge does not chatter.
ENGAGE = 0.55
RELEASE = 0.35
DEAD_ZONE = 0.2

_AXES = {"dpright": (1, 0), "dpleft": (-1, 0), "dpup": (0, 1), "dpdown": (0, -1)}


class PadManager(Protocol):
    """The part of pyglet's `ControllerManager` that is used."""

    def get_controllers(self) -> list[Controller]: ...

    def push_handlers(self, *args: object, **kwargs: object) -> None: ...


def system_pads() -> PadManager | None:
    """The machine's controllers, or None where there is no way to look for any."""
    try:
        return pyglet.input.ControllerManager()  # type: ignore[abstract,unused-ignore]
    except (OSError, ImportError):
        return None


@dataclass
class _Pad:
    device: Device
    held: dict[str, str] = field(default_factory=dict)  # The button that each source holds down.


class Pads:
    def __init__(self, shell: Shell, find: Callable[[], PadManager | None]) -> None:
        self._shell = shell
        self._pads: dict[Controller, _Pad] = {}
        self.right_sticks: dict[Device, tuple[float, float]] = {}
        """Each pad's right stick, with y down, while it is outside the dead zone."""
        self._manager = find()
        if self._manager is not None:
            self._manager.push_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
            for controller in self._manager.get_controllers():
                self._open(controller)
        if self._pads:
            shell.device = self.devices[0]

    @property
    def devices(self) -> list[Device]:
        return [pad.device for pad in self._pads.values()]

    def connect(self, controller: Controller) -> None:
        if controller not in self._pads and self._open(controller):
            self._shell.toast(_("Controller connected"), "success")

    def disconnect(self, controller: Controller) -> None:
        if controller in self._pads:
            self._close(controller)
            self._shell.toast(_("Controller disconnected"), "warning")

    def close(self) -> None:
        for controller in list(self._pads):
            self._close(controller)

    def rumble(self, device: Device | None, strength: float, seconds: float) -> None:
        for controller, pad in self._pads.items():
            if device in (None, pad.device):
                with suppress(OSError):
                    controller.rumble_play_weak(strength, seconds)

    def on_button_press(self, controller: Controller, button: str) -> None:
        self._hold(controller, button, button)

    def on_button_release(self, controller: Controller, button: str) -> None:
        self._hold(controller, button, None)

    def on_dpad_motion(self, controller: Controller, vector: Vec2) -> None:
        self._lean(controller, "dpad", vector)

    def on_stick_motion(self, controller: Controller, stick: str, vector: Vec2) -> None:
        if stick == "leftstick":
            self._lean(controller, "stick", vector)
        elif vector.length() > DEAD_ZONE:
            self.right_sticks[self._pads[controller].device] = (vector.x, -vector.y)
        else:
            self.right_sticks.pop(self._pads[controller].device, None)

    def on_trigger_motion(self, controller: Controller, trigger: str, value: float) -> None:
        threshold = RELEASE if trigger in self._pads[controller].held else ENGAGE
        self._hold(controller, trigger, trigger if value > threshold else None)

    def _open(self, controller: Controller) -> bool:
        try:
            controller.open()
        except (OSError, pyglet.input.DeviceException) as error:
            notice = _("{name} cannot be used: {cause}", name=controller.name, cause=error)
            self._shell.toast(notice, "error")
            return False
        devices = (Device(DeviceKind.PAD, number) for number in count())
        self._pads[controller] = _Pad(next(each for each in devices if each not in self.devices))
        controller.push_handlers(self)
        return True

    def _close(self, controller: Controller) -> None:
        for source in list(self._pads[controller].held):
            self._hold(controller, source, None)
        self.right_sticks.pop(self._pads.pop(controller).device, None)
        controller.remove_handlers(self)
        with suppress(OSError):
            controller.close()

    def _lean(self, controller: Controller, source: str, vector: Vec2) -> None:
        """A stick or d-pad points one way at a time, and keeps to it until it is let go."""
        along = {name: vector.x * x + vector.y * y for name, (x, y) in _AXES.items()}
        held = self._pads[controller].held.get(source)
        if held is None or along[held] <= RELEASE:
            strongest = max(along, key=along.__getitem__)
            self._hold(controller, source, strongest if along[strongest] > ENGAGE else None)

    def _hold(self, controller: Controller, source: str, button: str | None) -> None:
        pad = self._pads[controller]
        before = pad.held.pop(source, None)
        if button is not None:
            pad.held[source] = button
        if before == button:
            return
        if action := self._action(before):
            self._shell.router.release(Press(action, pad.device))
        if action := self._action(button):
            self._shell.router.press(Press(action, pad.device))

    def _action(self, button: str | None) -> Action | None:
        bindings = self._shell.bindings.items()
        return next((action for action, binding in bindings if button in binding.buttons), None)
