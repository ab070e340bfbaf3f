"""A strip over the table that offers one thing, and stands in nobody's way."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.i18n import _
from game.screens.cardtable import faces
from game.screens.cardtable.dialogs.grid import Tile
from game.screens.cardtable.moments.base import between_previews
from game.ui import RISE, Rect, Ui, theme, widgets

Z = 55
HEIGHT = 60
CARD = 104
MAX_CARDS = 6
MAX_WORDS = 440


class Banner(NamedTuple):
    icon: str
    words: str
    button: str
    accept: Callable[[], object]
    decline: Callable[[], object] | None = None
    tiles: Sequence[Tile] = ()
    seconds_left: Callable[[], int] | None = None


def draw_banner(ui: Ui, room: Rect, banner: Banner) -> None:
    """At the foot of a room, as far right as the preview allows: cards fill from the left."""
    tiles = banner.tiles[-MAX_CARDS:]
    step = CARD * faces.RATIO + 6
    words = min(MAX_WORDS, ui.measure(banner.words, 16, 600) + 4)
    button = ui.measure(banner.button, 16, 650) + 40
    extras = 48 * bool(banner.decline) + 44 * bool(banner.seconds_left)
    width, height = 76 + words + len(tiles) * step + button + extras, CARD + 16 if tiles else HEIGHT
    left = max(8, min(room.right, between_previews(ui.shell).right) - width - 8)
    rect = Rect(left, room.bottom - height - 8, width, height)
    with ui.group("banner", rect, RISE, z=Z):
        ui.panel(rect, theme.PANEL, 14, border=theme.FOCUS, border_width=2, shadow=12)
        mark, rest = rect.inset(12, 8).cut_left(28, gap=8)
        ui.icon(banner.icon, *mark.centre, 22, theme.FOCUS)
        line, rest = rest.cut_left(words, gap=12)
        ui.text(banner.words, line, 16, 600, min_size=13)
        for tile in tiles:
            cell, rest = rest.cut_left(step - 6, gap=6)
            if tile.picked:
                ui.panel(cell.inset(-3), theme.GOLD, 7)
            faces.draw_card(ui, tile.card, cell, face=tile.face, back=tile.back)
            faces.previews(ui, cell, tile.card)
        rest = rest.centred(rest.w, 44)
        if banner.seconds_left:
            clock, rest = rest.cut_left(36, gap=8)
            ui.live(
                "banner:clock",
                banner.seconds_left,
                lambda ui, left: ui.text(str(left), clock, 16, 700, theme.MUTED, "centre"),
            )
        cell, rest = rest.cut_left(button, gap=4)
        widgets.button(
            ui, "banner:accept", cell, banner.button, banner.accept, "primary", focusable=False
        )
        if banner.decline:
            ui.icon("x", *rest.centre, 20, theme.MUTED)
            ui.control("banner:decline", rest, banner.decline, hint=_("Close"), focusable=False)
