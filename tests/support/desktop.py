"""An X server for a game that runs as a process of its own."""

import shutil
import subprocess

import pytest
from PIL import ImageGrab

from game.stage.colour import rgba
from tools.gallery.xvfb import start_server
from tools.running import PATIENCE

SCREEN = (1440, 900)


class Desktop:
    """It is worked from outside, as a person would."""

    def __init__(self, display):
        self.display = display

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, text=True, timeout=PATIENCE, check=False
        ).stdout

    def window(self):
        return next(
            iter(self.xdotool("search", "--onlyvisible", "--name", "^Parlour$").split()), None
        )

    def size(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.window()).split()
        fields = dict(line.split("=") for line in lines)
        return int(fields.get("WIDTH", 0)), int(fields.get("HEIGHT", 0))

    def keys(self, *keys):
        self.xdotool("windowfocus", self.window())  # There is no window manager to do it.
        self.xdotool("key", "--delay", 60, *keys)

    def share(self, colour):
        """How much of the screen has this colour."""
        picture = ImageGrab.grab(xdisplay=self.display).convert("RGB")
        counts = {shade: count for count, shade in picture.getcolors(1 << 20)}
        return counts.get(tuple(rgba(colour)[:3]), 0) / (picture.width * picture.height)


@pytest.fixture
def desktop(monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    server, display = start_server("Xvfb", "{}x{}x24".format(*SCREEN), "-noreset")
    monkeypatch.setenv("DISPLAY", display)
    yield Desktop(display)
    server.terminate()
    server.wait()
