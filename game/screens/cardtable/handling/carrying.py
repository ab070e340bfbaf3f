"""Cards in the air, and cards that were put down and wait for the table's answer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from engine.cardtable import catalogue
from engine.cardtable.actions.moving import MOVABLE
from engine.cardtable.core.handlers import Command
from engine.cardtable.core.permissions import SILENT, may_handle
from engine.cardtable.model.pieces import Piece, PieceId, Zone
from game.i18n import _
from game.screens.cardtable.handling.landing import Landing, Load, landing_at, load_of
from game.ui import Device, DeviceKind, MotionProfile, Point, Rect, Shell, Ui, theme
from game.words.cards import terms
from net.table import news, requests

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

PATIENCE_SECONDS = 5.0
"""After this long with no answer, a dropped card goes home."""
CATCH_UP = 22.0
"""How fast a glide closes the gap, per second."""
LIT_Z, TAG_Z = 12, 48
TAG_REACH = 24


@dataclass
class Carry:
    load: Load
    device: Device
    point: Point
    origins: dict[PieceId, Zone]
    drawn_at: Point
    """Behind `point` while it glides to a stop."""
    turned: bool = False
    landing: Landing | None = None
    is_guided: bool = False
    """Whether it was taken to a stop, which may tell what kind of card it is."""


class _Dropped(NamedTuple):
    order: Command
    pieces: tuple[Piece, ...]
    centres: dict[PieceId, Point]
    at: float


class _Lit(NamedTuple):
    rect: Rect
    words: str
    is_refused: bool
    gap: float | None


class Carrier:
    def __init__(self, table: CardTableScreen) -> None:
        self._table = table
        self.carry: Carry | None = None
        self._dropped: list[_Dropped] = []
        self._lit: _Lit | None = None

    def can_lift(self, key: PieceId) -> bool:
        table = self._table
        if table.seat is None or table.view.phase == "over" or key in table.held:
            return False
        return may_handle(table.view, table.seat, [key], MOVABLE) is None

    def pick_up(self, cards: Sequence[PieceId], grip: Point, device: Device) -> bool:
        """Lift those that may be handled, if the first is among them."""
        table = self._table
        if not self.can_lift(cards[0]):
            return False
        cards = [key for key in cards if self.can_lift(key)]
        origins = {key: table.view.pieces[key].zone for key in cards}
        self.carry = Carry(
            load_of(table.view, table.places, cards, grip), device, grip, origins, grip
        )
        self.move_to(grip)
        self._hold()
        return True

    def move_to(self, point: Point, *, glide: bool = False) -> None:
        """Only a glide, which is a step of the d-pad, rebuilds the screen."""
        table, carry = self._table, self.carry
        if carry is None or table.seat is None:
            return
        carry.point, carry.is_guided = point, carry.is_guided or glide
        self.look_again()
        if glide:
            table.invalidate()
        else:
            self._slide(carry, point)

    def look_again(self) -> None:
        """Work out what a drop would do now."""
        table, carry = self._table, self.carry
        if carry and table.seat is not None:
            carry.landing = landing_at(
                table.view, table.places, table.seat, carry.load, carry.point, turned=carry.turned
            )
            self._lit = carry.landing and self._light(carry, carry.landing)

    def turn(self, turned: bool) -> None:
        if (carry := self.carry) and carry.turned != turned:
            carry.turned = turned
            self.look_again()

    def put_down(self) -> None:
        table, carry = self._table, self.carry
        self.look_again()
        if carry and carry.landing and (order := carry.landing.order):
            if (code := catalogue.check(table.view, table.seat, order)) is None:
                pieces = tuple(table.view.pieces[key] for key in carry.load.cards)
                centres = carry.load.centres(carry.point)
                self._dropped.append(_Dropped(order, pieces, centres, table.shell.now))
                table.send(order)
            elif code not in SILENT:
                table.cue("refuse")
                table.shell.toast(terms.refusal(code), "warning")
        self.let_go()

    def let_go(self) -> None:
        self.carry = self._lit = None
        self._hold()

    def reconcile(self) -> None:
        """Let go of what has left the place from which it was taken."""
        pieces = self._table.view.pieces
        waiting = [
            it
            for it in self._dropped
            if all(_place(pieces.get(was.id)) == _place(was) for was in it.pieces)
        ]
        if len(waiting) < len(self._dropped):
            self._dropped = waiting
            self._hold()
        if carry := self.carry:
            gone = {
                key
                for key in carry.load.offsets
                if key not in pieces or carry.origins.get(key) not in (None, pieces[key].zone)
            }
            if carry.load.cards[0] in gone or self._table.seat is None:
                self.let_go()
            elif gone:
                cards = tuple(key for key in carry.load.cards if key not in gone)
                offsets = {key: it for key, it in carry.load.offsets.items() if key not in gone}
                carry.load = Load(cards, offsets)
                self._hold()

    def refused(self, refused: news.Refused) -> None:
        if isinstance(refused.request, requests.Play):
            self._dropped = [it for it in self._dropped if it.order != refused.request.command]
            self._hold()

    def tick(self, dt: float) -> None:
        if (carry := self.carry) and carry.drawn_at != carry.point:
            self._slide(carry, approach(self._table.shell, carry.drawn_at, carry.point, dt))
        if self._dropped and self._table.shell.now > self._dropped[0].at + PATIENCE_SECONDS:
            del self._dropped[0]
            self._hold()

    def draw(self, ui: Ui) -> None:
        if self.carry:
            with ui.group("landing", ui.bounds, z=LIT_Z):
                ui.live("landing", lambda: self._lit, _draw_below)
            with ui.group("landing:tag", ui.bounds, z=TAG_Z):
                ui.live("landing:tag", self._tag, _draw_above)

    def _tag(self) -> tuple[_Lit, Rect] | None:
        """What a drop would do, and where the card is that the words must keep off."""
        table, carry = self._table, self.carry
        if not (carry and self._lit):
            return None
        key = carry.load.cards[0]
        spot, centre = table.places.spot(key), carry.load.centres(carry.point)[key]
        return self._lit, Rect.around(*centre, spot.bounds.h if spot else 0)

    def _slide(self, carry: Carry, point: Point) -> None:
        table, carry.drawn_at = self._table, point
        for key, centre in carry.load.centres(point).items():
            table.held[key] = centre
            table.mount.scene.slide(f"card:{key}", *centre)
            table.mount.scene.slide(f"badges:{key}", *centre)

    def _hold(self) -> None:
        held = {key: centre for it in self._dropped for key, centre in it.centres.items()}
        if self.carry:
            held |= self.carry.load.centres(self.carry.drawn_at)
        self._table.held = held
        self._table.invalidate()

    def _light(self, carry: Carry, landing: Landing) -> _Lit | None:
        table, zone = self._table, landing.zone
        is_home = all(origin == zone for origin in carry.origins.values())
        if landing.order is None:
            return None
        if is_home and zone.kind == "battlefield":
            host = table.view.pieces[carry.load.cards[0]].status.attached_to
            is_leaving = host and host not in carry.load.offsets
            return _Lit(landing.rect, _("Detach"), False, None) if is_leaving else None
        objection = table.why_not(landing.order)
        words = objection or ("" if landing.gap else self._words(zone, carry))
        return _Lit(landing.rect, words, bool(objection), landing.gap)

    def _words(self, zone: Zone, carry: Carry) -> str:
        turned = carry.turned
        if zone.kind == "library" and not turned and carry.device.kind is not DeviceKind.PAD:
            return _("On top, or with Shift at the bottom")
        if zone.kind == "library":
            return _("Bottom of the library") if turned else _("Top of the library")
        if zone.kind == "battlefield" and zone.seat not in (None, self._table.seat):
            words = _("To {name}", name=self._table.names[zone.seat or 0])
        else:
            words = _(terms.ZONES[zone.kind]).capitalize()
        is_face_down = turned and zone.kind in ("battlefield", "exile", "stack")
        return _("{zone}, face down", zone=words) if is_face_down else words


def approach(shell: Shell, here: Point, there: Point, dt: float) -> Point:
    """One tick's glide towards a point that may itself be moving."""
    if shell.motion is MotionProfile.INSTANT or math.dist(here, there) < 1:
        return there
    share = min(1.0, CATCH_UP * dt)
    return here[0] + (there[0] - here[0]) * share, here[1] + (there[1] - here[1]) * share


