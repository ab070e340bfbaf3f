"""Gathers the banners and chores into one column, where it covers fewest cards."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from engine.cardtable.model.events import Event
from game.screens.cardtable.banners import banner as art
from game.screens.cardtable.banners.banner import Banner, Offer
from game.screens.cardtable.banners.chores import Chores
from game.screens.cardtable.banners.combat import Combat
from game.screens.cardtable.banners.passing import Passing
from game.screens.cardtable.banners.standing import standing
from game.screens.cardtable.board.clearing import clearest
from game.screens.cardtable.dialogs.part import CardDialogs
from game.screens.cardtable.handling.part import Handling
from game.screens.cardtable.moments.handover import Handover
from game.screens.cardtable.part import Part
from game.ui import Action, Rect, Ui

if TYPE_CHECKING:
    from game.screens.cardtable.screen import CardTableScreen

GAP = 6
ROOMY = (640, 260)
"""On a smaller battlefield they use the whole table."""
MOST_BANNERS = 3
PREVIEW = (340, 290)
"""What the large card needs beside the column, or else above or below it."""


class Banners(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self._passing, self._chores = Passing(table, self.on_view), Chores(table)
        self._combat = Combat(table, self.on_view)
        self._banners: list[Banner] = []
        self._offers: list[Offer] = []
        self._ages: dict[str, float] = {}
        self._context: Hashable = None
        self._leaves_lane = False
        """Once they have made way for the preview they stay, so as not to dodge a pointer."""

    def on_event(self, event: Event) -> float:
        self._passing.hear(event)
        self._combat.hear(event)
        return 0.0

    def on_view(self) -> None:
        table, had_focus = self.table, self._has_focus
        lasting = () if table.transport else (*self._combat.banners(), *standing(table))
        self._banners = [*lasting, *self._passing.banners()][:MOST_BANNERS]
        self._offers = self._chores.offers()
        self._ages = {it.key: self._ages.get(it.key, 0.0) for it in self._banners}
        self._leaves_lane &= bool(self._banners or self._offers)
        if had_focus and not self._has_focus:
            table.focus(None)  # Or it would go to the nearest control, in the top bar.
        table.invalidate()

    def tick(self, dt: float) -> None:
        """Only the table's own clocks run on behind a dialog or the curtain."""
        table, seen = self.table, dt * self.table.is_in_front
        self._chores.age += seen
        for banner in self._banners:
            age = self._ages.get(banner.key, 0.0) + (seen if banner.dismiss else dt)
            self._ages[banner.key] = age
            if banner.dismiss and 0 < banner.seconds <= age and not table.busy:
                banner.dismiss()
        handover, is_aside = table.part(Handover), table.part(CardDialogs).has_set_aside
        context = (self._chores.is_early, handover.sitter, handover.responder, is_aside)
        if context != self._context and not table.busy:
            self._context = context
            self.on_view()

    def draw(self, ui: Ui) -> None:
        chip = max((art.button_width(ui, it) for it in self._offers), default=0), art.CHIP_HEIGHT
        # Chores come first, so that a banner that comes or goes moves no button from the pointer.
        sizes = [chip] * len(self._offers) + [art.size_of(ui, it) for it in self._banners]
        rects = self._column(sizes) if sizes else []
        for chore, rect in zip(self._offers, rects, strict=False):
            art.draw_chore(ui, chore, rect, lambda: self._chores.age)
        for banner, rect in zip(self._banners, rects[len(self._offers) :], strict=True):
            art.draw_banner(ui, banner, rect, partial(self._age, banner.key))

    def hints(self, ui: Ui) -> None:
        if offer := next((it for it in self._buttons if it.is_urgent), None):
            ui.hint(Action.VIEW, offer.label, offer.run)

    @property
    def _buttons(self) -> list[Offer]:
        return [*(it.offer for it in self._banners if it.offer), *self._offers]

    @property
    def _has_focus(self) -> bool:
        return any(self.table.focus_key == f"offer:{it.key}" for it in self._buttons)

    def _age(self, key: str) -> float:
        return self._ages.get(key, 0.0)

    def _column(self, sizes: list[tuple[float, float]]) -> list[Rect]:
        """They start from the top right corner, as cards fill a battlefield from the left."""
        table, places = self.table, self.table.places
        board = places.boards[table.viewed]
        is_roomy = board.is_full and board.field.w >= ROOMY[0] and board.field.h >= ROOMY[1]
        room = (board.field if is_roomy else table.seating.area).inset(4)
        cards = places.on_board[table.viewed] if is_roomy else places.spots
        others = (it for it in places.boards.values() if it is not board)
        obstacles = (
            *(it.bounds for it in cards),
            *(it.rect if is_roomy else it.life for it in others),
        )
        width, height = max(w for w, _h in sizes), sum(h + GAP for _w, h in sizes) - GAP
        # Without a pointer the focus is nearly always on a card, and so the preview is always up.
        self._leaves_lane |= table.part(Handling).pointer is None and room.h - height < PREVIEW[1]
        if self._leaves_lane and room.w - width > PREVIEW[0]:
            room = room.cut_right(PREVIEW[0])[1]
        corner = room.right - width / 2, room.y + height / 2
        column = clearest(room, (width, height), corner, obstacles)
        rects, y = [], column.y
        for w, h in sizes:
            rects.append(Rect(column.x, y, column.w, h).cut_right(min(w, column.w))[0])
            y += h + GAP
        return rects
