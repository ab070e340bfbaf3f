"""The buttons for what the active player has to do by hand."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.actions.library import Draw, Mill
from engine.cardtable.actions.tidying import UntapAll
from engine.cardtable.flow import upkeep
from engine.cardtable.flow.progress import has_done
from engine.cardtable.flow.variants import Planeswalk, RollPlanarDie, StartScheme
from game.i18n import _
from game.screens.cardtable.actions.rows import Order
from game.screens.cardtable.banners.banner import Offer, offer_of

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

CHORE_SECONDS = 10


class Chores:
    def __init__(self, table: CardTableScreen) -> None:
        self._table = table
        self._turn: Hashable = None
        self._has_milled = False
        self.age = 0.0
        """How long the table has been in front during this turn."""

    @property
    def is_early(self) -> bool:
        return self.age < CHORE_SECONDS

    def offers(self) -> list[Offer]:
        table, view = self._table, self._table.view
        if (turn := (view.table.deals, view.table.started, view.turn.number)) != self._turn:
            self._turn, self.age, self._has_milled = turn, 0.0, False
        if view.phase != "play" or view.turn.active != table.seat:
            return []
        early = filter(None, self._early()) if self.is_early else ()
        timed = (it._replace(seconds=CHORE_SECONDS) for it in early)
        return [*timed, *filter(None, self._lasting())]

    def _early(self) -> Iterator[Offer | None]:
        view = self._table.view
        due, rads = upkeep.reminders(view), view.players[view.turn.active].tracker("rad")
        if "untap" in due and not has_done(view, UntapAll):
            yield self._offer("untap", _("Untap all"), "rotate-ccw", UntapAll())
        if "draw" in due and not has_done(view, Draw):
            yield self._offer("draw", _("Draw for the turn"), "hand", Draw())
        if "rad" in due and not self._has_milled:
            yield Offer("rad", _("Rads: mill {n}", n=rads), "radiation", partial(self._mill, rads))

    def _lasting(self) -> Iterator[Offer | None]:
        view = self._table.view
        due, roll = upkeep.reminders(view), _("Planar die: {n} mana", n=view.turn.planar_rolls)
        if "scheme" in due and not has_done(view, StartScheme):
            yield self._offer("scheme", _("Start a scheme"), "drama", StartScheme())
        yield self._offer("planar_die", roll, "dices", RollPlanarDie())
        yield self._offer("planeswalk", _("Planeswalk"), "orbit", Planeswalk())
        if "monarch" in due:
            yield self._offer("monarch", _("Monarch’s draw"), "crown", Draw())

    def _offer(self, key: str, label: str, icon: str, order: Order) -> Offer | None:
        return offer_of(self._table, key, label, icon, order, self._table.seat)

    def _mill(self, rads: int) -> None:
        self._has_milled = True
        self._table.send(Mill(rads))
