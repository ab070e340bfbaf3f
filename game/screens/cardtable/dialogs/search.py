"""A whole library: viewed in order, searched, or searched for a land."""

from functools import partial

from msgspec.structs import replace

from engine.cardtable.actions.looking import SEARCHES, CloseLook, looked_at
from engine.cardtable.model.cards import Card, name_key
from engine.cardtable.model.filters import Filter
from engine.cardtable.model.state import Look
from game.i18n import N_, _, ngettext
from game.screens.cardtable.actions.dialog import ROW
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.dialogs.base import HEIGHT, WIDTH, Answering
from game.screens.cardtable.dialogs.browser import Browser
from game.screens.cardtable.dialogs.filters import colour_switches, word_chooser
from game.screens.cardtable.faces.grid import Tile
from game.screens.cardtable.faces.inks import mana_made
from game.ui import Action, DeviceKind, Rect, Ui, theme, widgets
from game.words.cards.terms import card_name
from game.words.themed import in_language

TITLES = {
    "view": N_("The library, from the top"),
    "search": N_("Search the library"),
    "land": N_("Find a land"),
}
ONWARD = ("reveal", "tapped", "top", "bottom", "graveyard", "exile", "stack")


class SearchDialog(Answering, Browser):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._kind = self.look.kind
        self._wanted, self._words = Filter(), ""
        self._is_closing = False

    def suits(self, look: Look) -> bool:
        return look.kind in SEARCHES and look.kind == self._kind

    def opened(self) -> None:
        if self._kind == "search" and self.shell.device.kind is not DeviceKind.PAD:
            self.focus("words")

    def dismiss(self) -> None:
        self._is_closing = not self._is_closing
        self.focus("shuffle" if self._is_closing else None)

    def build(self, ui: Ui) -> None:
        if self._is_closing:
            self._offer_shuffle(ui)
            return
        body = self.frame(ui, self.of_whom(_(TITLES[self._kind])), WIDTH, HEIGHT, icon="search")
        room, pane = self.split(body)
        bar, room = room.cut_top(ROW, gap=12)
        foot, room = room.cut_bottom(ROW, gap=12)
        tiles = self._tiles()
        self._filters(ui, bar)
        self.browse(ui, f"grid:{self._words}:{self._wanted}", room, tiles, _("No card matches."))
        is_own = self.view.zone("library", self.seat).seat == self.look.library
        first = (
            ("battlefield", "tapped", "hand") if self._kind == "land" else ("hand", "battlefield")
        )
        ways = dict.fromkeys((*first, *ONWARD, "face_down" if is_own else "steal"))
        buttons, count = foot.cut_right(560, gap=12)
        size = len(self.view.ids("library", self.look.library))
        found = sum(len(tile.ids) for tile in tiles)
        words = ngettext("{found} of {n} card", "{found} of {n} cards", size, found=found)
        ui.text(words, count, 15, 500, theme.MUTED)
        self._closers(ui, buttons)
        self.pane(ui, pane, list(ways))
        self.offer_peek(ui)

    def _filters(self, ui: Ui, bar: Rect) -> None:
        colours, bar = bar.cut_right(6 * ROW + 20, gap=8)
        kind, field = bar.cut_right(216, gap=8)
        widgets.text_field(
            ui, "words", field, self._words, partial(setattr, self, "_words"),
            placeholder=_("Name or type"), on_submit=partial(self.focus, None),
        )  # fmt: skip
        field_name = "supertypes" if self._kind == "land" else "types"
        word_chooser(ui, kind, field_name, self._wanted, partial(setattr, self, "_wanted"))
        colour_switches(ui, colours, self._wanted.colours, self._colour)

    def _colour(self, colours: str) -> None:
        self._wanted = replace(self._wanted, colours=colours)

    def _tiles(self) -> list[Tile]:
        """A search shows matching cards once, with their number."""
        tiles: dict[object, Tile] = {}
        is_land = self._kind == "land"
        wanted = replace(self._wanted, colours="") if is_land else self._wanted
        for piece in looked_at(self.view, self.seat, wanted):
            if piece.card is None or not self._matches(piece.card):
                continue
            tile, is_on_top = self.tile(piece), piece.id in self.look.cards
            if is_on_top or piece.is_public:
                tile = tile._replace(note=_("On top") if is_on_top else _("Revealed"))
            same = piece.id if self._kind == "view" or tile.note else piece.card
            first = tiles.get(same)
            tiles[same] = first._replace(ids=(*first.ids, piece.id)) if first else tile
        return list(tiles.values())

    def _matches(self, card: Card) -> bool:
        """A land has no colour, so it goes by the mana that it makes."""
        colours = set(self._wanted.colours if self._kind == "land" else "")
        if colours and colours.isdisjoint(mana_made(card.front) or "C"):
            return False
        types = [it for face in card.faces for it in (face.type_line, in_language(face.type_line))]
        said = name_key(" ".join((card.name, card_name(card.name), *types)))
        return all(word in said for word in name_key(self._words).split())

    def _closers(self, ui: Ui, rect: Rect) -> None:
        keep, shuffle = rect.columns(2, gap=12)
        label, shuffled = _("Shuffle and close"), partial(self.answer, CloseLook(shuffle=True))
        plain = partial(self.answer, CloseLook())
        widgets.button(ui, "keep", keep, _("Close without shuffling"), plain)
        widgets.button(ui, "shuffle", shuffle, label, shuffled, "primary", icon="shuffle")
        ui.hint(Action.MENU, label, shuffled)

    def _offer_shuffle(self, ui: Ui) -> None:
        self._ways = ()
        body = self.frame(ui, _("Shuffle the library?"), 620, 228, icon="shuffle")
        buttons, body = body.cut_bottom(48, gap=12)
        words = _("You have seen every card of it.")
        if kept := len(self.look.cards):
            words = ngettext(
                "The card that you put on top stays there.",
                "The {n} cards that you put on top stay there.",
                kept,
            )
        ui.paragraph(words, body, 17, colour=theme.MUTED)
        self._closers(ui, buttons)
        ui.hint(Action.BACK, _("Back"), self.dismiss)
