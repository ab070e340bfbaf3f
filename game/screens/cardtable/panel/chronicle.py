"""The table's log, and what can still be done about its lines."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from engine.cardtable.actions.moving import CardsMoved
from engine.cardtable.actions.stack import Cast
from engine.cardtable.game import CARDS
from engine.cardtable.model.cards import Card
from engine.cardtable.model.events import AboutCards, Event, Named, Narration
from engine.cardtable.model.state import State
from engine.rules import SPECTATOR
from engine.undo import Undo
from game.screens.cardtable.part import Part
from game.screens.table.screen import Dated
from game.words.cards.log import Log, Logged, Told, tell
from net.table.news import Snapshot

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

STACKABLE_LINES = 8

Heard = tuple[Event, Told | None]


class Chronicle(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self.log = Log()
        self.edition = 0
        """How often the log has changed."""
        self._cards: dict[str, Card] = {}
        self._began = table.feed.now
        self._barrier = 0
        """The latest entry after which there was nothing to undo."""

    @property
    def lines(self) -> list[Logged]:
        """Without the talk of those who are muted."""
        is_muted = self.table.is_muted
        return [
            it for it in self.log.lines if it.told.category != "talk" or not is_muted(it.told.seat)
        ]

    def hear(self, event: Event, view: State) -> Heard | None:
        """Cards are remembered as they are named, since they may be gone when a line is read."""
        if not isinstance(event, Narration):
            return None
        if len(self.table.seats) > 1 and not self.table.transport:
            event = CARDS.redact(view, event, SPECTATOR) or event  # Rivals share this screen.
        for named in event.cards if isinstance(event, AboutCards) else ():
            if named.name and (piece := view.pieces.get(named.id)) and piece.card:
                self._cards[named.name] = piece.card
        return event, tell(view, event, self.table.names)

    def retell(self, lines: Iterable[Dated]) -> None:
        self.log = Log()
        for (event, told), entry, seconds in lines:
            self.log.keep(event, told, entry, seconds)
        self.edition += 1

    def recall(self, snapshot: Snapshot) -> None:
        """Add what was missed. A restart may lie among it, so no line of it offers an undo."""
        table, lines = self.table, self.log.lines
        latest = lines[-1].entry if lines else 0
        self._began = table.feed.now - snapshot.seconds
        if snapshot.recap and snapshot.recap[0][0] > latest:
            self.log.note_gap()
        for entry, seconds, event in snapshot.recap:
            if entry > latest and (heard := self.hear(event, table.view)):
                self.log.keep(*heard, entry, seconds)
                self.edition, self._barrier = self.edition + 1, max(self._barrier, entry)

    def card(self, named: Named) -> Card | None:
        return self._cards.get(named.name) or self.table.view.content.named(named.name)

    def undoing(self, line: Logged) -> Undo | None:
        """What takes back a line and all that follows it, where one device has the table."""
        table = self.table
        if table.seat is None or not table.view.table.one_device or line.told.category == "talk":
            return None
        return Undo(line.entry) if self._barrier < line.entry <= table.view.undo.entry else None

    def stackable(self) -> list[tuple[Logged, Cast]]:
        """Recent plays of the acting player that went straight to the battlefield."""
        latest = islice(reversed(self.log.lines), STACKABLE_LINES)
        return [(line, cast) for line in latest if (cast := self._casting(line.event))]

    def on_event(self, event: Event) -> float:
        table = self.table
        if heard := self.hear(event, table.view):
            replay = table.transport
            seconds = replay.milliseconds / 1000 if replay else table.feed.now - self._began
            self.log.keep(*heard, table.mirror.seq + 1, seconds)
            self.edition += 1
        return 0.0

    def on_view(self) -> None:
        seq, lines = self.table.mirror.seq, self.log.lines
        if lines and lines[-1].entry > seq + self.table.busy:
            self.retell(())
        if not self.table.view.undo.entry:
            self._barrier = seq

    def _casting(self, event: Event) -> Cast | None:
        table = self.table
        if not isinstance(event, CardsMoved) or table.seat is None or event.seat != table.seat:
            return None
        if event.source.kind not in ("hand", "command") or event.to.kind != "battlefield":
            return None
        pieces = filter(None, (table.view.pieces.get(card.id) for card in event.cards))
        there = [it for it in pieces if it.zone.kind == "battlefield"]
        spells = [it for it in there if not (it.up and it.up.has_type("land"))]
        if not spells:
            return None
        cast = Cast(tuple(it.id for it in spells), spells[0].face, event.face_down)
        return None if table.why_not(cast) else cast
