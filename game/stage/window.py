"""The Arcade window: full screen, the fixed tick, and drawing only when something changed."""

from collections.abc import Sequence
from functools import partial

import arcade
import pyglet

from game.stage import collector
from game.stage.budget import Budget
from game.stage.colour import Colour, rgba
from game.stage.frame_rate import FrameRate
from game.stage.geometry import Viewport
from game.stage.scene import Scene
from game.stage.sprites import Sprites, Textures

TICK = 1 / 60
DOZE_TICK = 4 * TICK  # How often a still window wakes without input. It still runs every tick.
DOZE_AFTER_FRAMES = 120
MAX_FRAME_SECONDS = 0.25  # After a longer stall the lost time is dropped, not replayed.
WINDOWED_SIZE = (1280, 800)
SMALLEST_SIZE = (640, 360)
USUAL_MONITOR_HEIGHT = 1080
DESKTOP_MARGIN = (16, 80)  # For the window's frame and the desktop's panels.


def windowed_size(width: int, height: int) -> tuple[int, int]:
    """The size of a new window on a monitor of this size."""
    zoom = max(1.0, height / USUAL_MONITOR_HEIGHT)
    return (
        round(min(WINDOWED_SIZE[0] * zoom, width - DESKTOP_MARGIN[0] * zoom)),
        round(min(WINDOWED_SIZE[1] * zoom, height - DESKTOP_MARGIN[1] * zoom)),
    )


class StageWindow(arcade.Window):
    """A subclass supplies `tick` and `scenes`."""

    def __init__(
        self, title: str, size: tuple[int, int] | None, monitor: int, backdrop: Colour, vsync: bool
    ) -> None:
        screens = pyglet.display.get_display().get_screens()
        monitor = monitor if 0 <= monitor < len(screens) else 0
        size = size or windowed_size(screens[monitor].width, screens[monitor].height)
        self._bound_for: int | None = None
        self._exposed = True
        self._file_drops = True  # Arcade does not pass on pyglet's `file_drops` argument.
        super().__init__(
            *size, title, resizable=True, antialiasing=False, vsync=vsync, enable_polling=False
        )
        self.set_minimum_size(min(SMALLEST_SIZE[0], size[0]), min(SMALLEST_SIZE[1], size[1]))
        if len(screens) > 1:
            self.move_to(monitor)
        self.background_color = rgba(backdrop)
        self.textures = Textures(self.ctx)
        self.budget = Budget()
        self.frames_drawn = 0
        self.frame_rate = FrameRate()
        self._frames_timed = 0
        self._sprites: dict[Scene, Sprites] = {}
        self._backlog = 0.0
        self._still_frames = 0

    def tick(self, dt: float) -> None:
        raise NotImplementedError

    def scenes(self) -> tuple[Viewport, Sequence[Scene], float]:
        """What to draw, from back to front, and the time of the last tick."""
        raise NotImplementedError

    @property
    def monitor(self) -> int:
        """The number of the monitor that holds the middle of the window."""
        if self._bound_for is not None and self._bound_for < len(self.monitors()):
            return self._bound_for
        left, top = self.get_location()
        x, y = left + self.width // 2, top + self.height // 2
        for number, screen in enumerate(self.display.get_screens()):
            if 0 <= x - screen.x < screen.width and 0 <= y - screen.y < screen.height:
                return number
        return 0

    def monitors(self) -> list[tuple[int, int]]:
        """The size of each monitor."""
        return [(screen.width, screen.height) for screen in self.display.get_screens()]

    def move_to(self, monitor: int) -> None:
        """Go to the middle of a monitor, or fill it. One that is gone is ignored."""
        screens = self.display.get_screens()
        if not 0 <= monitor < len(screens):
            return
        screen = screens[monitor]
        if self.fullscreen:
            self.set_fullscreen(True, screen)
            self._remade()
        else:
            spare = max(0, screen.width - self.width), max(0, screen.height - self.height)
            self.set_location(screen.x + spare[0] // 2, screen.y + spare[1] // 2)
        # The desktop moves a window in its own time, and `on_move` tells when it has.
        self._bound_for = monitor

    def on_move(self, x: int, y: int) -> None:
        self._bound_for = None

    def toggle_fullscreen(self) -> None:
        monitor, screens = self.monitor, self.display.get_screens()
        if self.fullscreen:
            self.set_fullscreen(False)
            self._bound_for = None
            if self.monitor != monitor:
                self.move_to(monitor)
        else:
            self.set_fullscreen(True, screens[monitor])
        self._remade()

    def _remade(self) -> None:
        self._exposed = True
        pyglet.clock.schedule_once(self._forget_held_keys, 0)

    def _forget_held_keys(self, _dt: float) -> None:
        """On X11 a toggle makes a new window, and the key's release is lost with the old one.

        Pyglet would then take its next press for auto-repeat, and drop it.
        """
        getattr(self, "pressed_keys", set()).clear()

    def on_update(self, delta_time: float) -> None:
        if self._frames_timed != self.frames_drawn:
            self._frames_timed = self.frames_drawn
            self.frame_rate.count(delta_time)
        collector.hold()
        # Starting up is not time to catch up on: what waits for the first frames must still wait.
        self._backlog += min(delta_time, MAX_FRAME_SECONDS if self.frames_drawn else TICK)
        while self._backlog >= TICK and not self.closed:
            self._backlog -= TICK
            self.budget.charge(partial(self.tick, TICK))

    @property
    def since_tick(self) -> float:
        """How far the frame that is being drawn lies past the last tick, in seconds."""
        return self._backlog

    def on_expose(self) -> None:
        self._exposed = True

    def on_resize(self, width: int, height: int) -> None:
        self._exposed = True

    def draw(self, dt: float) -> None:
        """Called by Arcade for every frame; an unchanged picture is left on the screen."""
        late = any(sprites.late for sprites in self._sprites.values())
        self.budget.open(late)
        _viewport, scenes, _now = self.scenes()
        stale = late or any(scene.changed or scene.frame.customs for scene in scenes)
        if stale or self._exposed or list(self._sprites) != list(scenes):
            self.paint(whole=False)
            collector.after_frame(has_time=self.budget.has_time)
            self.flip()
            self.wake()
        else:
            collector.release()
            self._still_frames += 1
            if self._still_frames == DOZE_AFTER_FRAMES:
                self.set_update_rate(DOZE_TICK)

    def wake(self) -> None:
        """Go back to the full rate, if the window was dozing."""
        if self._still_frames >= DOZE_AFTER_FRAMES:
            self.set_update_rate(TICK)
        self._still_frames = 0

    def close(self) -> None:
        collector.release()
        super().close()

    def paint(self, *, whole: bool = True) -> None:
        """Draw into the back buffer. A screen's first picture is always whole."""
        viewport, scenes, now = self.scenes()
        self.switch_to()
        if self._exposed:
            self.ctx.screen.use(force=True)
            self.default_camera.use()
        self.clear()
        budget = None if whole or (scenes and scenes[0] not in self._sprites) else self.budget
        kept = {scene: self._sprites.get(scene) or Sprites(self.textures) for scene in scenes}
        for gone in self._sprites.keys() - kept.keys():
            self._sprites[gone].release()
        self._sprites = kept
        for scene, sprites in kept.items():
            sprites.draw(scene, viewport, now + self._backlog, budget)
            for custom in (*scene.frame.stills, *scene.frame.customs):
                custom(viewport.scale)
        self._exposed = False
        self.frames_drawn += 1
