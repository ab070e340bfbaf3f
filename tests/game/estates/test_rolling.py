"""Dice on the board of Estates, in the real window."""

import pytest

from engine.estates import commands as cmd
from engine.estates.state import Estate
from game.screens.app import App
from game.screens.table.pacing import MAX_UPDATE_SECONDS
from game.store.mods.library import load_content
from game.ui import MotionProfile
from game.words.estates.terms import RULES
from net.table import requests
from tests.support.estates import load_dice
from tools.gallery.common.front import board_of, lobby_of
from tools.gallery.estates.board import StagedTable
from tools.gallery.estates.dice import jailed, own_roll


def dice_table(driver, players=3, **options):
    content = load_content("estates", ["dice"], {"starting_tiles": 0})
    return StagedTable(driver, players, content, **options)


def test_the_variant_is_chosen_in_the_lobby_and_played_by_pad(driver):
    driver.shell.motion = MotionProfile.INSTANT
    app = App(driver.shell)
    app.profile.change(name="Ada")
    driver.choose("game:estates")
    driver.choose("bots")
    driver.wait(lambda: app.visit and app.visit.mirror.lobby)
    driver.pad.press("rightshoulder", "rightshoulder", "rightshoulder")
    driver.choose("mod:dice")
    driver.wait(lambda: lobby_of(app).settings.mods == ("base", "dice"))
    app.visit.send(requests.Configure(first=0))
    driver.choose("start")
    board = board_of(driver, app)
    driver.wait(lambda: driver.sees("Roll the dice"))
    driver.pad.press("a")
    driver.wait(lambda: any("Ada rolled" in entry.text for entry in board.log.entries))


def test_the_lobby_lists_only_the_rules_that_count_at_this_table(driver):
    def listed():
        driver.reach("rule:movement_dice")
        keys = set()
        for _row in RULES:
            keys.update(driver.keys())
            driver.pad.press("down")
        return keys & {"rule:velocity_max", "rule:jail_fine"}

    App(driver.shell).tables.play_bots("estates")
    driver.wait(lambda: driver.has("tab:1"))
    driver.choose("tab:1")
    assert listed() == {"rule:velocity_max"}
    driver.reach("rule:movement_dice")
    driver.pad.press("right")
    assert listed() == {"rule:jail_fine"}


@pytest.mark.parametrize("skipped", [False, True])
def test_the_roll_for_who_starts_ends_in_time_and_names_the_winner(driver, skipped):
    table = StagedTable(driver, 6, seed=4, first=None)
    driver.advance(0.3)
    assert driver.sees("The highest roll starts")
    assert driver.faults() == []
    if skipped:
        driver.pad.press("a")
    else:
        driver.advance(MAX_UPDATE_SECONDS - 0.3)
    assert not table.screen.busy
    winner = table.screen.names[table.state.current]
    assert any(f"{winner} won the roll" in entry.text for entry in table.screen.log.entries)
    assert table.commands == []


def test_a_double_offers_the_takeover_and_another_roll(driver):
    table = dice_table(driver)
    for view in (table.state, table.screen.view):
        view.estates[2] = Estate(1)
    load_dice(table.match, 1, 1)
    driver.pad.press("a")
    table.catch_up()
    assert driver.sees("Roll again")
    assert driver.sees("Take over")
    assert driver.faults() == []
    driver.pad.press("a")
    assert table.commands == [cmd.Roll(), cmd.Roll()]


@pytest.mark.parametrize(("key", "command"), [("fine", cmd.PayFine()), ("roll", cmd.Roll())])
def test_jail_is_left_by_a_fine_or_a_roll(driver, key, command):
    table = dice_table(driver)
    for _double in range(3):
        for view in (table.state, table.screen.view):
            view.players[0].position = 6
        load_dice(table.match, 1, 1)
        table.play(0, cmd.Roll())
        table.catch_up()
    table.play_until(jailed)
    assert own_roll(table.state)
    assert driver.sees("3 tries left")
    assert not driver.sees("bribe")
    assert driver.faults() == []
    driver.advance(0.5)
    driver.choose(f"jail:{key}")
    assert table.commands == [command]
    driver.advance(0.5)
    assert not driver.sees("You are in jail")
