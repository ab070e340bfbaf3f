"""The real window, with real input events, against real processes."""

import shutil
import subprocess
import time

import pytest
from PIL import ImageGrab

from engine.estates import commands as cmd
from game.screens.app import App
from game.screens.summary.screen import Summary
from game.stage.colour import rgba
from game.ui import MotionProfile, theme
from net.table import news
from net.table.lobby import RELAXED, Settings
from tests.support.estates_window import ScreenPlayer
from tests.support.terminal import PATIENCE, start  # noqa: F401 - a fixture
from tools.gallery.common.front import plan
from tools.gallery.xvfb import start_server

SCREEN = (1440, 900)
WINDOWED = (1280, 800)


def test_a_table_found_on_the_network_is_played_to_its_summary(driver, start):  # noqa: F811
    host = start(
        *("host", "estates", "--bot", "--json", "--pace", 0, "--port", 0, "--name", "Window test"),
        *("--bots", 1, "--start-at", 3, "--set", "round_limit=2"),
        *("--set", "turn_seconds=0", "--set", "game_seconds=0"),
    )
    code = host.event("lobby")["code"]
    driver.shell.motion = MotionProfile.INSTANT
    app = App(driver.shell)

    def listed():
        keys = [
            f"table:{table.advert.id.hex()}"
            for table in app.discovery.tables()
            if table.advert.code == code
        ]
        return next(filter(driver.has, keys), None)

    driver.choose(driver.wait(listed, PATIENCE))
    board = driver.wait(lambda: app.visit and app.visit.board, PATIENCE)
    refused = []
    board.on_refused = refused.append
    player = ScreenPlayer(driver, board)

    def over():
        player.take_a_turn()
        return isinstance(driver.screen, Summary)

    driver.wait(over, PATIENCE)

    finished = board.mirror.finished
    assert isinstance(finished, news.Finished)
    assert host.event("finished")["digest"] == finished.digest
    assert driver.sees(f"{board.names[finished.result.winners[0]]} wins")
    assert refused == []
    assert {cmd.Move, cmd.EndTurn} <= set(map(type, player.played))
    assert driver.faults() == []


class Desktop:
    """An X server of its own, worked from outside as a person would."""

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

    def wait(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}"
            time.sleep(0.1)


@pytest.fixture
def desktop(monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    server, display = start_server("Xvfb", "{}x{}x24".format(*SCREEN), "-noreset")
    monkeypatch.setenv("DISPLAY", display)
    yield Desktop(display)
    server.terminate()
    server.wait()


def test_parlour_starts_full_screen_plays_alone_and_quits_cleanly(desktop, start):  # noqa: F811
    game = start()

    def home_at(size):
        return lambda: desktop.size() == size and desktop.share(theme.PANEL) > 0.05

    desktop.wait(home_at(SCREEN), "the welcome")
    desktop.keys("Return", "Down", "Return")
    for size in (WINDOWED, SCREEN):
        desktop.keys("F11")
        desktop.wait(home_at(size), f"F11 to lead to {size}")

    desktop.keys("Down", "Down", "Left", "Return")  # Quick game.
    desktop.wait(lambda: desktop.share(theme.PAPER) > 0.05, "the tiles of the board")

    desktop.keys("p", *["Down"] * 8, "Return", "Right", "Return")
    assert game.end() == 0
    assert game.process.stderr.read() == ""


def test_a_minimised_host_keeps_serving(driver, start):  # noqa: F811
    """The harshest case: the hidden window gets no tick at all until the guests have finished."""
    app = App(driver.shell)
    settings = Settings(seats=2, start_at=2, changes={"round_limit": 1}, timing=RELAXED, pace=0)
    app.tables.open(plan(settings, bots=1), lan=True, watch=True)
    invite = driver.wait(lambda: app.visit.mirror.entered).invite
    driver.send("on_hide")
    try:
        guest = start("join", invite, "--bot", "--json", "--pace", 0)
        digest = guest.event("finished")["digest"]
    finally:
        driver.send("on_show")
    driver.shell.motion = MotionProfile.INSTANT
    assert driver.wait(lambda: app.visit.mirror.finished, PATIENCE).digest == digest
