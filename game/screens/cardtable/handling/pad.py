"""Handling cards with a pad, or with the keys that stand for its buttons."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.cardtable.model.pieces import PieceId
from game.i18n import _, pgettext
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.registry import rows
from game.screens.cardtable.handling import stops
from game.screens.cardtable.handling.carrying import Carry
from game.screens.cardtable.handling.landing import landing_at
from game.screens.cardtable.handling.targets import SPREAD
from game.ui import Action, Device, DeviceKind, Point, Press, Touch, Ui
from game.ui.input.actions import DIRECTIONS

if TYPE_CHECKING:
    from game.screens.cardtable.handling.part import Handling

MARK_STEP = 32.0
TURNABLE = ("battlefield", "exile", "stack")


class Pad:
    def __init__(self, handling: Handling) -> None:
        self._handling, self._table = handling, handling.table
        self.device: Device | None = None
        """The one that pressed last."""
        self._is_stepping = self._is_sweeping = False

    def on_action(self, press: Press) -> bool:
        handling, table, action = self._handling, self._table, press.action
        self.device = press.device
        if table.transport:
            return False
        is_led_by_focus = press.device.kind is DeviceKind.PAD and (
            press.device not in table.shell.router.pointers.shown
        )
        if action in DIRECTIONS or is_led_by_focus:
            handling.pointer = None
        if handling.is_busy:
            return self._with_full_hands(press)
        is_held = table.shell.router.holding(press.device, Action.LEFT_TRIGGER)
        self._is_sweeping = is_held and action in DIRECTIONS
        pointer, kind = handling.pointer, press.device.kind
        if action is not Action.CONFIRM or pointer is None or handling.mouse.is_on_button(pointer):
            return False
        pointed = handling.pointed()
        if pointed.cards or pointed.marker or pointed.note or (pointed.zone and not pointed.point):
            self.confirm()
            return True
        # On bare battlefield a pad's pointer clicks, and so can draw a box.
        return kind is DeviceKind.KEYBOARD

    def confirm(self) -> None:
        """Pick up what has the focus, or draw from one's library."""
        handling = self._handling
        subject, here = handling.pointed(), handling.anchor().centre
        if subject.marker or subject.note:
            handling.marks.pick_up(subject, here)
        elif handling.is_own_library(subject.zone):
            handling.perform("draw_mine")
        elif subject.cards and handling.carrier.can_lift(subject.cards[0]):
            self._pick_up(subject.cards[0])
        elif subject.cards and subject.zone and subject.zone.kind in SPREAD:
            handling.perform("inspect", subject)
        else:
            handling.use(subject)

    def follow(self, touch: Touch) -> Point:
        """A free pointer that wakes with something in hand starts where that is."""
        point, held_at = touch.point, self._handling.held_at
        if self._is_stepping and held_at:
            point = self._table.shell.router.pointers.shown[touch.device] = held_at
        self._is_stepping = False
        return point

    def take_first_aim(self) -> None:
        aimer = self._handling.aimer
        players, cards = aimer.targets()
        players.sort(key=lambda point: aimer.hit_at(point).player == self._table.seat)
        is_attack = aimer.aim is not None and not aimer.aim.dashed
        nearest = sorted(cards, key=lambda point: math.dist(point, aimer.point))
        if order := [*players, *nearest] if is_attack else [*nearest, *players]:
            self._go(order[0])

    def tick(self) -> None:
        """With the trigger held, the d-pad sweeps cards into the selection."""
        if self._is_sweeping:
            self._is_sweeping = False
            self._handling.select(self._table.selected | set(self._handling.pointed().cards))

    def hints(self, ui: Ui) -> None:
        handling, table = self._handling, self._table
        is_pad = table.shell.device.kind is DeviceKind.PAD
        if table.transport:  # Its controls have the other buttons.
            ui.hint(Action.TERTIARY, _("Boards"), self._next_board)
            return
        if handling.is_busy:
            self._busy_hints(ui, is_pad)
            return
        pointed = handling.pointed()
        if table.selected:
            ui.hint(Action.BACK, _("Deselect all"), lambda: handling.select(set()))
        if not is_pad:
            ui.bind(Action.PREVIOUS, self._next_zone)
            ui.bind(Action.NEXT, self._next_board)
            return
        ui.hint(Action.PREVIOUS, _("Zones"), self._next_zone)
        if len(table.places.boards) > 1:
            ui.hint(Action.NEXT, _("Boards"), self._next_board)
        if table.seat is None:
            return
        ui.hint(
            Action.RIGHT_TRIGGER, pgettext("verb", "Draw"), lambda: handling.perform("draw_mine")
        )
        if pointed.cards:
            is_selected = pointed.cards[0] in table.selected
            words = _("Deselect") if is_selected else _("Select")
            ui.hint(Action.LEFT_TRIGGER, words, self._toggle)
        if handling.is_own_library(pointed.zone) and (top := table.view.ids("library", table.seat)):
            ui.hint(Action.SECONDARY, _("Pick up"), lambda: self._pick_up(top[0]))
        elif row_id := handling.usual_row(pointed):
            row, call = rows()[row_id], table.part(Actions).call(handling.subject())
            if row.suits(call):
                words = row.words(call).removesuffix("…")
                ui.hint(Action.SECONDARY, words, lambda: handling.use(handling.pointed()))

    def _busy_hints(self, ui: Ui, is_pad: bool) -> None:
        handling, carry = self._handling, self._handling.carrier.carry
        ui.layout.hints.clear()
        self._table.hint_keys = {}
        ui.hint(Action.CONFIRM, _("Choose") if handling.aimer.aim else _("Put down"))
        ui.hint(Action.BACK, _("Cancel"))
        if not is_pad:
            return
        ui.hint(Action.NEXT, _("Boards"))
        if carry:
            ui.hint(Action.PREVIOUS, _("Zones"))
            kind = carry.landing.zone.kind if carry.landing else None
            if kind == "library":
                ui.hint(Action.SECONDARY, _("To the top") if carry.turned else _("To the bottom"))
            elif kind in TURNABLE and any(it.kind != kind for it in carry.origins.values()):
                ui.hint(Action.SECONDARY, _("Face up") if carry.turned else _("Face down"))

    def _with_full_hands(self, press: Press) -> bool:
        handling, carry, action = self._handling, self._handling.carrier.carry, press.action
        if action is Action.CONFIRM:
            handling.finish()
        elif action in (Action.BACK, Action.MENU):
            handling.cancel()
            return action is Action.BACK
        elif action in DIRECTIONS:
            self._step(action)
        elif action is Action.SECONDARY and carry:
            handling.carrier.turn(not carry.turned)
        elif action in (Action.PREVIOUS, Action.NEXT):
            self._jump(action is Action.NEXT)
        return True

    def _pick_up(self, key: PieceId) -> None:
        handling, table = self._handling, self._table
        spot, device = table.places.spot(key), table.shell.device
        grip = handling.pointer or (spot.rect if spot else handling.anchor()).centre
        handling.carrier.pick_up(handling.with_selection(key), grip, device)
        self.device = device
        if (carry := handling.carrier.carry) and table.seat is not None and not handling.pointer:
            self._go(stops.first_stop(table.view, table.places, table.seat, carry.load, grip))

    def _go(self, point: Point) -> None:
        self._is_stepping, self._handling.pointer = True, None
        if self.device:
            self._table.shell.router.pointers.hide(self.device)
        self._handling.move_to(point, by_step=True)

    def _step(self, action: Action) -> None:
        handling, table = self._handling, self._table
        here, carry = handling.held_at or (0, 0), handling.carrier.carry
        if carry:
            among = stops.all_stops(table.view, table.places, table.viewed, carry.load)
            self._go(stops.step(here, action, among))
        elif handling.aimer.aim:
            players, cards = handling.aimer.targets()
            self._go(stops.step(here, action, [*players, *cards]))
        else:
            dx, dy = DIRECTIONS[action]
            self._go((here[0] + dx * MARK_STEP, here[1] + dy * MARK_STEP))
        table.cue("focus")

    def _jump(self, to_board: bool) -> None:
        """To the next zone or board, going round."""
        handling, table, carry = self._handling, self._table, self._handling.carrier.carry
        view, places = table.view, table.places
        if to_board and (point := handling.marks.next_board()):
            self._go(point)
            return
        if carry and to_board:
            among = stops.board_stops(view, places, carry.load)
        elif carry:
            among = stops.zone_stops(view, places, table.viewed, carry.load)
        else:
            among = handling.aimer.targets()[0] if handling.aimer.aim else []
        here = handling.held_at or (0, 0)
        if carry and not to_board:
            index = self._zone_index(carry, among)
        else:
            board = places.at(*here).board
            index = next((n for n, it in enumerate(among) if places.at(*it).board == board), -1)
        if among:
            self._go(among[(index + 1) % len(among)])

    def _zone_index(self, carry: Carry, among: Sequence[Point]) -> int:
        table = self._table
        for index, point in enumerate(among):
            there = landing_at(table.view, table.places, table.viewed, carry.load, point)
            if there and carry.landing and there.zone == carry.landing.zone:
                return index
        return -1

    def _next_zone(self) -> None:
        handling = self._handling
        starts = handling.targets.zone_starts()
        zones, here = list(starts), handling.targets.zone_of(handling.pointed())
        if zones:
            index = zones.index(here) if here in zones else -1
            self._focus(starts[zones[(index + 1) % len(zones)]])

    def _next_board(self) -> None:
        table = self._table
        seats = sorted(table.places.boards)
        table.show_board(seats[(seats.index(table.viewed) + 1) % len(seats)])
        starts = self._handling.targets.zone_starts()
        is_own = table.viewed == table.seat
        wanted = [key for zone, key in starts.items() if is_own or zone.kind != "hand"]
        self._focus(next(iter(wanted), None))

    def _focus(self, key: str | None) -> None:
        self._handling.pointer = None
        self._table.shell.router.pointers.hide(self._table.shell.device)
        self._table.focus(key)

    def _toggle(self) -> None:
        self._handling.select(self._table.selected ^ set(self._handling.pointed().cards))
