"""The banners that an event raises, and that can be waved away."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from engine.cardtable.actions.attachments import Attached, attached_to
from engine.cardtable.actions.moving import CardsMoved, Move
from engine.cardtable.actions.showing import Shown
from engine.cardtable.actions.stats import ModifyStats, fixed_bonus
from engine.cardtable.flow.commander import fallen
from engine.cardtable.flow.hand import HandRevealed
from engine.cardtable.flow.turns import TurnPassed
from engine.cardtable.flow.variants import (
    AbandonSchemes,
    PlanarDieRolled,
    Planeswalked,
    SchemeStarted,
)
from engine.cardtable.model.events import Event
from engine.cardtable.model.pieces import PieceId, PieceIds
from engine.cardtable.model.state import Look
from engine.rules import Seat
from game.i18n import N_, _
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.banners.banner import Banner, Offer, offer_of
from game.screens.cardtable.dialogs.marking import signed
from game.screens.cardtable.dialogs.zones import shown_to
from game.screens.cardtable.faces import settings_of
from game.screens.cardtable.faces.grid import tile_of
from game.words.cards.terms import card_name
from game.words.themed import in_language

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

OFFER_SECONDS = 20
READING_SECONDS = 12
MOST_CARDS = 4


class Passing:
    """It keeps one of each kind, as a function that reads the view, which may have moved on."""

    def __init__(self, table: CardTableScreen, on_change: Callable[[], object]) -> None:
        self._table, self._on_change = table, on_change
        self._raised: dict[str, tuple[int, Callable[[], Banner | None]]] = {}
        self._serials = count()
        self._owed: set[PieceId] = set()
        """The attachments whose bonus is on offer."""
        self._ignored: Look | None = None

    def hear(self, event: Event) -> None:
        table = self._table
        match event:
            case Attached(seat=int(seat), cards=[host, *others]) if seat == table.seat:
                if settings_of(table.shell).bonus_offers:
                    earlier = self._owed if "bonus" in self._raised else ()
                    self._owed = {*earlier, *(it.id for it in others)}
                    self._raise("bonus", partial(self._bonus, seat, host.id))
            case CardsMoved() if (owner := event.to.seat) is not None and owner == table.seat:
                if {it.id for it in event.cards} & {it.id for it in fallen(table.view, owner)}:
                    self._raise("commander", partial(self._commander, owner))
            case Shown(seat=int(seat)) | HandRevealed(player=seat):
                cards = tuple(it.id for it in event.cards)
                self._raise("shown", partial(self._shown, seat, cards))
            case SchemeStarted(cards=[scheme]):
                self._raise("scheme", partial(self._scheme, scheme.id))
            case TurnPassed():
                self._raised.pop("bonus", None)
                if table.view.table.archenemy in table.seats:
                    self._raised.pop("scheme", None)
            case Planeswalked():
                self._raise("plane", partial(self._plane, N_("Plane: {card}")))
            case PlanarDieRolled(face="chaos"):
                self._raise("plane", partial(self._plane, N_("Chaos: {card}")))

    def banners(self) -> Iterator[Banner]:
        if self._table.view.phase != "play":
            return
        yield from self._digs()
        for kind, (serial, make) in self._raised.items():
            if banner := make():
                key, dismiss = f"{kind}:{serial}", partial(self._forget, kind)
                yield banner._replace(key=key, dismiss=dismiss)

    def _raise(self, kind: str, make: Callable[[], Banner | None]) -> None:
        self._raised[kind] = next(self._serials), make

    def _forget(self, kind: str) -> None:
        self._raised.pop(kind, None)
        self._on_change()

    def _bonus(self, seat: Seat, key: PieceId) -> Banner | None:
        table, host = self._table, self._table.view.pieces.get(key)
        owed = (it for it in attached_to(table.view, key) if it.id in self._owed)
        bonuses = [bonus for it in owed if (bonus := fixed_bonus(it))]
        pair = sum(it[0] for it in bonuses), sum(it[1] for it in bonuses)
        order = ModifyStats((key,), *pair)
        if host is None or seat != table.seat or not bonuses or table.why_not(order):
            return None

        def apply() -> None:
            table.send(order)
            self._forget("bonus")

        name = card_name(host.up.name) if host.up else _("Face down")
        words = _("Give {card} {bonus}?", card=name, bonus=signed(pair))
        offer = Offer("bonus", _("Apply"), "check", apply, is_urgent=True)
        return Banner("", "swords", words, offer, seconds=OFFER_SECONDS)

    def _commander(self, seat: Seat) -> Banner | None:
        table, pieces = self._table, fallen(self._table.view, seat)
        order = Move(tuple(it.id for it in pieces), "command")
        offer = offer_of(table, "commander", _("Yes"), "crown", order, seat) if pieces else None
        if offer is None or seat != table.seat:
            return None
        names = " + ".join(card_name(it.card.name) for it in pieces if it.card)
        words = _("Return {card} to the command zone?", card=names)
        return Banner("", "crown", words, offer._replace(is_urgent=True), seconds=OFFER_SECONDS)

    def _shown(self, seat: Seat, cards: PieceIds) -> Banner | None:
        words = _("{name} shows you", name=self._table.names[seat])
        forget = partial(self._forget, "shown")
        banner = Banner("shown", "eye", words, seconds=READING_SECONDS, dismiss=forget)
        return None if seat == self._table.seat else self._with_cards(banner, cards)

    def _digs(self) -> Iterator[Banner]:
        table = self._table
        for seat, player in enumerate(table.view.players):
            look = player.look
            if look and look.kind == "dig" and seat != table.seat and look != self._ignored:
                words = _("{name} digs", name=table.names[seat])
                banner = Banner(f"dig:{seat}", "shovel", words, dismiss=partial(self._ignore, look))
                yield from filter(None, [self._with_cards(banner, look.cards, look.hits)])

    def _ignore(self, look: Look) -> None:
        self._ignored = look
        self._on_change()

    def _with_cards(self, banner: Banner, cards: PieceIds, hits: PieceIds = ()) -> Banner | None:
        table, view = self._table, self._table.view
        shown = [table.as_seen(it) for it in shown_to(view, table.seat) if it.id in cards]
        shown.sort(key=lambda it: it.id in hits)
        tiles = [tile_of(view, table.seat, it)._replace(picked=it.id in hits) for it in shown]

        def look() -> None:
            table.part(Actions).run("revealed")
            if banner.dismiss:
                banner.dismiss()

        offer = Offer(banner.key, _("Look"), "eye", look, is_urgent=True)
        return banner._replace(offer=offer, tiles=tiles[-MOST_CARDS:]) if tiles else None

    def _scheme(self, key: PieceId) -> Banner | None:
        piece = self._table.view.pieces.get(key)
        if piece is None or piece.zone.kind != "schemes" or piece.up is None:
            return None
        order, words = AbandonSchemes((key,)), _("Scheme: {card}", card=card_name(piece.up.name))
        abandon = offer_of(self._table, "abandon", _("Abandon"), "arrow-down-to-line", order)
        # Its player is carrying it out, which takes longer than reading it.
        seconds = 0 if abandon else READING_SECONDS
        return Banner("", "drama", words, abandon, seconds=seconds, text=in_language(piece.up.text))

    def _plane(self, words: str) -> Banner | None:
        if face := next((it.up for it in self._table.view.at("plane")), None):
            words, text = _(words, card=card_name(face.name)), in_language(face.text)
            return Banner("", "orbit", words, seconds=READING_SECONDS, text=text)
        return None
