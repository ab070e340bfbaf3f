"""One person in a list, with buttons at the right."""

from collections.abc import Sequence

from game.screens.menus import Command
from game.ui import Rect, Ui, theme, widgets

ROW_HEIGHT = 64
BUTTON_HEIGHT = 40
GAP = 8
ROWS_SHOWN = 6
EMPTY_HEIGHT = 300


def list_height(count: int) -> float:
    """The room that a dialog needs for so many rows, or to say that there are none."""
    return min(count, ROWS_SHOWN) * (ROW_HEIGHT + GAP) - GAP if count else EMPTY_HEIGHT


def draw_person(
    ui: Ui,
    rect: Rect,
    name: str,
    detail: str,
    *,
    light: str | None = None,
    icon: str = "user-round",
    buttons: Sequence[Command] = (),
) -> None:
    """A button with an icon shows only that. `light` colours the detail too."""
    ui.panel(rect, theme.RAISED, 10)
    mark, rest = rect.inset(12, 0).cut_left(40, gap=14)
    ui.disc(*mark.centre, 20, theme.BACKGROUND)
    ui.icon(icon, *mark.centre, 22, theme.TEXT if light else theme.MUTED)
    if light:
        ui.disc(mark.cx + 14, mark.cy + 14, 7, light, border=theme.RAISED)
    room = rest.centred(rest.w, BUTTON_HEIGHT)
    for key, glyph, label, run, why_not in reversed(buttons):
        if glyph:
            cell, room = room.cut_right(BUTTON_HEIGHT, gap=8)
            widgets.icon_button(ui, key, cell, glyph, label, run, "outline", disabled=why_not)
        else:
            cell, room = room.cut_right(max(96, ui.measure(label, 15, 650) + 32), gap=8)
            widgets.button(ui, key, cell, label, run, "outline", size=15, disabled=why_not)
    top, bottom = room.centred(room.w, 44).split_y(6, 5)
    ui.text(name, top, 18, 700, min_size=14)
    ui.text(detail, bottom, 14, colour=light or theme.MUTED, min_size=13)
