"""Other players' cursors, drags and pings, and sending this device's own.

A gesture names a zone, and a point only on a battlefield: where a cursor rests in a hand would
tell which card is being thought about. A hidden card is carried as `NO_PIECE`.
"""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.cardtable.model.pieces import FIELD, HIDDEN, NO_PIECE, ZONE_KINDS, Zone, zone_of
from engine.rules import Seat
from game.screens.cardtable.faces import draw_back, draw_piece, settings_of
from game.screens.cardtable.handling.carrying import approach, draw_tag
from game.screens.cardtable.handling.part import Handling
from game.screens.cardtable.part import Part
from game.ui import MotionProfile, Point, Rect, Touch, Ui, theme
from net.limits import GESTURES_PER_SECOND
from net.table.gestures import Gesture, GestureKind

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

NOWHERE = -1
MOST_CARRIED = 5
CURSOR_SECONDS, DRAG_SECONDS, PING_SECONDS = 4.0, 2.0, 1.4
RENEWAL_SECONDS = 0.5
"""A drag is sent again this often, so one whose drop was lost can lapse."""
PING_RADII = (10, 14, 18, 22, 26, 30, 34, 38, 42)
CARRIED_SIZE = (60, 84)
Z = 30


class _Seen(NamedTuple):
    point: Point
    things: tuple[int, ...]


