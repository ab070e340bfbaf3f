"""Looking, scrying and surveilling: a few cards, sorted into lanes. Nothing moves until Done."""

import math
from functools import partial

from engine.cardtable.actions.dig import Route
from engine.cardtable.actions.looking import CloseLook, looked_at
from engine.cardtable.model.pieces import PieceId
from engine.cardtable.model.state import Look
from game.i18n import N_, _
from game.screens.cardtable import faces
from game.screens.cardtable.actions.dialog import ROW
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.dialogs.base import HEIGHT, WIDTH, Answering, draw_large
from game.screens.cardtable.dialogs.browser import WAYS
from game.screens.cardtable.faces.grid import Tile, card_grid, draw_tile
from game.ui import STILL, Action, Point, Press, Rect, Touch, Ui, theme, widgets
from game.ui.input.actions import DIRECTIONS
from game.ui.input.raw import SLOP
from game.ui.input.router import control_at

TITLES = {
    "top": N_("The top of the library"),
    "bottom": N_("The bottom of the library"),
    "scry": N_("Scry {n}"),
    "surveil": N_("Surveil {n}"),
}
LANES = {
    "scry": ("top", "bottom", "graveyard", "exile"),
    "surveil": ("top", "graveyard", "bottom", "exile"),
    "top": ("top", "bottom", "hand", "graveyard", "exile"),
    "bottom": ("bottom", "top", "hand", "graveyard", "exile"),
}
"""The cards start in the first, and a click sends one to the second."""
PANE = 280
SMALLEST = 84
CARRIED = 168


