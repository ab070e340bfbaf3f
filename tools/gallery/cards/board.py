"""The Card Table's boards: solo, a duel, four players and ten, and each layout."""

from collections.abc import Iterable
from typing import Any

from engine.cardtable.actions.attachments import Attach, ExileUnder
from engine.cardtable.flow.knockouts import Concede
from engine.cardtable.flow.talk import SetBadge
from engine.cardtable.flow.trackers import ChangePoison, ChangeTracker, SetTitle
from engine.cardtable.model.pieces import Counter, Status
from engine.rules import Seat
from game.screens.mods.preview import Preview
from game.ui import theme
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import Driver

TAPPED = Status(tapped=True)
GROWN = Status(counters=(Counter("+1/+1", 2),))


def mid_game(
    driver: Driver,
    players: int,
    format_id: str = "commander",
    seats: Iterable[Seat] = (0,),
    **more: Any,
) -> StagedCards:
    """A table as it might stand after six rounds."""
    table = StagedCards(driver, players, format_id, seats=seats, **more)
    cards, staging = table.state.content.cards, table.staging()
    creatures = [card for card in cards if card.is_creature]
    lands = [card for card in cards if card.is_land]
    relics = [card for card in cards if card.has_type("artifact") and not card.is_creature]
    spells = [card for card in cards if card.has_type("instant")]
    for seat in range(players):
        for index in range(3 + (seat + 1) % 3):
            status = TAPPED if index == 3 else GROWN if index == 0 else Status()
            card = creatures[(seat * 5 + index * 11) % len(creatures)]
            staging.create([card], seat, "battlefield", status=status)
        staging.create([relics[seat % len(relics)]], seat, "battlefield")
        for index in range(6 - seat % 2):
            card = lands[(seat + index * 2) % len(lands)]
            staging.create([card], seat, "battlefield", status=TAPPED if index == 4 else Status())
        staging.create(spells[seat : seat + 3], seat, "graveyard")
        staging.set_player(seat, life=table.state.players[seat].life - 3 - seat * 5 % 13)
    staging.set_turn(round=6, number=5 * players)
    table.refresh()
    table.catch_up()
    return table


def leg(driver: Driver) -> None:
    table = mid_game(driver, 4)
    (poker,) = table.put(0, "battlefield", "Grandmother's Poker")
    (prisoner,) = table.put(0, "graveyard", "Kiln-Roost Dragon")
    table.put(1, "stack", "Spit Sparks")
    table.put(2, "stack", "Politely Decline")
    field = table.state.ids("battlefield", 0)
    table.play(0, Attach((poker,), field[1]))
    table.catch_up()
    driver.advance(21)  # Until the offer of its bonus has gone.
    table.play(0, ExileUnder((prisoner,), field[4]))
    table.play(0, ChangeTracker("energy", 3))
    table.play(1, ChangePoison(4))
    table.play(2, SetTitle("monarch"))
    table.play(3, SetBadge("thinking"))
    table.catch_up()
    driver.hover(f"card:{field[2]}")
    driver.shot("cards-four-players")
    driver.hover_at(1, 1)
    table.screen.choose_layout("focus", "right")
    _shot(table, "cards-layout-focus-right")
    table.screen.choose_layout("grid")
    _shot(table, "cards-layout-grid")
    table.screen.choose_layout("single")
    _shot(table, "cards-layout-single")
    driver.click("bar:layout")
    driver.shot("cards-layouts")
    driver.click("focus:top")
    driver.click("bar:more")
    driver.shot("cards-more")
    driver.pad.press("b")

    mid_game(driver, 1, phantoms=3, planechase=True)
    driver.shot("cards-solo")
    mid_game(driver, 2, "constructed")
    driver.shot("cards-duel")
    driver.shell.palette = theme.HIGH_CONTRAST
    driver.shell.redraw()
    driver.shell.toast("Bruno has come back.")
    driver.shot("cards-high-contrast")
    driver.reset()

    table = mid_game(driver, 10)
    table.play(7, Concede())
    table.play(2, ChangePoison(4))
    _shot(table, "cards-ten-players")

    table = mid_game(driver, 6, seats=(), variant="teams", teams=(0, 0, 0, 1, 1, 1))
    table.screen.choose_layout("teams")
    _shot(table, "cards-layout-teams")

    driver.reset()
    Preview(driver.shell, "cards", "Starter decks", ["card-table", "starter-decks"], print)
    driver.shot("cards-mod-preview")


def _shot(table: StagedCards, name: str) -> None:
    table.catch_up()
    table.driver.shot(name)
