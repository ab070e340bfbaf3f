"""A shared screen goes from player to player behind a curtain."""

from engine.cardtable.flow.turns import PassTurn
from engine.undo import Undo
from game.screens.cardtable.moments.mulligan import OpeningHand
from game.screens.couch import Curtain
from tests.support.cards_moments import lift
from tools.gallery.cards.moments import read
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import SHIFT


def test_each_opening_hand_on_a_couch_waits_behind_the_curtain(driver):
    staged = StagedCards(driver, 2, seats=(0, 1), kept=False)
    for seat in (0, 1):
        assert staged.screen.covered == {0, 1}
        lift(staged)
        assert isinstance(driver.screen, OpeningHand)
        assert staged.screen.covered == {1 - seat}
        driver.click("keep")
        staged.catch_up()
    lift(staged)
    assert (staged.screen.seat, staged.screen.covered) == (0, {1})


def test_responders_come_round_and_then_the_turn_returns(driver):
    staged = StagedCards(driver, 3, seats=range(3))
    for seat in (1, 2, 0):
        driver.key("R", modifiers=SHIFT)
        assert staged.screen.covered == {0, 1, 2}
        lift(staged)
        assert (staged.screen.seat, staged.screen.covered) == (seat, {0, 1, 2} - {seat})
    assert not driver.has("offer:return")


def test_looking_at_a_board_leaves_its_hand_covered_until_its_player_responds(driver):
    staged = StagedCards(driver, 3, seats=range(3))
    staged.screen.show_board(2)
    assert staged.screen.covered == {1, 2}
    driver.click("offer:respond")
    lift(staged)
    assert staged.screen.covered == {0, 1}
    driver.click("offer:return")
    lift(staged)
    assert (staged.screen.viewed, staged.screen.covered) == (0, {1, 2})


def test_a_passed_turn_hands_over_and_an_undo_hands_back(driver):
    staged = StagedCards(driver, 2, seats=(0, 1))
    staged.play(0, PassTurn())
    lift(staged)
    assert (staged.screen.seat, staged.screen.covered) == (1, {0})
    staged.play(1, Undo())
    lift(staged)
    assert (staged.screen.seat, staged.screen.covered) == (0, {1})


def test_teammates_need_no_curtain(driver):
    staged = StagedCards(driver, 4, seats=range(4), teams=(0, 0, 1, 1), variant="teams")
    staged.play(0, PassTurn())
    staged.catch_up()
    assert driver.screen is staged.screen
    assert (staged.screen.seat, staged.screen.covered) == (1, {2, 3})


def test_a_borrowed_pad_opens_the_borrowers_menu(driver):
    staged = StagedCards(driver, 2, seats=(0, 1))
    staged.screen.couch.claim(*driver.shell.pads.connected, "Bruno")
    driver.pad.press("y")
    read(staged)
    assert type(driver.screen).__name__ == "Menu" and staged.screen.seat == 0


def test_another_players_pad_can_only_ask_to_respond(driver):
    staged = StagedCards(driver, 2, seats=(0, 1))
    other = driver.new_pad()
    other.plug()
    for device, name in zip(driver.shell.pads.connected, ("Ada", "Bruno"), strict=True):
        staged.screen.couch.claim(device, name)
    other.press("rt")
    other.press("x")
    assert staged.commands == []
    other.press("y")
    read(staged)
    driver.pad.press("a")
    assert isinstance(driver.screen, Curtain)
    other.press("a")
    assert staged.screen.seat == 1
