"""The icon on the window's title bar and in the task bar."""

from pyglet.image import ImageData
from pyglet.window import BaseWindow

from game.desktop import icon

SIDE = 64


def wear_icon(window: BaseWindow) -> None:
    image = ImageData(SIDE, SIDE, "RGBA", icon.picture(SIDE).tobytes(), pitch=-4 * SIDE)
    window.set_icon(image)
    # On X11, a change to or from full screen makes a new window.
    window.push_handlers(on_show=lambda: window.set_icon(image))
