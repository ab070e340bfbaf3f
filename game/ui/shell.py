"""The stack of screens, and the services that all of them share. It needs no window."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, TypeVar, cast

from game.stage.dice.look import DiceLook
from game.stage.frame_rate import FrameRate
from game.stage.geometry import Viewport
from game.stage.motion import MotionProfile
from game.stage.scene import Scene
from game.store.profile import Profile
from game.ui import theme
from game.ui.files.drops import Drops
from game.ui.input.actions import DEFAULT_BINDINGS, KEYBOARD, Device
from game.ui.input.devices import PadSet
from game.ui.input.router import Router
from game.ui.overlay import Overlay, ToastKind
from game.ui.screen import Screen

T = TypeVar("T")


class Platform(Protocol):
    """What the shell needs from its window."""

    @property
    def fullscreen(self) -> bool: ...

    @property
    def frame_rate(self) -> FrameRate: ...

    @property
    def monitor(self) -> int: ...

    def monitors(self) -> list[tuple[int, int]]: ...

    def move_to(self, monitor: int) -> None: ...

    def toggle_fullscreen(self) -> None: ...

    def get_clipboard_text(self) -> str: ...

    def set_clipboard_text(self, text: str) -> None: ...

    def rumble(self, device: Device | None, strength: float, seconds: float) -> None: ...

    def activate(self) -> None:
        """Come to the front, if the desktop allows it."""

    def wake(self) -> None:
        """Input has come, so the next frame must not be late."""

    def quit(self) -> None: ...


class Shell:
    def __init__(self, platform: Platform, width: int, height: int) -> None:
        self.platform = platform
        self.viewport = Viewport.fit(width, height)
        self.stack: list[Screen] = []
        self.motion = MotionProfile.FULL
        self.palette = theme.STANDARD
        self.performance_mode = False
        """Whether to leave out what is only decoration. The canvas drops shadows by itself."""
        self.frame_counter = False
        self.dice_look = DiceLook()
        self.bindings = dict(DEFAULT_BINDINGS)
        self.pads = PadSet()
        self.device = KEYBOARD
        """The device that was used last: inside a handler, the one that called it."""
        self.now = 0.0
        self.skipped_at = -1.0
        self.on_tick: list[Callable[[float], object]] = []
        self.on_cue: list[Callable[[str, float], object]] = []
        self.on_quit: list[Callable[[], object]] = []
        self.open_settings: Callable[[], object] | None = None
        """Shows the Settings screen; None where there is no profile to keep them in."""
        self.profile: Profile | None = None
        """The player's, once an application runs in this shell."""
        self.drops = Drops(self)
        self.overlay = Overlay()
        self.overlay.shell = self
        self.router = Router(self)
        self._interface_scale = 1.0
        self.services: dict[object, object] = {}

    def service(self, make: Callable[[Shell], T]) -> T:
        """The one `make(shell)` of this shell, made on first use."""
        if make not in self.services:
            self.services[make] = make(self)
        return cast(T, self.services[make])

    @property
    def top(self) -> Screen | None:
        return self.stack[-1] if self.stack else None

    def visible(self) -> list[Screen]:
        """The topmost whole screen and the dialogs above it."""
        base = max((i for i, screen in enumerate(self.stack) if not screen.modal), default=0)
        return self.stack[base:]

    def push(self, screen: Screen) -> None:
        screen.shell = self
        self.stack.append(screen)
        self._restack()
        screen.opened()

    def remove(self, screen: Screen) -> None:
        """Take a screen off the stack, wherever it is. A whole screen takes its dialogs along."""
        if screen not in self.stack:
            return
        start = self.stack.index(screen)
        end = start + 1
        while not screen.modal and end < len(self.stack) and self.stack[end].modal:
            end += 1
        leaving, self.stack[start:end] = self.stack[start:end], []
        self._restack()
        for each in reversed(leaving):
            each.closed()

    def pop(self) -> None:
        if self.stack:
            self.remove(self.stack[-1])

    def replace(self, screen: Screen) -> None:
        """Put a screen in the place of the topmost whole screen and its dialogs."""
        if self.stack:
            self.remove(self.visible()[0])
        self.push(screen)

    def reset(self, screen: Screen | None = None) -> None:
        """Close every screen, and start again from this one."""
        for each in reversed(self.stack[:]):
            self.remove(each)
        if screen is not None:
            self.push(screen)

    def toast(self, text: str, kind: ToastKind = "info") -> None:
        """Show a notice for a few seconds, above every screen."""
        self.overlay.add_toast(text, kind)
        self.cue("notice")

    def cue(self, name: str, strength: float = 1.0) -> None:
        """Name a moment that deserves a sound, and for an impact how hard it is, from 0 to 1."""
        for listener in self.on_cue:
            listener(name, strength)

    def rumble(
        self, device: Device | None = None, strength: float = 0.3, seconds: float = 0.15
    ) -> None:
        """Shake one pad gently, or all of them."""
        self.platform.rumble(device, strength, seconds)

    def copy(self, text: str) -> None:
        self.platform.set_clipboard_text(text)

    def paste(self) -> str:
        return self.platform.get_clipboard_text()

    def quit(self) -> None:
        self.platform.quit()

    @property
    def interface_scale(self) -> float:
        return self._interface_scale

    @interface_scale.setter
    def interface_scale(self, scale: float) -> None:
        self._interface_scale = scale
        self.resize(self.viewport.width, self.viewport.height)

    def resize(self, width: int, height: int) -> None:
        viewport = Viewport.fit(width, height, self._interface_scale)
        if viewport != self.viewport:
            self.viewport = viewport
            self.redraw()
            self.refresh()
            for screen in (*self.stack, self.overlay):
                screen.mount.scene.skip()

    def redraw(self) -> None:
        """Build everything afresh, kept sections too: after a change of language, say."""
        for screen in (*self.stack, self.overlay):
            screen.mount.memory.forget_sections()
            screen.invalidate()

    def skip(self) -> None:
        """End all motion."""
        self.skipped_at = self.now
        for screen in self.visible():
            screen.mount.scene.skip()
            screen.skip()

    def tick(self, dt: float) -> None:
        self.now += dt
        self.router.tick(dt)
        for callback in self.on_tick[:]:
            callback(dt)
        for screen in self.stack[:]:
            if screen in self.stack:
                screen.tick(dt)
        self.overlay.tick(dt)
        self.refresh()
        for scene in self.scenes():
            scene.advance(self.now)

    def refresh(self) -> None:
        """Rebuild what is visible and out of date."""
        for screen in self.visible():
            if screen.mount.stale:
                screen.mount.rebuild(screen, self, active=screen is self.top)
                self.overlay.invalidate()
        if self.overlay.mount.stale:
            self.overlay.mount.rebuild(self.overlay, self, active=False)

    def scenes(self) -> list[Scene]:
        return [screen.mount.scene for screen in (*self.visible(), self.overlay)]

    def _restack(self) -> None:
        for screen in (*self.stack, self.overlay):
            screen.invalidate()