def draw_tag(ui: Ui, words: str, x: float, y: float, colour: str = theme.FOCUS) -> None:
    """A few words on a pill about a point, kept on the screen."""
    area = ui.area.inset(8, 2)
    width = min(ui.measure(words, 14, 700) + 26, area.w)
    left = min(max(x - width / 2, area.x), area.right - width)
    pill = Rect(left, min(max(y - 13, area.y), area.bottom - 26), width, 26)
    ui.panel(pill, colour, 13, shadow=4)
    ui.text(words, pill.inset(10, 0), 14, 700, theme.ink_on(colour), "centre")


def _place(piece: Piece | None) -> object:
    return piece and (piece.zone, piece.x, piece.y)


def _draw_below(ui: Ui, lit: _Lit | None) -> None:
    if lit and lit.gap is None:
        colour = theme.LOSS if lit.is_refused else theme.FOCUS
        ui.panel(lit.rect.inset(-4), theme.fade(colour, 0.1), 12, border=colour)


def _draw_above(ui: Ui, tag: tuple[_Lit, Rect] | None) -> None:
    if tag is None:
        return
    lit, card = tag
    if lit.gap is not None:
        ui.panel(Rect.around(lit.gap, lit.rect.cy, 5, lit.rect.h + 12), theme.FOCUS, 2)
    if lit.words:
        y = card.y - TAG_REACH if card.y > 3 * TAG_REACH else card.bottom + TAG_REACH
        draw_tag(ui, lit.words, card.cx, y, theme.LOSS if lit.is_refused else theme.FOCUS)
