"""A line of text that is typed in place, or on the on-screen keyboard."""

from collections.abc import Callable

from game.i18n import _
from game.stage.geometry import Rect
from game.ui import theme
from game.ui.builder import Ui
from game.ui.entry.editing import DEFAULT_LIMIT, Caret, draw_entry, entry_height
from game.ui.focus import Handler, Typing
from game.ui.input.actions import DeviceKind

PROMPT_LINES = 3


def text_field(
    ui: Ui,
    key: str,
    rect: Rect,
    value: str,
    on_change: Callable[[str], object],
    *,
    label: str = "",
    placeholder: str = "",
    limit: int = DEFAULT_LIMIT,
    secret: bool = False,
    on_submit: Handler | None = None,
    disabled: str | None = None,
    default: bool = False,
) -> bool:
    """A text field. A pad's Confirm, or a click on `key:keyboard`, opens the on-screen keyboard.

    `label` titles that keyboard. `on_submit` is called on Enter, and when the keyboard is done.
    In a rect of `entry_height(2)` or more, the text wraps.
    """
    shell, caret = ui.shell, ui.state(key, Caret)

    def finish(text: str) -> None:
        on_change(text)
        if on_submit:
            on_submit()

    def open_keyboard() -> None:
        from game.ui.entry.prompt import (
            Prompt,  # A prompt is a dialog, and dialogs are made of widgets.
        )

        title = label or placeholder or _("Enter text")
        lines = PROMPT_LINES if rect.h >= entry_height(2) else 1
        shell.push(Prompt(title, finish, value=value, limit=limit, secret=secret, lines=lines))

    def press() -> None:
        if shell.device.kind is DeviceKind.PAD:
            open_keyboard()
        elif shell.device.kind is DeviceKind.KEYBOARD and on_submit:
            on_submit()

    typing = Typing(
        lambda text: on_change(caret.insert(value, text, limit)),
        lambda: on_change(caret.erase(value)),
        edit=lambda edit: on_change(caret.edit(value, edit)),
    )
    hint = _("Done") if on_submit and shell.device.kind is not DeviceKind.PAD else _("Type")
    focused = ui.control(
        key,
        rect,
        press,
        hint=hint,
        disabled=disabled,
        default=default,
        typing=typing,
        on_direction=lambda press: caret.steer(value, press),
    )
    shown = caret if focused and ui.active and not disabled else None
    draw_entry(ui, rect, value, placeholder or label, caret=shown, secret=secret, reserved=32)
    corner = rect.cut_right(48)[0].cut_top(min(rect.h, 52))[0]
    ui.icon("keyboard", corner.cx, corner.cy, 20, theme.MUTED)
    ui.control(f"{key}:keyboard", corner, open_keyboard, disabled=disabled, focusable=False)
    return focused
