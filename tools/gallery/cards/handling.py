"""Cards in hand: a box, a drag, arrows, markers and notes, and another player's cursor."""

from engine.cardtable.actions.attachments import Attach
from engine.cardtable.actions.marks import DrawArrows, PlaceMarker
from engine.cardtable.flow.talk import WriteNote
from engine.cardtable.model.pieces import NO_PIECE, ZONE_KINDS, PieceId
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Subject
from game.ui import Point
from net.table.gestures import Gesture
from tools.gallery.cards.table import StagedCards
from tools.gallery.driver import Driver


def centre(table: StagedCards, card: PieceId) -> Point:
    spot = table.screen.places.spot(card)
    assert spot is not None
    return spot.rect.centre


def leg(driver: Driver) -> None:
    table = StagedCards(driver, 4)
    cards = [it for it in table.state.content.by_id.values() if it.has_type("creature")]
    mine = table.put(0, "battlefield", *cards[:4])
    theirs = [table.put(seat, "battlefield", *cards[4 * seat :][:3]) for seat in (1, 2, 3)]
    screen, actions = table.screen, table.screen.part(Actions)
    table.play(0, Attach(mine[3:], mine[2]))
    table.play(0, DrawArrows(mine[:2], "attack", player=2))
    table.play(3, DrawArrows(theirs[2][:1], "target", card=mine[2]))
    table.play(0, PlaceMarker(7_000, 5_000, 6, 2))
    table.play(1, WriteNote("Can’t block this turn", board=0, temporary=True, pinned=mine[0]))
    table.catch_up()
    field = ZONE_KINDS.index("battlefield")
    table.news.append(Gesture(1, "drag", field, 8_600, 3_000, (NO_PIECE,)))
    table.news.append(Gesture(2, "cursor", field, 5_600, 7_000))
    table.news.append(Gesture(3, "ping", field, 4_200, 6_000))
    driver.advance(0.3)
    driver.shot("cards-arrows")

    card = screen.view.ids("hand", 0)[2]
    library = screen.places.near(screen.view.zone("library", 0))
    driver.drag(centre(table, card), (library.cx - 20, library.y + 10), drop=False)
    driver.shot("cards-drag")
    driver.key("ESCAPE")
    driver.drop(library.centre)

    driver.reach(f"card:{mine[1]}")
    actions.run("target", Subject(mine[1:2]))
    driver.pad.press("rb")
    driver.shot("cards-aiming")
    driver.pad.press("b")

    actions.run("note_pin", Subject(mine[1:2]))
    driver.type("Keep it back")
    driver.shot("cards-note")
    driver.pad.press("b")
    actions.run("marker_style", Subject(marker=max(screen.view.marks)))
    driver.shot("cards-marker")
