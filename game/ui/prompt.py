"""Asking for a line of text, with an on-screen keyboard for pad and mouse."""

from collections.abc import Callable
from functools import partial

from game.i18n import _
from game.stage.geometry import Rect
from game.ui import theme
from game.ui.actions import Action, DeviceKind
from game.ui.builder import Ui
from game.ui.dialogs import Dialog
from game.ui.editing import DEFAULT_LIMIT, Caret, draw_entry
from game.ui.focus import Edit, Handler, Typing

KEY_GAP = 8

_LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:'")
_SYMBOLS = ("!?@#$%&*()", '_+=/,;"[]~', "áàâäãåçéèê", "íñóöõøúüßæ")


class Prompt(Dialog):
    """`check` returns what is wrong with a text, or None. The text is kept while it is wrong."""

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
        check: Callable[[str], str | None] | None = None,
    ) -> None:
        self.value = value
        self.problem: str | None = None
        self._title, self._placeholder, self._message = title, placeholder, message
        self._on_submit, self._submit_label = on_submit, submit or _("Done")
        self._limit, self._secret, self._check = limit, secret, check
        self._shifted = self._symbols = False
        self._caret = Caret()
        self._typing = Typing(self._write, self._erase, edit=self._edit)

    def opened(self) -> None:
        self.focus("key:1:0" if self.shell.device.kind is DeviceKind.PAD else "field")

    def build(self, ui: Ui) -> None:
        body = self.frame(ui, self._title, 720, 472)
        field, body = body.cut_top(52, gap=4)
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
        *rows, last = body.rows(5, gap=KEY_GAP)
        for y, row in enumerate(_SYMBOLS if self._symbols else _LETTERS):
            for x, rect in enumerate(rows[y].columns(len(row), gap=KEY_GAP)):
                letter = row[x].upper()[0] if self._shifted and row[x] != "ß" else row[x]
                self._key(ui, f"key:{y}:{x}", rect, letter, partial(self._tap, letter))
        self._command_keys(ui, last)
        ui.hint(Action.BACK, _("Cancel"), self.dismiss)
        if self.shell.device.kind is DeviceKind.PAD:
            ui.hint(Action.SECONDARY, _("Delete"), self._erase)
            ui.hint(Action.TERTIARY, _("Space"), partial(self._type, " "))
            ui.hint(Action.PREVIOUS, _("Shift"), self._shift)
            ui.hint(Action.MENU, self._submit_label, self._submit)

    def _command_keys(self, ui: Ui, row: Rect) -> None:
        shift, page, space, paste, erase, done = row.split_x(1, 1, 3, 1.5, 1, 2, gap=KEY_GAP)
        self._key(ui, "key:shift", shift, "", self._shift, "arrow-big-up", lit=self._shifted)
        self._key(ui, "key:page", page, "abc" if self._symbols else "#+é", self._turn_page)
        self._key(ui, "key:space", space, _("Space"), partial(self._type, " "))
        self._key(
            ui, "key:paste", paste, _("Paste"), lambda: self._type(self.shell.paste().strip())
        )
        self._key(ui, "key:erase", erase, "", self._erase, "delete")
        self._key(ui, "done", done, self._submit_label, self._submit, lit=True)

    def _key(
        self,
        ui: Ui,
        key: str,
        rect: Rect,
        label: str,
        on_press: Handler,
        icon: str | None = None,
        lit: bool = False,
    ) -> None:
        hint = label if len(label) > 1 else _("Type")
        focused = ui.control(key, rect, on_press, hint=hint, radius=8, typing=self._typing)
        ui.panel(rect, theme.FOCUS if lit else theme.LINE if focused else theme.RAISED, 8)
        ink = theme.INK if lit else theme.TEXT
        if icon:
            ui.icon(icon, rect.cx, rect.cy, 22, ink)
        ui.text(
            label, rect.inset(4), 20 if len(label) == 1 else 16, 600, ink, "centre", min_size=13
        )

    def _tap(self, letter: str) -> None:
        self._type(letter)
        self._shifted = False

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

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def _turn_page(self) -> None:
        self._symbols = not self._symbols

    def _submit(self) -> None:
        text = self.value if self._secret else self.value.strip()
        self.problem = self._check(text) if self._check else None
        if self.problem is None:
            self.close()
            self._on_submit(text)
