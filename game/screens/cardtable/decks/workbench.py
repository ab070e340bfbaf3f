"""What both editors share: a deck that saves itself, undo, a card's row and the side panel."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from engine.cardtable.decks.editing import EditError
from engine.cardtable.decks.legality import Fault
from engine.cardtable.model.cards import Card, Deck
from game.decks.listing import Listed
from game.i18n import _
from game.screens.cardtable import faces
from game.screens.cardtable.decks import parts
from game.screens.cardtable.decks.desk import Desk
from game.screens.menus import Command
from game.ui import STILL, Action, Colour, Confirm, Rect, Screen, Ui, theme, widgets
from game.ui.focus import Handler
from game.ui.input.raw import Stroke
from game.words.decks import edit_text

SAVE_AFTER_SECONDS = 0.6
MAX_UNDO = 200
ROW_HEIGHT = 36
ROW_GAP = 3
SIDE_WIDTH = 280
LEFT_WIDTH = 340


class Workbench(Screen):
    dismissable = True

    def __init__(self, desk: Desk, listed: Listed) -> None:
        self.desk, self.listed, self.deck = desk, listed, listed.deck
        self.shown: Card | None = None
        """The card that was last under the focus."""
        self._earlier: list[Deck] = []
        self._save_at: float | None = None

    def change(self, edit: Callable[[Deck], Deck]) -> None:
        try:
            deck = edit(self.deck)
        except EditError as error:
            self.shell.toast(edit_text(error), "warning")
            return
        if deck != self.deck:
            self._earlier = [*self._earlier[1 - MAX_UNDO :], self.deck]
            self._take(deck)

    def undo(self) -> None:
        if self._earlier:
            self._take(self._earlier.pop())

    def keep_history_from_here(self) -> None:
        self._earlier = []

    def save(self) -> bool:
        self._save_at = None
        if self._is_changed() and (kept := self.desk.keep(self.listed, self.deck)):
            self.listed, self.deck = kept, kept.deck
            self.invalidate()
        return not self._is_changed()

    def follow(self, listed: Listed) -> None:
        """Take what another dialog, or a look-up, has made of the deck."""
        if not self._is_changed():
            self.listed, self.deck = listed, listed.deck
            self.invalidate()

    def tick(self, dt: float) -> None:
        if self._save_at is not None and self.shell.now >= self._save_at:
            self.save()
        elif (now := self.desk.find(self.listed.ref)) and now is not self.listed:
            self.follow(now)

    def dismiss(self) -> None:
        if self.save():
            self.close()
        else:
            lost = _("The latest changes could not be saved, and will be lost.")
            self.shell.push(Confirm(_("Leave the editor?"), lost, _("Leave"), self.close))

    def closed(self) -> None:
        if self._save_at is not None:
            self.save()

    def on_key(self, stroke: Stroke) -> bool:
        keys: dict[str, Handler] = {"Ctrl+Z": self.undo, "Ctrl+F": partial(self.focus, "search")}
        if act := keys.get(stroke.chord):
            act()
        return act is not None

    def frame(self, ui: Ui, title: str, tools: Sequence[Command]) -> tuple[Rect, Rect, Rect]:
        """Draw the title, the buttons and three panels. Returns the room in each panel."""
        head, body = parts.page(ui, title, self.dismiss, 420)
        done, head = head.cut_right(120, gap=8)
        widgets.button(ui, "done", done, _("Done"), self.dismiss, "primary")
        for key, icon, label, on_press, why_not in reversed(tools):
            place, head = head.cut_right(ui.measure(label, 15, 650) + 64, gap=8)
            widgets.button(ui, key, place, label, on_press, icon=icon, disabled=why_not, size=15)
        why_not = None if self._earlier else _("There is nothing to undo.")
        place = head.cut_right(48)[0]
        widgets.icon_button(ui, "undo", place, "undo-2", _("Undo"), self.undo, disabled=why_not)
        left, body = body.cut_left(LEFT_WIDTH, gap=12)
        side, middle = body.cut_right(SIDE_WIDTH, gap=12)
        return parts.sheet(ui, left), parts.sheet(ui, middle), parts.sheet(ui, side)

    def card_row(
        self,
        ui: Ui,
        key: str,
        rect: Rect,
        card: Card,
        on_press: Handler,
        hint: str,
        *,
        lit: Colour | None = None,
    ) -> Rect:
        """The ground of a row. Returns the room on it."""
        focused = ui.control(key, rect, on_press, hint=hint, radius=8)
        if focused:
            self.shown = card
        ground = theme.mix(theme.RAISED, lit, 0.22) if lit else theme.RAISED
        ui.panel(rect, theme.LINE if focused else ground, 8)
        stripe, room = rect.inset(5, 6).cut_left(4, gap=8)
        colours = card.colours or card.identity
        ui.panel(stripe, theme.FOCUS if len(colours) > 1 else parts.MANA[colours], 2)
        return room

    def counts(
        self, ui: Ui, key: str, rect: Rect, words: str, less: Handler | None, more: Handler | None
    ) -> None:
        """A number between the mouse's buttons. A pad has its own for the row in focus."""
        minus, rest = rect.inset(0, -6).cut_left(28)
        plus, middle = rest.cut_right(28)
        parts.mouse_button(ui, f"{key}:less", minus, "minus", less)
        parts.mouse_button(ui, f"{key}:more", plus, "plus", more)
        ui.text(words, middle, 16, 700, align="centre", min_size=13)
        if ui.focused(key):
            ui.hint(Action.SECONDARY, _("One fewer"), less)
            ui.hint(Action.TERTIARY, _("One more"), more)

    def side(self, ui: Ui, rect: Rect, size: int, wanted: int, faults: Sequence[Fault]) -> None:
        """The card in focus, the count, and what is wrong."""
        room, rect = rect.cut_top(rect.w / faces.RATIO, gap=12)
        with ui.group("shown", room, STILL):
            faces.draw_card(ui, self.shown, room, back=self.deck.back)
        line, rect = rect.cut_top(28, gap=4)
        words = _("{count} of {limit}", count=size, limit=wanted) if wanted else None
        ui.text(words or parts.card_count(size), line, 22, 800)
        bar, rect = rect.cut_top(6, gap=12)
        is_ready = not any(fault.blocks for fault in faults)
        widgets.progress(
            ui, bar, size / wanted if wanted else 1, theme.GAIN if is_ready else theme.FOCUS
        )
        parts.draw_remarks(ui, "faults", rect, parts.verdict(faults))

    def _is_changed(self) -> bool:
        return replace(self.deck, id=self.listed.deck.id) != self.listed.deck

    def _take(self, deck: Deck) -> None:
        self.deck, self._save_at = deck, self.shell.now + SAVE_AFTER_SECONDS
        self.invalidate()
