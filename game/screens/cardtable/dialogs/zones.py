"""Anyone's open zones, another's hand, and the hidden cards that a player has been shown."""

from functools import partial

from engine.cardtable.flow.hand import ConcealHand
from engine.cardtable.model.pieces import HIDDEN, Piece, Zone, ZoneKind
from engine.cardtable.model.state import State
from engine.rules import Seat
from game.i18n import _, number
from game.screens.cardtable.actions.dialog import ROW
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.dialogs.base import HEIGHT, WIDTH
from game.screens.cardtable.dialogs.browser import WAYS, Browser
from game.screens.cardtable.faces.grid import Tile
from game.ui import Action, Rect, Ui, theme, widgets
from game.words.cards.terms import ZONES, card_name

TABS: tuple[ZoneKind, ...] = ("graveyard", "exile", "command", "sideboard", "schemes")
ONWARD = (
    "hand", "battlefield", "tapped", "stack", "graveyard", "exile", "top", "bottom", "shuffle",
    "command", "sideboard",
)  # fmt: skip
FROM_A_HAND = ("graveyard", "exile", "battlefield", "stack", "top", "bottom", "shuffle", "reveal")


class ZoneViewer(Browser):
    def __init__(self, call: Call, zone: Zone) -> None:
        super().__init__(call)
        self._kind = zone.kind if zone.kind in TABS else TABS[0]
        self._player = call.seat if zone.seat is None else zone.seat

    def build(self, ui: Ui) -> None:
        view, names, archenemy = self.view, self.table.names, self.view.table.archenemy
        title = f"{_(WAYS[self._kind].label)} · {names[self._player]}"
        body = self.frame(ui, title, WIDTH, HEIGHT, icon=WAYS[self._kind].icon)
        room, pane = self.split(body)
        if view.seats > 1:
            bar, room = room.cut_top(40, gap=8)
            self._players(ui, bar)
        bar, room = room.cut_top(ROW, gap=12)
        zones = [self._kind, *view.content.format.zones, *["schemes"] * (self._player == archenemy)]
        kinds = [it for it in TABS if it in zones]
        labels = [f"{_(WAYS[it].label)}  {len(view.ids(it, self._player))}" for it in kinds]
        index = kinds.index(self._kind)
        widgets.tabs(ui, "zone", bar, labels, index, lambda n: self._show(kinds[n], self._player))
        key = f"grid:{self._kind}:{self._player}"
        self.browse(ui, key, room, self._tiles(), _("There is no card here."))
        ways = [way for way in ONWARD if way != self._kind]
        self.pane(
            ui, pane, ["abandon"] * (self.seat == archenemy) if self._kind == "schemes" else ways
        )

    def _players(self, ui: Ui, bar: Rect) -> None:
        table, seats = self.table, self.view.seats
        width = min(200, (bar.w + 6) / seats - 6)
        for seat, cell in enumerate(bar.columns(seats, 6, width)):
            show = partial(self._show, self._kind, seat)
            ui.control(f"player:{seat}", cell, show, hint=table.names[seat], radius=10)
            ui.panel(cell, theme.LINE if seat == self._player else theme.BACKGROUND, 10)
            token, rest = cell.inset(6, 0).cut_left(28, gap=6)
            widgets.seat_token(ui, table.colours[seat], *token.centre, 13)
            count, rest = rest.cut_right(28)
            ui.text(number(len(self.view.ids(self._kind, seat))), count, 14, 700, align="centre")
            if rest.w >= 56:
                ui.text(table.names[seat], rest, 15, 600, min_size=13)
        following = (self._player + 1) % seats
        ui.bind(Action.LEFT_TRIGGER, partial(self._show, self._kind, (self._player - 1) % seats))
        ui.hint(Action.RIGHT_TRIGGER, _("Next player"), partial(self._show, self._kind, following))

    def _show(self, kind: ZoneKind, player: Seat) -> None:
        self._kind, self._player, self.picked = kind, player, []
        self.focus(None)

    def _tiles(self) -> list[Tile]:
        """The newest first."""
        view = self.view
        pieces = view.at(self._kind, self._player)[::-1]
        is_dated = self._kind in ("graveyard", "exile")
        if not (is_dated and any(it.arrived < view.turn.round or it.under for it in pieces)):
            return [self.tile(piece) for piece in pieces]
        pieces.sort(key=lambda it: (it.under, not it.under and it.arrived < view.turn.round))
        return [self.tile(piece)._replace(heading=self._heading(piece)) for piece in pieces]

    def _heading(self, piece: Piece) -> str:
        if host := self.view.pieces.get(piece.under):
            return _("Under {card}", card=card_name(host.up.name) if host.up else _("Face down"))
        return _("Earlier rounds") if piece.arrived < self.view.turn.round else _("This round")


class HandViewer(Browser):
    """Another player's hand. Closing it gives up the sight of it."""

    def __init__(self, call: Call, player: Seat) -> None:
        super().__init__(call)
        self._player = player

    def build(self, ui: Ui) -> None:
        title = _("{name}’s hand", name=self.table.names[self._player])
        room, pane = self.split(self.frame(ui, title, WIDTH, HEIGHT, icon="hand"))
        foot, room = room.cut_bottom(ROW, gap=12)
        tiles = [self.tile(piece) for piece in self.view.at("hand", self._player)]
        self.browse(ui, "grid", room, tiles, _("There is no card here."))
        keep, done = foot.cut_right(560)[0].columns(2, gap=12)
        widgets.button(ui, "keep", keep, _("Keep them in view"), self.close, icon="eye")
        widgets.button(ui, "done", done, _("Stop looking"), self.dismiss, "primary")
        self.pane(ui, pane, FROM_A_HAND)

    def dismiss(self) -> None:
        if not self.why_not(conceal := ConcealHand(self._player)):
            self.call.send(conceal)
        self.close()


def shown_to(view: State, seat: Seat | None) -> list[Piece]:
    """The hidden cards that a seat knows only because they were shown, in their zones' order."""

    def is_shown(piece: Piece) -> bool:
        if not (piece.shown and piece.card and (piece.zone.kind in HIDDEN or piece.face_down)):
            return False
        if seat is None:
            return True
        is_own = piece.controller == seat and piece.zone.kind != "library"
        return piece.is_known_to(seat) and not is_own

    pieces = (view.pieces.get(key) for keys in view.zones.values() for key in keys)
    return [piece for piece in pieces if piece and is_shown(piece)]


class ShownCards(Browser):
    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Revealed cards"), WIDTH, HEIGHT, icon="eye")
        room, pane = self.split(body)
        view, table = self.view, self.table
        digs = [it.look for it in view.players if it.look and it.look.kind == "dig"]
        hits = {key for dig in digs for key in dig.hits}
        dug = {view.zone("library", dig.library) for dig in digs}
        tiles = []
        pieces = shown_to(view, table.seat)
        pieces.sort(key=lambda it: (it.zone not in dug, it.zone.kind == "library"))
        for piece in pieces:
            whose = table.names[piece.owner if piece.zone.seat is None else piece.zone.seat]
            tile = self.tile(piece)._replace(heading=f"{whose} · {_(ZONES[piece.zone.kind])}")
            is_hit = piece.id in hits
            tiles.append(tile._replace(note=_("Found"), tone=theme.GOLD) if is_hit else tile)
        self.browse(ui, "grid", room, tiles, _("Nothing is being shown to you now."))
        self.pane(ui, pane, FROM_A_HAND[:6])
