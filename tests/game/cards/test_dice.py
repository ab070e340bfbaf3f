"""Dice and coins at the Card Table, in the real window."""

import pytest
from msgspec import ValidationError, convert

from engine.cardtable.actions.dice import CoinsFlipped, FlipCoins, RollDice, Style
from game.screens.cardtable.moments import dice
from game.stage.dice.kinds import CROSS, CROWN
from game.stage.dice.look import DiceLook
from game.ui import MotionProfile
from tools.gallery.cards.moments import run
from tools.gallery.cards.table import StagedCards


def test_dice_show_their_result_until_a_click_or_their_time(driver):
    staged = StagedCards(driver, 2)
    driver.shell.motion = MotionProfile.REDUCED
    tray = staged.screen.part(dice.Dice).tray
    run(staged, "dice")
    driver.click("count:more")
    driver.choose("d100")
    driver.advance(2)
    results = staged.match.shown[frozenset({0})][0].results
    assert driver.sees(f"Ada: {results[0]} + {results[1]} = {sum(results)}")
    driver.advance(0.4)
    assert not tray.busy
    run(staged, "dice")
    driver.click("thumbs:more")
    driver.click("streak")
    driver.step(3)
    assert staged.commands == [RollDice(100, 2), FlipCoins(None, 1)]
    assert tray.busy
    driver.click_at(*staged.screen.places.boards[0].field.centre)
    assert not tray.busy


def test_dice_look_the_same_on_every_screen_but_for_a_private_picture(driver):
    look = DiceLook(body="#7446C2", ink="#F2C14E", finish="pearl", picture="stars", metal="silver")
    driver.shell.dice_look = look
    assert dice.look_of(dice.style_of(driver.shell)) == look
    driver.shell.dice_look = DiceLook(picture="/home/ada/cat.png")
    assert dice.style_of(driver.shell) is None
    assert dice.look_of(Style(pattern="passwd")).picture == ""
    with pytest.raises(ValidationError):
        convert({"body": "red"}, Style)


def test_a_long_streak_shows_its_last_flips():
    coins = dice.coins_of(CoinsFlipped(0, 2, (1,) * 30 + (2, 0), until_lost=True))
    assert len(coins) == 20
    assert coins[-4:] == [CROWN, CROWN, CROSS, CROSS]
