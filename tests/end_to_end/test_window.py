"""The real window, with real input events, against real processes."""

from engine.estates import commands as cmd
from game.screens.app import App
from game.screens.summary.screen import Summary
from game.ui import MotionProfile, theme
from net.table import news
from net.table.lobby import RELAXED, Settings
from tests.support.desktop import SCREEN
from tests.support.estates_window import ScreenPlayer
from tests.support.terminal import PATIENCE, SEEDED
from tests.support.waiting import eventually
from tools.gallery.common.front import plan

WINDOWED = (1280, 800)


def test_a_table_found_on_the_network_is_played_to_its_summary(driver, nearby, start):
    host = start(
        *("host", "estates", "--bot", "--json", "--pace", 0, "--port", 0, "--name", "Window test"),
        *("--bots", 1, "--start-at", 3, "--set", "round_limit=2"),
        *("--set", "turn_seconds=0", "--set", "game_seconds=0"),
        program=SEEDED,
    )
    nearby.add(host.event("lobby")["code"])
    driver.shell.motion = MotionProfile.INSTANT
    app = App(driver.shell)

    def listed():
        keys = [f"table:{table.advert.id.hex()}" for table in app.discovery.tables()]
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
    assert (refused, finished.audit.outcome) == ([], "passed")
    assert {cmd.Move, cmd.EndTurn} <= set(map(type, player.played))
    assert driver.faults() == []


def test_parlour_starts_full_screen_plays_alone_and_quits_cleanly(desktop, start):
    game = start(program=SEEDED)

    def home_at(size):
        return lambda: desktop.size() == size and desktop.share(theme.PANEL) > 0.05

    eventually(home_at(SCREEN), "the welcome")
    desktop.keys("Return", "Down", "Return")
    for size in (WINDOWED, SCREEN):
        desktop.keys("F11")
        eventually(home_at(size), f"F11 to lead to {size}")

    desktop.keys("Down", "Down", "Left", "Return")  # Quick game.
    eventually(lambda: desktop.share(theme.PAPER) > 0.05, "the tiles of the board")

    desktop.keys("p", *["Down"] * 8, "Return", "Right", "Return")
    assert game.end() == 0
    assert game.process.stderr.read() == ""


def test_a_minimised_host_keeps_serving(driver, start):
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
