"""The board of Estates caught in motion, at a table of two and a table of six."""

from collections.abc import Callable
from unittest.mock import patch

from engine.estates import commands as cmd
from engine.estates import events as ev
from tools.gallery.driver import Driver
from tools.gallery.estates.board import StagedTable


def play_to(table: StagedTable, wanted: Callable[[ev.Event], object]) -> None:
    """Bots play until the board has just begun to show such an event."""
    table.catch_up()
    table.bot_plays()
    table.bots_play(lambda _state: any(map(wanted, table.match.shown[frozenset([0])])))
    last = table.news.pop()
    table.catch_up()
    table.news.append(last)
    with patch.object(table.screen, "on_event", wraps=table.screen.on_event) as shown:
        table.driver.wait(lambda: any(wanted(*call.args) for call in shown.call_args_list))


def leg(driver: Driver) -> None:
    def shot(name: str, after: float) -> None:
        driver.advance(after)
        driver.shot(f"motion-{name}", settle=False)
        assert driver.faults() == [], driver.faults()

    table = StagedTable(driver, 2, seed=5)
    play_to(table, lambda event: isinstance(event, ev.Paid) and event.reason == "rent")
    shot("rent", 0.25)
    play_to(table, lambda event: isinstance(event, ev.Acquired))
    shot("sweep", 0.25)
    play_to(table, lambda event: isinstance(event, ev.CardDrawn))
    shot("card", 0.12)
    play_to(table, lambda event: isinstance(event, ev.LevelChanged) and event.level > 1)
    shot("build", 0.12)
    play_to(table, lambda event: isinstance(event, ev.Won))
    shot("win", 0.9)

    table = StagedTable(driver, 6, seed=2)
    play_to(table, lambda event: isinstance(event, ev.AuctionClosed))
    shot("bids", 0.72)
    play_to(table, lambda event: isinstance(event, ev.Jailed))
    shot("jail", 0.72)
    table.catch_up()
    table.play(3, cmd.Resign())
    for words in ("Bruno is away.", "Chiyo: well played, everyone", "Dmitri has left the table."):
        driver.shell.toast(words)
    shot("knock-out", 0.8)
