"""The frame of the screens that open from home: a panel over the skyline, and the way back."""

from game.i18n import _
from game.screens.home.skyline import draw_skyline
from game.ui import Action, Rect, Screen, Ui, theme, widgets

MAX_SIZE = (1200, 860)


def draw_page(ui: Ui, screen: Screen, title: str) -> tuple[Rect, Rect]:
    """Returns the room beside the title, and the room under it."""
    draw_skyline(ui)
    width, height = MAX_SIZE
    panel = ui.area.centred(width, min(height, ui.area.h - 48))
    ui.panel(panel, theme.PANEL, 14, shadow=10)
    heading, body = panel.inset(24).cut_top(48, gap=16)
    back, heading = heading.cut_left(48, gap=16)
    widgets.icon_button(ui, "back", back, "arrow-left", _("Back"), screen.close)
    ui.hint(Action.BACK, _("Back"), screen.close)
    return heading.cut_left(ui.text(title, heading, 32, 800).w, gap=16)[1], body
