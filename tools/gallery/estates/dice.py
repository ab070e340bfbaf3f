"""Estates with dice: the roll for who starts, a move, a double and jail."""

from engine.estates.state import State
from game.store.mods.library import load_content
from tools.gallery.driver import Driver
from tools.gallery.estates.board import StagedTable


def own_roll(state: State) -> bool:
    return state.current == 0 and state.phase == "before_move" and not state.offers


def jailed(state: State) -> bool:
    return own_roll(state) and state.players[0].jailed


def leg(driver: Driver) -> None:
    content = load_content("estates", ["dice"])
    StagedTable(driver, 6, content, seed=1, first=None)
    driver.advance(1.4)
    driver.shot("estates-dice-opening", settle=False)

    table = StagedTable(driver, 4, content, seed=9)
    table.play_until(lambda state: state.turn > 20 and own_roll(state) and not jailed(state))
    driver.shot("estates-dice-roll")
    driver.pad.press("a")
    driver.advance(1.4)
    driver.shot("estates-dice-thrown", settle=False)

    StagedTable(driver, 4, content).play_until(jailed)
    driver.shot("estates-dice-jail")
