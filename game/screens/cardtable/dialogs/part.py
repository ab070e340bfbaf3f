"""Opens the dialog that the state asks for, keeps open ones true, and makes passing offers."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.cardtable.actions.attachments import Attached, attached_to
from engine.cardtable.actions.dig import Dug
from engine.cardtable.actions.looking import SEARCHES
from engine.cardtable.actions.showing import Shown
from engine.cardtable.actions.stats import ModifyStats, Pair, fixed_bonus
from engine.cardtable.flow.hand import HandRevealed
from engine.cardtable.model.events import Event
from engine.cardtable.model.pieces import PieceId
from engine.rules import Seat
from game.i18n import _
from game.screens.cardtable import faces
from game.screens.cardtable.actions.rows import TABLE, Call, Subject
from game.screens.cardtable.dialogs.banner import Banner, draw_banner
from game.screens.cardtable.dialogs.base import Answering
from game.screens.cardtable.dialogs.dig import FIRST_DIG, DigDialog, DigSetup
from game.screens.cardtable.dialogs.grid import tile_of
from game.screens.cardtable.dialogs.look import LookDialog
from game.screens.cardtable.dialogs.marking import signed
from game.screens.cardtable.dialogs.search import SearchDialog
from game.screens.cardtable.dialogs.zones import ShownCards, shown_to
from game.screens.cardtable.moments.handover import Handover
from game.screens.cardtable.part import Part
from game.ui import Action, Press, Ui
from game.words.cards.terms import card_name
from net.table import news

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

OFFER_SECONDS = 20.0
SHOWN_SECONDS = 12.0


class _Offer(NamedTuple):
    """The bonus of some attachments, for their host."""

    seat: Seat
    host: PieceId
    bonuses: dict[PieceId, Pair]
    until: float


class _Showing(NamedTuple):
    seat: Seat
    cards: tuple[PieceId, ...]
    until: float


class CardDialogs(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self._prompt: Answering | None = None
        self._dig: DigSetup | None = None
        self._offer: _Offer | None = None
        self._showing: _Showing | None = None
        self._ignored: object = None
        """The dig of another player that was waved away."""

    def open_dig(self, call: Call) -> None:
        """As it was last left, since a deck digs the same way again and again."""
        self._dig = DigSetup(call, self._dig.dig if self._dig else FIRST_DIG)
        call.open(self._dig)

    def on_view(self) -> None:
        if self._prompt:  # One that is set aside is not on the stack, where the others are told.
            self._prompt.follow()
            self._prompt = None if self._prompt.is_moot else self._prompt

    def on_refused(self, refused: news.Refused) -> None:
        self.on_view()

    def on_event(self, event: Event) -> float:
        table, now = self.table, self.table.shell.now
        match event:
            case Attached(seat=int(seat), cards=[host, *others]) if seat == table.seat:
                pieces = filter(None, (table.view.pieces.get(it.id) for it in others))
                bonuses = {it.id: bonus for it in pieces if (bonus := fixed_bonus(it))}
                if bonuses and faces.settings_of(table.shell).bonus_offers:
                    if self._offer and self._offer.host == host.id:
                        bonuses |= self._offer.bonuses
                    self._offer = _Offer(seat, host.id, bonuses, now + OFFER_SECONDS)
            case Shown(seat=int(seat)) | HandRevealed(player=seat):
                cards = tuple(it.id for it in event.cards)
                self._showing = _Showing(seat, cards, now + SHOWN_SECONDS)
            case Dug():
                self._ignored = None
        return 0.0

    def tick(self, dt: float) -> None:
        table, now = self.table, self.table.shell.now
        if self._offer and now >= self._offer.until:
            self._forget("_offer")
        if self._showing and now >= self._showing.until:
            self._forget("_showing")
        has_screen = table.seat not in table.covered
        if table.seat is not None and has_screen and table.is_in_front and not table.busy:
            self._ask(table.seat)

    def draw(self, ui: Ui) -> None:
        if ui.active and (banner := self._banner()):
            board = self.table.places.boards[self.table.viewed]
            draw_banner(ui, board.field if board.is_full else ui.area, banner)

    def hints(self, ui: Ui) -> None:
        if banner := self._banner():
            ui.hint(Action.VIEW, banner.button, banner.accept)

    def on_action(self, press: Press) -> bool:
        banner = self._banner() if press.action is Action.VIEW else None
        if banner:
            banner.accept()
        return banner is not None

    def _call(self, subject: Subject = TABLE) -> Call:
        table = self.table
        return Call(table, table.viewed if table.seat is None else table.seat, subject)

    def _ask(self, seat: Seat) -> None:
        view = self.table.view
        if (look := view.players[seat].look) is None or view.phase != "play":
            return
        if self._prompt is None:
            kind = SearchDialog if look.kind in SEARCHES else LookDialog
            self._prompt = (DigDialog if look.kind == "dig" else kind)(self._call())
        if not self._prompt.is_set_aside:
            self.table.shell.push(self._prompt)

    def _banner(self) -> Banner | None:
        if self._prompt and self._prompt.is_set_aside:
            words = _("You are still looking at a library.")
            return Banner("scan-eye", words, _("Back to the cards"), self._resume)
        return self._kept_back() or self._bonus() or self._dug() or self._shown()

    def _kept_back(self) -> Banner | None:
        """On a shared screen, a look waits behind the curtain for the player whose it is."""
        table, seat = self.table, self.table.seat
        if seat is None or seat not in table.covered or not table.view.players[seat].look:
            return None
        words = _("{name} is looking at a library.", name=table.names[seat])
        return Banner("scan-eye", words, _("Respond"), partial(table.part(Handover).respond, seat))

    def _resume(self) -> None:
        if self._prompt:
            self._prompt.is_set_aside = False

    def _bonus(self) -> Banner | None:
        table, offer = self.table, self._offer
        host = table.view.pieces.get(offer.host) if offer and offer.seat == table.seat else None
        if offer is None or host is None:
            return None
        still_on = {it.id for it in attached_to(table.view, host.id)}
        bonuses = [bonus for key, bonus in offer.bonuses.items() if key in still_on]
        pair = sum(it[0] for it in bonuses), sum(it[1] for it in bonuses)
        if not bonuses or table.why_not(order := ModifyStats((host.id,), *pair)):
            return None

        def accept() -> None:
            table.send(order)
            self._forget("_offer")

        name = card_name(host.up.name) if host.up else _("Face down")
        return Banner(
            "swords",
            _("Give {card} {bonus}?", card=name, bonus=signed(pair)),
            _("Apply"),
            accept,
            partial(self._forget, "_offer"),
            seconds_left=lambda: max(0, math.ceil(offer.until - table.shell.now)),
        )

    def _dug(self) -> Banner | None:
        for seat, player in enumerate(self.table.view.players):
            look = player.look
            if look and look.kind == "dig" and seat != self.table.seat and look != self._ignored:
                words = _("{name} digs", name=self.table.names[seat])
                ignore = partial(setattr, self, "_ignored", look)
                return self._cards("shovel", words, look.cards, ignore, look.hits)
        return None

    def _shown(self) -> Banner | None:
        if (showing := self._showing) is None:
            return None
        words = _("{name} shows you", name=self.table.names[showing.seat])
        forget = partial(self._forget, "_showing")
        is_own = showing.seat == self.table.seat
        return None if is_own else self._cards("eye", words, showing.cards, forget)

    def _cards(
        self,
        icon: str,
        words: str,
        cards: tuple[PieceId, ...],
        forget: Callable[[], object],
        hits: tuple[PieceId, ...] = (),
    ) -> Banner | None:
        view, seat = self.table.view, self.table.seat
        tiles = [
            tile_of(view, seat, piece)._replace(picked=piece.id in hits)
            for piece in shown_to(view, seat)
            if piece.id in cards
        ]

        def look() -> None:
            forget()
            self.table.shell.push(ShownCards(self._call()))

        return Banner(icon, words, _("Look"), look, forget, tiles) if tiles else None

    def _forget(self, what: str) -> None:
        setattr(self, what, None)
        self.table.invalidate()
