"""Things to press."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from game.stage.colour import Colour
from game.stage.geometry import Rect
from game.ui import theme
from game.ui.builder import Ui
from game.ui.focus import Handler
from game.ui.input.actions import Action

ButtonKind = Literal["primary", "quiet", "outline", "danger"]


class _Look(NamedTuple):
    fill: Colour | None
    focused_fill: Colour
    border: Colour | None
    ink: Colour


_LOOKS = {
    "primary": _Look(theme.FOCUS, "#FFD470", None, theme.INK),
    "quiet": _Look(theme.LINE, "#3C5474", None, theme.TEXT),
    "outline": _Look(None, theme.RAISED, theme.LINE, theme.TEXT),
    "danger": _Look(theme.LOSS, "#FF8878", None, theme.INK),
}
_DISABLED = _Look(theme.PANEL, theme.RAISED, theme.RAISED, "#8B9CB3")


def button(
    ui: Ui,
    key: str,
    rect: Rect,
    label: str,
    on_press: Handler | None,
    kind: ButtonKind = "quiet",
    *,
    icon: str | None = None,
    disabled: str | None = None,
    default: bool = False,
    hint: str | None = None,
    size: float = 16,
    align: Literal["left", "centre"] = "centre",
    focusable: bool = True,
) -> bool:
    """A button; returns whether it has the focus. `disabled` says why it cannot be pressed."""
    look = _DISABLED if disabled else _LOOKS[kind]
    focused = ui.control(
        key,
        rect,
        on_press,
        hint=hint or label,
        disabled=disabled,
        default=default,
        radius=10,
        focusable=focusable,
    )
    # A gold ring would be lost on a gold button without a dark line between them.
    border = theme.INK if focused and kind in ("primary", "danger") else look.border
    fill = look.focused_fill if focused else look.fill
    ui.panel(rect, fill, 10, border=border, border_width=3 if border == theme.INK else 2)
    room = rect.inset(24 if align == "left" else 10, 0)
    if icon:
        lead = size + 4 + (10 if label else 0)
        width = min(room.w, lead + ui.measure(label, size, 650) + 1) if label else lead
        room = room if align == "left" else room.centred(width, room.h)
        ui.icon(icon, room.x + size / 2 + 2, room.cy, size + 4, look.ink)
        room = room.cut_left(lead)[1]
    ui.text(label, room, size, 650, look.ink, align, min_size=theme.MIN_TEXT_SIZE)
    return focused


def icon_button(
    ui: Ui,
    key: str,
    rect: Rect,
    icon: str,
    hint: str,
    on_press: Handler | None,
    kind: ButtonKind = "quiet",
    *,
    disabled: str | None = None,
) -> bool:
    """A button with no words on it; the hint bar names it."""
    return button(ui, key, rect, "", on_press, kind, icon=icon, hint=hint, disabled=disabled)


def menu_card(
    ui: Ui,
    key: str,
    rect: Rect,
    icon: str,
    title: str,
    detail: str | None,
    on_press: Handler | None,
    *,
    disabled: str | None = None,
    default: bool = False,
    hint: str | None = None,
    fill: Colour = theme.PANEL,
) -> bool:
    """A large menu entry with an icon, a title and a line of detail."""
    focused = ui.control(
        key, rect, on_press, hint=hint or title, disabled=disabled, default=default, radius=14
    )
    ui.panel(rect, theme.mix(fill, theme.LINE, 0.45) if focused else fill, 14, shadow=6)
    ui.icon(icon, rect.x + 40, rect.cy, 30, theme.MUTED if disabled else theme.FOCUS, stroke=1.8)
    words = Rect(rect.x + 76, rect.cy - 12, rect.w - 92, 24)
    ink = theme.MUTED if disabled else theme.TEXT
    ui.text(title, words.moved(dy=-11 if detail else 0), 20, 700, ink, min_size=16)
    if detail:
        ui.text(detail, words.moved(dy=14), 14, 500, theme.MUTED)
    return focused


def tabs(
    ui: Ui,
    key: str,
    rect: Rect,
    labels: Sequence[str],
    index: int,
    on_change: Callable[[int], object],
    *,
    shoulders: bool = True,
    size: float = 16,
) -> None:
    """A row of tabs, keyed `key:0` onwards. With `shoulders`, Previous and Next step through."""
    if not labels:
        return
    ui.panel(rect, theme.BACKGROUND)
    cells = rect.inset(4).columns(len(labels), gap=4)
    with ui.group(f"{key}:marker", cells[index]):
        ui.panel(cells[index], theme.LINE, 9)
    for number, (label, cell) in enumerate(zip(labels, cells, strict=True)):
        choose = None if number == index else partial(on_change, number)
        ui.control(f"{key}:{number}", cell, choose, hint=label, radius=9)
        ink = theme.TEXT if number == index else theme.MUTED
        ui.text(label, cell.inset(8, 0), size, 650, ink, "centre", min_size=theme.MIN_TEXT_SIZE)
    if shoulders:
        ui.bind(Action.PREVIOUS, partial(on_change, (index - 1) % len(labels)))
        following = (index + 1) % len(labels)
        ui.hint(Action.NEXT, labels[following], partial(on_change, following))
