"""Takes presses, the pointer and typed text to the control or hint that they are meant for."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.stage.geometry import Point
from game.ui.focus import Control, Edit, Handler, Typing, neighbour
from game.ui.input.actions import (
    DIRECTIONS,
    KEYBOARD,
    MOUSE,
    REPEAT_DELAY,
    REPEAT_INTERVAL,
    Action,
    Device,
    DeviceKind,
    Press,
    Repeater,
)
from game.ui.input.pointer import Pointers
from game.ui.input.raw import PLAIN, SLOP, Clicks, Stroke, Touch, TouchKind
from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.ui.shell import Shell


SWIPE_ROW = 44.0  # How far a finger travels to scroll one row.
SWIPE_SLOP = 16.0  # A tap may wander this far.


@dataclass
class _Swipe:
    """A press inside a list: it is a tap if it is let go where it began."""

    screen: Screen
    x: float
    y: float
    tapped: str | None
    rows: int = 0


class Router:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._repeater = Repeater()
        self.pointers = Pointers()
        self.modifiers = PLAIN
        self.at: Point | None = None
        """Where the pointer that moved last is."""
        self._clicks = Clicks()
        self._right_from: Point | None = None
        self._grabber: Screen | None = None
        self.resting: tuple[float, float] | None = None
        """Where a pointer last went, until a direction takes over from it."""
        self._down: set[tuple[Device, Action]] = set()
        self._swipe: _Swipe | None = None
        self._dragger = MOUSE
        self._dragged: str | None = None
        self._held_repeats = 0
        self._held_wait = 0.0

    @property
    def typing(self) -> Typing | None:
        """Where typed text goes now."""
        screen = self._top()
        control = screen.mount.focused if screen else None
        return control.typing if control and not control.disabled else None

    def holding(self, device: Device, action: Action) -> bool:
        """Whether a device has an action's key or button down."""
        return (device, action) in self._down

    def tick(self, dt: float) -> None:
        self._move_pointers(dt)
        if self._grabber and self._grabber is not self._shell.top:
            self._let_go("cancel")
        if self._grabber and self._clicks.take_hold(self._shell.now):
            self._touch(self._grabber, "hold", self._dragger)
        for press in self._repeater.tick(dt):
            self.act(press)
        if self._dragged is not None:
            self._held_wait -= dt
            if self._held_wait <= 0:
                self._hold(self._held_repeats + 1)

    def press(self, press: Press) -> None:
        """A key or button went down."""
        self._down.add((press.device, press.action))
        self._repeater.hold(press)
        self.act(press)

    def release(self, press: Press) -> None:
        self._down.discard((press.device, press.action))
        self._repeater.release(press)
        if press.action is Action.CONFIRM and press.device == self._dragger:
            self._let_go("up" if press.device in self._shell.pads.connected else "cancel")
            self.drop()
        if self._shell.top:
            self._shell.top.on_release(press)

    def capture(self, device: Device, name: str) -> bool:
        """Offer a key or button to the screen by its own name, and say whether it was kept."""
        screen = self._shell.top
        return screen is not None and screen.on_button(device, name)

    def stroke(self, stroke: Stroke) -> bool:
        """Offer a key to the screen as a shortcut, and say whether it was kept."""
        screen, typing = self._top(), self.typing
        if screen is None or (typing and not typing.digits_only) or not screen.on_key(stroke):
            return False
        screen.invalidate()
        return True

    def plugged(self, device: Device, *, connected: bool) -> None:
        shell = self._shell
        if not connected:
            self.pointers.hide(device)
            if shell.device == device:
                self._use(next(iter(shell.pads.connected), KEYBOARD))
        for screen in shell.stack[:]:
            screen.on_pad(device, connected)
            screen.invalidate()

    def act(self, press: Press) -> None:
        """Offer an action to the screen, then its focused control, then its hints."""
        self._use(press.device)
        if press.action in DIRECTIONS:
            self.pointers.hide(press.device)
            self.resting = None
        else:
            self._shell.skip()
        screen = self._top()
        if screen is None:
            return
        if screen.on_action(press):
            screen.invalidate()
            return
        if press.action is Action.CONFIRM and (at := self.pointers.shown.get(press.device)):
            self.click(*at, press.device)
            return
        control = screen.mount.focused
        hints = reversed(screen.mount.layout.hints)
        hint = next((each for each in hints if each.action is press.action), None)
        if press.action is Action.CONFIRM and control and (control.on_press or control.disabled):
            self._run(screen, control.on_press, control.disabled)
        elif press.action in DIRECTIONS and control and self._steer(control, press):
            screen.invalidate()
        elif hint and (hint.handler or hint.disabled):
            self._run(screen, hint.handler, hint.disabled)
        elif press.action in DIRECTIONS and control:
            self._move_focus(screen, control, press.action)
        elif press.action is Action.BACK and screen.dismissable:
            self._run(screen, screen.dismiss, None)

    def point(self, x: float, y: float, device: Device = MOUSE) -> None:
        """Focus follows the pointer, but does not leave a field in which someone may be typing."""
        self.resting = x, y
        self._use(device)
        self.at = x, y
        screen, typing = self._top(), self.typing
        if screen is None or self._touch(screen, "move", device):
            return
        if typing and not typing.digits_only:
            return
        control = control_at(screen, x, y, focusable=True)
        if control and not (control.typing and not control.typing.digits_only):
            screen.focus(control.key)

    def click(self, x: float, y: float, device: Device = MOUSE) -> None:
        self._use(device)
        self._let_go("cancel")
        self._dragger, self.at = device, (x, y)
        double = self._clicks.down((x, y), self._shell.now)
        screen = self._top()
        hint = control_at(self._shell.overlay, x, y)
        if hint and hint.on_press:
            hint.on_press()
            return
        if screen and self._touch(screen, "down", device, double):
            self._grabber = screen
            return
        # The target is what the player saw, which skipping ahead may replace.
        control = control_at(screen, x, y) if screen else None
        self._shell.skip()
        if screen is None or screen is not self._shell.top:
            return
        if owner := control_at(screen, x, y, focusable=True):
            screen.focus(owner.key)
        if control and (control.on_drag or control.on_hold) and not control.disabled:
            self._dragged = control.key
            self._hold(0)
            self.drag(x, y)
        elif device == MOUSE and any(s.rect.contains(x, y) for s in screen.mount.layout.scrollers):
            self._swipe = _Swipe(screen, x, y, control.key if control else None)
        elif control:
            self._run(screen, control.on_press, control.disabled)

    def press_right(self, x: float, y: float) -> None:
        self._use(MOUSE)
        self._right_from = x, y

    def lift_right(self) -> None:
        """A right click, unless it became a drag that the screen kept."""
        start, self._right_from, screen = self._right_from, None, self._top()
        if start is None:
            self._let_go("up")
        elif screen:
            self.at = start
            self._touch(screen, "menu", MOUSE)

    def _pull(self, x: float, y: float) -> None:
        start = self._right_from
        if start and not self._grabber and math.dist(start, (x, y)) > SLOP:
            self.at, screen = start, self._top()
            if screen and self._touch(screen, "pull", MOUSE):
                self._grabber, self._dragger, self._right_from = screen, MOUSE, None

    def drag(self, x: float, y: float) -> None:
        self._pull(x, y)
        self.at = x, y
        self._clicks.moved((x, y))
        if self._grabber:
            self._touch(self._grabber, "move", self._dragger)
            return
        if swipe := self._swipe:
            if abs(swipe.y - y) > SWIPE_SLOP:
                swipe.tapped = None
            rows = int((swipe.y - y) / SWIPE_ROW)
            if rows != swipe.rows:
                self.wheel(swipe.x, swipe.y, rows - swipe.rows)
                swipe.rows = rows
            return
        screen = self._top()
        control = screen.mount.layout.control(self._dragged) if screen else None
        if screen and control and control.on_drag:
            control.on_drag(x, y)
            screen.invalidate()

    def lift(self) -> None:
        """The mouse's button, or a finger, came up."""
        swipe, screen = self._swipe, self._top()
        self._let_go("up" if self._grabber is screen else "cancel")
        self.drop()
        if (
            swipe
            and screen is swipe.screen
            and (control := screen.mount.layout.control(swipe.tapped))
        ):
            self._run(screen, control.on_press, control.disabled)

    def drop(self) -> None:
        self._let_go("cancel")
        self._dragged = self._swipe = self._right_from = None

    def wheel(self, x: float, y: float, rows: int) -> None:
        self._use(MOUSE)
        screen = self._top()
        if screen and screen.on_wheel(x, y, rows):
            screen.invalidate()
            return
        for scroller in reversed(screen.mount.layout.scrollers) if screen else ():
            if screen and scroller.rect.contains(x, y) and scroller.by(rows):
                screen.invalidate()
                return

    def write(self, text: str) -> None:
        typing, screen = self.typing, self._shell.top
        if typing and screen:
            self._use(KEYBOARD)
            typing.insert(text)
            screen.invalidate()

    def erase(self) -> None:
        typing, screen = self.typing, self._shell.top
        if typing and screen:
            typing.erase()
            screen.invalidate()

    def edit(self, edit: Edit) -> None:
        typing, screen = self.typing, self._shell.top
        if typing and typing.edit and screen:
            typing.edit(edit)
            screen.invalidate()

    def _move_pointers(self, dt: float) -> None:
        screen = self._shell.top
        if screen is None or not screen.free_pointer:
            self.pointers.shown.clear()
            return
        room = self._shell.viewport.bounds
        for device, lean in list(self._shell.pads.right_sticks.items()):
            start = (screen.mount.focus_rect or room).centre
            x, y = self.pointers.move(device, lean, dt, start, room)
            if (self._dragged is not None or self._grabber) and device == self._dragger:
                self.drag(x, y)
            else:
                self.point(x, y, device)

    def _touch(self, screen: Screen, kind: TouchKind, device: Device, double: bool = False) -> bool:
        x, y = self.at or (0, 0)
        kept = screen.on_touch(Touch(kind, x, y, device, self.modifiers, double))
        if kept and kind != "move":  # A drag would else rebuild the screen on every frame.
            screen.invalidate()
        return kept

    def _let_go(self, how: TouchKind) -> None:
        grabber, self._grabber = self._grabber, None
        self._clicks.up()
        if grabber and grabber in self._shell.stack:
            self._touch(grabber, how, self._dragger)

    def _hold(self, repeats: int) -> None:
        self._held_repeats, self._held_wait = repeats, REPEAT_INTERVAL if repeats else REPEAT_DELAY
        screen = self._top()
        control = screen.mount.layout.control(self._dragged) if screen else None
        if screen and control and control.on_hold:
            control.on_hold(repeats)
            screen.invalidate()

    def _top(self) -> Screen | None:
        """The screen in front, up to date: two inputs can arrive within one frame."""
        self._shell.refresh()
        return self._shell.top

    def _use(self, device: Device) -> None:
        shell = self._shell
        before = shell.device.kind, shell.pads.family()
        shell.device = device
        shell.platform.wake()
        if device.kind is DeviceKind.PAD:
            shell.pads.last_used = device
        if before != (device.kind, shell.pads.family()):
            shell.redraw()  # Kept sections may hold glyphs too.

    def _run(self, screen: Screen, handler: Handler | None, disabled: str | None) -> None:
        if disabled:
            self._shell.cue("refuse")
            self._shell.toast(disabled, "warning")
        elif handler:
            self._shell.cue("press")
            handler()
            for each in (screen, *self._shell.visible()):
                each.invalidate()

    def _steer(self, control: Control, press: Press) -> bool:
        return bool(control.on_direction and not control.disabled and control.on_direction(press))

    def _move_focus(self, screen: Screen, origin: Control, action: Action) -> None:
        target = neighbour(origin, action, screen.mount.layout.controls)
        rows = DIRECTIONS[action][1]
        for scroller in screen.mount.layout.scrollers if rows else ():
            leaves = target is None or not scroller.rect.contains(*target.rect.centre)
            if leaves and scroller.rect.contains(*origin.rect.centre) and scroller.by(rows):
                screen.invalidate()
                self._shell.refresh()
                controls = screen.mount.layout.controls
                inside = [each for each in controls if scroller.rect.contains(*each.rect.centre)]
                moved = screen.mount.layout.control(origin.key)
                target = neighbour(moved, action, inside) if moved else None
                break
        if target is not None:
            screen.focus(target.key)
            self._shell.cue("focus")


def control_at(screen: Screen, x: float, y: float, focusable: bool = False) -> Control | None:
    """The control on top at a point."""
    hits = [
        control
        for control in reversed(screen.mount.layout.controls)
        if control.rect.contains(x, y) and (control.focusable or not focusable)
    ]
    return max(hits, key=lambda control: control.z, default=None)
