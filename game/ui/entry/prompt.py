"""Asking for a line of text, with an on-screen keyboard for pad and mouse."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from game.i18n import _
from game.stage.geometry import Rect
from game.ui import theme
from game.ui.builder import Ui
from game.ui.dialogs import Dialog
from game.ui.entry.editing import DEFAULT_LIMIT, Caret, draw_entry, entry_height
from game.ui.entry.keyboards import PAGES, capital
from game.ui.focus import Edit, Handler, Typing
from game.ui.input.actions import (
    DIRECTIONS,
    REPEAT_DELAY,
    REPEAT_INTERVAL,
    Action,
    DeviceKind,
    Press,
)
from game.ui.widgets.buttons import tabs

KEY_GAP = 8
FIELD_HEIGHT = 52


class _Shift(Enum):
    OFF = 0
    ONCE = 1
    LOCKED = 2


class Prompt(Dialog):
    """`check` returns what is wrong with a text, or None. The text is kept while it is wrong.

    If it is `optional`, a pad starts on the key that submits it.
    """

    def __init__(
        self,
        title: str,
        on_submit: Callable[[str], object],
        *,
        value: str = "",
        placeholder: str = "",
        message: str = "",
        submit: str | None = None,
        limit: int = DEFAULT_LIMIT,
        secret: bool = False,
        lines: int = 1,
        optional: bool = False,
        check: Callable[[str], str | None] | None = None,
    ) -> None:
        self.value = value
        self.problem: str | None = None
        self._title, self._placeholder, self._message = title, placeholder, message
        self._on_submit, self._submit_label = on_submit, submit or _("Done")
        self._limit, self._secret, self._check = limit, secret, check
        self._height = max(FIELD_HEIGHT, entry_height(lines))
        self._first_key = "done" if optional else "key:1:0"
        self._shift, self._page = _Shift.OFF, 0
        self._erase_in: float | None = None
        self._caret = Caret()
        self._typing = Typing(self._write, self._erase, edit=self._edit)

    def opened(self) -> None:
        self.focus(self._first_key if self.shell.device.kind is DeviceKind.PAD else "field")

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, self._title, 720, 476 + self._height)
        field, body = body.cut_top(self._height, gap=4)
        note, body = body.cut_top(32, gap=4)
        draw_entry(
            ui,
            field,
            self.value,
            self._placeholder,
            caret=self._caret,
            secret=self._secret,
            size=20,
        )
        ui.control(
            "field",
            field,
            self._submit,
            hint=self._submit_label,
            typing=self._typing,
            on_direction=lambda press: self._caret.steer(self.value, press),
        )
        ink = theme.LOSS if self.problem else theme.MUTED
        ui.text(self.problem or self._message, note, 15, 500, ink, min_size=13)
        pages, body = body.cut_top(40, gap=KEY_GAP)
        names = [page.name for page in PAGES]
        tabs(ui, "key:page", pages, names, self._page, self._turn_to, shoulders=False)
        *rows, last = body.rows(5, gap=KEY_GAP)
        for y, row in enumerate(PAGES[self._page].rows):
            for x, rect in enumerate(rows[y].columns(len(row), gap=KEY_GAP)):
                letter = capital(row[x]) if self._shift is not _Shift.OFF else row[x]
                wrap = partial(self._wrap, y, x, len(row))
                self._key(ui, f"key:{y}:{x}", rect, letter, partial(self._tap, letter), wrap=wrap)
        self._command_keys(ui, last)
        ui.hint(Action.BACK, _("Cancel"), self.dismiss)
        if self.shell.device.kind is DeviceKind.PAD:
            self._pad_hints(ui)

    def tick(self, dt: float) -> None:
        """Delete repeats while it is held."""
        held = self.shell.router.holding(self.shell.device, Action.SECONDARY)
        if self._erase_in is None or not held:
            self._erase_in = None
        elif self._erase_in > dt:
            self._erase_in -= dt
        else:
            self._erase_in = REPEAT_INTERVAL
            self._erase()
            self.invalidate()

    def _pad_hints(self, ui: Ui) -> None:
        following = (self._page + 1) % len(PAGES)
        ui.hint(Action.SECONDARY, _("Delete"), self._start_erasing)
        ui.hint(Action.TERTIARY, _("Space"), partial(self._type, " "))
        ui.hint(Action.PREVIOUS, "←", lambda: self._caret.move(self.value, -1))
        ui.hint(Action.NEXT, "→", lambda: self._caret.move(self.value, 1))
        ui.hint(Action.LEFT_TRIGGER, _("Shift"), self._press_shift)
        ui.hint(Action.RIGHT_TRIGGER, PAGES[following].name, partial(self._turn_to, following))
        ui.hint(Action.MENU, self._submit_label, self._submit)

    def _command_keys(self, ui: Ui, row: Rect) -> None:
        shift, left, right, space, paste, erase, done = row.split_x(
            1, 1, 1, 2.4, 1.6, 1, 2, gap=KEY_GAP
        )
        icon = "arrow-big-up-dash" if self._shift is _Shift.LOCKED else "arrow-big-up"
        lit = self._shift is not _Shift.OFF
        self._key(ui, "key:shift", shift, _("Shift"), self._press_shift, icon, lit=lit)
        for side, rect, by in (("left", left, -1), ("right", right, 1)):
            move = partial(self._caret.move, self.value, by)
            self._key(ui, f"key:{side}", rect, _("Move the caret"), move, f"arrow-{side}")
        self._key(ui, "key:space", space, _("Space"), partial(self._type, " "))
        self._key(
            ui, "key:paste", paste, _("Paste"), lambda: self._type(self.shell.paste().strip())
        )
        self._key(ui, "key:erase", erase, _("Delete"), self._erase, "delete")
        self._key(ui, "done", done, self._submit_label, self._submit, lit=True)

    def _key(
        self,
        ui: Ui,
        key: str,
        rect: Rect,
        label: str,
        on_press: Handler,
        icon: str | None = None,
        *,
        lit: bool = False,
        wrap: Callable[[Press], bool] | None = None,
    ) -> None:
        hint = label if len(label) > 1 else _("Type")
        focused = ui.control(
            key, rect, on_press, hint=hint, radius=8, typing=self._typing, on_direction=wrap
        )
        ui.panel(rect, theme.FOCUS if lit else theme.LINE if focused else theme.RAISED, 8)
        ink, size = theme.INK if lit else theme.TEXT, 20 if len(label) == 1 else 16
        if icon:
            ui.icon(icon, rect.cx, rect.cy, 22, ink)
        else:
            ui.text(label, rect.inset(4), size, 600, ink, "centre", min_size=13)

    def _wrap(self, y: int, x: int, length: int, press: Press) -> bool:
        """A row of keys is a ring, which halves the longest way across it."""
        beyond = x + DIRECTIONS[press.action][0]
        if 0 <= beyond < length:
            return False
        self.focus(f"key:{y}:{beyond % length}")
        return True

    def _tap(self, letter: str) -> None:
        self._type(letter)
        if self._shift is _Shift.ONCE:
            self._shift = _Shift.OFF

    def _type(self, text: str) -> None:
        self.value, self.problem = self._caret.insert(self.value, text, self._limit), None

    def _write(self, text: str) -> None:
        """Text from a real keyboard, after which Enter should submit rather than tap a key."""
        self._type(text)
        self.focus("field")

    def _erase(self) -> None:
        self.value, self.problem = self._caret.erase(self.value), None

    def _edit(self, edit: Edit) -> None:
        self.value, self.problem = self._caret.edit(self.value, edit), None

    def _start_erasing(self) -> None:
        self._erase()
        self._erase_in = REPEAT_DELAY

    def _press_shift(self) -> None:
        self._shift = _Shift((self._shift.value + 1) % len(_Shift))

    def _turn_to(self, page: int) -> None:
        self._page = page

    def _submit(self) -> None:
        text = self.value if self._secret else self.value.strip()
        self.problem = self._check(text) if self._check else None
        if self.problem is None:
            self.close()
            self._on_submit(text)
