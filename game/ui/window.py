"""The game's window: it hands keys, mouse, pads and time to the shell, and draws its scenes."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pyglet
from arcade.application import NoOpenGLException
from pyglet.window import key, mouse

from game.stage.display import DisplayError, no_opengl, prepare_graphics
from game.stage.geometry import Point, Viewport
from game.stage.scene import Scene
from game.stage.window import StageWindow
from game.ui import theme
from game.ui.focus import Edit
from game.ui.input.actions import DEFAULT_BINDINGS, KEYBOARD, MOUSE, Action, Device, Press
from game.ui.input.bindings import ESSENTIAL
from game.ui.input.pads import PadManager, Pads, system_pads
from game.ui.input.raw import PLAIN, Modifiers, Stroke
from game.ui.shell import Shell

TITLE = "Parlour"

_COMMAND = key.MOD_CTRL | key.MOD_COMMAND
_PRINTABLE = range(0x20, 0x100)
_EDITS = {
    key.MOTION_BEGINNING_OF_LINE: Edit.HOME,
    key.MOTION_END_OF_LINE: Edit.END,
    key.MOTION_DELETE: Edit.DELETE,
}
_MODIFIER_KEYS = {
    key.LCTRL: key.MOD_CTRL, key.RCTRL: key.MOD_CTRL,
    key.LCOMMAND: key.MOD_COMMAND, key.RCOMMAND: key.MOD_COMMAND,
    key.LSHIFT: key.MOD_SHIFT, key.RSHIFT: key.MOD_SHIFT,
    key.LALT: key.MOD_ALT, key.RALT: key.MOD_ALT,
    key.LOPTION: key.MOD_OPTION, key.ROPTION: key.MOD_OPTION,
}  # fmt: skip


def _modifiers(bits: int) -> Modifiers:
    alt = key.MOD_ALT | key.MOD_OPTION
    return Modifiers(bool(bits & _COMMAND), bool(bits & key.MOD_SHIFT), bool(bits & alt))


def _stroke(symbol: int, bits: int) -> Stroke:
    name = key.symbol_string(key.ENTER if symbol == key.NUM_ENTER else symbol)
    return Stroke(name.removeprefix("_"), _modifiers(bits))


class GameWindow(StageWindow):
    def __init__(
        self,
        size: tuple[int, int] | None,
        monitor: int,
        vsync: bool,
        pads: Callable[[], PadManager | None],
    ) -> None:
        super().__init__(TITLE, size, monitor, theme.BACKGROUND, vsync)
        self.shell = Shell(self, *self.get_framebuffer_size())
        self.pads = Pads(self.shell, pads)
        self._held_keys: dict[int, Press] = {}
        self._text_was_action = False
        self._wheel = 0.0
        self.quitting = False

    def tick(self, dt: float) -> None:
        if self.quitting:
            self.close()
            return
        self.shell.resize(*self.get_framebuffer_size())
        self.pads.tick()
        self.shell.tick(dt)

    def scenes(self) -> tuple[Viewport, Sequence[Scene], float]:
        self.shell.refresh()
        return self.shell.viewport, self.shell.scenes(), self.shell.now

    def rumble(self, device: Device | None, strength: float, seconds: float) -> None:
        self.pads.rumble(device, strength, seconds)

    def quit(self) -> None:
        """Close on the next tick, when no handler is running."""
        self.quitting = True

    def on_close(self) -> None:
        self.quit()

    def close(self) -> None:
        if not self.closed and hasattr(self, "pads"):
            self.pads.close()
            self.shell.reset()
            for callback in self.shell.on_quit:
                callback()
        super().close()
        pyglet.app.exit()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        router = self.shell.router
        typing = router.typing
        self._text_was_action = False
        # X11 gives the modifiers as they were before this key.
        router.modifiers = _modifiers(modifiers | _MODIFIER_KEYS.get(symbol, 0))
        if symbol == key.F11 or (symbol == key.ENTER and modifiers & key.MOD_ALT):
            self.on_deactivate()
            self.toggle_fullscreen()
        elif (
            symbol not in self._held_keys and router.capture(KEYBOARD, key.symbol_string(symbol))
        ) or (symbol not in self._held_keys and router.stroke(_stroke(symbol, modifiers))):
            self._text_was_action = True
        elif (symbol == key.V and modifiers & _COMMAND and not modifiers & key.MOD_ALT) or (
            symbol == key.INSERT and modifiers & key.MOD_SHIFT
        ):
            router.write(self.get_clipboard_text().strip())
        elif symbol in _PRINTABLE and (modifiers & _COMMAND or (typing and not typing.digits_only)):
            return
        elif symbol not in self._held_keys and (action := self._action(symbol)):
            # The key that opens a text field must not also be typed into it.
            self._text_was_action = True
            self._held_keys[symbol] = Press(action, KEYBOARD)
            router.press(self._held_keys[symbol])

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.shell.router.modifiers = _modifiers(modifiers & ~_MODIFIER_KEYS.get(symbol, 0))
        if press := self._held_keys.pop(symbol, None):
            self._text_was_action = False
            self.shell.router.release(press)

    def on_deactivate(self) -> None:
        """Releases go to whichever window has the keyboard, so none may be waited for."""
        for symbol in list(self._held_keys):
            self.on_key_release(symbol, 0)
        self.shell.router.modifiers = PLAIN
        self.shell.router.drop()

    def on_text(self, text: str) -> None:
        router = self.shell.router
        if self._text_was_action or text in ("\r", "\n", "\t"):
            return
        # Which key makes a sign or a digit depends on the keyboard's layout.
        if text.isalpha() or text.isspace() or not router.stroke(Stroke(text)):
            router.write(text)
        else:
            self._text_was_action = True

    def on_text_motion(self, motion: int) -> None:
        if motion == key.MOTION_BACKSPACE:
            self.shell.router.erase()
        elif motion in _EDITS:
            self.shell.router.edit(_EDITS[motion])

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.shell.router.point(*self._logical(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.shell.router.modifiers = _modifiers(modifiers)
        self.shell.router.drag(*self._logical(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.shell.router.modifiers = _modifiers(modifiers)
        if button == mouse.LEFT:
            self.shell.router.click(*self._logical(x, y))
        elif button == mouse.RIGHT:
            self.shell.router.press_right(*self._logical(x, y))
        elif button == mouse.MOUSE4:
            self.shell.router.act(Press(Action.BACK, MOUSE))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.shell.router.modifiers = _modifiers(modifiers)
        if button == mouse.LEFT:
            self.shell.router.lift()
        elif button == mouse.RIGHT:
            self.shell.router.lift_right()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._wheel -= scroll_y  # A touchpad sends fractions of a row.
        if rows := int(self._wheel):
            self._wheel -= rows
            self.shell.router.wheel(*self._logical(x, y), rows)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.shell.drops.deliver([Path(path) for path in paths])

    def _logical(self, x: float, y: float) -> Point:
        bounds, (width, height) = self.shell.viewport.bounds, self.get_size()
        return x / width * bounds.w, (1 - y / height) * bounds.h

    def _action(self, symbol: int) -> Action | None:
        """In a text field Enter, Esc and the arrows keep their meaning, as letters only type."""
        typing = self.shell.router.typing
        usual = DEFAULT_BINDINGS.items() if typing and not typing.digits_only else ()
        fixed = [(action, binding) for action, binding in usual if action in ESSENTIAL]
        for action, binding in (*fixed, *self.shell.bindings.items()):
            if key.symbol_string(symbol) in binding.keys:
                return action
        return None


def open_window(
    size: tuple[int, int] | None = None,
    fullscreen: bool = True,
    *,
    monitor: int = 0,
    vsync: bool = True,
    pads: Callable[[], PadManager | None] = system_pads,
) -> GameWindow:
    """Open the window; `size` is its size when not full screen. Raises `DisplayError`."""
    prepare_graphics()
    try:
        window = GameWindow(size, monitor, vsync, pads)
    except (NoOpenGLException, pyglet.gl.ContextException) as error:
        raise DisplayError(no_opengl(error)) from error
    if fullscreen:
        window.toggle_fullscreen()
    return window
