"""Tips at the Card Table. Each follows from the view, so it goes once the player has done it."""

from collections.abc import Iterator

from engine.cardtable.model.pieces import Piece
from game.i18n import N_, _
from game.screens.cardtable.board.cards import RAISE
from game.screens.cardtable.screen import CardTableScreen
from game.screens.learning.bubble import WIDTH
from game.screens.learning.course import Tip, is_guided
from game.ui import Action, DeviceKind, Rect, Ui

Press = tuple[Action, str]
TIP_SIZE = (WIDTH + 16, 148)
HINTED_ROUNDS = 4
"""By then a player has found their way, or will not read."""
HOW = {
    "play": (
        N_("Drag it to the battlefield, or double-click it."),
        N_("It goes from your hand to the table."),
    ),
    "tap": (N_("A double click turns it sideways."), N_("Tapping turns it sideways.")),
    "menu": (
        N_("Right-click any card or zone for all that it can do, with the shortcuts."),
        N_("Each card and zone lists all that it can do."),
    ),
    "resolve": (
        N_("It waits on the stack, where others may answer it. Double-click to resolve it."),
        N_("It waits on the stack, where others may answer it."),
    ),
}
"""For a mouse, and for a pad."""


def hints(table: CardTableScreen, ui: Ui) -> Iterator[Tip]:
    """For a first real game: one in each of the player's first turns, until they act on it."""
    return (_placed(table, tip) for tip in _first_turns(table))


def _placed(table: CardTableScreen, tip: Tip) -> Tip:
    """On the battlefield, as near to its subject as it can be and cover no card."""
    return tip._replace(side="in", clear_of=table.clearing(TIP_SIZE, tip.at.centre))


def _first_turns(table: CardTableScreen) -> Iterator[Tip]:
    view, seat = table.view, table.seat
    if not _is_acting(table) or is_guided(table.mirror.lobby) or view.turn.round > HINTED_ROUNDS:
        return
    field, hand = view.at("battlefield", seat), view.at("hand", seat)
    if not (field or view.ids("stack")) and hand and (at := _rect(table, hand[len(hand) // 2])):
        words = _how(table, "play")
        yield Tip("play", _("Play a card"), words, at, (Action.SECONDARY, _("Play card")))
    if not field or "tap" in view.turn.done or not (at := _rect(table, field[-1])):
        return
    words = _how(table, "tap")
    yield Tip("tap", _("Tap it"), words, at, (Action.SECONDARY, _("Tap")))
    words = _how(table, "menu")
    yield Tip("menu", _("Everything has a menu"), words, at, (Action.TERTIARY, _("Menu")))


def lessons(table: CardTableScreen, ui: Ui) -> Iterator[Tip]:
    if tip := _is_acting(table) and next(_steps(table), None):
        yield _placed(table, tip)._replace(insists=True)
    if (top := table.shell.top) is None or top is table or table.view.table.outcome:
        return
    life = table.view.players[-1].life
    if life > 0 and (total := top.mount.layout.control("life")):
        words = _("Life is changed by hand. Take the phantom down to 0.")
        yield Tip("total", _("Deal the damage"), words, total.rect, insists=True)
    elif life <= 0 and (out := top.mount.layout.control("out")):
        words = _("The table always asks, as a card may keep a player in.")
        title = _("Knock it out")
        yield Tip("out", title, words, out.rect, side="below", insists=True, leads_to="out")


def _steps(table: CardTableScreen) -> Iterator[Tip]:
    view, phantom = table.view, table.view.seats
    field, hand = view.at("battlefield", 0), view.at("hand", 0)
    lands, creatures = _of_type(field, "land"), _of_type(field, "creature")
    play, tap = (Action.SECONDARY, _("Play card")), (Action.SECONDARY, _("Tap"))

    def point(key: str, title: str, words: str, cards: list[Piece], press: Press) -> Iterator[Tip]:
        if cards and (at := _rect(table, cards[0])):
            yield Tip(key, title, words, at, press, leads_to=f"card:{cards[0].id}")

    words = _how(table, "resolve")
    resolve = (Action.SECONDARY, _("Resolve"))
    yield from point("resolve", _("Resolve it"), words, view.at("stack"), resolve)
    if not lands:
        words = _how(table, "play")
        yield from point("land", _("Play a land"), words, _of_type(hand, "land"), play)
    if not creatures and not any(it.status.tapped for it in lands):
        words = _how(table, "tap")
        yield from point("mana", _("Tap it for mana"), words, lands, tap)
    if not creatures:
        words = _("Nothing checks the cost: the players do.")
        yield from point("cast", _("Play a creature"), words, _of_type(hand, "creature"), play)
    if not view.turn.number and (button := table.mount.layout.control("pass")):
        words = _("The table then untaps your cards, and draws one for you.")
        yield Tip("pass", _("Pass the turn"), words, button.rect, leads_to="pass")
    if not any(it.status.tapped for it in creatures):
        words = _("Tap your creature to send it at the phantom.")
        yield from point("attack", _("Attack"), words, creatures, tap)
    if at := table.places.player(phantom):
        words = _("Life is changed by hand. Take the phantom down to 0.")
        press, key = (Action.CONFIRM, _("Life")), f"life:{phantom}"
        yield Tip("damage", _("Deal the damage"), words, at, press, leads_to=key)


def _how(table: CardTableScreen, key: str) -> str:
    return _(HOW[key][table.shell.device.kind is DeviceKind.PAD])


def _is_acting(table: CardTableScreen) -> bool:
    view = table.view
    is_free = table.is_in_front and not (table.busy or table.held)
    return is_free and view.phase == "play" and table.seat == view.turn.active == table.viewed


def _of_type(pieces: list[Piece], word: str) -> list[Piece]:
    return [it for it in pieces if it.card and it.card.has_type(word)]


def _rect(table: CardTableScreen, piece: Piece) -> Rect | None:
    if (spot := table.places.spot(piece.id)) is None:
        return None
    is_raised = table.hovered == piece.id and piece.zone.kind == "hand"
    return spot.bounds.moved(dy=-round(spot.rect.h * RAISE) * is_raised)
