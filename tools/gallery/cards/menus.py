"""The Card Table's context menus, its palette and its help."""

from engine.cardtable.model.pieces import Zone
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Subject
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import CTRL, Driver


def leg(driver: Driver) -> None:
    table = StagedCards(driver, 4, seats=range(4))
    hand = table.state.ids("hand", 0)
    creatures = [
        card for card in table.state.at("library", 0) if card.card and card.card.is_creature
    ]
    permanents = table.put(0, "battlefield", *(it.card for it in creatures[:3] if it.card))
    table.catch_up()
    actions, places = table.screen.part(Actions), table.screen.places

    spot = places.spot(permanents[0])
    assert spot is not None
    driver.right_click_at(*spot.rect.centre)
    driver.click("group:card:move")
    driver.shot("cards-menu-card")
    driver.key("ESCAPE", "ESCAPE")

    library = Subject(zone=Zone("library", 0))
    actions.open_menu(library, (900, 640))
    driver.choose("group:library:top")
    driver.shot("cards-menu-library")
    driver.choose("mill_many")
    driver.shot("cards-ask-number")
    driver.pad.press("b")

    actions.open_menu(library, (420, 120))
    driver.pad.press("y")
    driver.choose("group:table:talk")
    driver.shot("cards-menu-table")
    driver.pad.press("b", "b")

    actions.run("show_some", Subject(hand[:1]))
    driver.choose("player:2")
    driver.shot("cards-ask-players")
    driver.pad.press("b")

    (two_faced,) = table.put(
        0, "hand", next(it for it in table.state.content.cards if len(it.faces) > 1)
    )
    actions.run("play_face", Subject((two_faced,)))
    driver.shot("cards-ask-face")
    driver.pad.press("b")

    driver.hover_at(*spot.rect.centre)
    driver.key("K", modifiers=CTRL)
    driver.type("exile")
    driver.shot("cards-palette")
    driver.key("ESCAPE")

    driver.hover_at(*spot.rect.centre)
    driver.shot("cards-hints-keyboard")
    driver.reach(f"card:{permanents[1]}")
    driver.shot("cards-hints-pad")

    driver.hover_at(*spot.rect.centre)
    driver.type("?")
    for page in ("keyboard", "mouse", "pad"):
        driver.shot(f"cards-help-{page}")
        driver.key("PAGEDOWN")
    driver.key("ESCAPE")
