"""Plays the real window with real input events, on virtual time."""

import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PIL import Image

from game.stage import collector
from game.stage.dice.look import DiceLook
from game.stage.frame_rate import FrameRate
from game.ui import Action, MotionProfile, Point, Rect, Screen, Shell, theme
from game.ui.entry.keyboards import PAGES
from game.ui.files.drops import Drops
from game.ui.input.actions import DEFAULT_BINDINGS, KEYBOARD
from game.ui.input.devices import PadSet
from game.ui.input.raw import DOUBLE_CLICK_SECONDS
from tools.gallery import audit
from tools.gallery.xvfb import ensure_display

T = TypeVar("T")

DECK_SIZE = (1280, 800)
FRAME = 1 / 60
WAIT_SECONDS = 60.0
SETTLE_FRAMES = 300
MINUTE = 60.0
MAX_REACH_PRESSES = 400
LEFT_BUTTON, RIGHT_BUTTON = 1, 4
SHIFT, CTRL, ALT = 1, 2, 4


class DriverError(AssertionError):
    """The screen does not offer what was asked of it."""


class Driver:
    """One window. Nothing is drawn until a picture is asked for."""

    def __init__(self, size: tuple[int, int] = DECK_SIZE, folder: Path | None = None) -> None:
        ensure_display()
        # These load pyglet's window code, which needs the display.
        from game.ui.window import open_window
        from tools.gallery.fake_pad import FakeManager, FakePad

        self.folder = folder or Path()
        self.shots: list[Path] = []
        self.manager = FakeManager()
        self.window = open_window(size, fullscreen=False, vsync=False, pads=lambda: self.manager)
        self.new_pad: Callable[..., FakePad] = partial(FakePad, self.manager, self.step)
        self.pad = self.new_pad()
        self.size = size
        self.reset()

    @property
    def shell(self) -> Shell:
        return self.window.shell

    @property
    def screen(self) -> Screen:
        """The screen or dialog in front."""
        self.shell.refresh()
        if self.shell.top is None:
            raise DriverError("no screen is open")
        return self.shell.top

    @property
    def focus(self) -> str | None:
        return self.screen.focus_key

    def reset(self) -> None:
        """Close every screen, and put the window back as it was opened."""
        shell = self.shell
        self.window.pads.close()
        self.window.on_deactivate()
        shell.reset()
        for callback in shell.on_quit:
            callback()
        shell.on_tick, shell.on_cue, shell.on_quit = [], [], []
        shell.motion, shell.device, shell.interface_scale = MotionProfile.FULL, KEYBOARD, 1.0
        shell.bindings = dict(DEFAULT_BINDINGS)
        shell.pads, shell.drops = PadSet(), Drops(shell)
        shell.palette, shell.performance_mode, shell.frame_counter = theme.STANDARD, False, False
        shell.open_settings, shell.dice_look = None, DiceLook()
        shell.profile, shell.services, shell.router.resting = None, {}, None
        self.window.quitting, self.window.frame_rate = False, FrameRate()
        # A whole minute, later on: no click pairs with an earlier one, and no period is part spent.
        shell.now = MINUTE * math.ceil((shell.now + DOUBLE_CLICK_SECONDS + FRAME) / MINUTE)
        collector.release()
        self.resize(*self.size)
        self.pad = self.new_pad()
        self.pad.plug()
        shell.overlay.show_banner(None)
        self.clear_toasts()
        shell.refresh()
        shell.overlay.mount.scene.skip()

    def close(self) -> None:
        self.window.close()

    def show(self, screen: Screen) -> None:
        self.shell.reset(screen)
        self.step()

    def resize(self, width: int, height: int) -> None:
        if self.window.get_size() != (width, height):
            self.window.set_size(width, height)
            # A round trip, so that the last size that the server reports is this one.
            self.window.get_location()
            self.window.dispatch_events()
            self.window.flip()  # OpenGL resizes its buffers on a flip.
            self.window.on_expose()
        self.shell.resize(width, height)

    def step(self, frames: int = 1) -> None:
        """Play ticks. A request to quit only sets `window.quitting`, as the window is reused."""
        for _frame in range(frames):
            self.window.pads.tick()
            self.shell.tick(FRAME)

    def advance(self, seconds: float) -> None:
        self.step(round(seconds / FRAME))

    def settle(self) -> None:
        """Play on until nothing moves."""
        self.step()
        for _frame in range(SETTLE_FRAMES):
            if not any(scene.moving for scene in self.shell.scenes()):
                return
            self.step()

    def wait(self, condition: Callable[[], T], timeout: float = WAIT_SECONDS) -> T:
        """Play on until a condition holds, and return its value. The timeout is in real seconds."""
        deadline = time.monotonic() + timeout
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise DriverError(f"waited {timeout:g} s in vain; the screen says {self.texts()}")
            self.step()
            time.sleep(0.001)  # Lets the network thread run.
        return value

    def keys(self) -> list[str]:
        """The keys of the controls in front."""
        return [control.key for control in self.screen.mount.layout.controls]

    def has(self, key: str) -> bool:
        return key in self.keys()

    def enabled(self, key: str) -> bool:
        control = self.screen.mount.layout.control(key)
        return control is not None and not control.disabled

    def rect(self, key: str) -> Rect:
        """Where a control is. Those of the hint bar are `hint:back` and so on."""
        for screen in (self.screen, self.shell.overlay):
            if control := screen.mount.layout.control(key):
                return control.rect
        raise DriverError(f"no control {key!r} on {type(self.screen).__name__}: {self.keys()}")

    def texts(self) -> list[str]:
        """Every visible line, whole even where it is shown shortened."""
        self.shell.refresh()
        return [label.text for scene in self.shell.scenes() for label in scene.frame.all_labels()]

    def sees(self, words: str) -> bool:
        return words in " ".join(self.texts())

    def hints(self) -> list[str]:
        """The words of the hint bar, from left to right."""
        self.shell.refresh()
        return [label.text for label in self.shell.overlay.mount.layout.frame.all_labels()]

    def toasts(self) -> list[str]:
        """Those on show. They fade in virtual time, so one may be gone after a `wait`."""
        return [toast.text for toast in self.shell.overlay.toasts]

    def clear_toasts(self) -> None:
        self.shell.overlay.toasts.clear()
        self.shell.overlay.invalidate()

    def listen(self) -> list[str]:
        """A list that gains the name of each sound cue from now on."""
        cues: list[str] = []
        self.shell.on_cue.append(lambda name, _strength: cues.append(name))
        return cues

    def faults(self) -> list[str]:
        self.shell.refresh()
        return audit.faults(self.shell)

    def send(self, event: str, *arguments: object) -> None:
        """Deliver a window event the way that the system's would be."""
        from pyglet.event import EventDispatcher

        EventDispatcher.dispatch_event(self.window, event, *arguments)

    def key(self, *names: str, modifiers: int = 0) -> None:
        """Tap keys by pyglet's names: ENTER, ESCAPE, UP, X, BACKSPACE."""
        from pyglet.window import key

        for name in names:
            symbol = getattr(key, f"_{name}" if name.isdigit() else name.upper())
            self.send("on_key_press", symbol, modifiers)
            if symbol == key.BACKSPACE:
                self.send("on_text_motion", key.MOTION_BACKSPACE)
            elif symbol < 0x7F and not modifiers:
                self.send("on_text", chr(symbol))
            self.send("on_key_release", symbol, modifiers)
            self.step()

    def type(self, text: str) -> None:
        for character in text:
            symbol = ord(character.lower()) if character.isascii() else 0
            self.send("on_key_press", symbol, 0)
            self.send("on_text", character)
            self.send("on_key_release", symbol, 0)
        self.step()

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        """The window's own coordinates of a logical point."""
        scale = self.shell.viewport.scale
        return round(x * scale), round(self.window.height - y * scale)

    def hover(self, key: str) -> None:
        self.send("on_mouse_motion", *self.pixel(*self.rect(key).centre), 1, 1)
        self.step()

    def click(self, key: str) -> None:
        self.click_at(*self.rect(key).centre)

    def hover_at(self, x: float, y: float) -> None:
        self.send("on_mouse_motion", *self.pixel(x, y), 1, 1)
        self.step()

    def click_at(self, x: float, y: float, modifiers: int = 0, button: int = LEFT_BUTTON) -> None:
        at = self.pixel(x, y)
        self.send("on_mouse_motion", *at, 1, 1)
        self.send("on_mouse_press", *at, button, modifiers)
        self.send("on_mouse_release", *at, button, modifiers)
        self.step()

    def right_click_at(self, x: float, y: float) -> None:
        self.click_at(x, y, button=RIGHT_BUTTON)

    def double_click_at(self, x: float, y: float) -> None:
        self.advance(DOUBLE_CLICK_SECONDS + FRAME)  # Or the click before would be its first.
        self.click_at(x, y)
        self.click_at(x, y)

    def drag(self, start: Point, end: Point, modifiers: int = 0, *, drop: bool = True) -> None:
        """Press at one point and move to another; without `drop`, the button stays down."""
        self.send("on_mouse_motion", *self.pixel(*start), 1, 1)
        self.send("on_mouse_press", *self.pixel(*start), LEFT_BUTTON, modifiers)
        self.drag_to(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), modifiers)
        self.drag_to(end, modifiers)
        if drop:
            self.drop(end, modifiers)

    def right_drag(self, start: Point, end: Point) -> None:
        self.send("on_mouse_press", *self.pixel(*start), RIGHT_BUTTON, 0)
        self.send("on_mouse_drag", *self.pixel(*end), 1, 1, RIGHT_BUTTON, 0)
        self.send("on_mouse_release", *self.pixel(*end), RIGHT_BUTTON, 0)
        self.step()

    def drag_to(self, point: Point, modifiers: int = 0) -> None:
        self.send("on_mouse_drag", *self.pixel(*point), 1, 1, LEFT_BUTTON, modifiers)
        self.step()

    def drop(self, point: Point, modifiers: int = 0) -> None:
        self.send("on_mouse_release", *self.pixel(*point), LEFT_BUTTON, modifiers)
        self.step()

    def drop_files(self, *paths: Path | str) -> None:
        self.send("on_file_drop", 0, 0, [str(path) for path in paths])
        self.step()

    def scroll(self, key: str, rows: int) -> None:
        """Turn the wheel over a control; positive is down."""
        self.send("on_mouse_scroll", *self.pixel(*self.rect(key).centre), 0, -rows)
        self.step()

    def reach(self, key: str) -> None:
        """Bring the focus to a control by d-pad alone, scrolling lists to look for it."""
        search = [Action.DOWN, Action.UP]
        for _press in range(MAX_REACH_PRESSES):
            if self.focus == key:
                return
            if route := audit.routes(self.screen).get(key):
                self.pad.press(route[0].value)
                continue
            if not search or self.has(key):
                break
            before = self.focus, self.keys()
            self.pad.press(search[0].value)
            if (self.focus, self.keys()) == before:
                search.pop(0)
        raise DriverError(f"the d-pad does not lead from {self.focus!r} to {key!r}: {self.keys()}")

    def choose(self, key: str) -> None:
        """Reach a control and press A."""
        self.reach(key)
        self.pad.press("a")

    def spell(self, text: str) -> None:
        """Type on the open on-screen keyboard, by pad alone."""
        for character in text:
            if character == " ":
                self.pad.press("y")
                continue
            page, y, x = next(
                (number, y, row.index(character.lower()))
                for number, page in enumerate(PAGES)
                for y, row in enumerate(page.rows)
                if character.lower() in row
            )
            if not set(PAGES[page].rows[y]) <= set(self.texts()):
                self.choose(f"key:page:{page}")
            if character.isupper():
                self.pad.press("lt")
            self.choose(f"key:{y}:{x}")

    def picture(self) -> Image.Image:
        """What the window shows at this moment."""
        self.window.paint()
        size = self.window.get_framebuffer_size()
        pixels = self.window.ctx.screen.read(viewport=(0, 0, *size), components=4)
        image = Image.frombytes("RGBA", size, pixels).convert("RGB")
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)

    def shot(self, name: str, *, settle: bool = True) -> Path:
        """Save `name.png` in the driver's folder, once motion has ended."""
        if settle:
            self.settle()
        path = self.folder / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        self.picture().save(path, compress_level=3)
        self.shots.append(path)
        return path
