"""The base of every screen and dialog."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from game.stage.geometry import Rect
from game.stage.scene import Scene
from game.ui.builder import Layout, Memory, Ui
from game.ui.focus import Control, first_choice
from game.ui.input.actions import Action, Device, Press
from game.ui.input.raw import Stroke, Touch

if TYPE_CHECKING:
    from game.ui.shell import Shell

MAX_BUILD_PASSES = 4  # Focus may land on a control whose focus reveals others.


class Screen:
    """Subclasses write `build`, and need not call `super().__init__()`."""

    shell: Shell
    """Set when the screen is pushed."""

    modal = False
    """Whether the screen below stays visible behind this one."""

    dismissable = False
    """Whether Back closes it when no hint says otherwise."""

    free_pointer = False
    """Whether each pad's right stick moves a pointer, with which Confirm clicks and drags."""

    takes_all_files = False
    """Whether `on_files` gets every dropped file, even of a kind that `shell.drops` knows."""

    hint_keys: Mapping[Action, str] = {}
    """The keys that the hint bar shows instead, where a shortcut has taken an action's own."""

    _mount: Mount | None = None

    @property
    def mount(self) -> Mount:
        if self._mount is None:
            self._mount = Mount()
        return self._mount

    def build(self, ui: Ui) -> None:
        """Describe the whole screen."""
        raise NotImplementedError

    def tick(self, dt: float) -> None:
        """Called 60 times a second while the screen is on the stack, covered or not."""

    def opened(self) -> None:
        """Called when the screen has been pushed."""

    def closed(self) -> None:
        """Called when the screen has left the stack."""

    def skip(self) -> None:
        """Called when a press ends all motion, before the press is acted on."""

    def on_action(self, press: Press) -> bool:
        """Sees each press first. Return True to keep it from the controls and hints."""
        return False

    def on_release(self, press: Press) -> None:
        """Called when a key or button is let go, or its pad is unplugged."""

    def on_pad(self, device: Device, connected: bool) -> None:
        """Called on every screen of the stack when a pad is plugged in or lost."""

    def on_button(self, device: Device, name: str) -> bool:
        """Sees a key or pad button by its own name. Return True to keep it from being an action."""
        return False

    def on_key(self, stroke: Stroke) -> bool:
        """Sees a key with its modifiers, unless it types. Return True to keep it for a shortcut."""
        return False

    def on_touch(self, touch: Touch) -> bool:
        """Sees a pointer before the controls do. Return True to keep it from them.

        Whoever keeps a `down` or a `pull` gets what follows, and at last an `up` or a `cancel`.
        """
        return False

    def on_wheel(self, x: float, y: float, rows: int) -> bool:
        """Sees the wheel before the lists do; down is positive. Return True to keep it."""
        return False

    def urgency(self) -> str | None:
        """What cannot wait, such as a running clock. Every dialog above this screen shows it."""
        return None

    def toast_room(self) -> Rect | None:
        """Where notices pile up from the foot, if the top of this screen must stay clear."""
        return None

    def on_files(self, paths: list[Path]) -> None:
        """Called with the dropped files that nothing in `shell.drops` takes."""
        self.shell.drops.decline(paths)

    def invalidate(self) -> None:
        """Have `build` run before the next frame."""
        self.mount.stale = True

    def close(self) -> None:
        self.shell.remove(self)

    def dismiss(self) -> None:
        """What Back does to a dismissable screen."""
        self.close()

    def focus(self, key: str | None) -> None:
        """Move the focus, also to a control that the next build adds. None picks the default."""
        if key != self.mount.focus or key is None:
            self.mount.focus, self.mount.focus_rect = key, None
            self.invalidate()

    @property
    def focus_key(self) -> str | None:
        return self.mount.focus

    @property
    def moving(self) -> bool:
        """Whether any group is still on its way."""
        return self.mount.scene.moving


class Mount:
    """What the shell keeps for a screen: its last layout, its scene and its focus."""

    def __init__(self) -> None:
        self.scene = Scene()
        self.memory = Memory()
        self.layout = Layout()
        self.focus: str | None = None
        self.focus_rect: Rect | None = None
        self.stale = True

    @property
    def focused(self) -> Control | None:
        return self.layout.control(self.focus)

    def rebuild(self, screen: Screen, shell: Shell, active: bool) -> None:
        for _pass in range(MAX_BUILD_PASSES):
            self.stale = False
            ui = Ui(shell, self.memory, self.focus, active)
            screen.build(ui)
            self.layout, self.memory.sections = ui.layout, ui.layout.sections
            self._settle_focus(ui.focus)
            if not self.stale:
                break
        for key, uses in Counter(each.key for each in self.layout.controls).most_common(1):
            if uses > 1:
                raise ValueError(f"two controls have the key {key!r}")
        self.scene.show(self.layout.frame, shell.now, shell.motion)

    def _settle_focus(self, drawn_on: str | None) -> None:
        control = self.focused
        if control is None or not control.focusable:
            control = first_choice(self.layout.controls, self.focus_rect)
            if control is None:
                return
            if control.key != drawn_on:
                self.stale |= not self.layout.asked.isdisjoint((drawn_on, control.key))
            self.focus = control.key
        self.focus_rect = control.rect
