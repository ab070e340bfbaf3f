"""The list in which mods are turned on and put in order: on the Mods screen, and in the lobby."""

from collections.abc import Callable
from functools import partial

from engine.games import MOD_FORMATS
from engine.mods.problems import ModError
from game.i18n import _, number
from game.screens.mods.catalogue import Catalogue, Stack, public_name, title_of
from game.screens.mods.problems import MARKS, ProblemsDialog, tally
from game.store.mods.library import Listing, load_mods
from game.ui import Action, Rect, Screen, Ui, theme, widgets

LIST_KEY = "mods"
ROW_HEIGHT = 44
ROW_GAP = 4
ARROW_WIDTH = 36


def row_key(ref: str) -> str:
    return f"mod:{ref}"


class Stacker:
    """Those that are on come first, in their order. `on_change` gets only stacks that load."""

    def __init__(
        self, screen: Screen, catalogue: Catalogue, on_change: Callable[[Stack], object]
    ) -> None:
        self._screen, self._catalogue, self._on_change = screen, catalogue, on_change
        self._stack: Stack = ()
        self._revealed: str | None = None
        self.current: str | None = None
        """The mod whose row last had the focus."""

    def reveal(self, ref: str) -> None:
        self._revealed = self.current = ref
        self._screen.focus(row_key(ref))

    def draw(self, ui: Ui, rect: Rect, stack: Stack) -> None:
        mods = self._catalogue.mods
        self._stack = stack
        off = sorted((ref for ref in mods if ref not in stack), key=lambda ref: mods[ref].shipped)
        refs = [*stack, *off]
        reveal = refs.index(self._revealed) if self._revealed in refs else None
        self._revealed = None
        draw = partial(self._row, ui)
        widgets.scroll_list(ui, LIST_KEY, rect, refs, ROW_HEIGHT, draw, gap=ROW_GAP, reveal=reveal)
        if self.current not in refs:
            self.current = refs[0]

    def _row(self, ui: Ui, ref: str, rect: Rect) -> None:
        mod, stack, key = self._catalogue.mods.get(ref), self._stack, row_key(ref)
        badge, rect = rect.cut_left(28, gap=6)
        focused = False
        if ref in stack:
            ui.disc(*badge.centre, 13, theme.FOCUS)
            ui.text(number(stack.index(ref) + 1), badge, 14, 800, theme.INK, "centre")
        elif mod and mod.problems:
            icon, ink = MARKS[mod.problems[0].severity]
            ui.icon(icon, *badge.centre, 22, ink)
        if mod and mod.broken and ref not in stack:
            focused = self._broken(ui, rect, mod)
        else:
            if ref in stack[1:] and len(stack) > 2:
                arrows, rect = rect.cut_right(2 * ARROW_WIDTH + ROW_GAP, gap=ROW_GAP)
                focused = self._arrows(ui, arrows, ref)
            is_base = ref == MOD_FORMATS[self._catalogue.game].base and ref in stack[:1]
            why_not = _("The other mods build on this one.") if is_base else None
            label, switch = self._title(ref), partial(self._switch, ref)
            focused |= widgets.toggle(ui, key, rect, label, ref in stack, switch, disabled=why_not)
        if focused:
            self.current = ref

    def _broken(self, ui: Ui, rect: Rect, mod: Listing) -> bool:
        dialog = ProblemsDialog(_("{mod} is broken", mod=title_of(mod)), mod.problems)
        show = partial(ui.shell.push, dialog)
        focused = ui.control(row_key(mod.ref), rect, show, hint=_("See why"), radius=10)
        ui.panel(rect, theme.mix(theme.PANEL, theme.LOSS, 0.1), 10)
        words = rect.inset(16, 0)
        taken = ui.text(tally(mod.problems), words, 15, 650, theme.LOSS, "right")
        ui.text(title_of(mod), words.cut_right(taken.w + 12)[1], 16, 600, min_size=13)
        return focused

    def _arrows(self, ui: Ui, rect: Rect, ref: str) -> bool:
        ways = (
            ("up", -1, _("Move up"), Action.LEFT_TRIGGER),
            ("down", 1, _("Move down"), Action.RIGHT_TRIGGER),
        )
        keys = [row_key(ref), *(f"{way}:{ref}" for way, *_rest in ways)]
        focused = any(map(ui.focused, keys))
        for (way, by, hint, action), cell in zip(ways, rect.columns(2, ROW_GAP), strict=True):
            has_room = 1 <= self._stack.index(ref) + by < len(self._stack)
            why_not = None if has_room else _("That mod can go no further.")
            move, key = partial(self._move, ref, by), f"{way}:{ref}"
            widgets.icon_button(ui, key, cell, f"chevron-{way}", hint, move, disabled=why_not)
            if ui.focused(row_key(ref)):
                ui.hint(action, hint, move, disabled=why_not)
        return focused

    def _title(self, ref: str) -> str:
        mod = self._catalogue.mods.get(ref)
        return title_of(mod) if mod else public_name(ref)

    def _switch(self, ref: str, _on: bool) -> None:
        before = self._stack
        if after := self._change(ref, partial(self._catalogue.switched, before, ref)):
            lost = [self._title(each) for each in before[1:] if each not in (*after, ref)]
            if lost:
                words = _("Turned off too, as they no longer fit: {mods}", mods=", ".join(lost))
                self._screen.shell.toast(words, "warning")

    def _move(self, ref: str, by: int) -> None:
        def moved() -> Stack:
            order = [each for each in self._stack if each != ref]
            order.insert(self._stack.index(ref) + by, ref)
            load_mods(self._catalogue.game, order)
            return tuple(order)

        self._change(ref, moved)

    def _change(self, ref: str, make: Callable[[], Stack]) -> Stack | None:
        try:
            stack = make()
            self._on_change(stack)
        except ModError as error:
            title = _("These mods cannot be played")
            self._screen.shell.push(ProblemsDialog(title, error.problems))
            return None
        self._revealed = ref
        return stack
