"""The part of the table's screen that turns keys, buttons and clicks into actions."""

from __future__ import annotations

from functools import cache, partial
from typing import TYPE_CHECKING

from engine.cardtable.model.pieces import PRIVATE
from game.i18n import _
from game.screens.cardtable.actions import offers
from game.screens.cardtable.actions.dialog import TableDialog
from game.screens.cardtable.actions.menu import Menu
from game.screens.cardtable.actions.offers import Offer
from game.screens.cardtable.actions.palette import Palette
from game.screens.cardtable.actions.registry import rows
from game.screens.cardtable.actions.rows import TABLE, Call, Subject
from game.screens.cardtable.faces import settings_of, studio
from game.screens.cardtable.part import Part
from game.ui import Action, DeviceKind, Point, Stroke, Touch, Ui
from game.ui.actions import DEFAULT_BINDINGS
from net.table import news

if TYPE_CHECKING:
    from game.screens.cardtable.handling.part import Handling
    from game.screens.cardtable.screen import CardTableScreen

RECENT = 8
SPARE_KEYS = {Action.CONFIRM: "Space", Action.NEXT: "PageDown", Action.MENU: "F10"}
"""What is left to these actions, whose first keys are shortcuts here."""
_WORDS = {"ENTER": "Enter", "ESCAPE": "Esc", "DELETE": "Delete", "TAB": "Tab"}


@cache
def _letters() -> frozenset[str]:
    """The letters that are a shortcut somewhere, and so never one of the kit's actions."""
    keys = (key for row in rows().values() for key in row.keys)
    return frozenset(key for key in keys if len(key) == 1 and key.isalpha())


class Actions(Part):
    def __init__(self, table: CardTableScreen) -> None:
        super().__init__(table)
        self.recent = settings_of(table.shell).recent_actions
        """The ids of the rows last chosen from a menu or the palette, the latest first."""

    @property
    def _handling(self) -> Handling:
        from game.screens.cardtable.handling.part import Handling  # It runs actions too.

        return self.table.part(Handling)

    def subject(self) -> Subject:
        return self._handling.subject()

    def call(self, subject: Subject = TABLE, key: str = "") -> Call:
        """A covered card counts as its zone, or a menu would tell what it is."""
        table = self.table
        if subject.zone and subject.zone.kind in PRIVATE and table.is_covered(subject.zone.seat):
            subject = subject._replace(cards=())
        return Call(table, table.viewed if table.seat is None else table.seat, subject, key)

    def run(self, row: str, subject: Subject = TABLE) -> None:
        """Do an action, or say why it cannot be done."""
        self._perform(Offer(rows()[row], self.call(subject)))

    def why_not(self, row: str, subject: Subject = TABLE) -> str | None:
        return self._obstacle(Offer(rows()[row], self.call(subject)))

    def open_menu(self, subject: Subject, at: Point) -> None:
        self.table.shell.push(Menu(self.call(subject), at, self._choose, self.open_palette))

    def open_palette(self, subject: Subject) -> None:
        self.table.shell.push(Palette(self.call(subject), self.recent, self._choose))

    def on_view(self) -> None:
        for screen in self.table.shell.stack[:]:
            if isinstance(screen, TableDialog) and screen.table is self.table:
                screen.follow()

    def on_refused(self, refused: news.Refused) -> None:
        self.on_view()

    def closed(self) -> None:
        if self.recent != settings_of(self.table.shell).recent_actions:
            studio(self.table.shell).profile.change(recent_actions=self.recent)

    def on_touch(self, touch: Touch) -> bool:
        if touch.kind == "menu":
            self.open_menu(self._handling.subject_at(*touch.point), touch.point)
        return touch.kind == "menu"

    def on_key(self, stroke: Stroke) -> bool:
        chord = stroke._replace(name=_WORDS.get(stroke.name, stroke.name)).chord
        if self._is_rebound(chord):
            return False
        if offer := offers.for_key(self.call(self.subject(), chord)):
            self._perform(offer)
        return offer is not None or (stroke.name in _letters() and not self.table.transport)

    def hints(self, ui: Ui) -> None:
        """`Handling` binds the pad's other buttons, and its left trigger selects a card."""
        table, keys = self.table, dict(SPARE_KEYS)
        if not table.transport and not self._handling.is_busy:
            subject, is_pad = self.subject(), table.shell.device.kind is DeviceKind.PAD
            is_card = offers.contexts(self.call(subject))[0] == "card"
            ui.hint(Action.TERTIARY, _("Card menu") if is_card else _("Menu"), self._menu_here)
            if not (is_pad and self._handling.pointed().cards):
                ui.hint(Action.LEFT_TRIGGER, _("All actions"), partial(self.run, "palette"))
                keys[Action.LEFT_TRIGGER] = rows()["palette"].keys[0]
            if not is_pad:
                keys |= self._key_hints(ui, subject)
        bindings = table.shell.bindings
        table.hint_keys = {
            action: key
            for action, key in keys.items()
            if bindings[action].keys[0] == DEFAULT_BINDINGS[action].keys[0]
        }

    def _key_hints(self, ui: Ui, subject: Subject) -> dict[Action, str]:
        """The commonest shortcuts stand where a pad has its buttons."""
        wanted = {
            Action.SECONDARY: self._handling.usual_row(subject),
            Action.RIGHT_TRIGGER: "draw_mine",
        }
        keys, call = {}, self.call(subject)
        for action, name in wanted.items() if self.table.seat is not None else ():
            if (row := rows().get(name or "")) and row.keys and row.suits(call):
                about = subject if row.context == "card" else TABLE
                ui.hint(action, row.words(call), partial(self.run, row.id, about))
                keys[action] = row.keys[0]
        return keys

    def _is_rebound(self, name: str) -> bool:
        """A key that the player has given to an action is not taken from them."""
        return any(
            name in binding.keys and name not in DEFAULT_BINDINGS[action].keys
            for action, binding in self.table.shell.bindings.items()
        )

    def _menu_here(self) -> None:
        beside = self._handling.anchor()
        self.open_menu(self.subject(), (beside.right + 4, beside.y))

    def _choose(self, offer: Offer) -> None:
        others = (key for key in self.recent if key != offer.row.id)
        self.recent = (offer.row.id, *others)[:RECENT]
        self._perform(offer)

    def _obstacle(self, offer: Offer) -> str | None:
        row, call = offer
        if not row.anyone and (self.table.seat is None or self.table.transport):
            return _("Spectators cannot act.")
        if not row.suits(call):
            return _("That cannot be done here.")
        return row.obstacle(call)

    def _perform(self, offer: Offer) -> None:
        reason = self._obstacle(offer)
        if reason is None:
            offer.row.perform(offer.call)
        else:
            offer.call.refuse(reason)
        self.table.invalidate()
