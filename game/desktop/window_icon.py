"""The icon on the window's title bar and in the task bar."""

import pyglet

from game.desktop import icon

SIDE = 64


def wear_icon(window: "pyglet.window.BaseWindow") -> None:
    image = pyglet.image.ImageData(
        SIDE, SIDE, "RGBA", icon.picture(SIDE).tobytes(), pitch=-4 * SIDE
    )
    window.set_icon(image)
    # On X11, a change to or from full screen makes a new window.
    window.push_handlers(on_show=lambda: window.set_icon(image))
