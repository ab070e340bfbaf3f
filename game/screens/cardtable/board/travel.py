"""FLIP between zones, for the cards whose groups cannot do it by themselves.

A card that is drawn before and after keeps its key, and slides. These others were deep in a pile,
or have a new id because they must not be followed.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from engine.cardtable.model.events import Placed
from engine.cardtable.model.pieces import DECKS, HIDDEN, Piece, PieceId, Zone
from game.screens.cardtable import faces
from game.screens.cardtable.board.places import Places
from game.screens.cardtable.board.spots import Spot
from game.screens.table.flourishes import Flourishes
from game.stage.motion import ease_back
from game.ui import Motion, Offstage, Rect, Ui

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

SECONDS = 0.3
STAGGER, LONGEST_STAGGER = 0.045, 0.3
MOST_LEAVING = 8
USUAL = Motion(SECONDS)
APPEAR = Motion(0.25, enter=Offstage(scale=0.5), ease=ease_back)


class Travel:
    def __init__(self, table: CardTableScreen, flourishes: Flourishes) -> None:
        self._table, self._flourishes = table, flourishes
        self.turns: dict[PieceId, int] = {}
        self.arrivals: dict[PieceId, Motion] = {}
        """For the next build alone."""
        self._zones = table.view.by_zone()

    def motion(self, piece: PieceId) -> Motion:
        return self.arrivals.get(piece, USUAL)

    def settle(self) -> None:
        view = self._table.view
        self._zones = view.by_zone()
        self.turns = {key: count for key, count in self.turns.items() if key in view.pieces}

    def follow(self, placed: Placed, before: Places) -> None:
        table, was = self._table, self._zones
        self._zones = table.view.by_zone()
        if not table.pace:
            return
        after, pieces = table.places, table.view.pieces
        growth = {zone: len(keys) - len(was.get(zone, ())) for zone, keys in placed.zones}
        source = (
            min(growth, key=growth.__getitem__) if min(growth.values(), default=0) < 0 else None
        )
        target = (
            max(growth, key=growth.__getitem__) if max(growth.values(), default=0) > 0 else None
        )
        homes = {key: zone for zone in growth for key in was.get(zone, ())}
        for key in placed.ids:
            if (old := before.spot(key)) and _has_turned(old.piece, pieces[key]):
                self.turns[key] = self.turns.get(key, 0) + 1
        for zone, keys in placed.zones:
            new = [key for key in keys if homes.get(key) != zone and zone.kind not in DECKS]
            if zone.kind in HIDDEN:
                new = new[len(new) - max(growth[zone], 0) :]
            for order, spot in enumerate(filter(None, map(after.spot, new))):
                home = homes.get(spot.id, source)
                self.arrivals[spot.id] = _arrival(spot, before.near(home) if home else None, order)
        leaving = self._leaving(before, after, was, growth)
        for order, spot in enumerate(islice(leaving, MOST_LEAVING)):
            now = pieces.get(spot.id)
            to = now.zone if now else target
            draw = partial(self._draw_leaving, spot, after.near(to) if to else None, order)
            self._flourishes.add(draw, SECONDS + order * STAGGER)

    def _leaving(
        self,
        before: Places,
        after: Places,
        was: dict[Zone, tuple[PieceId, ...]],
        growth: dict[Zone, int],
    ) -> Iterator[Spot]:
        pieces = self._table.view.pieces
        has_arrivals = bool(self.arrivals)
        for zone, change in growth.items():
            left = [
                key for key in was.get(zone, ()) if key not in pieces or pieces[key].zone != zone
            ]
            if zone.kind in HIDDEN:
                left = [] if has_arrivals else left[len(left) - max(-change, 0) :]
            yield from (spot for key in left if not after.spot(key) and (spot := before.spot(key)))

    def _draw_leaving(self, spot: Spot, to: Rect | None, order: int, ui: Ui, key: str) -> None:
        """It flies to its new zone, or shrinks to nothing where it lay."""
        table, size = self._table, min(1, to.h / spot.rect.h) if to else 0.2
        rect = (to or spot.rect).centred(spot.rect.w, spot.rect.h)
        start = Offstage(20, 1 / size, at=spot.rect.centre, turn=spot.angle)
        motion = Motion(table.seconds(SECONDS), table.seconds(order * STAGGER), enter=start)
        with ui.group(f"{key}:card", rect, motion, scale=size, alpha=0.05):
            faces.draw_piece(ui, table.view, spot.piece, rect, covered=table.shows_back(spot.piece))


def _has_turned(old: Piece, new: Piece) -> bool:
    def side(piece: Piece) -> tuple[bool, int]:
        return piece.face_down or piece.card is None, piece.face

    return old.zone == new.zone and side(old) != side(new)


def _arrival(spot: Spot, home: Rect | None, order: int) -> Motion:
    delay = min(order * STAGGER, LONGEST_STAGGER)
    if home is None:
        return APPEAR._replace(delay=delay)
    return Motion(SECONDS, delay, enter=Offstage(0, min(1, home.h / spot.rect.h), at=home.centre))
