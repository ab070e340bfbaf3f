"""What the dialogs about cards share: a view that may change under them, and the large card."""

from collections.abc import Sequence

from engine.cardtable.model.pieces import Piece
from engine.cardtable.model.state import Look
from game.i18n import _, ngettext
from game.screens.cardtable import faces
from game.screens.cardtable.actions.dialog import TableDialog
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.faces.grid import Tile, tile_of
from game.ui import Action, Press, Rect, Touch, Ui, theme
from game.ui.input.router import control_at
from game.words.cards.terms import card_name

WIDTH, HEIGHT = 1232, 760
PANE = 340


class CardDialog(TableDialog):
    """It shows one of its cards large."""

    free_pointer = True
    _pointed: str | None = None
    _featured: str | None = None

    def tile(self, piece: Piece) -> Tile:
        return tile_of(self.view, self.table.seat, piece)

    def featured(self, tiles: Sequence[Tile]) -> Tile | None:
        """The tile that was last pointed at or focused."""
        by_key = {tile.key: tile for tile in tiles}
        keys = (self._pointed, self.focus_key, self._featured, *list(by_key)[:1])
        self._featured = next((key for key in keys if key in by_key), None)
        return by_key.get(self._featured or "")

    def on_touch(self, touch: Touch) -> bool:
        """Focus stays in a field while the pointer roams, and yet the large card follows it."""
        control = control_at(self, *touch.point, focusable=True)
        if (key := control.key if control else None) != self._pointed:
            self._pointed = key
            self.invalidate()
        return False

    def on_action(self, press: Press) -> bool:
        self._pointed = None
        return False


class OnCards(CardDialog):
    """About the cards that it was opened on, for as long as one of them stays in its zone."""

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._zones = {piece.id: piece.zone.kind for piece in call.pieces}

    @property
    def pieces(self) -> list[Piece]:
        return [it for it in self.call.pieces if it.zone.kind == self._zones.get(it.id)]

    @property
    def cards(self) -> tuple[int, ...]:
        return tuple(piece.id for piece in self.pieces)

    @property
    def is_moot(self) -> bool:
        return super().is_moot or not self.pieces

    @property
    def subject(self) -> str:
        pieces = self.pieces
        if len(pieces) != 1:
            return ngettext("{n} card", "{n} cards", len(pieces))
        return card_name(pieces[0].up.name) if pieces[0].up else _("Face down")

    def draw_subject(self, ui: Ui, room: Rect) -> None:
        """The first card as it lies, with its badges, over its name."""
        name, room = room.cut_bottom(24, gap=8)
        rect = faces.card_rect(room)
        for piece in self.pieces[:1]:
            faces.draw_piece(ui, self.view, piece, rect)
            faces.draw_badges(ui, self.view, piece, rect)
        ui.text(self.subject, name, 15, 650, theme.MUTED, "centre", min_size=13)


class Answering(CardDialog):
    """The acting seat's open look. Only the table's answer closes it."""

    is_set_aside = False
    """Whether the player is looking at the table for a moment."""

    @property
    def is_moot(self) -> bool:
        look = self.view.players[self.seat].look
        is_open = look is not None and self.view.phase == "play" and self.suits(look)
        return super().is_moot or not is_open

    def suits(self, look: Look) -> bool:
        raise NotImplementedError

    @property
    def look(self) -> Look:
        """In the midst of the update that ends it, it is empty."""
        return self.view.players[self.seat].look or Look("top", self.seat)

    def of_whom(self, title: str) -> str:
        if self.view.zone("library", self.seat).seat == self.look.library:
            return title
        return f"{title} · {self.table.names[self.look.library]}"

    def offer_peek(self, ui: Ui) -> None:
        ui.hint(Action.VIEW, _("See the table"), self._set_aside)

    def _set_aside(self) -> None:
        self.is_set_aside = True
        self.close()


def draw_large(ui: Ui, room: Rect, tile: Tile | None) -> None:
    """A card at reading size."""
    rect = faces.card_rect(room)
    if tile is None:
        ui.panel(rect, theme.BACKGROUND, faces.corner_radius(rect))
    else:
        faces.draw_card(ui, tile.card, rect, face=tile.face, back=tile.back)
        if tile.card and tile.card.is_double_faced:
            faces.previews(ui, rect, tile.card)
