"""How an action is written in a menu, the palette and the help."""

from game.screens.cardtable.actions.rows import Row
from game.ui import Rect, Ui, theme
from game.ui.glyphs import chord_glyph

DIGITS = tuple("123456789")
ICON_ROOM = 38
SIZE = 15


def shortcut(row: Row) -> str:
    if row.keys == DIGITS:
        return "1–9"
    return chord_glyph(row.keys[0]).text if row.keys else ""


def cap_width(ui: Ui, keys: str) -> float:
    return max(22, ui.measure(keys, 13, 700) + 14) if keys else 0


def draw_cap(ui: Ui, keys: str, rect: Rect) -> Rect:
    """Draw a key at the right of a rect, and return the rest."""
    if not keys:
        return rect
    place, rest = rect.cut_right(cap_width(ui, keys), gap=8)
    cap = place.centred(place.w, 22)
    ui.panel(cap, theme.BACKGROUND, 6, border=theme.LINE, border_width=1)
    ui.text(keys, cap, 13, 700, theme.MUTED, "centre")
    return rest


def draw_line(
    ui: Ui, rect: Rect, icon: str, label: str, *, lit: bool = False, greyed: bool = False
) -> None:
    ink = theme.mix(theme.MUTED, theme.PANEL, 0.25) if greyed else theme.TEXT
    mark, words = rect.cut_left(ICON_ROOM)
    ui.icon(icon, mark.cx, mark.cy, 18, ink if greyed else theme.FOCUS if lit else theme.MUTED)
    ui.text(label, words, SIZE, 550, ink, min_size=theme.MIN_TEXT_SIZE)
