"""The part of the table's screen that runs actions, and keeps their dialogs up to date."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.cardtable.model.pieces import PRIVATE
from game.i18n import _
from game.screens.cardtable.actions.dialog import TableDialog
from game.screens.cardtable.actions.menu import Menu
from game.screens.cardtable.actions.offers import Offer
from game.screens.cardtable.actions.palette import Palette
from game.screens.cardtable.actions.registry import rows
from game.screens.cardtable.actions.rows import TABLE, Call, Subject
from game.screens.cardtable.faces import settings_of, studio
from game.screens.cardtable.part import Part
from game.ui import Point
from net.table import news

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

RECENT = 8


class Actions(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self.recent = settings_of(table.shell).recent_actions
        """The ids of the rows last chosen from a menu or the palette, the latest first."""

    def call(self, subject: Subject = TABLE, key: str = "") -> Call:
        """A covered card counts as its zone, or a menu would tell what it is."""
        table = self.table
        if subject.zone and subject.zone.kind in PRIVATE and table.is_covered(subject.zone.seat):
            subject = subject._replace(cards=())
        return Call(table, table.viewed if table.seat is None else table.seat, subject, key)

    def run(self, row: str, subject: Subject = TABLE) -> None:
        """Do an action, or say why it cannot be done."""
        self.perform(Offer(rows()[row], self.call(subject)))

    def perform(self, offer: Offer) -> None:
        reason = self._obstacle(offer)
        if reason is None:
            offer.row.perform(offer.call)
        else:
            offer.call.refuse(reason)
        self.table.invalidate()

    def why_not(self, row: str, subject: Subject = TABLE) -> str | None:
        return self._obstacle(Offer(rows()[row], self.call(subject)))

    def open_menu(self, subject: Subject, at: Point) -> None:
        self.table.shell.push(Menu(self.call(subject), at, self._choose, self.open_palette))

    def open_palette(self, subject: Subject) -> None:
        self.table.shell.push(Palette(self.call(subject), self.recent, self._choose))

    def on_view(self) -> None:
        for screen in self.table.shell.stack[:]:
            if isinstance(screen, TableDialog) and screen.table is self.table:
                screen.follow()

    def on_refused(self, refused: news.Refused) -> None:
        self.on_view()

    def closed(self) -> None:
        if self.recent != settings_of(self.table.shell).recent_actions:
            studio(self.table.shell).profile.change(recent_actions=self.recent)

    def _choose(self, offer: Offer) -> None:
        others = (key for key in self.recent if key != offer.row.id)
        self.recent = (offer.row.id, *others)[:RECENT]
        self.perform(offer)

    def _obstacle(self, offer: Offer) -> str | None:
        row, call = offer
        if not row.anyone and (self.table.seat is None or self.table.transport):
            return _("Spectators cannot act.")
        if not row.suits(call):
            return _("That cannot be done here.")
        return row.obstacle(call)
