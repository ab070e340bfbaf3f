"""Cards to pick from, beside the large card and the buttons that send the picked ones away."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine.cardtable.actions.library import Steal
from engine.cardtable.actions.moving import Move
from engine.cardtable.actions.showing import Show
from engine.cardtable.actions.stack import Cast
from engine.cardtable.flow.variants import AbandonSchemes
from engine.cardtable.model.pieces import PieceId, PieceIds
from game.i18n import N_, _
from game.screens.cardtable.actions.rows import Call, Order
from game.screens.cardtable.dialogs.base import PANE, CardDialog, draw_large
from game.screens.cardtable.faces.grid import Tile, card_grid
from game.ui import Action, DeviceKind, Rect, Stroke, Ui, widgets

BUTTON = 36
BUTTON_GAP = 6
DIGITS = "1234567890"


class Way(NamedTuple):
    """Somewhere to send cards."""

    label: str
    icon: str
    order: Callable[[PieceIds], Order] | None = None


WAYS = {
    "hand": Way(N_("Hand"), "hand", partial(Move, to="hand")),
    "battlefield": Way(N_("Battlefield"), "swords", partial(Move, to="battlefield")),
    "tapped": Way(N_("Enter tapped"), "rotate-cw", partial(Move, to="battlefield", tapped=True)),
    "stack": Way(N_("Stack"), "layers", Cast),
    "graveyard": Way(N_("Graveyard"), "skull", partial(Move, to="graveyard")),
    "exile": Way(N_("Exile"), "ban", partial(Move, to="exile")),
    "top": Way(N_("On top"), "arrow-up-to-line", partial(Move, to="library")),
    "bottom": Way(
        N_("To the bottom"), "arrow-down-to-line", partial(Move, to="library", position="bottom")
    ),
    "random_bottom": Way(N_("Bottom, at random"), "dices"),
    "shuffle": Way(N_("Shuffle in"), "shuffle", partial(Move, to="library", position="shuffle")),
    "stay": Way(N_("Left in place"), "pin"),
    "command": Way(N_("Command"), "crown", partial(Move, to="command")),
    "sideboard": Way(N_("Sideboard"), "archive", partial(Move, to="sideboard")),
    "face_down": Way(N_("Exile hidden"), "eye-off", partial(Move, to="exile", face_down=True)),
    "reveal": Way(N_("Reveal"), "eye", Show),
    "schemes": Way(N_("In motion"), "drama"),
    "abandon": Way(N_("Abandon"), "arrow-down-to-line", AbandonSchemes),
    "steal": Way(N_("Take hidden"), "hand-grab"),
}


class Browser(CardDialog):
    """The buttons act on the picked cards. With none picked, keys and pad act on the large one."""

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.picked: list[PieceId] = []
        self._listed: set[PieceId] = set()
        self._large: Tile | None = None
        self._ways: Sequence[str] = ()

    def browse(self, ui: Ui, key: str, room: Rect, tiles: Sequence[Tile], empty: str = "") -> None:
        self._listed = {piece for tile in tiles for piece in tile.ids}
        picked = set(self._chosen())
        tiles = [tile._replace(picked=len(picked.intersection(tile.ids))) for tile in tiles]
        if self.focus_key is None and tiles:
            self.focus(tiles[0].key)
        self._large = self.featured(tiles)
        pick = self._pick if self._may_act else None
        card_grid(ui, key, room, tiles, pick, hint=pick and _("Pick"), empty=empty)

    def pane(self, ui: Ui, room: Rect, ways: Sequence[str]) -> None:
        """Call it after `browse`. The first two ways have a button of the pad each."""
        self._ways = ways = ways if self._may_act else ()
        lines = (len(ways) + 1) // 2
        buttons, room = room.cut_bottom(lines * (BUTTON + BUTTON_GAP) - BUTTON_GAP, gap=12)
        draw_large(ui, room, self._large)
        cells = [it for row in buttons.rows(lines, BUTTON_GAP, BUTTON) for it in row.columns(2, 6)]
        chosen, is_pad = self._chosen(), ui.shell.device.kind is DeviceKind.PAD
        # A pointer on its way to a button changes the large card, unless there is no other.
        is_clear = chosen or (self._large and self._listed == set(self._large.ids))
        for name, cell, digit in zip(ways, cells, DIGITS, strict=False):
            label, icon = _(WAYS[name].label), WAYS[name].icon
            widgets.button(
                ui, f"to:{name}", cell, label, partial(self._go, name), icon=icon, size=14,
                hint=label if is_pad else f"{label} ({digit})",
                disabled=None if is_clear else _("Pick some cards first."),
            )  # fmt: skip
        for action, name in zip((Action.SECONDARY, Action.TERTIARY), ways, strict=False):
            if self._large:
                ui.hint(action, _(WAYS[name].label), partial(self._go, name))
        if chosen:
            words = _("Pick none ({n})", n=len(chosen))
            ui.hint(Action.BACK, words, self.picked.clear)

    def split(self, body: Rect) -> tuple[Rect, Rect]:
        """The room for the list, and for the pane."""
        pane, rest = body.cut_right(PANE, gap=20)
        return rest, pane

    def on_key(self, stroke: Stroke) -> bool:
        way = dict(zip(DIGITS, self._ways, strict=False)).get(stroke.chord)
        if stroke.chord == "Ctrl+A":
            self.picked = sorted(self._listed) if self._may_act else []
        elif way:
            self._go(way)
        return bool(way) or stroke.chord == "Ctrl+A"

    def dispatch(self, way: str, cards: PieceIds) -> bool:
        if order := WAYS[way].order:
            return self.send(order(cards))
        library = self.view.pieces[cards[0]].zone.seat
        return all(self.send(Steal(card=key, player=library)) for key in cards)

    @property
    def _may_act(self) -> bool:
        return self.table.seat is not None

    def _chosen(self) -> PieceIds:
        """Only what is listed: nothing moves that a filter or another tab hides."""
        return tuple(it for it in self.picked if it in self._listed and it in self.view.pieces)

    def _pick(self, tile: Tile) -> None:
        """One more of a tile's cards, and after the last, none."""
        if left := [key for key in tile.ids if key not in self.picked]:
            self.picked.append(left[0])
        else:
            self.picked = [key for key in self.picked if key not in tile.ids]

    def _go(self, way: str) -> None:
        cards = self._chosen() or (self._large.ids[:1] if self._large else ())
        # A card that was revealed is usually wanted somewhere next.
        if cards and self.dispatch(way, cards):
            self.picked = list(cards) if way == "reveal" else []
