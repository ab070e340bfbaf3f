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
from game.ui.input.actions import Action, Device, DeviceKind, Press
from game.ui.input.devices import PadInfo, family_of
from game.ui.shell import Shell

# A stick or trigger engages later than it lets go, so that one held at the edge does not chatter.
ENGAGE = 0.45
RELEASE = 0.2
MAX_RUMBLE_SECONDS = 1.0

_AXES = {"dpright": (1, 0), "dpleft": (-1, 0), "dpup": (0, 1), "dpdown": (0, -1)}
_STICK = "leftstick"
_FAILURES = (OSError, pyglet.input.DeviceException)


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
    sent: dict[str, Press] = field(default_factory=dict)  # What it meant when it went down.


class Pads:
    def __init__(self, shell: Shell, find: Callable[[], PadManager | None]) -> None:
        self._shell = shell
        self._pads: dict[Controller, _Pad] = {}
        self._unplugged: list[Controller] = []
        self._last_guids: dict[Device, str] = {}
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
        self.tick()
        if controller not in self._pads and (device := self._open(controller)):
            notice = _("Pad {number} connected", number=device.number + 1)
            self._shell.toast(notice, "success")

    def disconnect(self, controller: Controller) -> None:
        if pad := self._pads.get(controller):
            notice = _("Pad {number} disconnected", number=pad.device.number + 1)
            self._shell.toast(notice, "warning")
            self._forget(controller)

    def tick(self) -> None:
        """Notice pads that failed without a word, and close those that are gone.

        Closing waits until now because pyglet may be about to read the device that it reports.
        """
        for controller in [each for each in self._pads if not each.device.is_open]:
            self.disconnect(controller)
        while self._unplugged:
            with suppress(*_FAILURES):
                self._unplugged.pop().close()

    def close(self) -> None:
        for controller in list(self._pads):
            self._forget(controller)
        self.tick()
        self._last_guids.clear()

    def rumble(self, device: Device | None, strength: float, seconds: float) -> None:
        for controller, pad in self._pads.items():
            if (
                self._shell.pads.rumble
                and device in (None, pad.device)
                and controller.device.is_open
            ):
                with suppress(*_FAILURES):
                    controller.rumble_play_weak(strength, min(seconds, MAX_RUMBLE_SECONDS))

    def on_button_press(self, controller: Controller, button: str) -> None:
        self._hold(controller, button, button)

    def on_button_release(self, controller: Controller, button: str) -> None:
        self._hold(controller, button, None)

    def on_dpad_motion(self, controller: Controller, vector: Vec2) -> None:
        self._lean(controller, "dpad", vector)

    def on_stick_motion(self, controller: Controller, stick: str, vector: Vec2) -> None:
        pads, length = self._shell.pads, vector.length()
        travel = (min(1.0, length) - pads.dead_zone) / (1 - pads.dead_zone)
        lean = vector * (travel / length) if travel > 0 else Vec2()
        if stick == _STICK:
            self._lean(controller, "stick", lean)
        elif travel > 0:
            pads.right_sticks[self._pads[controller].device] = (lean.x, -lean.y)
        else:
            pads.right_sticks.pop(self._pads[controller].device, None)

    def on_trigger_motion(self, controller: Controller, trigger: str, value: float) -> None:
        threshold = RELEASE if trigger in self._pads[controller].held else ENGAGE
        self._hold(controller, trigger, trigger if value > threshold else None)

    def _open(self, controller: Controller) -> Device | None:
        try:
            controller.open()
        except _FAILURES as error:
            self._unplugged.append(controller)  # It may be half open.
            notice = _("{name} cannot be used: {cause}", name=controller.name, cause=error)
            self._shell.toast(notice, "error")
            return None
        guid, name = controller.device.get_guid(), controller.name or ""
        device = self._number(guid)
        self._pads[controller], self._last_guids[device] = _Pad(device), guid
        self._shell.pads.connected[device] = PadInfo(name, family_of(guid, name))
        controller.push_handlers(self)
        self._shell.router.plugged(device, connected=True)
        return device

    def _number(self, guid: str) -> Device:
        """A pad that comes back takes the number that its model had, and so keeps its seat."""
        taken = self.devices
        known = sorted(
            (each for each, last in self._last_guids.items() if last == guid and each not in taken),
            key=lambda each: each.number,
        )
        fresh = (Device(DeviceKind.PAD, number) for number in count())
        return known[0] if known else next(each for each in fresh if each not in taken)

    def _forget(self, controller: Controller) -> None:
        pad, pads = self._pads.pop(controller), self._shell.pads
        controller.remove_handlers(self)
        self._unplugged.append(controller)
        pads.right_sticks.pop(pad.device, None)
        del pads.connected[pad.device]
        for press in pad.sent.values():
            self._shell.router.release(press)
        self._shell.router.plugged(pad.device, connected=False)

    def _lean(self, controller: Controller, source: str, vector: Vec2) -> None:
        """A stick or d-pad points one way at a time, and keeps to it until it is let go."""
        along = {name: vector.x * x + vector.y * y for name, (x, y) in _AXES.items()}
        held = self._pads[controller].held.get(source)
        if held is None or along[held] <= RELEASE:
            strongest = max(along, key=along.__getitem__)
            self._hold(controller, source, strongest if along[strongest] > ENGAGE else None)

    def _hold(self, controller: Controller, source: str, button: str | None) -> None:
        pad, router = self._pads[controller], self._shell.router
        before = pad.held.pop(source, None)
        if button is not None:
            pad.held[source] = button
        if before == button:
            return
        if press := pad.sent.pop(source, None):
            router.release(press)
        if button is None:
            return
        if source == "stick":  # It cannot be rebound, so there is always a way to move.
            action: Action | None = Action(button.removeprefix("dp"))
        else:
            action = None if router.capture(pad.device, button) else self._action(button)
        if action:
            pad.sent[source] = Press(action, pad.device)
            router.press(pad.sent[source])

    def _action(self, button: str) -> Action | None:
        bindings = self._shell.bindings.items()
        return next((action for action, binding in bindings if button in binding.buttons), None)
