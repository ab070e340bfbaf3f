"""The widgets: functions that draw a value and call back with a new one."""

from game.ui.glyphs import button_glyph
from game.ui.widgets.buttons import ButtonKind, button, icon_button, menu_card, tabs
from game.ui.widgets.fields import text_field
from game.ui.widgets.lists import scroll_list
from game.ui.widgets.marks import progress, seat_token
from game.ui.widgets.values import chooser, slider, stepper, toggle

__all__ = [
    "ButtonKind", "button", "button_glyph", "chooser", "icon_button", "menu_card", "progress",
    "scroll_list", "seat_token", "slider", "stepper", "tabs", "text_field", "toggle",
]  # fmt: skip
