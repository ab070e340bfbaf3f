"""Clicks, boxes and drags, from a mouse, a finger or a pad's free pointer."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.cardtable.model.pieces import DECKS, PieceId
from engine.rules import Seat
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.rows import Subject
from game.screens.cardtable.board.places import Hit
from game.screens.cardtable.faces import settings_of
from game.screens.cardtable.handling.carrying import TAG_Z
from game.screens.cardtable.handling.targets import card_key, zone_key
from game.ui import DeviceKind, Point, Rect, Touch, Ui, theme
from game.ui.focus import Control
from game.ui.input.raw import DOUBLE_CLICK_SECONDS, SLOP
from game.ui.input.router import control_at

if TYPE_CHECKING:
    from game.screens.cardtable.handling.part import Handling

SURFACES = ("card:", "zone:", "board:", "marker:", "note:")
"""How the keys begin of the controls that are the table itself, and no button on it."""


@dataclass
class _Press:
    touch: Touch
    hit: Hit
    subject: Subject
    kept: set[PieceId]
    """What stays selected, whatever a box takes in."""
    has_moved: bool = False


class Mouse:
    def __init__(self, handling: Handling) -> None:
        self._handling, self._table = handling, handling.table
        self._press: _Press | None = None
        self._box: Rect | None = None
        self._is_pulling = False
        self._buttons: tuple[object, list[Control]] = None, []
        self._narrowing: tuple[PieceId, float] | None = None

    @property
    def is_boxing(self) -> bool:
        return self._box is not None

    def forget(self) -> None:
        self._press = self._box = None
        self._is_pulling = False

    def on_touch(self, touch: Touch) -> bool:
        handling = self._handling
        match touch.kind:
            case "move":
                return self._move(touch)
            case "down":
                return self._down(touch)
            case "up" if press := self._press:
                self._up(press)
            case "pull" if not handling.is_busy:
                subject = handling.subject_at(*touch.point)
                if subject.cards and not self._table.part(Actions).why_not("arrow", subject):
                    handling.pointer = touch.point
                    handling.perform("arrow", subject)
                    self._is_pulling = True
                return self._is_pulling
            case "up" if self._is_pulling:
                self.forget()
                handling.finish()
            case "hold" if self._press and settings_of(self._table.shell).hold_for_menu:
                self.forget()
                self._table.on_touch(touch._replace(kind="menu"))
            case "cancel" if self._press or self._is_pulling:
                handling.cancel()
            case "menu" if handling.is_busy or self._press:
                handling.cancel()
                return True
            case "menu":
                handling.pointer = touch.point
        return False

    def tick(self) -> None:
        if self._narrowing and self._table.shell.now > self._narrowing[1]:
            self._handling.select({self._narrowing[0]} & self._table.selected)
            self._narrowing = None

    def draw(self, ui: Ui) -> None:
        with ui.group("box", ui.bounds, z=TAG_Z):
            ui.live("box", lambda: self._box, _draw_box)

    def is_on_button(self, point: Point) -> bool:
        """Whether a point is another part's to handle. A card that lies over a button is not."""
        mount = self._table.mount
        if self._buttons[0] is not mount.layout:
            controls = mount.layout.controls
            self._buttons = mount.layout, [it for it in controls if not it.key.startswith(SURFACES)]
        if not any(it.rect.contains(*point) for it in self._buttons[1]):
            return False
        top = control_at(self._table, *point)
        return not (top and top.key.startswith(SURFACES))

    def _move(self, touch: Touch) -> bool:
        handling, press = self._handling, self._press
        point = handling.pad.follow(touch) if touch.device.kind is DeviceKind.PAD else touch.point
        carry = handling.carrier.carry
        if carry and carry.device != touch.device and carry.device.kind is DeviceKind.PAD:
            return True  # A nudged mouse does not take a card out of a pad's hand.
        if press and not press.has_moved and math.dist(point, press.touch.point) > SLOP:
            press.has_moved = True
            self._begin_drag(press)
        if press and self._box:
            self._stretch(press, touch)
        handling.pointer = point
        handling.move_to(point)
        if press or handling.is_busy:
            return True
        if self.is_on_button(point):
            return False
        self._focus(handling.pointed())
        return True

    def _focus(self, subject: Subject) -> None:
        """The focus follows, so that the d-pad and the arrow keys go on from here."""
        things = self._handling.targets.things
        keys = [*map(card_key, subject.cards), *([zone_key(subject.zone)] if subject.zone else [])]
        if key := next((key for key in keys if key in things), None):
            self._table.focus(key)

    def _down(self, touch: Touch) -> bool:
        handling, table = self._handling, self._table
        self._narrowing = None
        if handling.is_busy:
            handling.move_to(touch.point)
            handling.finish()
            return True
        hit = handling.hit_at(*touch.point)
        if self.is_on_button(touch.point) or (hit.board is None and hit.zone is None):
            return False
        handling.pointer = touch.point
        adds = touch.modifiers.ctrl or touch.modifiers.shift
        self._press = _Press(touch, hit, handling.pointed(), set(table.selected if adds else ()))
        return True

    def _begin_drag(self, press: _Press) -> None:
        handling, hit, touch = self._handling, press.hit, press.touch
        if press.subject.marker or press.subject.note:
            handling.marks.pick_up(press.subject, touch.point)
        elif hit.piece in self._table.view.pieces and hit.piece:
            if hit.piece not in self._table.selected:
                handling.select(press.kept)
            handling.carrier.pick_up(handling.with_selection(hit.piece), touch.point, touch.device)
        elif not hit.piece:
            self._box = Rect(*touch.point, 0, 0)

    def _stretch(self, press: _Press, touch: Touch) -> None:
        (x0, x1), (y0, y1) = sorted((press.touch.x, touch.x)), sorted((press.touch.y, touch.y))
        box = self._box = Rect(x0, y0, x1 - x0, y1 - y0)
        places, start = self._table.places, press.hit.zone
        kind = start.kind if start and start.kind in ("hand", "stack") else "battlefield"
        seat = None if kind == "stack" else press.hit.board
        inside = {
            spot.id
            for spot in places.spots
            if spot.board == seat and spot.zone.kind == kind and box.contains(*spot.rect.centre)
        }
        self._handling.select(press.kept | inside)

    def _up(self, press: _Press) -> None:
        self.forget()
        if press.has_moved:
            self._handling.finish()
        elif not press.hit.piece or press.hit.piece in self._table.view.pieces:
            self._click(press)

    def _click(self, press: _Press) -> None:
        handling, table = self._handling, self._table
        touch, subject = press.touch, press.subject
        toggles = touch.modifiers.ctrl or touch.modifiers.shift
        key = next(iter(subject.cards), None)
        if toggles and key:
            handling.select(table.selected ^ {key})
        elif (seat := self._board_to_view(press)) is not None:
            table.show_board(seat)
        elif handling.is_own_library(subject.zone):
            handling.perform("draw_mine")
        elif touch.double:
            handling.use(subject)
        elif key and key in table.selected:
            # Not yet, as this may be half of a double click on the whole selection.
            self._narrowing = key, table.shell.now + DOUBLE_CLICK_SECONDS
        elif not toggles and not (subject.zone and subject.zone.kind in DECKS):
            handling.select({key} if key else set())

    def _board_to_view(self, press: _Press) -> Seat | None:
        """All of a thumbnail stands for its board, and of a full board the bare cloth."""
        table, hit, subject = self._table, press.hit, press.subject
        if hit.board in (None, table.viewed) or (hit.zone and hit.zone.seat is None):
            return None
        is_bare = subject.point and not (subject.marker or subject.note or table.selected)
        return hit.board if is_bare or not table.places.boards[hit.board or 0].is_full else None


def _draw_box(ui: Ui, box: Rect | None) -> None:
    """Of plain fills, as a panel of each new size would be rendered afresh."""
    if box:
        ui.fill(box, theme.fade(theme.FOCUS, 0.12))
        for cut in (box.cut_top, box.cut_bottom, box.cut_left, box.cut_right):
            ui.fill(cut(1.5)[0], theme.FOCUS)
