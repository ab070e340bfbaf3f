"""Runs `parlour --windowed` or an empty Arcade window, and notes its first frame or its idling.

Arguments: `home` or `empty`, and for idling the seconds to settle and the seconds to measure.
"""

import gc
import json
import sys
import time

import arcade
import pyglet

from tools.bench.figures import Figures

SIZE = (1280, 800)


def watch(settle: float = 0, seconds: float = 0) -> Figures:
    """The figures are filled in as the window runs. It is closed when they are complete."""
    figures: Figures = {}
    flip, frames = arcade.Window.flip, [0]

    def counted_flip(window: arcade.Window) -> None:
        flip(window)
        frames[0] += 1
        if frames[0] == 1:
            if not seconds:
                figures["shown_at"] = time.time()
            pyglet.clock.schedule_once(begin if seconds else leave, settle)

    def clocks() -> tuple[float, float, float, int]:
        return time.monotonic(), time.process_time(), time.thread_time(), frames[0]

    def begin(_dt: float) -> None:
        pyglet.clock.schedule_once(end, seconds, clocks())

    def end(dt: float, began: tuple[float, ...]) -> None:
        wall, process, thread, drawn = (b - a for a, b in zip(began, clocks(), strict=True))
        figures["idle_percent"] = round(100 * process / wall, 2)
        figures["idle_main_percent"] = round(100 * thread / wall, 2)
        figures["idle_frames"] = drawn
        figures["idle_music"] = "on" if _is_sounding() else "no sound device"
        leave(dt)

    def leave(_dt: float) -> None:
        arcade.get_window().close()
        pyglet.app.exit()

    arcade.Window.flip = counted_flip  # type: ignore[method-assign,assignment]
    return figures


def _is_sounding() -> bool:

    stream = getattr(sys.modules.get("sounddevice"), "OutputStream", None)
    return any(type(each) is stream and each.active for each in gc.get_objects())


def run(window: str) -> None:
    if window == "empty":
        arcade.Window(*SIZE, antialiasing=False).run()
    else:
        from game.cli import main

        main(["--windowed", "--size", "{}x{}".format(*SIZE)])


if __name__ == "__main__":
    found = watch(*map(float, sys.argv[2:]))
    run(sys.argv[1])
    print(json.dumps(found))
