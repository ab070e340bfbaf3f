"""Each dialog about cards, at a table of four."""

from msgspec.structs import replace

from engine.cardtable.actions.attachments import Attach
from engine.cardtable.actions.counters import AddCounters, SetKeyword
from engine.cardtable.actions.dig import Dig
from engine.cardtable.actions.library import Mill
from engine.cardtable.actions.looking import CloseLook, LookAt, looked_at
from engine.cardtable.actions.status import AddLabel
from engine.cardtable.model.cards import Face, printed_card
from engine.cardtable.model.pieces import Zone
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Subject
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import Driver

BLADE = printed_card(
    Face("Oak Blade", "{2}", "Artifact — Equipment", "Equipped creature gets +2/+1.", icon="sword")
)


def leg(driver: Driver) -> None:
    game = StagedCards(driver, 4, "commander")
    _on_a_card(driver, game)
    _on_a_library(driver, game)
    _on_the_table(driver, game)


def _run(game: StagedCards, row: str, subject: Subject | None = None) -> None:
    game.screen.part(Actions).run(row, subject or Subject())
    game.catch_up()


def _on_a_card(driver: Driver, game: StagedCards) -> None:
    creatures = (it for it in game.state.content.cards if it.is_creature and it.front.text)
    cards = game.put(0, "battlefield", next(creatures))
    for command in (
        AddCounters(cards, "+1/+1", 2),
        AddCounters(cards, "shield", temporary=True),
        SetKeyword(cards, "flying"),
        AddLabel(cards, "Goaded", 1),
    ):
        game.play(0, command)
    game.catch_up()
    for row in ("counters", "stats", "label", "highlight", "inspect"):
        _run(game, row, Subject(cards))
        driver.shot(f"cards-{row}")
        driver.screen.close()
    game.play(0, Attach(game.put(0, "battlefield", BLADE), cards[0]))
    game.catch_up()
    driver.shot("cards-bonus")
    driver.click("offer:bonus")


def _on_a_library(driver: Driver, game: StagedCards) -> None:
    library = Subject(zone=Zone("library", 0))
    game.play(0, LookAt(5, "top"))
    game.catch_up()
    driver.pad.press("x")
    driver.pad.press("y")
    driver.shot("cards-look")
    driver.click("done")
    game.catch_up()
    _run(game, "search", library)
    driver.click(f"card:{looked_at(game.state, 0)[0].id}")
    driver.shot("cards-search")
    driver.click("to:top")
    game.catch_up()
    driver.click("dialog:close")
    driver.shot("cards-search-closing")
    driver.click("shuffle")
    game.catch_up()
    _run(game, "dig", library)
    driver.click("preset:custom")
    driver.shot("cards-dig-setup")
    driver.screen.close()
    game.play(0, Dig("cascade", 2, repeats=2))
    game.catch_up()
    driver.shot("cards-dig")
    driver.click("cancel")
    game.play(1, Dig("cascade", 2))
    game.catch_up()
    driver.shot("cards-dig-watched")
    driver.click("offer:dig:1")
    driver.shot("cards-revealed")
    driver.screen.close()
    game.play(1, CloseLook())


def _on_the_table(driver: Driver, game: StagedCards) -> None:
    game.play(0, Mill(8))
    game.state.turn = replace(game.state.turn, round=4)
    game.play(0, Mill(3))
    game.refresh()
    _run(game, "graveyards")
    driver.shot("cards-zones")
    driver.screen.close()
    _run(game, "inspect_hand", Subject(zone=Zone("hand", 2)))
    driver.shot("cards-hand")
    driver.click("done")
    _run(game, "tokens")
    for shelf, name in (
        (1, "cards-tokens"),
        (5, "cards-tokens-custom"),
        (3, "cards-tokens-search"),
    ):
        driver.click(f"shelf:{shelf}")
        if driver.has("words"):
            driver.type("green 3/3 beast")
        # The search is pictured before its pause is over, so no service is ever asked.
        driver.shell.skip()
        driver.shot(name, settle=False)
    driver.screen.close()
