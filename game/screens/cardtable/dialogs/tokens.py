"""Making tokens: the deck's, the usual ones, any that the card service knows, or one's own."""

from functools import partial

from msgspec.structs import replace

from engine.cardtable.actions.piles import MAX_LOOSE, MAX_PILE
from engine.cardtable.actions.tokens import CreateTokens, deck_tokens, described
from engine.cardtable.core.checks import one_line
from engine.cardtable.model.cards import Card, Face, name_key
from game.i18n import N_, _
from game.screens.cardtable.actions.dialog import ROW
from game.screens.cardtable.actions.rows import Call
from game.screens.cardtable.dialogs.base import HEIGHT, PANE, WIDTH, CardDialog, draw_large
from game.screens.cardtable.dialogs.filters import colour_switches
from game.screens.cardtable.faces.finding import Finder
from game.screens.cardtable.faces.grid import Tile, card_grid
from game.store.cards.phrases import TokenPhrase
from game.ui import Action, DeviceKind, Rect, Ui, theme, widgets
from game.words.cards.terms import card_name

SHELVES = {
    "deck": N_("Deck"),
    "quick": N_("Quick"),
    "helper": N_("Helpers"),
    "search": N_("Search"),
    "copy": N_("Real card"),
    "custom": N_("Custom"),
}
MAX_SIZE = 999


def _outline(card: Card) -> tuple[str, ...]:
    return card.key, card.colours, card.front.power, card.front.toughness


