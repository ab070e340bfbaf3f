"""The banner of a combat with bots: how to block, what will come of it, and a button to go on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from engine.cardtable.actions.marks import ArrowsDrawn
from engine.cardtable.bots.clash import GO_AHEAD, Clash, clash, reply_due, settlement
from engine.cardtable.core.permissions import may_touch_board
from engine.cardtable.flow.talk import Notified
from engine.cardtable.model.events import Event, Named
from engine.cardtable.model.reading import is_creature
from engine.rules import Seat
from game.i18n import _, ngettext
from game.screens.cardtable.banners.banner import Banner, Offer, offer_of
from game.ui import theme
from game.words.cards.telling import listed
from net.limits import PAUSES_FOR_A_REPLY

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen


class Combat:
    """Between people there is none: they settle their own combats."""

    def __init__(self, table: CardTableScreen, on_change: Callable[[], object]) -> None:
        self._table, self._on_change = table, on_change
        self._is_answered = False
        """Whether the attack on the table has been let go on, settled or waved away."""

    def hear(self, event: Event) -> None:
        table = self._table
        if isinstance(event, ArrowsDrawn) and event.kind == "attack":
            self._is_answered = False
        elif isinstance(event, Notified) and event.notice == GO_AHEAD.notice:
            reply = reply_due(table.view)
            self._is_answered |= reply is not None and reply.seat == event.seat

    def banners(self) -> Iterator[Banner]:
        table, view = self._table, self._table.view
        if table.transport or not table.seats or (found := clash(view)) is None:
            self._is_answered = False
        elif self._is_answered:
            return
        elif view.turn.active in table.seats and all(map(self._is_bot, found.damage)):
            yield self._attacking(found)
        elif (reply := reply_due(view)) and reply.seat in table.seats:
            yield from self._defending(found, reply.seat)

    def _is_bot(self, seat: Seat) -> bool:
        lobby = self._table.mirror.lobby
        who = lobby.seats[seat] if lobby and seat < len(lobby.seats) else None
        return bool(who and (who.bot or who.stand_in))

    def _attacking(self, found: Clash) -> Banner:
        if not found.is_ready:
            return Banner("combat", "shield", _("Blockers are being chosen…"))
        words = _("Nothing blocks.")
        if found.blocked:
            words = ngettext(
                "{n} attacker is blocked.", "{n} attackers are blocked.", found.blocked
            )
        settle = Offer("combat", _("Deal the damage"), "swords", self._settle, is_urgent=True)
        text = "\n".join(self._outcome(found))
        return Banner("combat", "shield", words, settle, dismiss=self._forget, text=text)

    def _defending(self, found: Clash, seat: Seat) -> Iterator[Banner]:
        table, view, lobby = self._table, self._table.view, self._table.mirror.lobby
        seconds = lobby.settings.pace * PAUSES_FOR_A_REPLY if lobby else 0
        if not (seconds and self._is_bot(view.turn.active)):
            return
        lines = [_("Choose Block in a creature’s menu, or draw an arrow from it to an attacker.")]
        own = view.at("battlefield", seat)
        if any(it.count > 1 and is_creature(it) for it in own):
            lines.append(_("A token blocks once it is taken off its pile."))
        lines += self._outcome(found)
        if may_touch_board(view, view.turn.active, seat) and any(it.id in found.dead for it in own):
            lines.append(_("Afterwards, put your own dead in the graveyard."))
        label = _("Done blocking") if found.blocked else _("No blocks")
        go_on = offer_of(table, "combat", label, "check", GO_AHEAD, seat)
        yield Banner(
            f"combat:{table.mirror.seq}",  # Each entry restarts the bot's wait, and so its bar.
            "swords",
            _(
                "{name} attacks {target}.",
                name=table.names[view.turn.active],
                target=table.names[seat],
            ),
            go_on and go_on._replace(is_urgent=True),
            theme.LOSS,
            seconds,
            text="\n".join(lines),
        )

    def _outcome(self, found: Clash) -> Iterator[str]:
        table = self._table
        for seat, hits in found.damage.items():
            yield _("Damage to {name}: {n}", name=table.names[seat], n=sum(hits.values()))
        if dead := [table.view.pieces[key] for key in found.dead]:
            names = listed(Named(it.id, it.up.name if it.up else "") for it in dead)
            yield _("To the graveyard: {cards}", cards=names)

    def _settle(self) -> None:
        table, view = self._table, self._table.view
        for order in settlement(view, found) if (found := clash(view)) else ():
            table.send(order, view.turn.active)
        self._forget()

    def _forget(self) -> None:
        self._is_answered = True
        self._on_change()
