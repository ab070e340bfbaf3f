"""A board that a mod has dressed: its pictures, colours, money and names."""

from pathlib import Path
from tempfile import TemporaryDirectory

from engine.estates import events as ev
from game.screens.history import HistoryScreen
from game.stage.pictures import pictures
from game.store.games.history import History
from game.store.mods.library import load_content
from net.table import news
from tools.gallery.common.replay import played
from tools.gallery.driver import Driver
from tools.gallery.estates.board import StagedTable


def themed_table(driver: Driver, *mods: str) -> StagedTable:
    table = StagedTable(driver, content=load_content("estates", mods), seed=9)
    pictures().wait()
    driver.step(2)
    return table


def leg(driver: Driver) -> None:
    table = themed_table(driver, "far-orbit")
    table.play_until(lambda state: state.auction and state.turn > 3 and not state.auction.bids)
    driver.shot("themed-auction")
    table.play_until(
        lambda state: state.turn >= 24 and state.current == 0 and state.phase == "before_move"
    )
    driver.shot("themed")
    driver.pad.press("leftshoulder")
    driver.reach("tile:16")
    driver.shot("themed-deed")
    driver.pad.press("b")
    table.news.append(news.Update(table.match.seq + 1, 0, (ev.CardDrawn(0, "chance", 5),)))
    driver.advance(0.7)
    driver.shot("themed-card", settle=False)

    driver.reset()
    with TemporaryDirectory() as folder:
        history = History(Path(folder))
        history.add(played(4, 1, "far-orbit").whole)
        driver.show(HistoryScreen(history))
        driver.settle()
        driver.pad.press("a")
        driver.shot("themed-summary")
        driver.pad.press("a")
        driver.step(2)
        pictures().wait()
        driver.shot("themed-replay")
