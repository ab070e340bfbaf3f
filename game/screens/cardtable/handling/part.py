"""What the player is pointing at, has selected and is holding, whatever the device."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.cardtable.model.events import Change, Event
from engine.cardtable.model.pieces import DECKS, PieceId, Zone
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.registry import rows
from game.screens.cardtable.actions.rows import TABLE, Subject
from game.screens.cardtable.board.cards import RAISE
from game.screens.cardtable.board.places import Hit
from game.screens.cardtable.faces import preview_of
from game.screens.cardtable.handling.aiming import Aim, Aimer
from game.screens.cardtable.handling.carrying import Carrier
from game.screens.cardtable.handling.marks import Marks
from game.screens.cardtable.handling.mouse import Mouse
from game.screens.cardtable.handling.pad import Pad
from game.screens.cardtable.handling.targets import Targets
from game.screens.cardtable.part import Part
from game.ui import Device, DeviceKind, Point, Press, Rect, Stroke, Touch, Ui
from net.table import news

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

USUAL_ROWS = {"battlefield": "tap", "hand": "play", "command": "play", "stack": "resolve"}
"""What a double click does to a card."""
OPENING_ROWS = {"scheme_deck": "start_scheme", "plane": "inspect"} | {
    kind: f"view_{kind}" for kind in ("graveyard", "exile", "command", "sideboard", "schemes")
}
STEERING_KEYS = frozenset({"UP", "DOWN", "LEFT", "RIGHT", "SPACE", "PAGEUP", "PAGEDOWN", "F10"})


class Handling(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self.carrier, self.aimer, self.marks = Carrier(table), Aimer(table), Marks(table)
        self.targets = Targets(table)
        self.mouse, self.pad = Mouse(self), Pad(self)
        self.pointer: Point | None = None
        """None while the focus leads."""
        self._selected_in: dict[PieceId, Zone] = {}
        self._seat = table.seat
        self._previewed: object = None
        self._was_focus_led = True

    @property
    def is_busy(self) -> bool:
        """Whether something is in hand that waits to be put down or pointed somewhere."""
        return self.held_at is not None

    @property
    def held_at(self) -> Point | None:
        if self.carrier.carry:
            return self.carrier.carry.point
        return self.aimer.point if self.aimer.aim else self.marks.held_at

    def pointed(self) -> Subject:
        """What is under the pointer or has the focus, with no regard for the selection."""
        if self.pointer:
            return self._thing_at(*self.pointer)
        key = self.table.focus_key
        return self.marks.subject_of(key) or self.targets.subject_of(key) or TABLE

    def subject(self) -> Subject:
        """What a key acts on. With nothing else pointed at, that is the selection."""
        pointed, selected = self.pointed(), self.table.selected
        is_bare = pointed == TABLE or (pointed.point and not (pointed.marker or pointed.note))
        if selected and is_bare and not pointed.cards:
            return pointed._replace(cards=self.with_selection(min(selected)))
        return self._widened(pointed)

    def subject_at(self, x: float, y: float) -> Subject:
        return self._widened(self._thing_at(x, y))

    def hit_at(self, x: float, y: float) -> Hit:
        """As `Places.at`, but a card that has risen out of its fan is where it is seen."""
        table = self.table
        hit = table.places.at(x, y)
        spot = table.places.spot(table.hovered) if table.hovered else None
        if spot and spot.zone.kind == "hand" and (hit.zone != spot.zone or not hit.piece):
            risen = spot.rect.moved(dy=-spot.rect.h * RAISE)
            if risen.contains(x, y) and table.places.boards[spot.zone.seat or 0].is_full:
                return Hit(spot.id, spot.zone, spot.board)
        return hit

    def anchor(self) -> Rect:
        """What a menu opens beside."""
        if self.pointer:
            return Rect.around(*self.pointer, 2)
        return self.table.mount.focus_rect or self.table.places.player(self.table.viewed)

    def with_selection(self, key: PieceId) -> tuple[PieceId, ...]:
        """A card, and then the rest of the selection if it is selected."""
        selected = self.table.selected
        return (key, *sorted(selected - {key})) if key in selected else (key,)

    def select(self, keys: set[PieceId]) -> None:
        table = self.table
        zones = {key: table.view.pieces[key].zone for key in keys if key in table.view.pieces}
        self._selected_in = {key: zone for key, zone in zones.items() if zone.kind not in DECKS}
        if self._selected_in.keys() != table.selected:
            table.selected = set(self._selected_in)
            table.invalidate()

    def aim(self, aim: Aim) -> None:
        """Wait for a card or a player to be chosen."""
        self.cancel()
        self.aimer.begin(aim, self.pointer or self.anchor().centre)
        if self.pointer is None:
            self.pad.take_first_aim()

    def use(self, subject: Subject) -> None:
        """Do the usual thing: tap a permanent, play a card, open a pile or remove a marker."""
        if row := self.usual_row(subject):
            self.perform(row, self._widened(subject))

    def usual_row(self, subject: Subject) -> str | None:
        if subject.marker or subject.note:
            return "marker_remove" if subject.marker else "note_edit"
        piece = self.table.view.pieces.get(subject.cards[0]) if subject.cards else None
        if piece and piece.zone.kind in USUAL_ROWS:
            return USUAL_ROWS[piece.zone.kind]
        zone = piece.zone if piece else subject.zone
        return OPENING_ROWS.get(zone.kind) if zone else None

    def perform(self, row: str, subject: Subject = TABLE) -> None:
        if self.table.seat is not None or rows()[row].anyone:
            self.table.part(Actions).run(row, subject)

    def is_own_library(self, zone: Zone | None) -> bool:
        seat = self.table.seat
        return seat is not None and zone == self.table.view.zone("library", seat)

    def move_to(self, point: Point, *, by_step: bool = False) -> None:
        """Take along whatever is in hand."""
        self.carrier.move_to(point, glide=by_step)
        self.marks.move_to(point)
        if self.aimer.aim:
            self.aimer.move_to(point)

    def finish(self) -> None:
        if self.aimer.aim:
            self.aimer.choose()
        self.carrier.put_down()
        self.marks.put_down()

    def cancel(self) -> None:
        self.aimer.cancel()
        self.carrier.let_go()
        self.marks.let_go()
        self.mouse.forget()

    def draw(self, ui: Ui) -> None:
        if not self.table.transport:
            self.targets.draw(ui, self.pad.confirm, is_busy=self.is_busy)
        if ui.active and not self.is_busy and self.pointer is None:
            self.targets.draw_ring(ui)
        self.marks.draw(ui, self.pad.confirm)
        self.carrier.draw(ui)
        self.aimer.draw(ui)
        self.mouse.draw(ui)

    def on_touch(self, touch: Touch) -> bool:
        return self.mouse.on_touch(touch)

    def on_action(self, press: Press) -> bool:
        return self.pad.on_action(press)

    def on_key(self, stroke: Stroke) -> bool:
        """With a card in the air, no key is a shortcut."""
        if not self.is_busy or stroke.name in STEERING_KEYS:
            return False
        if stroke.name == "ESCAPE":
            self.cancel()
        elif stroke.name == "ENTER":
            self.finish()
        return True

    def on_pad(self, device: Device, connected: bool) -> None:
        if not connected and self.pad.device == device:
            self.cancel()
            self.pointer = None

    def on_event(self, event: Event) -> float:
        if isinstance(event, Change):
            self._reconcile()
        return 0.0

    def on_view(self) -> None:
        if self._seat != self.table.seat:
            self._seat = self.table.seat
            self.cancel()
            self.select(set())
        self._reconcile()
        self.targets.follow_deal()
        self.marks.on_view()
        self.carrier.look_again()

    def on_refused(self, refused: news.Refused) -> None:
        self.carrier.refused(refused)
        self.marks.settle()

    def tick(self, dt: float) -> None:
        table = self.table
        if self.is_busy and not table.is_in_front:
            self.cancel()
        if (carry := self.carrier.carry) and carry.device.kind is not DeviceKind.PAD:
            self.carrier.turn(table.shell.router.modifiers.shift)
        self.carrier.tick(dt)
        self.marks.tick()
        self.mouse.tick()
        self.pad.tick()
        self._hover()

    def _hover(self) -> None:
        table, key = self.table, None
        if self.aimer.aim:
            key = self.aimer.hit_at(self.aimer.point).piece
        elif table.is_in_front and not self.is_busy and not self.mouse.is_boxing:
            pointed = self.pointed()
            key = next(iter(pointed.cards), None) or self._known_top(pointed.zone)
        if (key, self.pointer is None) != (table.hovered, self._was_focus_led):
            table.hovered, self._was_focus_led = key, self.pointer is None
            table.invalidate()
        spot = table.places.spot(key) if key else None
        piece, rect = (table.as_seen(spot.piece), spot.bounds) if spot else (None, None)
        if (piece, rect) != self._previewed:
            self._previewed = piece, rect
            # A pad always rests on some card, so its preview keeps off the other players.
            field = table.places.boards[table.viewed].field if self.pointer is None else None
            preview_of(table.shell).point_at(table, table.view, piece, rect, field)

    def _known_top(self, zone: Zone | None) -> PieceId | None:
        view = self.table.view
        top = view.zones[zone.key][:1] if zone and zone.kind in DECKS else ()
        return next((key for key in top if view.pieces[key].is_public), None)

    def _reconcile(self) -> None:
        table, pieces = self.table, self.table.view.pieces
        zones = self._selected_in
        self.select(
            {
                it
                for it in table.selected
                if it in pieces and zones.get(it) in (None, pieces[it].zone)
            }
        )
        if table.hovered not in pieces:
            table.hovered = None
        self.carrier.reconcile()
        self.aimer.reconcile()

    def _widened(self, subject: Subject) -> Subject:
        if not subject.cards:
            return subject
        return subject._replace(cards=self.with_selection(subject.cards[0]))

    def _thing_at(self, x: float, y: float) -> Subject:
        places = self.table.places
        if self.mouse.is_on_button((x, y)):
            return Subject(player=places.at(x, y).player)
        if mark := self.marks.at(x, y):
            return mark
        hit = self.hit_at(x, y)
        if hit.piece and (spot := places.spot(hit.piece)):
            return self.targets.about(spot)
        if hit.zone and hit.zone.kind == "battlefield" and hit.board is not None:
            return Subject(zone=hit.zone, point=places.to_field(hit.board, x, y))
        return Subject(zone=hit.zone, player=hit.player)


class HandlingHints(Part):
    """Apart from `Handling`, which takes input before the actions do but hints after them."""

    def hints(self, ui: Ui) -> None:
        self.table.part(Handling).pad.hints(ui)
