"""The boards, as the first part of the screen. Each layer of each is drawn only when it changes."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.flow.turns import TurnBegan
from engine.cardtable.model.cards import Mat
from engine.cardtable.model.events import Event, Narration, Placed
from engine.cardtable.model.pieces import PieceId
from engine.rules import Seat
from game.i18n import _
from game.screens.cardtable import faces
from game.screens.cardtable.board import cloth, panels
from game.screens.cardtable.board.cards import Painter, Touched
from game.screens.cardtable.board.life import Life
from game.screens.cardtable.board.places import Places
from game.screens.cardtable.board.plan import Board
from game.screens.cardtable.board.scenes import SCENES, Stage, beat
from game.screens.cardtable.board.spots import Spot
from game.screens.cardtable.board.standing import Standing, standings
from game.screens.cardtable.board.thumbnails import Thumbnails
from game.screens.cardtable.board.top_bar import draw_top_bar
from game.screens.cardtable.board.travel import Travel
from game.screens.cardtable.part import Part
from game.screens.table.flourishes import Flourishes
from game.stage import collector
from game.ui import MotionProfile, Rect, Ui, theme

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

PULSE_SECONDS, PULSE_STEPS = 1.6, 10
VEIL_Z = 4.9


class Boards(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self.flourishes = Flourishes(table)
        self._travel = Travel(table, self.flourishes)
        self._stage = Stage(table, self.flourishes)
        self._thumbnails = Thumbnails()
        self._places: Places | None = None
        """As they were before the event being shown."""
        self._turn_seconds = 0.0
        collector.spare()

    def closed(self) -> None:
        collector.stop_sparing()

    def draw(self, ui: Ui) -> None:
        table = self.table
        self._places = places = table.places
        lobby, pending = table.mirror.lobby, table.part(Life).pending
        cloths = (places, lobby, pending, table.seat, table.mirror.latency.paths)
        ui.section("cloths", cloths, self._draw_cloths)
        self._draw_cards(ui, places)
        bar = (places, lobby, table.seat, table.view.undo, table.mirror.unread)
        ui.section("top_bar", bar, self._draw_top_bar)
        self.flourishes.draw(ui)
        if table.transport:
            table.transport.draw(ui, table.seating.transport_room)

    def on_view(self) -> None:
        self._travel.settle()

    def on_event(self, event: Event) -> float:
        if isinstance(event, Placed) and self._places:
            self._travel.follow(event, self._places)
            self._places = self.table.places if self.table.pace else None
        elif isinstance(event, Narration) and (scene := SCENES.get(type(event))):
            scene(self._stage, event)
        if isinstance(event, TurnBegan):
            self._turn_seconds = 0.0
        return beat(event).seconds

    def tick(self, dt: float) -> None:
        self.flourishes.tick()
        if self._thumbnails.is_due(self.table.shell.now):
            self.table.invalidate()
        self._turn_seconds += dt * (self.table.view.phase in ("play", "mulligan"))

    def skip(self) -> None:
        self.flourishes.clear()
        self._thumbnails.hurry()

    def _draw_top_bar(self, ui: Ui) -> None:
        table, seat = self.table, self.table.seat
        needs_pass = seat is not None and not panels.has_pass(table.places.boards[seat])
        draw_pass = partial(panels.draw_pass, ui, table) if needs_pass else None
        draw_top_bar(ui, table, table.seating.top_bar, lambda: self._turn_seconds, draw_pass)

    def _draw_cloths(self, ui: Ui) -> None:
        table, view, places = self.table, self.table.view, self.table.places
        ui.fill(ui.bounds, theme.BACKGROUND)
        may_respond = table.seats if len(table.seats) > 1 and view.ids("stack") else ()
        for who in standings(table, table.part(Life).pending):
            board, seat = places.boards[who.seat], who.seat
            pulses = seat in may_respond and seat != table.viewed and not who.is_out
            mat = faces.mat_of(table.shell, view, seat)
            under = (board.rect, mat, who.colour, who.is_active and view.seats > 1, pulses)
            ui.section(f"mat:{seat}", under, partial(self._draw_mat, seat, *under))
            counts = cloth.tally(view, board)
            ui.section(
                f"zones:{seat}",
                (board, counts),
                partial(cloth.draw_zones, board=board, counts=counts),
            )
            inputs = (board, who, table.seat, table.viewed, view.phase)
            ui.section(f"player:{seat}", inputs, partial(self._draw_player, board, who))
        if places.cells.rail:
            ui.panel(places.rail, theme.PANEL, cloth.RADIUS)

        rail = (places.rail, places.shared, len(view.ids("stack")), len(view.ids("plane_deck")))
        ui.section("rail", rail, lambda ui: cloth.draw_rail(ui, *rail))

    def _draw_mat(
        self,
        seat: Seat,
        rect: Rect,
        mat: Mat | None,
        colour: int,
        is_active: bool,
        pulses: bool,
        ui: Ui,
    ) -> None:
        tint, radius = theme.seat_style(colour).colour, min(cloth.RADIUS, rect.h / 3)
        if pulses:
            ui.live(
                f"pulse:{seat}",
                self._pulse,
                lambda ui, level: ui.panel(rect.inset(-4), theme.fade(tint, level), radius + 4),
            )
        if is_active:
            ui.panel(rect.inset(-2), theme.GOLD, radius + 2)
        faces.draw_mat(ui, mat, rect, tint, radius)

    def _pulse(self) -> float:
        shell = self.table.shell
        if shell.motion is not MotionProfile.FULL or shell.performance_mode:
            return 0.8
        wave = (1 - math.cos(math.tau * shell.now / PULSE_SECONDS)) / 2
        return 0.15 + 0.85 * round(wave * PULSE_STEPS) / PULSE_STEPS

    def _draw_player(self, board: Board, who: Standing, ui: Ui) -> None:
        table = self.table
        if who.seat != table.viewed:
            with ui.group(f"board:{who.seat}", board.rect, z=-1):
                ui.control(
                    f"board:{who.seat}",
                    board.rect,
                    partial(table.show_board, who.seat),
                    hint=_("View this board"),
                    focusable=False,
                )
        draw = panels.draw_life_panel if board.is_full else panels.draw_header
        draw(ui, table, board, who)
        if who.is_out and board.field.w:
            with ui.group(f"veil:{who.seat}", board.rect, z=VEIL_Z):
                ui.panel(board.rect, theme.fade(theme.BACKGROUND, 0.4), cloth.RADIUS)

    def _draw_cards(self, ui: Ui, places: Places) -> None:
        table = self.table
        painter = Painter(table.view, self._travel.motion, self._travel.turns)
        touched = self._touched(places)
        laid = ((seat, self._shown(places, seat)) for seat in places.boards)
        for seat, spots in (*laid, (None, places.on_rail)):
            secret = (it.id for it in spots if table.shows_back(it.piece))
            how = touched.get(seat, Touched())
            how = how._replace(covered=frozenset(secret)) if len(table.seats) > 1 else how
            inputs = (spots, None if seat is None else places.boards[seat], how)
            ui.section(f"cards:{seat}", inputs, partial(painter.draw_all, *inputs))
        held = [spot for spot in places.spots if spot.id in table.held] if table.held else ()
        for depth, spot in enumerate(held):
            covered = table.shows_back(spot.piece)
            at, selected = table.held[spot.id], spot.id in table.selected
            painter.draw_held(ui, spot, at, depth, selected=selected, covered=covered)
        self._travel.arrivals.clear()

    def _shown(self, places: Places, seat: Seat) -> tuple[Spot, ...]:
        board, spots = places.boards[seat], places.on_board[seat]
        if board.is_full or seat in (self.table.viewed, self.table.seat):
            self._thumbnails.forget(seat)
            return spots
        return self._thumbnails.shown(board, spots, self.table.shell.now)

    def _touched(self, places: Places) -> dict[Seat | None, Touched]:
        """Board by board, so that one drag leaves the other boards as they are."""
        table, on_board = self.table, dict[Seat | None, set[PieceId]]()
        for spot in filter(
            None, map(places.spot, (*table.held, *table.selected, table.hovered or 0))
        ):
            on_board.setdefault(spot.board, set()).add(spot.id)
        return {
            seat: Touched(
                frozenset(keys.intersection(table.selected)),
                frozenset(keys.intersection(table.held)),
                table.hovered if table.hovered in keys else None,
            )
            for seat, keys in on_board.items()
        }