class LookDialog(Answering):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._kind = self.look.kind
        self._lanes: dict[str, list[PieceId]] = {name: [] for name in LANES[self._kind]}
        self._rooms: dict[str, Rect] = {}
        self._held: PieceId | None = None
        self._moved: str | None = None
        self._pressed_at: Point = (0, 0)
        self._dragged_to: Point | None = None
        self._is_pressed = False
        self._at_random = False
        self.on_view()

    def suits(self, look: Look) -> bool:
        return look.kind == self._kind

    def on_view(self) -> None:
        """Cards that have left are dropped, and those with new ids start again."""
        there = [piece.id for piece in looked_at(self.view, self.seat)]
        for lane in self._lanes.values():
            lane[:] = [key for key in lane if key in there]
        placed = {key for lane in self._lanes.values() for key in lane}
        self._lanes[LANES[self._kind][0]] += [key for key in there if key not in placed]
        if self._held not in there:
            self._held = self._dragged_to = None

    def dismiss(self) -> None:
        self.answer(CloseLook())

    def build(self, ui: Ui) -> None:
        count = sum(map(len, self._lanes.values()))
        title = self.of_whom(_(TITLES[self._kind], n=count))
        pane, room = self.frame(ui, title, WIDTH, HEIGHT, icon="scan-eye").cut_right(PANE, gap=20)
        first, others = room.split_y(1.1, 1, gap=12)
        rooms = (first, *others.columns(len(self._lanes) - 1, gap=12))
        self._rooms = dict(zip(self._lanes, rooms, strict=True))
        tiles = [tile for name in self._lanes for tile in self._lane(ui, name)]
        self._moved = None
        if self.focus_key is None and tiles:
            self.focus(tiles[0].key)
        self._pane(ui, pane, self.featured(tiles))
        for tile in tiles:
            if tile.is_lifted and self._dragged_to:
                rect = Rect.around(*self._dragged_to, CARRIED * faces.RATIO, CARRIED)
                with ui.group("carried", rect, STILL, angle=4, z=5):
                    draw_tile(ui, tile._replace(is_lifted=False, note="", picked=0), rect)
        self._hints(ui)

    def _lane(self, ui: Ui, name: str) -> list[Tile]:
        room, keys = self._rooms[name], self._lanes[name]
        is_target = self._held in keys
        ui.panel(room, theme.BACKGROUND, border=theme.FOCUS if is_target else None, border_width=2)
        heading, room = room.inset(10, 8).cut_top(24, gap=6)
        mark, heading = heading.cut_left(18, gap=6)
        ui.icon(WAYS[name].icon, *mark.centre, 16, theme.FOCUS)
        taken = ui.text(_(WAYS[name].label), heading, 15, 700, min_size=13)
        if name == LANES[self._kind][0]:
            rest = heading.cut_left(taken.w + 16)[1]
            ui.text(_("The first card lies highest."), rest, 14, 500, theme.MUTED, "right")
        is_ordered = name == "top" or (name == "bottom" and not self._at_random)
        tiles = [
            self.tile(self.view.pieces[key])._replace(
                note=str(place) if is_ordered and len(keys) > 1 else "",
                picked=int(key == self._held),
                is_lifted=key == self._held and self._dragged_to is not None,
            )
            for place, key in enumerate(keys, 1)
            if key in self.view.pieces
        ]
        hint = _("Pick up") if self._held is None else _("Put down")
        card_grid(
            ui, f"lane:{name}", room, tiles, self._take, hint=hint, smallest=SMALLEST,
            reveal=self._moved, moves=True, is_previewed=lambda _card: False,
        )  # fmt: skip
        return tiles

    def _pane(self, ui: Ui, room: Rect, tile: Tile | None) -> None:
        row, room = room.cut_bottom(48, gap=8)
        switch, room = room.cut_bottom(ROW, gap=12)
        draw_large(ui, room, tile)
        change = partial(setattr, self, "_at_random")
        widgets.toggle(ui, "random", switch, _("Bottom, at random"), self._at_random, change)
        cancel, done = row.columns(2, gap=8)
        widgets.button(ui, "cancel", cancel, _("Cancel"), self.dismiss)
        widgets.button(ui, "done", done, _("Done"), self._done, "primary")

    def _hints(self, ui: Ui) -> None:
        names = list(self._lanes)
        focused = (key for lane in self._lanes.values() for key in lane if self._has_focus(key))
        if (key := next(focused, None)) is not None:
            other = self._other_lane(key)
            ui.hint(Action.SECONDARY, _(WAYS[other].label), partial(self._flip, key))
            third = names[2]
            ui.hint(Action.TERTIARY, _(WAYS[third].label), partial(self._place, key, third))
            ui.bind(Action.PREVIOUS, partial(self._step, key, -1))
            ui.hint(Action.NEXT, _("Next place"), partial(self._step, key, 1))
        ui.hint(Action.MENU, _("Done"), self._done)
        if self._held is None:
            ui.hint(Action.BACK, _("Cancel"), self.dismiss)
        else:
            ui.hint(Action.BACK, _("Put down"), partial(setattr, self, "_held", None))
        self.offer_peek(ui)

    def on_action(self, press: Press) -> bool:
        """Directions carry the card that is held: sideways in its lane, or up and down them."""
        super().on_action(press)
        if (key := self._held) is None or press.action not in DIRECTIONS:
            return False
        across, down = DIRECTIONS[press.action]
        name = self._lane_of(key)
        place = self._lanes[name].index(key) + across
        if across and 0 <= place < len(self._lanes[name]):
            self._place(key, name, place)
        else:
            self._step(key, across or down)
        return True

    def on_touch(self, touch: Touch) -> bool:
        super().on_touch(touch)
        control = control_at(self, *touch.point)
        keys = {f"card:{key}": key for lane in self._lanes.values() for key in lane}
        under, held = keys.get(control.key if control else ""), self._held
        if touch.kind == "down":
            self._held, self._pressed_at, self._is_pressed = under, touch.point, under is not None
            return self._is_pressed
        if held is None or not self._is_pressed:
            return False
        if touch.kind == "move":
            self._drag(held, touch.point, under)
        elif touch.kind in ("up", "cancel"):
            if touch.kind == "up" and self._dragged_to is None:
                self._place(held, self._other_lane(held))
            self._held, self._dragged_to, self._is_pressed = None, None, False
        return True

    def _drag(self, key: PieceId, point: Point, under: PieceId | None) -> None:
        if self._dragged_to is None and math.dist(point, self._pressed_at) <= SLOP:
            return
        self._dragged_to = point
        for name, lane in self._lanes.items():
            if under in lane:
                self._place(key, name, lane.index(under))
            elif self._rooms[name].contains(*point) and key not in lane:
                self._place(key, name)
        self.invalidate()

    def _has_focus(self, key: PieceId) -> bool:
        return self.focus_key == f"card:{key}"

    def _take(self, tile: Tile) -> None:
        self._held = tile.ids[0] if self._held is None else None

    def _lane_of(self, key: PieceId) -> str:
        return next(name for name, lane in self._lanes.items() if key in lane)

    def _other_lane(self, key: PieceId) -> str:
        first, second = LANES[self._kind][:2]
        return second if self._lane_of(key) == first else first

    def _flip(self, key: PieceId) -> None:
        """The focus stays behind on the next card, so that one button sorts them all."""
        lane = self._lanes[self._lane_of(key)]
        place = lane.index(key)
        self._place(key, self._other_lane(key))
        if lane and self._held is None:
            self._moved = f"card:{lane[min(place, len(lane) - 1)]}"
            self.focus(self._moved)

    def _step(self, key: PieceId, by: int) -> None:
        names = list(self._lanes)
        self._place(key, names[(names.index(self._lane_of(key)) + by) % len(names)])

    def _place(self, key: PieceId, name: str, place: int | None = None) -> None:
        self._lanes[self._lane_of(key)].remove(key)
        lane = self._lanes[name]
        lane.insert(len(lane) if place is None else place, key)
        self._moved = f"card:{key}"
        self.focus(self._moved)

    def _done(self) -> None:
        lanes = {name: tuple(keys) for name, keys in self._lanes.items()}
        self.answer(
            Route(
                top=lanes["top"],
                bottom=() if self._at_random else lanes["bottom"],
                graveyard=lanes["graveyard"],
                exile=lanes["exile"],
                hand=lanes.get("hand", ()),
                rest="random_bottom" if self._at_random else None,
            )
        )
