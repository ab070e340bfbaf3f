"""The cards and zones that the focus can rest on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from engine.cardtable.model.pieces import DECKS, Zone
from game.i18n import _, pgettext
from game.screens.cardtable.actions.rows import Subject
from game.screens.cardtable.board.cards import QUICK, RAISE
from game.screens.cardtable.board.places import Places
from game.screens.cardtable.board.spots import Spot
from game.ui import Rect, Ui, theme
from game.ui.focus import Control

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

SPREAD = frozenset({"battlefield", "hand", "stack", "plane", "command", "schemes"})
"""The zones whose cards take the focus one by one. Any other is a single stop."""
NUDGE = 3
"""Cards that lie exactly on each other are this far apart for the d-pad."""
Z, Z_STEP, RING_Z = 1.0, 1e-4, 9.5


def card_key(piece: int) -> str:
    return f"card:{piece}"


def zone_key(zone: Zone) -> str:
    return f"zone:{zone.kind}:{zone.seat}"


class Targets:
    def __init__(self, table: CardTableScreen) -> None:
        self._table = table
        self._laid: Places | None = None
        self._things: dict[str, tuple[Rect, Subject]] = {}
        self._deal = table.view.table.deals, table.view.table.started

    @property
    def things(self) -> dict[str, tuple[Rect, Subject]]:
        """By the key of each one's control."""
        if (places := self._table.places) is not self._laid:
            self._laid, self._things, taken = places, {}, set()
            for key, rect, subject in self._found(places):
                while rect.centre in taken:
                    rect = rect.moved(NUDGE, NUDGE)
                taken.add(rect.centre)
                self._things[key] = rect, subject
        return self._things

    def subject_of(self, key: str | None) -> Subject | None:
        if key and key.startswith("board:") and (seat := key.removeprefix("board:")).isdigit():
            return Subject(player=int(seat))
        thing = self.things.get(key or "")
        return thing and thing[1]

    def about(self, spot: Spot) -> Subject:
        """The top of a deck stands for the deck, and any other card for itself."""
        if spot.zone.kind in DECKS:
            return Subject(zone=spot.zone)
        return Subject((spot.id,), None if spot.tucked and spot.zone.kind == "exile" else spot.zone)

    def zone_starts(self) -> dict[Zone, str]:
        """Where the focus enters each zone of the viewed board, and the stack."""
        starts: dict[Zone, str] = {}
        table = self._table
        for key, (_rect, subject) in sorted(self.things.items(), key=lambda it: it[1][0].x):
            zone = self.zone_of(subject)
            if zone and zone.seat in (table.viewed, None):
                starts.setdefault(zone, key)
        first = {"hand": 0, "battlefield": 1, "stack": 2}
        return dict(sorted(starts.items(), key=lambda it: first.get(it[0].kind, len(first))))

    def follow_deal(self) -> None:
        """Play begins with the focus in the hand, and not on the library, where a press draws."""
        table = self._table
        if (deal := (table.view.table.deals, table.view.table.started)) != self._deal:
            self._deal = deal
            table.focus(next(iter(self.zone_starts().values()), None))

    def zone_of(self, subject: Subject) -> Zone | None:
        piece = self._table.view.pieces.get(subject.cards[0]) if subject.cards else None
        return piece.zone if piece else subject.zone

    def draw(self, ui: Ui, on_press: Callable[[], object], *, is_busy: bool) -> None:
        things, table = self.things, self._table
        inputs = things, table.seat, table.mount.focus_rect is None, is_busy
        ui.section("targets", inputs, lambda ui: self._controls(ui, on_press, is_busy))

    def draw_ring(self, ui: Ui) -> None:
        """For a zone, and outside the gold of a selected card. Any other card shows as hovered."""
        table = self._table
        if (focused := self.things.get(table.focus_key or "")) is None:
            return
        rect, subject = focused
        spot = table.places.spot(subject.cards[0]) if subject.cards else None
        if spot and spot.zone.kind == "hand":
            rect = spot.rect.moved(dy=-round(spot.rect.h * RAISE))
        if spot and spot.id not in table.selected:
            return
        reach = 8 if spot else 4
        with ui.group("focus:ring", rect, QUICK, z=RING_Z):
            ui.panel(rect.inset(-reach), None, 6 + reach, border=theme.TEXT, border_width=3)

    def _controls(self, ui: Ui, on_press: Callable[[], object], is_busy: bool) -> None:
        """Cards may overlap, so each control has a height of its own."""
        table = self._table
        home = next(iter(self.zone_starts().values()), None)
        for number, (key, (rect, subject)) in enumerate(self.things.items()):
            if is_busy:
                hint = None
            elif table.seat is None:
                hint = _("Open")
            elif subject.zone == table.view.zone("library", table.seat):
                hint = pgettext("verb", "Draw")
            else:
                hint = _("Pick up") if subject.cards else _("Open")
            is_default = key == home and table.mount.focus_rect is None
            z = Z + (number + 1) * Z_STEP
            ui.layout.controls.append(Control(key, rect, on_press, hint, default=is_default, z=z))

    def _found(self, places: Places) -> Iterator[tuple[str, Rect, Subject]]:
        view, room = self._table.view, self._table.seating.area
        for board in places.boards.values():
            if not (board.is_full or board.seat == self._table.viewed):
                continue
            tops: dict[Zone, Spot] = {}
            for spot in places.on_board[board.seat]:
                if spot.zone.kind == "battlefield" and spot.piece.under:
                    continue
                if spot.tucked or spot.zone.kind in SPREAD:
                    yield card_key(spot.id), _within(spot.bounds, room), self.about(spot)
                if not spot.tucked:
                    tops[spot.zone] = spot
            for kind, rect in board.zones.items():
                zone = view.zone(kind, board.seat)
                if places.zone(zone) == rect and not (kind in SPREAD and zone in tops):
                    subject = self.about(tops[zone]) if zone in tops else Subject(zone=zone)
                    yield zone_key(zone), rect, subject
        for spot in places.on_rail:
            yield card_key(spot.id), spot.bounds, self.about(spot)


def _within(rect: Rect, room: Rect) -> Rect:
    x, y = max(rect.x, room.x), max(rect.y, room.y)
    return Rect(x, y, min(rect.right, room.right) - x, min(rect.bottom, room.bottom) - y)
