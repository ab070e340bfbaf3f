"""Whether a window can be opened here. Importing this module does not load Arcade."""

import os
import sys

from game.i18n import _


class DisplayError(RuntimeError):
    """There is no display, or it cannot draw the game. The message says which."""


def prepare_graphics() -> None:
    """Import Arcade with the options that the game needs."""
    import arcade  # noqa: F401 - it overwrites the option below on import
    import pyglet

    pyglet.options.dpi_scaling = "real"


def display_problem() -> str | None:
    """Why the window cannot open, as a sentence for the player, or None when it can."""
    if sys.platform.startswith("linux") and not os.environ.get("DISPLAY"):
        return _("There is no display to open a window on (DISPLAY is not set).")
    import pyglet

    pyglet.options.shadow_window = False
    try:
        screen = pyglet.display.get_display().get_default_screen()
    except Exception as error:  # Each platform's driver fails in a way of its own.
        name = os.environ.get("DISPLAY")
        return _(
            "The display cannot be opened: {cause}", cause=f"DISPLAY={name}" if name else error
        )
    try:
        prepare_graphics()
        config = pyglet.gl.Config(major_version=3, minor_version=3, double_buffer=True)  # type: ignore[abstract]
        pyglet.window.Window(16, 16, visible=False, screen=screen, config=config).close()
    except Exception as error:
        return no_opengl(error)
    return None


def no_opengl(error: Exception) -> str:
    cause = str(error) or type(error).__name__
    return _("This display cannot draw with OpenGL 3.3: {cause}", cause=cause)