class TokenDialog(CardDialog):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self._shelf = "deck" if deck_tokens(call.view, call.seat) else "quick"
        self._finders = {"search": Finder(tokens=True), "copy": Finder(tokens=False)}
        self._order = CreateTokens("", player=call.player)
        self._custom = Face("", power="1", toughness="1")

    def tick(self, dt: float) -> None:
        for finder in self._finders.values():
            if finder.tick(self.shell, dt):
                self.invalidate()

    def closed(self) -> None:
        for finder in self._finders.values():
            finder.cancel()

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, _("Tokens"), WIDTH, HEIGHT, icon="sparkles")
        pane, room = body.cut_right(PANE, gap=20)
        bar, room = room.cut_top(ROW, gap=12)
        labels, index = [_(it) for it in SHELVES.values()], list(SHELVES).index(self._shelf)
        widgets.tabs(ui, "shelf", bar, labels, index, self._shelve)
        large: Tile | None
        if self._shelf == "custom":
            large = Tile("custom", self._custom_card())
            self._form(ui, room, large)
        else:
            large = self._shelf_of_cards(ui, room)
        self._options(ui, pane, large)
        if large:
            ui.hint(Action.SECONDARY, _("Create and stay"), partial(self._create, large, stay=True))

    def _shelf_of_cards(self, ui: Ui, room: Rect) -> Tile | None:
        cards = dict.fromkeys(self._cards())
        tiles = [Tile(f"token:{number}", card) for number, card in enumerate(cards)]
        key, empty = f"grid:{self._shelf}", _("There is no card here.")
        if finder := self._finders.get(self._shelf):
            field, room = room.cut_top(ROW, gap=4)
            note, room = room.cut_top(24, gap=4)
            example = _("Such as “green 3/3 beast”") if self._shelf == "search" else _("Name")
            widgets.text_field(
                ui, "words", field, finder.words, finder.type, placeholder=example, limit=60,
                on_submit=partial(self.focus, "token:0"),
            )  # fmt: skip
            said = _("Searching…") if finder.is_busy else next(iter(finder.results.notices), "")
            ui.text(said, note, 14, 500, theme.MUTED, min_size=13)
            key, empty = f"{key}:{finder.words}", _("Type what you are looking for.")
        if self.focus_key is None and tiles:
            self.focus(tiles[0].key)
        card_grid(ui, key, room, tiles, self._create, hint=_("Create"), empty=empty)
        return self.featured(tiles)

    def _cards(self) -> list[Card]:
        content, own = self.view.content, deck_tokens(self.view, self.seat)
        shelves = {"deck": own, "quick": content.quick_tokens, "helper": content.helper_tokens}
        if self._shelf in shelves:
            return list(shelves[self._shelf])
        finder = self._finders[self._shelf]
        words, wanted = one_line(finder.words), name_key(finder.words)
        in_play = [it.card for it in self.view.everywhere("battlefield") if it.up and it.card]
        if not words:
            return in_play if self._shelf == "copy" else []

        def is_named(card: Card) -> bool:
            return wanted in name_key(f"{card.name} {card_name(card.name)}")

        # What is at hand comes first, so that an answer moves nothing from under the pointer.
        if self._shelf == "copy":
            deck = self.view.decks[self.seat]
            known = (*in_play, *(it.card for it in (deck.entries if deck else ())), *content.cards)
            return [*filter(is_named, known), *finder.results.cards] or [Card(words)]
        phrase = TokenPhrase.of(words)
        near = [it for shelf in shelves.values() for it in shelf if phrase.fits(it) or is_named(it)]
        found, plain = [*near, *finder.results.cards], described(words)
        is_found = any(_outline(it) == _outline(plain) for it in found)
        return found if is_found else [*found, plain]

    def _form(self, ui: Ui, room: Rect, made: Tile) -> None:
        face, rows = self._custom, room.rows(8, 8, ROW + 4)
        for field, label, limit, row in (
            ("name", _("Name"), 60, rows[0]),
            ("type_line", _("Type line"), 80, rows[1]),
            ("text", _("Rules text"), 300, rows[2]),
        ):
            value, change = getattr(face, field), partial(self._write, field)
            widgets.text_field(ui, field, row, value, change, label=label, limit=limit)
        colour_switches(ui, rows[3], face.colours, partial(self._write, "colours"), "WUBRG")
        widgets.toggle(ui, "creature", rows[4], _("Creature"), bool(face.power), self._animate)
        for field, label, row in (
            ("power", _("Power"), rows[5]),
            ("toughness", _("Toughness"), rows[6]),
        ):
            if size := getattr(face, field):
                change = partial(self._write, field)
                widgets.stepper(ui, field, row, int(size), change, high=MAX_SIZE, label=label)
        button, create = room.cut_bottom(48)[0], partial(self._create, made)
        widgets.button(ui, "create", button, _("Create"), create, "primary", icon="sparkles")

    def _custom_card(self) -> Card:
        face = self._custom
        name = one_line(face.name) or _("Token")
        usual = f"Token Creature — {name}" if face.power else "Token"
        face = replace(face, name=name, type_line=one_line(face.type_line) or usual)
        return Card(name, (face,), "token", identity=face.colours)

    def _options(self, ui: Ui, room: Rect, large: Tile | None) -> None:
        order, names = self._order, self.table.names
        options, room = room.cut_bottom(4 * ROW + 18, gap=12)
        draw_large(ui, room, large)
        count, pile, tapped, player = options.rows(4, gap=6)
        widgets.stepper(
            ui, "count", count, order.count, self._count, low=1, high=MAX_PILE, label=_("How many")
        )
        ui.bind(Action.LEFT_TRIGGER, partial(self._count, max(1, order.count - 1)))
        more = partial(self._count, min(MAX_PILE, order.count + 1))
        ui.hint(Action.RIGHT_TRIGGER, _("More"), more)
        widgets.toggle(ui, "pile", pile, _("As one pile"), order.pile, partial(self._set, "pile"))
        change = partial(self._set, "tapped")
        widgets.toggle(ui, "tapped", tapped, _("Enter tapped"), order.tapped, change)
        change = partial(self._set, "player")
        widgets.chooser(ui, "player", player, _("For"), names, order.player or 0, change)

    def _set(self, field: str, value: object) -> None:
        self._order = replace(self._order, **{field: value})

    def _count(self, count: int) -> None:
        self._order = replace(self._order, count=count, pile=self._order.pile or count > MAX_LOOSE)

    def _write(self, field: str, value: object) -> None:
        self._custom = replace(self._custom, **{field: str(value)})

    def _animate(self, is_creature: bool) -> None:
        size = "1" if is_creature else ""
        self._custom = replace(self._custom, power=size, toughness=size)

    def _shelve(self, index: int) -> None:
        self._shelf = list(SHELVES)[index]
        is_pad = self.shell.device.kind is DeviceKind.PAD
        fields = {"search": "words", "copy": None if is_pad else "words", "custom": "name"}
        self.focus(fields.get(self._shelf))

    def _create(self, tile: Tile, *, stay: bool = False) -> None:
        if tile.card and self.send(replace(self._order, token=tile.card)) and not stay:
            self.close()
