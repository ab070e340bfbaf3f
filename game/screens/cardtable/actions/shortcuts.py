"""Turns keys and right clicks into actions on what is pointed at, and hints at the commonest."""

from functools import cache, partial

from game.i18n import _
from game.screens.cardtable.actions import offers
from game.screens.cardtable.actions.part import Actions
from game.screens.cardtable.actions.registry import rows
from game.screens.cardtable.actions.rows import TABLE, Subject
from game.screens.cardtable.handling.part import Handling
from game.screens.cardtable.part import Part
from game.ui import Action, DeviceKind, Stroke, Touch, Ui
from game.ui.input.actions import DEFAULT_BINDINGS

SPARE_KEYS = {Action.CONFIRM: "Space", Action.NEXT: "PageDown", Action.MENU: "F10"}
"""What is left to these actions, whose first keys are shortcuts here."""
_WORDS = {"ENTER": "Enter", "ESCAPE": "Esc", "DELETE": "Delete", "TAB": "Tab"}


@cache
def _letters() -> frozenset[str]:
    """The letters that are a shortcut somewhere, and so never one of the kit's actions."""
    keys = (key for row in rows().values() for key in row.keys)
    return frozenset(key for key in keys if len(key) == 1 and key.isalpha())


class Shortcuts(Part):
    @property
    def _actions(self) -> Actions:
        return self.table.part(Actions)

    @property
    def _handling(self) -> Handling:
        return self.table.part(Handling)

    def on_touch(self, touch: Touch) -> bool:
        if touch.kind == "menu":
            self._actions.open_menu(self._handling.subject_at(*touch.point), touch.point)
        return touch.kind == "menu"

    def on_key(self, stroke: Stroke) -> bool:
        chord = stroke._replace(name=_WORDS.get(stroke.name, stroke.name)).chord
        if self._is_rebound(chord):
            return False
        if offer := offers.for_key(self._actions.call(self._handling.subject(), chord)):
            self._actions.perform(offer)
        return offer is not None or (stroke.name in _letters() and not self.table.transport)

    def hints(self, ui: Ui) -> None:
        """`Handling` binds the pad's other buttons, and its left trigger selects a card."""
        table, keys = self.table, dict(SPARE_KEYS)
        if not table.transport and not self._handling.is_busy:
            subject, is_pad = self._handling.subject(), table.shell.device.kind is DeviceKind.PAD
            is_card = offers.contexts(self._actions.call(subject))[0] == "card"
            ui.hint(Action.TERTIARY, _("Card menu") if is_card else _("Menu"), self._menu_here)
            if not (is_pad and self._handling.pointed().cards):
                ui.hint(
                    Action.LEFT_TRIGGER, _("All actions"), partial(self._actions.run, "palette")
                )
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
        keys, call = {}, self._actions.call(subject)
        for action, name in wanted.items() if self.table.seat is not None else ():
            if (row := rows().get(name or "")) and row.keys and row.suits(call):
                about = subject if row.context == "card" else TABLE
                ui.hint(action, row.words(call), partial(self._actions.run, row.id, about))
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
        self._actions.open_menu(self._handling.subject(), (beside.right + 4, beside.y))
