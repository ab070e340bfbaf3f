"""Two pads on one couch host a LAN table, play the dice variant out and watch it again."""

from engine.estates import events as ev
from engine.estates import legal
from game.screens.app import App
from game.screens.summary.screen import Summary
from game.ui import MotionProfile
from net.table import requests
from net.table.lobby import RELAXED, Settings
from tests.support.estates_window import Hands
from tests.support.front import heard_by, watching
from tools.gallery.common.couch import plugged
from tools.gallery.common.front import board_of, lobby_of, neighbour, plan

PATIENCE = 180
SHORT_GAME = {"round_limit": 1, "turns_per_round": 3}


def play_out(driver, board, pads, guest, guests):
    """The couch only ever presses A, each on their own pad. The guest plays safe."""

    def is_over():
        mirror = guests()
        if mirror.view and mirror.seats[0] in legal.waiting(mirror.view):
            seat = mirror.seats[0]
            guest.send(mirror.play(seat, legal.fallback(mirror.view, seat)))
        Hands(driver, "pad").pause()
        for seat, pad in zip(board.seats, pads, strict=True):
            if seat in legal.waiting(board.view) and not (board.busy or board.feed.behind):
                pad.press("a")
        return isinstance(driver.screen, Summary)

    driver.wait(is_over, PATIENCE)


def test_a_couch_hosts_a_dice_game_to_its_end_and_replays_it(driver):
    app = App(driver.shell)
    app.profile.change(name="Ada")
    driver.shell.motion = MotionProfile.INSTANT
    settings = Settings(seats=3, mods=("base", "dice"), changes=SHORT_GAME, timing=RELAXED)
    app.tables.open(plan(settings), lan=True)
    driver.wait(lambda: driver.has("start"))
    pads = driver.pad, plugged(driver)
    pads[0].press("down")
    pads[1].press("a", "a")
    driver.wait(lambda: len(lobby_of(app).players) == 2)

    with neighbour("Chiyo", app.visit.mirror.entered.invite) as guest:
        guests = watching(guest)
        driver.wait(lambda: guests().seats)
        guest.send(requests.Ready())
        driver.wait(lambda: len(lobby_of(app).players) == 3 and driver.sees("Everyone is ready"))
        driver.choose("start")
        board = board_of(driver, app)
        events = heard_by(board)
        play_out(driver, board, pads, guest, guests)
        rolls = [event for event in events if isinstance(event, ev.Rolled)]
        assert {roll.seat for roll in rolls} == {0, 1, 2}
        assert {bid.seat for bid in events if isinstance(bid, ev.BidPlaced)} == {0, 1, 2}
        assert driver.wait(lambda: guests().view.outcome) == board.view.outcome

        driver.shell.motion = MotionProfile.FULL
        driver.wait(lambda: driver.enabled("replay"))
        driver.choose("replay")
        driver.wait(lambda: getattr(driver.screen, "transport", None))
        again = heard_by(driver.screen)
        driver.wait(lambda: rolls[0] in again)
        driver.wait(lambda: driver.sees(f"Move {sum(rolls[0].dice)}"))
        assert driver.faults() == []
