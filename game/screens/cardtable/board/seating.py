"""Whose board is in view and in which layout, and the places that follow from that."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.rules import Seat
from game.screens.cardtable import faces
from game.screens.cardtable.board import layouts
from game.screens.cardtable.board.layouts import GAP, Cells, Layout, LayoutName, Side
from game.screens.cardtable.board.places import Places
from game.ui import Rect, theme

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

MARGIN = 12
TOP_BAR_HEIGHT = 34
TRANSPORT_HEIGHT = 124


class Seating:
    def __init__(self, table: CardTableScreen) -> None:
        self._table = table
        self._viewed: Seat | None = None
        self._last: Seat | None = None
        """The board that was viewed before, which a split keeps beside it."""
        self._own: Seat | None = None
        self._followed: Seat | None = None
        self._layout: Layout | None = None
        self._laid: tuple[object, Places] | None = None
        self.aside = 0.0
        """The width that a panel at the right takes from the boards."""

    @property
    def viewed(self) -> Seat:
        view, seats = self._table.view, self._table.seats
        if self._viewed is None or self._viewed >= len(view.players):
            active = view.turn.active
            self._viewed = seats[0] if seats and active not in seats else active
        return self._viewed

    @property
    def own(self) -> Seat | None:
        seats = self._table.seats
        if len(seats) == 1:
            return seats[0]
        return next((it for it in (self.viewed, self._own, *seats) if it in seats), None)

    @property
    def is_watching(self) -> bool:
        return self._table.seat is None

    @property
    def offered(self) -> tuple[LayoutName, ...]:
        view = self._table.view
        return layouts.offered(view.seats, has_teams=len(self._sides()) < len(view.players))

    @property
    def layout(self) -> Layout:
        usual = layouts.usual(self._table.view.seats, watching=self.is_watching)
        if self._layout is None:
            stored = faces.settings_of(self._table.shell).layouts.get(self._occasion, "")
            self._layout = layouts.read(stored) or usual
        return self._layout if self._layout.name in self.offered else usual

    @property
    def top_bar(self) -> Rect:
        return self._bounds.inset(MARGIN, 6).cut_top(TOP_BAR_HEIGHT)[0]

    @property
    def transport_room(self) -> Rect:
        return self._bounds.inset(MARGIN, 2).cut_bottom(TRANSPORT_HEIGHT)[0]

    @property
    def area(self) -> Rect:
        """The room for boards."""
        bar = self.top_bar
        foot = self.transport_room.y - GAP if self._table.transport else self._bounds.bottom - 2
        return Rect(bar.x, bar.bottom + 6, bar.w - self.aside, foot - bar.bottom - 6)

    @property
    def places(self) -> Places:
        table, view = self._table, self._table.view
        viewed, size = self.viewed, faces.settings_of(table.shell).card_size / 100
        inputs = (
            table.changes,
            id(view),
            table.shell.viewport,
            self.aside,
            self._layout,
            viewed,
            size,
        )
        if self._laid is None or self._laid[0] != inputs:
            before = self._laid[1] if self._laid else None
            self._laid = inputs, Places(view, self.cells(self.layout), viewed, size, before)
        return self._laid[1]

    def cells(self, layout: Layout) -> Cells:
        order = self._order()
        return layouts.arrange(
            self.area, layout, self._sides(), order, self.viewed, self._beside(order)
        )

    def show(self, seat: Seat) -> None:
        self._own, self._last, self._viewed = self.own, self.viewed, seat

    def choose(self, name: LayoutName, side: Side | None = None) -> None:
        self._layout = self.layout._replace(name=name, side=side or self.layout.side)
        self.remember()

    def divide(self, share: int) -> None:
        low, high = layouts.SHARES[0], layouts.SHARES[-1]
        self._layout = self.layout._replace(share=min(max(share, low), high))

    def remember(self) -> None:
        """Keep the layout for the next table of this size."""
        profile = faces.studio(self._table.shell).profile
        profile.change(layouts=profile.settings.layouts | {self._occasion: self.layout.stored})

    def follow(self) -> None:
        """Whoever only watches is taken to each new turn, or in a replay to their one player."""
        seats = self._table.seats
        active = seats[0] if len(seats) == 1 else self._table.view.turn.active
        if active != self._followed and self.is_watching and active != self.viewed:
            self.show(active)
        self._followed = active

    @property
    def _occasion(self) -> str:
        return f"{'watching' if self.is_watching else 'playing'} {self._table.view.seats}"

    @property
    def _bounds(self) -> Rect:
        return self._table.shell.viewport.bounds.cut_bottom(theme.HINT_BAR_HEIGHT)[1]

    def _order(self) -> list[Seat]:
        """Online, your board comes first and the others follow in the order of their turns."""
        view, seats = self._table.view, self._table.seats
        first = seats[0] if seats and not view.table.one_device else 0
        return [*range(first, view.seats), *range(first), *range(view.seats, len(view.players))]

    def _sides(self) -> list[list[Seat]]:
        players, sides = self._table.view.players, dict[object, list[Seat]]()
        for seat in self._order():
            team = players[seat].team
            sides.setdefault((seat,) if team is None else team, []).append(seat)
        return list(sides.values())

    def _beside(self, order: list[Seat]) -> Seat:
        wanted = (self._last, self._table.view.turn.active, *order)
        return next((it for it in wanted if it in order and it != self.viewed), self.viewed)