class Presence(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self._sent: Gesture | None = None
        self._sent_at = -math.inf
        self.seen: dict[Seat, _Seen] = {}
        self._pings: dict[Seat, tuple[Gesture, float]] = {}
        self._heard_pings: dict[Seat, float] = {}

    @property
    def is_online(self) -> bool:
        return bool(self.table.mirror.others) and not self.table.transport

    def ping(self, point: Point) -> None:
        table = self.table
        if table.seat is not None and (ping := self._gesture("ping", point)).area != NOWHERE:
            self._pings[table.seat] = ping, table.shell.now
            table.feed.send(ping)

    def on_touch(self, touch: Touch) -> bool:
        is_ping = touch.kind == "down" and touch.modifiers.alt and self.is_online
        if is_ping:
            self.ping(touch.point)
        return is_ping

    def tick(self, dt: float) -> None:
        if self.is_online:
            self._send()
        if self.is_online or self.seen or self._pings:
            self._listen(dt)

    def draw(self, ui: Ui) -> None:
        if not self.is_online:
            return
        table = self.table
        for seat in range(table.view.seats):
            with ui.group(f"presence:{seat}", ui.bounds, z=Z + seat / 100):
                ui.live(f"cursor:{seat}", partial(self.seen.get, seat), partial(self._cursor, seat))
                ui.live(f"ping:{seat}", partial(self._ripple, seat), partial(self._ping, seat))

    def _send(self) -> None:
        table, now = self.table, self.table.shell.now
        if table.seat is None or now < self._sent_at + 1 / GESTURES_PER_SECOND:
            return
        gesture, last = self._own(), self._sent
        if last and last.things and not gesture.things:
            gesture = Gesture(gesture.seat, "drag", gesture.area, gesture.x, gesture.y)
        is_due = gesture.things and now > self._sent_at + RENEWAL_SECONDS
        if is_due or (gesture != last and (last or gesture.area != NOWHERE)):
            self._sent, self._sent_at = gesture, now
            table.feed.send(gesture)

    def _own(self) -> Gesture:
        table, handling = self.table, self.table.part(Handling)
        if not (table.is_in_front and settings_of(table.shell).live_movement):
            return self._gesture("cursor", None)
        if (carry := handling.carrier.carry) is None:
            return self._gesture("cursor", handling.held_at or handling.anchor().centre)
        pieces = [table.view.pieces[key] for key in carry.load.cards[:MOST_CARRIED]]
        things = tuple(NO_PIECE if it.zone.kind in HIDDEN else it.id for it in pieces)
        if carry.is_guided and any(
            it.zone.kind != "battlefield" and not it.is_public for it in pieces
        ):
            return Gesture(table.seat or 0, "drag", _area(pieces[0].zone), things=things)
        return self._gesture("drag", carry.point, things)

    def _gesture(
        self, kind: GestureKind, point: Point | None, things: tuple[int, ...] = ()
    ) -> Gesture:
        places, seat = self.table.places, self.table.seat or 0
        hit = self.table.part(Handling).hit_at(*point) if point else None
        if not (point and hit and (hit.zone or hit.board is not None)):
            return Gesture(seat, kind, NOWHERE, things=things)
        if hit.board is not None and (hit.zone is None or hit.zone.kind == "battlefield"):
            x, y = places.to_field(hit.board, *point)
            return Gesture(seat, kind, _area(Zone("battlefield", hit.board)), x, y, things)
        return Gesture(seat, kind, _area(hit.zone) if hit.zone else NOWHERE, things=things)

    def _point_of(self, gesture: Gesture) -> Point | None:
        places, (seat, kind) = self.table.places, divmod(gesture.area, len(ZONE_KINDS))
        if gesture.area < 0 or seat not in places.boards:
            return None
        if (zone := zone_of(ZONE_KINDS[kind], seat)).kind != "battlefield":
            return places.near(zone).centre
        x, y = (min(max(it, 0), FIELD) for it in (gesture.x, gesture.y))
        return places.from_field(seat, x, y)

    def _listen(self, dt: float) -> None:
        table, heard = self.table, self.table.mirror.gestures
        shows = settings_of(table.shell).live_movement
        for seat in range(table.view.seats):
            if (ping := heard.get((seat, "ping"))) and ping[1] != self._heard_pings.get(seat):
                self._heard_pings[seat], self._pings[seat] = ping[1], (ping[0], table.shell.now)
            both = filter(None, (heard.get((seat, "cursor")), heard.get((seat, "drag"))))
            gesture, at = max(both, key=lambda it: it[1], default=(None, 0.0))
            lasts = DRAG_SECONDS if gesture and gesture.things else CURSOR_SECONDS
            point = gesture and shows and table.feed.now < at + lasts and self._point_of(gesture)
            if not (gesture and point):
                self.seen.pop(seat, None)
                continue
            if was := self.seen.get(seat):
                point = approach(table.shell, was.point, point, dt)
            self.seen[seat] = _Seen(point, gesture.things[:MOST_CARRIED])
        for seat in [
            it for it, (_, at) in self._pings.items() if table.shell.now > at + PING_SECONDS
        ]:
            del self._pings[seat]

    def _cursor(self, seat: Seat, ui: Ui, seen: _Seen | None) -> None:
        if seen is None:
            return
        table, (x, y) = self.table, seen.point
        colour = theme.seat_style(table.colours[seat]).colour
        for depth, key in reversed(list(enumerate(seen.things))):
            rect = Rect.around(x + 6 * depth, y - 6 * depth, *CARRIED_SIZE)
            piece = table.view.pieces.get(key)
            ui.panel(rect.inset(-2), colour, 5)
            if piece and piece.is_public:
                draw_piece(ui, table.view, piece, rect)
            else:
                draw_back(ui, rect, table.view.players[seat].back)
        ui.svg(_POINTER, Rect(x - 2, y - 2, 22, 22), colour)
        below = CARRIED_SIZE[1] / 2 + 18 if seen.things else 34
        draw_tag(ui, table.names[seat], x + (0 if seen.things else 28), y + below, colour)

    def _ripple(self, seat: Seat) -> tuple[Point, int] | None:
        ping, at = self._pings.get(seat, (None, 0.0))
        if ping is None or (point := self._point_of(ping)) is None:
            return None
        is_still = self.table.shell.motion is not MotionProfile.FULL
        age = 0.25 if is_still else (self.table.shell.now - at) / PING_SECONDS
        return point, int(2 * age * len(PING_RADII)) % len(PING_RADII)

    def _ping(self, seat: Seat, ui: Ui, ripple: tuple[Point, int] | None) -> None:
        if ripple:
            (x, y), style = ripple[0], theme.seat_style(self.table.colours[seat])
            ui.disc(x, y, PING_RADII[ripple[1]] + 8, None, border=style.colour, border_width=4)
            ui.disc(x, y, 13, style.colour, shadow=3)
            ui.icon(style.icon, x, y, 16, theme.INK)


_POINTER = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 22 22">'
    f'<path d="M2 2 L20 9 L12 12 L9 20 Z" fill="#FFFFFF" stroke="{theme.BACKGROUND}" '
    'stroke-width="1.5" stroke-linejoin="round"/></svg>'
)


def _area(zone: Zone) -> int:
    return (zone.seat or 0) * len(ZONE_KINDS) + ZONE_KINDS.index(zone.kind)
