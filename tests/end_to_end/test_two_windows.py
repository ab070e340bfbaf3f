"""Two real windows, each with a profile of its own, at one table over the network."""

import math

import pytest

from engine.cardtable.actions.marks import arrows
from engine.cardtable.model.pieces import NO_PIECE
from game.screens.app import App
from game.screens.cardtable.handling.presence import Presence
from game.store.mods.library import load_content
from game.store.profile import Profile
from game.table.keeper import Parting
from game.ui import MotionProfile
from net.table.lobby import Settings
from net.table.plans import Plan
from tools.gallery.cards.setup import GAME, MODS, NO_MULLIGANS
from tools.gallery.common.front import SEED
from tools.gallery.driver import ALT


class Player:
    def __init__(self, driver, name, folder):
        self.driver, self.app = driver, App(driver.shell, Profile(folder / name))
        self.app.profile.change(name=name, welcomed=True, hints=False)
        driver.shell.motion = MotionProfile.INSTANT

    @property
    def board(self):
        return self.app.visit and self.app.visit.board

    @property
    def is_playing(self):
        board = self.board
        return board and board.view.phase == "play" and board.is_in_front and not board.busy

    def at(self, key):
        return self.board.places.spot(key).rect.centre

    def sees_of(self, seat):
        return self.board.part(Presence).seen.get(seat)


@pytest.fixture
def players(driver, second_driver, tmp_path):
    both = Player(driver, "Ada", tmp_path), Player(second_driver, "Bea", tmp_path)
    yield both
    for player in both:
        player.app.go_home(Parting.FOR_GOOD)


def test_each_window_sees_the_others_hand_at_work_but_not_its_cards(players):
    ada, bea = players

    def wait(condition):
        return ada.driver.wait(lambda: bea.driver.step() or condition())

    changes = {"mulligan": NO_MULLIGANS}
    settings = Settings(seats=2, start_at=2, first=0, mods=MODS, changes=changes)
    plan = Plan(game=GAME, content=load_content(GAME), settings=settings, seed=SEED)
    ada.app.tables.open(plan, lan=True)
    bea.app.tables.join(wait(lambda: (entered := ada.app.visit.mirror.entered) and entered.invite))
    wait(lambda: ada.is_playing and bea.is_playing)

    # Ada drags a card out by mouse. Until it lands, Bea sees a back.
    card = ada.board.view.ids("hand", 0)[0]
    name, there = ada.board.view.pieces[card].card.name, ada.board.places.from_field(0, 7e3, 4e3)
    ada.driver.drag(ada.at(card), there, drop=False)
    seen_there = bea.board.places.from_field(0, 7e3, 4e3)
    wait(lambda: (seen := bea.sees_of(0)) and seen.things and math.dist(seen.point, seen_there) < 9)
    assert bea.sees_of(0).things == (NO_PIECE,) and bea.board.view.pieces[card].card is None
    ada.driver.drop(there)
    wait(lambda: bea.board.view.ids("battlefield", 0) and not ada.board.held)
    assert bea.board.view.pieces[card].card.name == name
    wait(lambda: not ((seen := bea.sees_of(0)) and seen.things))

    # Bea plays one by pad, and points it at Ada's by mouse.
    hers = next(it.id for it in bea.board.view.at("hand", 1) if it.card.is_land)
    bea.driver.reach(f"card:{hers}")
    bea.driver.pad.press("a", "a")
    wait(lambda: hers in ada.board.view.ids("battlefield", 1) and not bea.board.held)
    bea.driver.right_drag(bea.at(hers), bea.at(card))
    (arrow,) = wait(lambda: arrows(ada.board.view))
    assert (arrow.author, arrow.source, arrow.piece) == (1, hers, card)

    # A ping may be lost, like any gesture.
    def pinged():
        bea.driver.click_at(*bea.at(card), ALT)
        return (1, "ping") in ada.board.mirror.gestures

    wait(pinged)
    wait(lambda: arrows(bea.board.view))
    assert ada.driver.faults() == bea.driver.faults() == []
